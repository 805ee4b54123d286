/* Agents with one goal gather round it, and not in a tail on the side that they came from. One that is
 * hindered outside the circle that they would fill goes on pushing, and those within give way. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"

/* A loose crowd of n fills a circle of this many radii times the root of n. */
#define SPREAD 1.25
/* In its radii: it counts those who are up to twice as far from the goal as it is, and this much more. */
#define COUNTING_MARGIN 8.0

enum {
    MOST_PUSHING_IN_TICKS = 5 * NAV_TICKS_PER_SECOND,
};

static bool has_same_end(const NavSimAgent *agent, const NavSimAgent *other)
{
    return agent->path.corners.count > 0 && other->path.corners.count > 0 &&
           nav_distance(nav_agent_path_end(&agent->path), nav_agent_path_end(&other->path)) <
               0.97 * (agent->state.radius + other->state.radius);
}

bool nav_agent_shares_goal(const NavSimAgent *agent, const NavSimAgent *settled)
{
    return settled->goal.has_arrived && has_same_end(agent, settled);
}

static bool touches_gathering(const NavSim *sim, const NavSimAgent *agent,
                              const NavCrowdNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 0.6 * agent->state.radius; i++) {
        const NavBody *other = neighbours->bodies[i];
        NavVec2 direction = nav_vec2_normalize(nav_vec2_sub(other->at, nav_to_plan(agent->state.position)));
        if (other->kind == NAV_BODY_STANDING &&
            nav_vec2_dot(direction, agent->avoidance.push_direction) > 0.3 &&
            nav_agent_shares_goal(agent, &sim->agents.items[other->agent]))
            return true;
    }
    return false;
}

bool nav_agent_is_beside_gathering(const NavSim *sim, const NavSimAgent *agent,
                                   const NavCrowdNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * agent->state.radius; i++)
        if (nav_agent_shares_goal(agent, &sim->agents.items[neighbours->bodies[i]->agent]))
            return !nav_agent_next_link(agent);
    return false;
}

typedef struct Counting {
    const NavSim *sim;
    const NavSimAgent *agent;
} Counting;

static bool has_gathered(const NavBody *body, void *user)
{
    const Counting *counting = user;
    return body->kind != NAV_BODY_LANDING &&
           nav_agent_shares_goal(counting->agent, &counting->sim->agents.items[body->agent]);
}

bool nav_agent_is_in_gathering(const NavSim *sim, const NavSimAgent *agent)
{
    double gap = nav_plan_distance(agent->state.position, nav_agent_path_end(&agent->path)),
           radius = agent->state.radius;
    uint32_t count =
        !agent->goal.has_arrived + nav_crowd_count(&sim->crowd, nav_to_plan(nav_agent_path_end(&agent->path)),
                                                   2 * gap + COUNTING_MARGIN * radius, has_gathered,
                                                   &(Counting){sim, agent});
    return count > 1 && gap <= agent->goal.stopping_distance + radius * (0.7 + SPREAD * sqrt(count));
}

bool nav_agent_joins_gathering(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    if (nav_agent_next_link(agent))
        return false;
    if (agent->avoidance.stalled_ticks > MOST_PUSHING_IN_TICKS &&
        nav_agent_is_beside_gathering(sim, agent, neighbours))
        return true;
    if (!touches_gathering(sim, agent, neighbours))
        return false;
    uint32_t ticks = ++agent->goal.pushing_in_ticks;
    if (ticks % NAV_COUNTING_TICKS != 0)
        return false;
    agent->goal.pushes_in =
        ticks < MOST_PUSHING_IN_TICKS && !agent->goal.has_returned && !nav_agent_is_in_gathering(sim, agent);
    return !agent->goal.pushes_in;
}
