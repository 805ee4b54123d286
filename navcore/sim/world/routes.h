/* Routes, and the order in which their waypoints are visited. */
#ifndef NAVCORE_SIM_WORLD_ROUTES_H
#define NAVCORE_SIM_WORLD_ROUTES_H

#include <navcore/route.h>

typedef struct NavSimRoute {
    uint64_t id;
    NavVec3 *points;
    double *waits, *facings;
    uint32_t count, mode;
} NavSimRoute;

/* How far an agent or an obstacle has come along a route. */
typedef struct NavRouteCursor {
    uint64_t random;
    uint32_t point, next; /* the waypoint that it is heading for, and the one after */
    uint32_t wait_ticks;  /* still to spend at `point` */
    bool is_backward, is_waiting, is_over;
} NavRouteCursor;

NavRouteCursor nav_route_cursor_start(const NavSimRoute *route, uint64_t random);
/* Call it at each tick once `point` is reached. True when the wait is over and `point` is the next one. */
bool nav_route_cursor_wait(NavRouteCursor *cursor, const NavSimRoute *route, double seconds);

#endif
