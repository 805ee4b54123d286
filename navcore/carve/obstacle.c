/* An obstacle's defaults and ranges. */
#include "base/error.h"
#include "base/memory.h"
#include "carve/solid.h"
#include "geom/lattice.h"

void nav_obstacle_init(NavObstacle *obstacle, size_t size)
{
    NavObstacle defaults = {.transform = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                            .move_threshold = 0.1,
                            .time_to_stationary = 0.5,
                            .flags = NAV_OBSTACLE_CARVES_ONLY_STATIONARY};
    nav_write_sized(obstacle, size, &defaults, sizeof defaults);
}

NavObstacle nav_obstacle_resolve(const NavObstacle *obstacle)
{
    NavObstacle whole = nav_obstacle_defaults();
    nav_read_sized(&whole, sizeof whole, obstacle);
    return whole;
}

static NavStatus check_threshold(const char *name, double value, NavError *error)
{
    if (value >= 0 && value <= NAV_MAX_OBSTACLE_THRESHOLD)
        return NAV_OK;
    return nav_fail(error, NAV_ERROR_INVALID, "%s must be from 0 to %d, not %.7g", name,
                    NAV_MAX_OBSTACLE_THRESHOLD, value);
}

NavStatus nav_obstacle_check(const NavObstacle *obstacle, NavError *error)
{
    if (!obstacle || obstacle->size < sizeof obstacle->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_obstacle_defaults()");
    NavObstacle whole = nav_obstacle_resolve(obstacle);
    for (int i = 0; i < 12; i++)
        if (!(fabs(whole.transform[i / 4][i % 4]) <= 4 * NAV_MAX_PLAN_COORDINATE))
            return nav_fail(error, NAV_ERROR_INVALID, "transform is too large or too far from the origin");
    if (whole.shape > NAV_OBSTACLE_CAPSULE)
        return nav_fail(error, NAV_ERROR_INVALID, "shape is not one that this library knows");
    NavStatus status = check_threshold("move_threshold", whole.move_threshold, error);
    return status == NAV_OK ? check_threshold("time_to_stationary", whole.time_to_stationary, error) : status;
}

size_t nav_obstacle_footprint(const NavObstacle *obstacle, double radius,
                              NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS])
{
    if (nav_obstacle_check(obstacle, NULL) != NAV_OK || !(radius >= 0 && radius <= NAV_MAX_PLAN_COORDINATE))
        return 0;
    NavObstacle whole = nav_obstacle_resolve(obstacle);
    NavConvex solid = nav_convex_of(&whole);
    return nav_convex_footprint(&solid, radius, corners, NAV_MAX_FOOTPRINT_CORNERS);
}
