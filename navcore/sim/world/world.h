/* A simulation's state. A copy leaves out only what it can make again with the same result.
 *
 * An agent with no behaviour, route, link or path request to attend to sleeps: it still moves, but the start
 * of the next tick skips it and reuses its body. So a changed agent must be woken. To make that impossible to
 * forget, the agents are const, and only the nav_sim_wake functions give one that can be changed. */
#ifndef NAVCORE_SIM_WORLD_WORLD_H
#define NAVCORE_SIM_WORLD_WORLD_H

#include "base/error.h"
#include "base/sort.h"
#include "sim/world/crowd.h"
#include "sim/world/id-array.h"
#include "sim/world/slab-allocator.h"

typedef enum NavSleep {
    NAV_JUST_WOKEN, /* its body in the crowd may be out of date */
    NAV_AWAKE,
    NAV_ASLEEP,
} NavSleep;

/* The arrays of things with ids are in order of id. */
struct NavSim {
    NavPool pool;
    uint64_t seed, tick, spawned;
    uint64_t
        added; /* agents and obstacles so far. It numbers them, so that a run does not depend on their ids */
    double owed_ticks; /* the time that nav_sim_advance() has been given and has not run */
    NavWorkers workers;
    NAV_ARRAY(struct NavAgentType) types;
    NavGridGraph *grid;
    bool grid_ignores_obstacles;
    NavFilter filter;
    bool (*can_see)(void *user, NavVec3 from, NavVec3 to);
    void *sight_user;
    NAV_ARRAY(struct NavLinkSwitch) switches;
    NAV_ARRAY(struct NavSimRoute) routes;
    NAV_ARRAY(struct NavSimObstacle) obstacles;
    NAV_ARRAY(struct NavSpawn) spawns;
    NAV_ARRAY(struct NavSimLift) lifts;
    NAV_ARRAY(struct NavSimDoor) doors;
    NavDoorSwitches door_switches;
    uint64_t door_version; /* rises whenever a door's state may have changed */
    NAV_ARRAY(struct NavSimKey) keys;
    NAV_ARRAY(NavDoorAccess) keyrings;
    NAV_ARRAY(const NavSimAgent) agents;
    NavSlabAllocator path_memory;
    size_t next_to_plan;        /* the planner serves agents round robin */
    uint64_t plans, void_plans; /* how many jams have had a plan, and how many of those the world has since
                                   changed under */
    struct NavJam *jam;         /* the one that is being solved, or NULL */

    /* Scratch, which is not copied. */
    NavPath *found, *to_corner, *from_corner;
    NavIndexArray replanning, near_links; /* the agents that may need a path, or a link, in this tick */
    size_t stuck;                         /* the one that has waited longest for a plan, or SIZE_MAX */
    NAV_ARRAY(uint8_t) sleep;             /* a NavSleep for each agent; those past its end are just woken */
    NavSortKeyArray at_links;
    NavIndexArray link_ends;
    NavCrowd crowd;
};

static inline NavSimAgent *nav_sim_wake(NavSim *sim, size_t index)
{
    NAV_ASSERT(index < sim->agents.count);
    if (index < sim->sleep.count)
        sim->sleep.items[index] = NAV_JUST_WOKEN;
    return (NavSimAgent *)&sim->agents.items[index];
}

/* NULL if there is no such agent. */
static inline NavSimAgent *nav_sim_wake_id(NavSim *sim, uint64_t id)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    return agent ? nav_sim_wake(sim, (size_t)(agent - sim->agents.items)) : NULL;
}

/* Gives the whole array, in which agents may then be moved. */
static inline NavSimAgent *nav_sim_wake_all(NavSim *sim)
{
    sim->sleep.count = 0;
    return (NavSimAgent *)sim->agents.items;
}

#endif
