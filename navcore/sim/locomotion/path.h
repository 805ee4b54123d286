/* An agent's path: finding it, following it and arriving. */
#ifndef NAVCORE_SIM_LOCOMOTION_PATH_H
#define NAVCORE_SIM_LOCOMOTION_PATH_H

#include "sim/world/world.h"

/* path.c */
/* Gives a path that was copied by value arrays of its own. False, and it has none, when memory runs out. */
bool nav_agent_path_detach(NavSim *sim, NavAgentPath *path);
/* False when memory runs out, and then it has no path. */
bool nav_agent_set_path(NavSim *sim, NavSimAgent *agent, const NavPath *found);
/* Works out the turns again, after a corner has moved. */
void nav_agent_measure_path(NavSimAgent *agent);
/* What the rest of its path would cost now, or INFINITY if that is no longer open. */
double nav_agent_path_cost(const NavSim *sim, const NavSimAgent *agent, NavWalkable walkable,
                           const NavFilter *filter);

/* path-search.c */
/* The simulation's filter, with the agent's own costs. */
NavFilter nav_agent_filter(const NavSim *sim, const NavSimAgent *agent);
/* It keeps off the first `busy_ladder_count` of the agent's busy ladders. */
NavStatus nav_agent_find_path(NavSim *sim, const NavSimAgent *agent, NavVec3 from, NavVec3 goal,
                              uint32_t busy_ladder_count, NavPath *path, NavError *error);
/* As nav_agent_path_cost(), on the mesh that it plans on. It leaves `cost` alone on a grid or a lane. */
NavStatus nav_agent_check_path(NavSim *sim, const NavSimAgent *agent, double *cost, NavError *error);

/* path-following.c */
/* Passes the corners that are behind it, and asks for a new path if it has lost sight of the next. */
void nav_agent_advance_path(const NavSim *sim, NavSimAgent *agent);
/* How much farther it means to go. It must have a path. */
double nav_agent_run_to_stop(const NavSimAgent *agent);
/* The velocity that it would choose if it were alone. */
NavVec2 nav_agent_preferred_velocity(const NavSimAgent *agent);

/* lane.c */
void nav_agent_follow_lane(NavSimAgent *agent);

/* arrival.c */
enum {
    NAV_RETURNING_TICKS = NAV_TICKS_PER_SECOND / 2 /* of calm, after which one that made way goes back */
};

void nav_agent_arrive(NavSimAgent *agent);
void nav_agent_check_arrival(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours);

/* gathering.c */
enum {
    NAV_COUNTING_TICKS = NAV_TICKS_PER_SECOND / 6 /* between counts, for one that pushes in */
};

/* Whether `settled` has stopped for the same goal. */
bool nav_agent_shares_goal(const NavSimAgent *agent, const NavSimAgent *settled);
/* Whether it is in the circle that those who have stopped at its goal would fill. It must have a path. */
bool nav_agent_is_in_gathering(const NavSim *sim, const NavSimAgent *agent);
/* Whether one of its near neighbours has stopped for the same goal, with no link between. */
bool nav_agent_is_beside_gathering(const NavSim *sim, const NavSimAgent *agent,
                                   const NavCrowdNeighbours *neighbours);
/* For one that is hindered: whether it is among those who have stopped at its goal, and should stop too. */
bool nav_agent_joins_gathering(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours);

/* False if its next step is sure not to call nav_agent_is_in_gathering(), which looks far beyond its
 * neighbours. */
static inline bool nav_agent_may_count_gathering(const NavSimAgent *agent)
{
    if (agent->goal.has_arrived)
        return agent->avoidance.undisturbed_ticks + 1 == NAV_RETURNING_TICKS;
    return agent->goal.pushing_in_ticks > 0 && (agent->goal.pushing_in_ticks + 1) % NAV_COUNTING_TICKS == 0;
}

static inline NavLeg nav_agent_path_leg(const NavAgentPath *path, size_t corner)
{
    NAV_ASSERT(corner < path->corners.count);
    return (NavLeg){path->corners.items[corner], path->turns[corner],
                    corner > 0 ? path->turns[corner - 1].out : (NavVec2){0, 0}};
}

static inline void nav_agent_path_head_for(NavAgentPath *path, size_t corner)
{
    path->next = corner;
    path->leg = nav_agent_path_leg(path, corner);
}

static inline NavVec3 nav_agent_path_end(const NavAgentPath *path)
{
    NAV_ASSERT(path->corners.count > 0);
    return path->corners.items[path->corners.count - 1];
}

/* It keeps the memory. */
static inline void nav_agent_clear_path(NavSimAgent *agent)
{
    agent->path.corners.count = agent->path.next = 0;
}

/* Whether it has a path, and wants to follow it. */
static inline bool nav_agent_is_under_way(const NavSimAgent *agent)
{
    return agent->goal.is_set && !agent->goal.has_arrived && agent->path.corners.count > 0 &&
           !nav_agent_has(agent, NAV_AGENT_STOPPED) && !agent->control.is_frozen;
}

static inline bool nav_agent_is_on_last_leg(const NavSimAgent *agent)
{
    return agent->path.next + 1 == agent->path.corners.count;
}

/* The most from which it can stop for the door that it waits for. */
static inline double nav_agent_door_speed(const NavSimAgent *agent, double braking)
{
    return agent->path.stops_for_door ? nav_stopping_speed(agent->path.door_run, braking) : INFINITY;
}

/* To the end of its path. */
static inline double nav_agent_run_left(const NavSimAgent *agent)
{
    NAV_ASSERT(agent->path.corners.count > 0);
    return nav_plan_distance(agent->state.position, agent->path.leg.corner) + agent->path.leg.turn.run;
}

/* The next on its path, or NULL. */
static inline const NavPathLink *nav_agent_next_link(const NavSimAgent *agent)
{
    const NavAgentPath *path = &agent->path;
    bool has_one = path->corners.count > 0 && path->next_link < path->links.count;
    return has_one ? &path->links.items[path->next_link] : NULL;
}

static inline double nav_agent_run_to_link(const NavSimAgent *agent, const NavPathLink *link)
{
    return nav_agent_run_left(agent) - agent->path.turns[link->corner].run;
}

#endif
