#include "nav/ride.h"

#include <string.h>

#include "base/vec.h"

#define STEPPING_SPEED 3.5
#define REACH 1.2       /* metres from a landing */
#define LEADS_AHEAD 0.5 /* the cosine of the widest angle between a walk and the way onto the platform */

static double cosine_to(NavVec3 direction, NavVec3 from, NavVec3 to)
{
    return ns_vec3_dot(ns_vec3_normalize(direction), ns_vec3_normalize(ns_vec3_sub(to, from)));
}

/* Each term only breaks the ties of those before it. */
static double rate(const NavLink *link, const NavLinkSpan *span, NavVec3 gaze, gboolean is_walking)
{
    NavRide ride = nav_link_ride(link);
    NavVec3 level = ns_vec3_with_axis(gaze, 1, 0);
    double onward = cosine_to(level, link->end[0], span->end[0]);
    if (is_walking && cosine_to(level, span->start[0], link->start[0]) < LEADS_AHEAD)
        return -INFINITY;
    if (ride.from == ride.to)
        return is_walking && onward > LEADS_AHEAD ? 10 + onward : -INFINITY;
    return cosine_to(gaze, link->start[0], link->end[0]) - 3 * fabs((double)ride.to - ride.from) +
           onward / 100;
}

gboolean ns_ride_find(const NavMesh *mesh, NavVec3 feet, NavVec3 gaze, gboolean is_walking, NsRide *ride)
{
    double best = -INFINITY;
    for (size_t i = 0; nav_mesh_lift_count(mesh) > 0 && i < nav_mesh_link_count(mesh); i++) {
        const NavLink *link = nav_mesh_link(mesh, i);
        size_t count;
        const NavLinkSpan *span = nav_mesh_link_spans(mesh, i, &count);
        if (link->kind != NAV_LINK_LIFT || link->flags & NAV_LINK_OFF || count == 0 ||
            ns_vec3_distance(span->start[0], feet) > REACH || rate(link, span, gaze, is_walking) <= best)
            continue;
        best = rate(link, span, gaze, is_walking);
        ride->between = nav_link_ride(link);
        ride->lift = *nav_mesh_lift(mesh, nav_mesh_find_lift(mesh, ride->between.lift));
        memcpy(ride->stops, ride->lift.stops, ride->lift.stop_count * sizeof(NavVec3));
        ride->from = span->start[0];
        ride->to = span->end[0];
    }
    return best > -INFINITY;
}

gboolean ns_ride_get_places(const NsRide *ride, double seconds, NavVec3 *feet, NavVec3 *platform)
{
    NavLift lift = ride->lift;
    lift.stops = ride->stops;
    double first = nav_lift_run_to(&lift, ride->between.from),
           last = nav_lift_run_to(&lift, ride->between.to);
    double on = ns_vec3_distance(ride->from, lift.stops[ride->between.from]) / STEPPING_SPEED,
           off = ns_vec3_distance(ride->to, lift.stops[ride->between.to]) / STEPPING_SPEED,
           riding = fabs(last - first) / lift.speed;
    *platform =
        nav_lift_point(&lift, first + copysign(CLAMP(seconds - on, 0, riding) * lift.speed, last - first));
    if (seconds < on)
        *feet = ns_vec3_lerp(ride->from, *platform, seconds / on);
    else
        *feet = ns_vec3_lerp(*platform, ride->to, off > 0 ? CLAMP((seconds - on - riding) / off, 0, 1) : 1);
    return seconds < on + riding + off;
}
