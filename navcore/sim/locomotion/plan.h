/* An agent's part in the plan that solves a jam (see jams/jam.h). While it has one, it follows that instead
 * of its path, and avoids nobody. */
#ifndef NAVCORE_SIM_LOCOMOTION_PLAN_H
#define NAVCORE_SIM_LOCOMOTION_PLAN_H

#include "sim/locomotion/avoidance.h"

/* plan.c */
/* Stops it where it is, or where it will land, until it is given the plan of that number. */
void nav_agent_hold_for_plan(const NavSim *sim, NavSimAgent *agent, uint64_t number);
/* For one that is held: sets the speeds of a plan's legs, and copies it. False, and the agent is as it was,
 * when memory runs out. */
bool nav_agent_set_plan(NavSim *sim, NavSimAgent *agent, const NavAgentPlan *plan);
/* Gives a plan that was copied by value arrays of its own. False when memory runs out. */
bool nav_agent_plan_detach(NavSim *sim, NavAgentPlan *plan);
/* Has it find a path of its own again, if it has a plan. */
void nav_agent_leave_plan(NavSimAgent *agent);

/* plan-following.c */
void nav_agent_follow_plan(NavSim *sim, NavSimAgent *agent, NavBody *body);

/* move.c */
/* Takes as much of a step as other bodies, obstacles and the mesh allow, and sets its velocity to that. */
void nav_agent_take_step(NavSimAgent *agent, NavBody *body, const NavSurroundings *nearby, NavVec2 step);

/* Even one that has none of its own must take its part. */
static inline double nav_agent_plan_acceleration(const NavSimAgent *agent)
{
    return nav_max(agent->settings.acceleration, 1);
}

static inline double nav_agent_plan_braking_distance(const NavSimAgent *agent)
{
    return agent->plan.speed * agent->plan.speed /
           (2 * NAV_BRAKING_SHARE * nav_agent_plan_acceleration(agent));
}

#endif
