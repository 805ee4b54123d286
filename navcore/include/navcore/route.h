/* Points for an agent or an obstacle to visit in turn. */
#ifndef NAVCORE_ROUTE_H
#define NAVCORE_ROUTE_H

#include "base.h"

NAV_BEGIN_DECLS

#define NAV_MAX_WAIT 1e6 /* seconds at a point */

typedef enum NavRouteMode {
    NAV_ROUTE_LOOP = 0,
    NAV_ROUTE_ONCE = 1,
    NAV_ROUTE_PING_PONG = 2,
    NAV_ROUTE_RANDOM = 3,
} NavRouteMode;

/* Start from nav_route_defaults(), and give it at least one point. */
typedef struct NavRoute {
    size_t size;
    const NavVec3 *points;
    const double *waits; /* seconds at each point, 0 to 1,000,000; NULL for none */
    size_t count;
    uint32_t mode; /* NavRouteMode */
    /* The yaw to which an agent turns at each point before its wait begins, or NAN; NULL for none. */
    const double *facings;
} NavRoute;

NAV_API void nav_route_init(NavRoute *route, size_t size);

static inline NavRoute nav_route_defaults(void)
{
    NavRoute route;
    nav_route_init(&route, sizeof route);
    return route;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_route_check(const NavRoute *route, NavError *error);

NAV_END_DECLS

#endif
