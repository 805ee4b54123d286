/* When an agent has got where it is going, or as near as others let it. */
#include "sim/locomotion/path.h"

/* In metres. */
#define AT_GOAL 1e-4
#define AT_WAYPOINT 0.05
#define DISPLACED 0.05

enum {
    SETTLING_TICKS = NAV_TICKS_PER_SECOND / 3,
    FORGETTING_TICKS = 10 * NAV_TICKS_PER_SECOND,
};

void nav_agent_arrive(NavSimAgent *agent)
{
    agent->goal.has_arrived = true;
    agent->avoidance.home = agent->state.position;
    nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, false);
    agent->avoidance.pushing_ticks = agent->avoidance.stalled_ticks = 0;
}

static bool is_crowded_out(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    double radius = agent->state.radius;
    if (agent->goal.passes_through && agent->avoidance.hindered_ticks >= SETTLING_TICKS / 2 &&
        nav_agent_run_left(agent) < 3 * radius)
        return true;
    if (agent->avoidance.stalled_ticks >= SETTLING_TICKS && nav_agent_run_to_stop(agent) < 0.2 * radius)
        return true;
    return agent->avoidance.hindered_ticks > 0 && nav_agent_joins_gathering(sim, agent, neighbours);
}

static bool has_reached(const NavSimAgent *agent)
{
    double left = nav_agent_run_to_stop(agent);
    if (!agent->goal.passes_through)
        return left <= AT_GOAL;
    NavVec2 velocity = nav_to_plan(agent->state.velocity);
    NavVec2 direction = nav_plan_offset(agent->state.position, agent->path.leg.corner);
    /* It does not turn back for a point that it has narrowly missed. */
    return left <= nav_max(AT_WAYPOINT, 0.6 * nav_vec2_length(velocity) * NAV_TICK) ||
           (left <= agent->state.radius && nav_agent_is_on_last_leg(agent) &&
            nav_vec2_dot(direction, velocity) < 0);
}

static void return_if_displaced(const NavSim *sim, NavSimAgent *agent)
{
    NavGoal *goal = &agent->goal;
    uint32_t calm = agent->avoidance.undisturbed_ticks;
    if (calm == FORGETTING_TICKS)
        goal->returns = 0;
    if (calm != NAV_RETURNING_TICKS ||
        nav_distance(agent->state.position, agent->avoidance.home) <= DISPLACED)
        return;
    if (goal->is_crowded_out && nav_agent_is_in_gathering(sim, agent)) {
        agent->avoidance.home = agent->state.position;
        return;
    }
    goal->returns++;
    goal->has_returned = true;
    goal->pushes_in = false;
    agent->avoidance.start_tick = sim->tick;
    nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
}

void nav_agent_check_arrival(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    const NavAgentPath *path = &agent->path;
    if (agent->goal.has_arrived && path->corners.count > 0)
        return_if_displaced(sim, agent);
    if (!nav_agent_is_under_way(agent) || path->replan == NAV_REPLAN_NEW_GOAL)
        return;
    if (path->leg.turn.run <= agent->goal.stopping_distance + agent->state.radius && has_reached(agent)) {
        double rise = fabs(path->leg.corner.y - agent->state.position.y);
        if (nav_agent_is_on_last_leg(agent) &&
            rise > agent->state.height / 2 + 2 * nav_agent_run_left(agent)) {
            nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
            return;
        }
        nav_agent_arrive(agent);
        bool can_stop = nav_agent_speed(agent) <= agent->settings.acceleration * NAV_TICK;
        if (!agent->goal.passes_through && !can_stop)
            agent->state.velocity = (NavVec3){0, 0, 0};
    } else if (is_crowded_out(sim, agent, neighbours)) {
        nav_agent_arrive(agent);
        agent->goal.is_crowded_out = true;
    }
}
