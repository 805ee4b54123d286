/* One lift: its defaults and ranges, its track and its platform. */
#include "base/error.h"
#include "base/limits.h"
#include "mesh/lifts.h"

/* In metres: a platform exactly as wide as some agents takes them. */
#define FIT_TOLERANCE 1e-6

void nav_lift_init(NavLift *lift, size_t size)
{
    NavLift defaults = {.extent = {3, 0.2, 3}, .speed = 2, .wait = 1};
    nav_write_sized(lift, size, &defaults, sizeof defaults);
}

static NavStatus check_stops(const NavLift *lift, NavError *error)
{
    if (!lift->stops || lift->stop_count == 0 || lift->stop_count > NAV_MAX_LIFT_STOPS)
        return nav_fail(error, NAV_ERROR_INVALID, "stops must be from 1 to the limit of %d",
                        NAV_MAX_LIFT_STOPS);
    for (size_t i = 0; i < lift->stop_count; i++)
        if (!nav_is_in_world(lift->stops[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "stops has one that is too far from the origin");
    return NAV_OK;
}

static bool is_extent(double length)
{
    return length > 0 && length <= NAV_MAX_LIFT_EXTENT;
}

NavStatus nav_lift_check(const NavLift *lift, NavError *error)
{
    if (!lift || lift->size < sizeof lift->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_lift_defaults()");
    NavLift whole = nav_lift_defaults();
    nav_read_sized(&whole, sizeof whole, lift);
    if (whole.id == 0 || whole.id > NAV_MAX_LIFT_ID)
        return nav_fail(error, NAV_ERROR_INVALID, "id must be from 1 to NAV_MAX_LIFT_ID");
    if (!is_extent(whole.extent.x) || !is_extent(whole.extent.y) || !is_extent(whole.extent.z))
        return nav_fail(error, NAV_ERROR_INVALID, "extent must be above 0 and at most %d",
                        NAV_MAX_LIFT_EXTENT);
    if (!isfinite(whole.yaw))
        return nav_fail(error, NAV_ERROR_INVALID, "yaw is not finite");
    if (!(whole.speed >= NAV_MIN_LIFT_SPEED && whole.speed <= NAV_MAX_LIFT_SPEED))
        return nav_fail(error, NAV_ERROR_INVALID, "speed must be from %g to %d, not %.7g", NAV_MIN_LIFT_SPEED,
                        NAV_MAX_LIFT_SPEED, whole.speed);
    if (!(whole.wait >= 0 && whole.wait <= NAV_MAX_LIFT_WAIT))
        return nav_fail(error, NAV_ERROR_INVALID, "wait must be from 0 to %d, not %.7g", NAV_MAX_LIFT_WAIT,
                        whole.wait);
    if (whole.area >= NAV_MAX_AREAS)
        return nav_fail(error, NAV_ERROR_INVALID, "area must be below %d", NAV_MAX_AREAS);
    return check_stops(&whole, error);
}

static uint32_t count_abreast(double width, double radius)
{
    return radius > 0 ? (uint32_t)nav_clamp((width + FIT_TOLERANCE) / (2 * radius), 0, NAV_DECK_SIDE)
                      : NAV_DECK_SIDE;
}

NavDeck nav_deck_of(const NavLift *lift, double radius)
{
    double yaw = lift->yaw * (NAV_PI / 180);
    return (NavDeck){{nav_cos(yaw), -nav_sin(yaw)},
                     nav_to_plan(lift->extent),
                     count_abreast(lift->extent.x, radius),
                     count_abreast(lift->extent.z, radius)};
}

uint32_t nav_lift_capacity(const NavLift *lift, double radius)
{
    return count_abreast(lift->extent.x, radius) * count_abreast(lift->extent.z, radius);
}

double nav_lift_run_to(const NavLift *lift, size_t stop)
{
    double run = 0;
    for (size_t i = 1; i <= stop && i < lift->stop_count; i++)
        run += nav_distance(lift->stops[i - 1], lift->stops[i]);
    return run;
}

NavVec3 nav_lift_point(const NavLift *lift, double run)
{
    double passed = 0;
    for (size_t i = 1; i < lift->stop_count; i++) {
        double length = nav_distance(lift->stops[i - 1], lift->stops[i]);
        if (run < passed + length)
            return nav_mix(lift->stops[i - 1], lift->stops[i], run > passed ? (run - passed) / length : 0);
        passed += length;
    }
    return lift->stops[lift->stop_count - 1];
}

NavRide nav_link_ride(const NavLink *link)
{
    if (link->kind != NAV_LINK_LIFT)
        return (NavRide){0};
    return (NavRide){link->id >> 2 * NAV_LANDING_BITS & NAV_MAX_LIFT_ID,
                     (link->id >> NAV_LANDING_BITS) / NAV_MAX_LANDINGS % NAV_MAX_LIFT_STOPS,
                     link->id / NAV_MAX_LANDINGS % NAV_MAX_LIFT_STOPS};
}
