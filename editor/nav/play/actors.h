/* The agents to show: the simulation's while there is one, and otherwise the level's, standing where they
 * start. */
#ifndef NS_NAV_PLAY_ACTORS_H
#define NS_NAV_PLAY_ACTORS_H

#include "nav/markup.h"

G_BEGIN_DECLS

typedef struct NsActor {
    NavAgentState state;
    const NsObject *item; /* its agent or spawn point in the level */
} NsActor;

/* Of an agent or a spawn point. */
NsActor ns_actor_at_start(const NsLevel *level, const NsObject *item);
/* Makes a figure that no simulation moves crouch, if it can and the geometry leaves it no room to stand.
 * `mesh` may be NULL. */
void ns_figure_stoop(NavAgentState *figure, const NavSettings *type, const NavMesh *mesh);
/* An array of NsActor. `sim` may be NULL. An agent whose item has been deleted is left out. */
GArray *ns_list_actors(const NsLevel *level, const NavSim *sim);

/* Sets an array of NavVec3 to the way that an agent has still to go: from where it is, through its corners
 * and along the curves of its links. It is empty if the agent has no path. */
void ns_agent_get_line(const NavSim *sim, const NavAgentState *agent, GArray *points);

/* These are translated. */
const char *ns_locomotion_get_label(NavLocomotion locomotion);
const char *ns_behavior_state_get_label(NavBehaviorState state); /* NULL for none */
/* What keeps it from its goal, or NULL. */
const char *ns_agent_describe_trouble(const NavAgentState *agent);
/* The same before any run, for an agent or a spawn point on its own type's mesh. */
const char *ns_item_describe_trouble(const NsLevel *level, const NsObject *item, NavMesh *mesh);

G_END_DECLS

#endif
