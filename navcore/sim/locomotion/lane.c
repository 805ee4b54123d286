/* Agents on a lane go straight from point to point, and ignore the mesh and one another. */
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"

/* Gives how far it may go. */
static double choose_motion(const NavSimAgent *agent, NavVec3 *direction, double *speed)
{
    const NavGoal *goal = &agent->goal;
    if (!nav_agent_is_under_way(agent)) {
        NavVec2 preferred = nav_agent_preferred_velocity(agent);
        *speed = nav_vec2_length(preferred);
        *direction = *speed > 0 ? nav_at_height(preferred, 0) : agent->state.velocity;
        return INFINITY;
    }
    *direction = nav_subtract(goal->point, agent->state.position);
    double left = nav_max(nav_norm(*direction) - goal->stopping_distance, 0);
    *speed = goal->speed;
    if (goal->brakes && !goal->passes_through)
        *speed = nav_min(*speed, nav_stopping_speed(left, NAV_BRAKING_SHARE * agent->settings.acceleration));
    return left;
}

void nav_agent_follow_lane(NavSimAgent *agent)
{
    NavAgentState *state = &agent->state;
    NavVec3 direction;
    double wanted, left = choose_motion(agent, &direction, &wanted);
    double speed = nav_norm(state->velocity), change = agent->settings.acceleration * NAV_TICK;
    speed = nav_clamp(wanted, speed - change, speed + change);
    double length = nav_norm(direction), step = nav_min(speed * NAV_TICK, left);
    if (length > 1e-9) {
        direction = (NavVec3){direction.x / length, direction.y / length, direction.z / length};
        state->position =
            (NavVec3){state->position.x + direction.x * step, state->position.y + direction.y * step,
                      state->position.z + direction.z * step};
        state->velocity = (NavVec3){direction.x * speed, direction.y * speed, direction.z * speed};
        state->travelled += step;
    }
    if (nav_vec2_is_zero(agent->control.look) && step > 0)
        nav_agent_turn(agent, nav_to_plan(direction), agent->settings.angular_speed * NAV_TICK);
    else
        nav_agent_turn(agent, agent->control.look, agent->settings.angular_speed * NAV_TICK);
    if (!nav_agent_is_under_way(agent))
        return;
    state->remaining_distance = nav_distance(state->position, agent->goal.point);
    if (left - step > 1e-9)
        return;
    nav_agent_arrive(agent);
    if (!agent->goal.passes_through)
        state->velocity = (NavVec3){0, 0, 0};
}
