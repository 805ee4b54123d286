/* What a simulation runs in at one moment: a level and its meshes. It is immutable and reference-counted. */
#ifndef NS_NAV_PLAY_WORLD_H
#define NS_NAV_PLAY_WORLD_H

#include "model/pick.h"
#include "nav/level-baker.h"
#include "nav/markup.h"

G_BEGIN_DECLS

/* The geometry that blocks sight and blows. */
#define NS_SIGHT_PICK NS_PICK_STATIC

typedef struct NsWorld {
    NsLevel *level;
    NavMesh *meshes[NAV_MAX_AGENT_TYPES]; /* as baked, by agent type; NULL for one that is not needed or not
                                             ready */
    NavGridGraph *grid;                   /* or NULL */
} NsWorld;

/* Takes references to all that `parts` holds. */
NsWorld *ns_world_new(const NsWorld *parts);
/* With the meshes that the level's agents need. `baked` is that of `agent_type`, and the rest are baked now.
 */
NsWorld *ns_world_bake(const NsLevel *level, guint agent_type, NavMesh *baked, const NsBakeOptions *options,
                       GError **error);
NsWorld *ns_world_ref(NsWorld *world);
void ns_world_unref(NsWorld *world);
/* Makes paths on its meshes quicker, if there is the memory. Any thread may call it, during play too. */
void ns_world_prepare(const NsWorld *world, const NavFilter *filter);
gboolean ns_world_equal(const NsWorld *a, const NsWorld *b);
/* About how much memory its meshes take that those of `before`, which may be NULL, do not. */
gsize ns_world_count_new_bytes(const NsWorld *world, const NsWorld *before);

/* A bit for each agent type whose mesh the level's agents need. */
guint64 ns_level_get_types_in_play(const NsLevel *level);

/* Brings a simulation from one world, or from none, to another, which must outlive its use there. An item's
 * id is its id in the level. An item that fails is left out, and the error names the first. */
gboolean ns_world_enter(NavSim *sim, const NsWorld *before, const NsWorld *after, GError **error);
/* A new simulation that has entered it. */
NavSim *ns_world_start(const NsWorld *world, guint64 seed, GError **error);

/* The words of a trace. A state of none is NULL. */
const char *ns_locomotion_get_key(NavLocomotion locomotion);
const char *ns_behavior_state_get_key(NavBehaviorState state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsWorld, ns_world_unref)

G_END_DECLS

#endif
