#include "base/error.h"
#include "base/memory.h"
#include "geom/lattice.h"
#include "mesh/ranges.h"

#include <navcore/route.h>

void nav_route_init(NavRoute *route, size_t size)
{
    nav_write_sized(route, size, &(NavRoute){0}, sizeof(NavRoute));
}

NavStatus nav_route_check(const NavRoute *route, NavError *error)
{
    if (!route || route->size < sizeof route->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_route_defaults()");
    NavRoute whole = nav_route_defaults();
    nav_read_sized(&whole, sizeof whole, route);
    if (!whole.points || whole.count == 0)
        return nav_fail(error, NAV_ERROR_INVALID, "points must not be empty");
    if (whole.mode > NAV_ROUTE_RANDOM)
        return nav_fail(error, NAV_ERROR_INVALID, "mode is not one that this library knows");
    for (size_t i = 0; i < whole.count; i++) {
        if (!nav_is_in_world(whole.points[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "points has one that is too far from the origin");
        if (whole.waits && !(whole.waits[i] >= 0 && whole.waits[i] <= NAV_MAX_WAIT))
            return nav_fail(error, NAV_ERROR_INVALID, "waits must be from 0 to %.0f, not %.7g", NAV_MAX_WAIT,
                            whole.waits[i]);
    }
    return NAV_OK;
}
