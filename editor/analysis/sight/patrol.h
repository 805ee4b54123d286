/* Where the guards stand and look while nothing disturbs them. They are played alone: until each has settled
 * into its route, and then for as long as the longest round takes. */
#ifndef NS_ANALYSIS_SIGHT_PATROL_H
#define NS_ANALYSIS_SIGHT_PATROL_H

#include "analysis/sight/viewshed.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

enum {
    NS_MAX_PATROL_SECONDS = 600,
    NS_PATROL_SAMPLES_PER_SECOND = 20,
};

/* Samples in which a guard faces one way. */
typedef struct NsGlance {
    guint first, end;
    double ahead_x, ahead_z;
} NsGlance;

/* A place from which a guard looks, perhaps many times. */
typedef struct NsViewpoint {
    NsViewer viewer;  /* its cone takes in those of all the glances */
    double least_cos; /* of the angle from a glance's direction to what is within its cone */
    GArray *blockers; /* those in range */
    GArray *glances;
    NsFragments *seen; /* by `viewer`, once the patrol has been cast */
} NsViewpoint;

typedef struct NsPatrol {
    NsLevel *level;
    GPtrArray *viewpoints;
    guint sample_count, guard_count;
    guint
        lead_in; /* samples before the round. What they see is watched, but they have no part in its share */
    gboolean is_cut_short; /* at the limit */
} NsPatrol;

/* `baked` is the mesh of `agent_type`; guards of other types have theirs baked. A guard that walks is taken
 * to be at viewpoints about `spacing` metres apart. */
NsPatrol *ns_patrol_new(const NsLevel *level, guint agent_type, NavMesh *baked, double spacing,
                        const NsBakeOptions *options, GError **error);
void ns_patrol_free(NsPatrol *patrol);
/* Fills in what each viewpoint sees. After a cancel some see nothing. */
void ns_patrol_cast(NsPatrol *patrol, const NsSightScene *scene, const NsBakeOptions *options);

/* A set of a patrol's samples. */
typedef struct NsSampleSet {
    gboolean has_any;
    guint count; /* of those in the round */
    guint64 bits[NS_MAX_PATROL_SECONDS * NS_PATROL_SAMPLES_PER_SECOND / 64 + 1];
} NsSampleSet;

void ns_sample_set_clear(NsSampleSet *set, const NsPatrol *patrol);
/* Adds those in which a place, which is known to be seen from the viewpoint, is within its guard's cone. */
void ns_sample_set_add(NsSampleSet *set, const NsViewpoint *viewpoint, NavVec3 place);
/* Above 0 if it has any sample at all. */
double ns_sample_set_get_share(const NsSampleSet *set, const NsPatrol *patrol);

/* The share of the time for which some guard sees an agent that stands as `target` does. It needs no cast. */
double ns_patrol_get_share(const NsPatrol *patrol, const NsViewer *target);

/* Of the round. */
static inline double ns_patrol_get_seconds(const NsPatrol *patrol)
{
    return (double)(patrol->sample_count - patrol->lead_in) / NS_PATROL_SAMPLES_PER_SECOND;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsPatrol, ns_patrol_free)

G_END_DECLS

#endif
