#include "sim/locomotion/pace.h"

/* In its radii: how far it may overshoot a turn. */
#define OVERSHOOT 0.5
#define LEAST_OVERSHOOT 0.1 /* in metres */
#define LEAST_JUMP_SECONDS 0.3
/* In degrees: it turns this much in the air, and more before it takes off. */
#define TURN_IN_FLIGHT 12.0

enum {
    MOST_LINING_UP_TICKS = NAV_TICKS_PER_SECOND / 5,
};

double nav_turning_radius(double agent_radius, NavVec2 in, NavVec2 out)
{
    double sine = nav_vec2_cross(in, out), cosine = nav_vec2_dot(in, out);
    double sharpness = cosine < 0 ? 1 - cosine : sine * sine;
    return 2 * nav_max(OVERSHOOT * agent_radius, LEAST_OVERSHOOT) / nav_max(sharpness, 1e-12);
}

double nav_forward_speed(const NavAgent *agent, NavVec2 chosen, NavVec2 facing, double distance)
{
    double speed = nav_max(nav_vec2_dot(chosen, facing), 0),
           sine = fabs(nav_vec2_cross(nav_vec2_normalize(chosen), facing));
    return sine > 1e-6 && isfinite(distance)
               ? nav_min(speed, agent->angular_speed * (NAV_PI / 180) * distance / (4 * sine))
               : speed;
}

static uint32_t own_rung_ticks(const NavLinkCrossing *crossing)
{
    double rise = fabs(crossing->to.y - crossing->from.y);
    return nav_ticks_in(rise / nav_max(crossing->agent->climb_speed, NAV_LEAST_SPEED));
}

/* At the agent's own speeds. */
static uint32_t own_ticks(const NavLinkCrossing *crossing)
{
    const NavAgent *agent = crossing->agent;
    double distance = nav_distance(crossing->from, crossing->to);
    switch (crossing->link->motion) {
    case NAV_MOTION_JUMP:
        return nav_ticks_in(
            nav_max(LEAST_JUMP_SECONDS, distance / nav_max(agent->jump_speed, NAV_LEAST_SPEED)));
    case NAV_MOTION_CLIMB:
        /* Each part takes whole ticks, so that no tick is both walking and climbing. */
        return own_rung_ticks(crossing) +
               nav_ticks_in(nav_plan_distance(crossing->from, crossing->to) /
                            nav_clamp(agent->run_speed, NAV_LEAST_SPEED, crossing->walking_speed));
    case NAV_MOTION_VAULT:
        return nav_ticks_in(
            nav_max(LEAST_JUMP_SECONDS, nav_vault_length(crossing->link, crossing->from, crossing->to) /
                                            crossing->walking_speed));
    case NAV_MOTION_WALK:
        return nav_ticks_in(distance / crossing->walking_speed);
    default:
        return 0;
    }
}

uint32_t nav_crossing_ticks(const NavLinkCrossing *crossing)
{
    const NavLink *link = crossing->link;
    double duration = nav_link_duration(link);
    if (link->motion == NAV_MOTION_RIDE)
        duration += (nav_plan_distance(crossing->from, link->start[0]) +
                     nav_plan_distance(link->end[0], crossing->to)) /
                    crossing->walking_speed;
    return duration > 0 ? nav_ticks_in(duration) : own_ticks(crossing);
}

/* A link's duration is shared out as the agent's own time would be. */
uint32_t nav_rung_ticks(const NavLinkCrossing *crossing)
{
    uint32_t own = own_rung_ticks(crossing);
    if (nav_link_duration(crossing->link) == 0 || crossing->link->motion != NAV_MOTION_CLIMB || own == 0)
        return own;
    return (uint32_t)nav_ceil((double)own / own_ticks(crossing) * nav_crossing_ticks(crossing));
}

uint32_t nav_lining_up_ticks(const NavLinkCrossing *crossing, double degrees, double distance)
{
    if (crossing->link->motion == NAV_MOTION_CLIMB)
        return nav_ticks_in(crossing->agent->line_up_time);
    double turning = nav_is_leap(crossing->link) && degrees > TURN_IN_FLIGHT
                         ? degrees / nav_max(crossing->agent->angular_speed * NAV_TICK, 1)
                         : 0;
    double walking = distance / (crossing->walking_speed * NAV_TICK);
    return (uint32_t)nav_ceil(nav_min(nav_max(turning, walking), MOST_LINING_UP_TICKS));
}
