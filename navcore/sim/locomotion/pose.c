/* Which way an agent faces, and how its limbs move. */
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/pace.h"
#include "sim/world/agent-types.h"

/* Two rungs, as a share of its height. */
#define CLIMB_CYCLE_SHARE 0.4

/* atan2(x, z) to within 2e-8, for far less work: the series, after folding into a sixteenth of a turn. */
static double heading(NavVec2 direction)
{
    double x = fabs(direction.x), z = fabs(direction.z), low = nav_min(x, z), high = nav_max(x, z);
    bool is_wide = low > 0.41421356 * high;
    double t = is_wide ? (low - high) / (low + high) : low / high, s = t * t;
    double angle =
        t *
        (1 + s * (-1.0 / 3 +
                  s * (1.0 / 5 +
                       s * (-1.0 / 7 + s * (1.0 / 9 + s * (-1.0 / 11 + s * (1.0 / 13 - s * (1.0 / 15))))))));
    angle += is_wide ? NAV_PI / 4 : 0;
    angle = x > z ? NAV_PI / 2 - angle : angle;
    return copysign(direction.z < 0 ? NAV_PI - angle : angle, direction.x);
}

NavVec2 nav_yaw_direction(double degrees)
{
    double yaw = degrees * (NAV_PI / 180);
    return (NavVec2){nav_sin(yaw), nav_cos(yaw)};
}

double nav_yaw_error(const NavSimAgent *agent, NavVec2 direction)
{
    if (nav_vec2_is_zero(direction))
        return 0;
    double error = heading(direction) * (180 / NAV_PI) - agent->state.yaw;
    return error + 360 * ((error < -180) - (error > 180));
}

void nav_agent_turn(NavSimAgent *agent, NavVec2 direction, double most_degrees)
{
    double yaw = agent->state.yaw + nav_clamp(nav_yaw_error(agent, direction), -most_degrees, most_degrees);
    agent->state.yaw = yaw + 360 * ((yaw < -180) - (yaw > 180));
}

static NavLocomotion choose_gait(const NavSimAgent *agent, double speed)
{
    const NavAgentState *state = &agent->state;
    if (nav_agent_stands_on_lift(agent))
        return NAV_LOCOMOTION_IDLE;
    if (agent->traversal.phase == NAV_TRAVERSAL_CROSSING) {
        if (nav_is_leap(&state->link))
            return NAV_LOCOMOTION_JUMP;
        if (state->link.motion == NAV_MOTION_CLIMB && state->velocity.y != 0)
            return state->velocity.y > 0 ? NAV_LOCOMOTION_CLIMB_UP : NAV_LOCOMOTION_CLIMB_DOWN;
    }
    if (nav_agent_is_on_link(agent) && state->link.motion == NAV_MOTION_CLIMB)
        return NAV_LOCOMOTION_WALK;
    if (speed <= agent->settings.idle_speed)
        return agent->traversal.is_waiting ? NAV_LOCOMOTION_WAIT : NAV_LOCOMOTION_IDLE;
    return speed > agent->settings.run_speed + 1e-6 ? NAV_LOCOMOTION_RUN : NAV_LOCOMOTION_WALK;
}

/* A gait has a weight in the blend. These others borrow one. */
static NavLocomotion name_locomotion(const NavSimAgent *agent, NavLocomotion gait)
{
    if (nav_agent_stands_on_lift(agent))
        return NAV_LOCOMOTION_RIDE;
    if (gait == NAV_LOCOMOTION_JUMP && agent->state.link.motion == NAV_MOTION_VAULT)
        return NAV_LOCOMOTION_VAULT;
    return agent->crouch_speed > 0 && gait <= NAV_LOCOMOTION_RUN ? NAV_LOCOMOTION_CROUCH : gait;
}

static void blend(NavAgentState *state, NavLocomotion chosen, double blend_time)
{
    double old = state->weights[chosen];
    if (old == 1)
        return;
    double new = nav_min(old + NAV_TICK / nav_max(blend_time, NAV_TICK) + 1e-12, 1);
    for (int gait = 0; gait < NAV_LOCOMOTIONS; gait++)
        state->weights[gait] *= (1 - new) / (1 - old);
    state->weights[chosen] = new;
}

static double stride_frequency(const NavSimAgent *agent, double speed)
{
    const double *weights = agent->state.weights;
    double climbing = weights[NAV_LOCOMOTION_CLIMB_UP] + weights[NAV_LOCOMOTION_CLIMB_DOWN];
    return weights[NAV_LOCOMOTION_WALK] * speed /
               nav_max(agent->settings.walk_stride_speed * NAV_WALK_CYCLE_SECONDS, 1e-3) +
           weights[NAV_LOCOMOTION_RUN] * speed /
               nav_max(agent->settings.run_stride_speed * NAV_RUN_CYCLE_SECONDS, 1e-3) +
           climbing * fabs(agent->state.velocity.y) / (CLIMB_CYCLE_SHARE * agent->state.height);
}

void nav_agent_update_stance(const NavSim *sim, NavSimAgent *agent)
{
    const NavMesh *mesh = nav_sim_walkable(sim, agent).mesh;
    bool crouches =
        mesh &&
        (agent->traversal.phase == NAV_TRAVERSAL_CROSSING ? agent->state.link.flags & NAV_LINK_CROUCHED
         : nav_agent_is_on_link(agent)
             ? agent->crouch_speed > 0
             : agent->ground.polygon && nav_is_crouch_ground(mesh, agent->ground.polygon));
    agent->crouch_speed = crouches ? mesh->settings.crouch_speed : 0;
    agent->state.height =
        crouches ? nav_settings_least_height(&mesh->settings) : agent->state.standing_height;
}

void nav_agent_update_pose(NavSimAgent *agent)
{
    NavAgentState *state = &agent->state;
    double speed = nav_vec2_length(nav_to_plan(state->velocity));
    NavLocomotion gait = choose_gait(agent, speed);
    state->locomotion = name_locomotion(agent, gait);
    blend(state, gait, agent->settings.blend_time);
    if (state->crouch != (agent->crouch_speed > 0)) {
        double change = NAV_TICK / nav_max(agent->settings.blend_time, NAV_TICK);
        state->crouch = nav_clamp(state->crouch + (agent->crouch_speed > 0 ? change : -change), 0, 1);
    }
    state->stride += stride_frequency(agent, speed) * NAV_TICK;
    if (state->stride >= 1)
        state->stride -= floor(state->stride);
}
