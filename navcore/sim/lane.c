/* Agents that go straight from point to point, and heed neither the mesh nor one another. */
#include "sim/world.h"

/* Gives how far it may go. */
static double choose_way(const NavWalker *walker, NavVec3 *way, double *speed)
{
    const NavGoal *goal = &walker->goal;
    if (!nav_walker_is_under_way(walker)) {
        NavVec2 wish = nav_walker_wish(walker);
        *speed = nav_vec2_length(wish);
        *way = *speed > 0 ? nav_at_height(wish, 0) : walker->state.velocity;
        return INFINITY;
    }
    *way = nav_subtract(goal->point, walker->state.position);
    double left = nav_max(sqrt(nav_dot(*way, *way)) - goal->stopping_distance, 0);
    *speed = goal->speed;
    if (goal->brakes && !goal->passes_through)
        *speed = nav_min(*speed, nav_stopping_speed(left, NAV_BRAKING_SHARE * walker->settings.acceleration));
    return left;
}

void nav_walker_follow_lane(NavWalker *walker)
{
    NavAgentState *state = &walker->state;
    NavVec3 way;
    double wanted, left = choose_way(walker, &way, &wanted);
    double speed = sqrt(nav_dot(state->velocity, state->velocity)),
           change = walker->settings.acceleration * NAV_TICK;
    speed = nav_clamp(wanted, speed - change, speed + change);
    double length = sqrt(nav_dot(way, way)), step = nav_min(speed * NAV_TICK, left);
    if (length > 1e-9) {
        way = (NavVec3){way.x / length, way.y / length, way.z / length};
        state->position = (NavVec3){state->position.x + way.x * step, state->position.y + way.y * step,
                                    state->position.z + way.z * step};
        state->velocity = (NavVec3){way.x * speed, way.y * speed, way.z * speed};
        state->travelled += step;
    }
    if (nav_vec2_is_zero(walker->mind.gaze) && step > 0)
        nav_walker_turn(walker, nav_to_plan(way), walker->settings.angular_speed * NAV_TICK);
    else
        nav_walker_turn(walker, walker->mind.gaze, walker->settings.angular_speed * NAV_TICK);
    if (!nav_walker_is_under_way(walker))
        return;
    state->remaining_distance = nav_distance(state->position, walker->goal.point);
    if (left - step > 1e-9)
        return;
    nav_walker_arrive(walker);
    if (!walker->goal.passes_through)
        state->velocity = (NavVec3){0, 0, 0};
}
