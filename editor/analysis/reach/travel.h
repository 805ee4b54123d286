/* Each team's travel time to every point of a mesh, and to each objective. */
#ifndef NS_ANALYSIS_REACH_TRAVEL_H
#define NS_ANALYSIS_REACH_TRAVEL_H

#include "analysis/reach/times.h"
#include "model/teams.h"

G_BEGIN_DECLS

#define NS_LEAST_TRAVEL_SPEED 0.01
#define NS_MOST_TRAVEL_SPEED 1000.0

typedef struct NsTravelQuestion {
    NsLevel *level;
    NavMesh *mesh; /* carved */
    NavFilter filter;
    /* With any, each is a team of its own, and the level's teams are left out. In a level with no teams, all
     * agents and spawn points are one. */
    NavVec3 points[NS_MAX_TEAMS];
    guint point_count;
    double speed; /* of all; or 0, for each team to go as its fastest member does */
} NsTravelQuestion;

typedef struct NsTravelTeam {
    char *name;
    guint32 color; /* 0xRRGGBB */
    NavAgent agent;
    GArray *starts; /* NavPoint: those that have mesh near them */
    NsParts *parts; /* as it sees the mesh. A polygon has the same index for every team */
    NsTimes *times;
} NsTravelTeam;

typedef struct NsObjectiveTimes {
    const NsObject *objective;
    /* By team, along the path from its nearest start. INFINITY if there is none. */
    double seconds[NS_MAX_TEAMS], lengths[NS_MAX_TEAMS];
} NsObjectiveTimes;

typedef struct NsTravel {
    NsLevel *level;
    NsTravelTeam teams[NS_MAX_TEAMS];
    guint team_count;
    double spacing;     /* in metres: how finely the times are known */
    GArray *objectives; /* NsObjectiveTimes */
} NsTravel;

/* NULL if no start has mesh near it, and incomplete after a cancel. It reads all of the mesh, so call it on a
 * worker. */
NsTravel *ns_travel_new(const NsTravelQuestion *question, GCancellable *cancellable);
void ns_travel_free(NsTravel *travel);

/* Each team's seconds to the mesh near a place. FALSE if there is none. It is quick enough for the main
 * thread, and is for one at a time. */
gboolean ns_travel_get_seconds(const NsTravel *travel, NavVec3 place, double seconds[NS_MAX_TEAMS]);
/* The team with the least of those, or NS_MAX_TEAMS if none gets there. `lead`, which may be NULL, gets by
 * how much it beats the next. */
guint ns_travel_find_first(const NsTravel *travel, const double seconds[NS_MAX_TEAMS], double *lead);
/* "4.2 s" or "Red: 4.2 s · Blue: no way". */
char *ns_travel_describe(const NsTravel *travel, const double seconds[NS_MAX_TEAMS]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsTravel, ns_travel_free)

G_END_DECLS

#endif
