/* Each agent type's meshes, and the area costs and link switches that all agents share. */
#ifndef NAVCORE_SIM_WORLD_AGENT_TYPES_H
#define NAVCORE_SIM_WORLD_AGENT_TYPES_H

#include "sim/world/world.h"

#include <navcore/carve.h>

/* A mesh with some of the obstacles cut out of it. */
typedef struct NavCarving {
    NavMesh *mesh;
    bool is_stale;
    NavCarver *carver;       /* not copied */
    NAV_ARRAY(uint64_t) ids; /* of the obstacles that the carver has */
    NavQuery *query;         /* not copied */
    uint64_t door_version;   /* of the states that the query has */
} NavCarving;

typedef struct NavAgentType {
    double radius, height;
    bool can_crouch;
    NavMesh *baked;
    NavCarving carved;  /* what agents walk on */
    NavCarving detours; /* also without the obstacles that stand still and do not carve; only for searches */
    uint64_t version;   /* rises whenever agents must be placed on the mesh again */
} NavAgentType;

typedef struct NavLinkSwitch {
    uint64_t id;
    bool is_on;
} NavLinkSwitch;

/* Makes sure that a type is in the table. */
bool nav_sim_reserve_type(NavSim *sim, uint32_t type);
void nav_type_release(NavSim *sim, NavAgentType *type);
/* Has every agent find its place on the mesh, and check its path, at the next tick. */
void nav_sim_invalidate_types(NavSim *sim);
/* After an obstacle has changed: has the meshes that it is cut out of carved again before their next use. */
void nav_sim_invalidate_carvings(NavSim *sim, bool is_carving);
NavStatus nav_sim_carve(NavSim *sim, NavAgentType *type, NavCarving *carving, NavError *error);
bool nav_sim_link_is_on(const NavSim *sim, const NavLink *link);

/* Its mesh is NULL on a lane, and for a type that has none. */
static inline NavWalkable nav_sim_walkable(const NavSim *sim, const NavSimAgent *agent)
{
    const NavAgentType *type = &sim->types.items[agent->settings.type];
    NavWalkable walkable = {type->carved.mesh, .avoided = (sim->filter.avoided | agent->settings.avoided) &
                                                          ~agent->escaping_area};
    if (sim->doors.count > 0)
        walkable.doors = &sim->keyrings.items[agent->keyring];
    if (nav_agent_is_on_lane(agent))
        walkable.mesh = NULL;
    else if (agent->settings.graph == NAV_GRAPH_GRID && sim->grid_ignores_obstacles)
        walkable.mesh = type->baked;
    return walkable;
}

#endif
