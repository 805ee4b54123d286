/* Which way an agent faces, and how its limbs move. */
#include "sim/world.h"

/* Of two steps at the gait's own pace. */
#define WALK_CYCLE_SECONDS 1.0
#define RUN_CYCLE_SECONDS 0.7
/* Two rungs, as a share of its height. */
#define CLIMB_CYCLE_SHARE 0.4

double nav_yaw_error(const NavWalker *walker, NavVec2 way)
{
    if (nav_vec2_is_zero(way))
        return 0;
    double error = atan2(way.x, way.z) * (180 / NAV_PI) - walker->state.yaw;
    return error + 360 * ((error < -180) - (error > 180));
}

void nav_walker_turn(NavWalker *walker, NavVec2 way, double most_degrees)
{
    double yaw = walker->state.yaw + nav_clamp(nav_yaw_error(walker, way), -most_degrees, most_degrees);
    walker->state.yaw = yaw + 360 * ((yaw < -180) - (yaw > 180));
}

static NavLocomotion choose_gait(const NavWalker *walker, double speed)
{
    const NavAgentState *state = &walker->state;
    if (walker->passage.phase == NAV_PASSAGE_CROSSING) {
        if (state->link.motion == NAV_MOTION_JUMP)
            return NAV_LOCOMOTION_JUMP;
        if (state->link.motion == NAV_MOTION_CLIMB && state->velocity.y != 0)
            return state->velocity.y > 0 ? NAV_LOCOMOTION_CLIMB_UP : NAV_LOCOMOTION_CLIMB_DOWN;
    }
    if (nav_walker_is_on_link(walker) && state->link.motion == NAV_MOTION_CLIMB)
        return NAV_LOCOMOTION_WALK;
    if (speed <= walker->settings.idle_speed)
        return walker->passage.is_waiting ? NAV_LOCOMOTION_WAIT : NAV_LOCOMOTION_IDLE;
    return speed > walker->settings.run_speed + 1e-6 ? NAV_LOCOMOTION_RUN : NAV_LOCOMOTION_WALK;
}

static void blend(NavAgentState *state, double blend_time)
{
    double old = state->weights[state->locomotion];
    if (old == 1)
        return;
    double new = nav_min(old + NAV_TICK / nav_max(blend_time, NAV_TICK) + 1e-12, 1);
    for (int gait = 0; gait < NAV_LOCOMOTIONS; gait++)
        state->weights[gait] *= (1 - new) / (1 - old);
    state->weights[state->locomotion] = new;
}

static double cycles_a_second(const NavWalker *walker, double speed)
{
    const double *weights = walker->state.weights;
    double climbing = weights[NAV_LOCOMOTION_CLIMB_UP] + weights[NAV_LOCOMOTION_CLIMB_DOWN];
    return weights[NAV_LOCOMOTION_WALK] * speed /
               nav_max(walker->settings.walk_stride_speed * WALK_CYCLE_SECONDS, 1e-3) +
           weights[NAV_LOCOMOTION_RUN] * speed /
               nav_max(walker->settings.run_stride_speed * RUN_CYCLE_SECONDS, 1e-3) +
           climbing * fabs(walker->state.velocity.y) / (CLIMB_CYCLE_SHARE * walker->state.height);
}

void nav_walker_pose(NavWalker *walker)
{
    NavAgentState *state = &walker->state;
    double speed = nav_vec2_length(nav_to_plan(state->velocity));
    state->locomotion = choose_gait(walker, speed);
    blend(state, walker->settings.blend_time);
    state->stride += cycles_a_second(walker, speed) * NAV_TICK;
    if (state->stride >= 1)
        state->stride -= floor(state->stride);
}
