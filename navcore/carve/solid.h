/* An obstacle as carving reads it. */
#ifndef NAVCORE_CARVE_SOLID_H
#define NAVCORE_CARVE_SOLID_H

#include "geom/convex.h"

/* With the defaults for the fields that the caller's struct lacks. */
NavObstacle nav_obstacle_resolve(const NavObstacle *obstacle);

/* As nav_obstacle_footprint(). It holds the grown shape, and is within a centimetre of it if `capacity`,
 * which is at least 16, allows. */
size_t nav_convex_footprint(const NavConvex *solid, double radius, NavVec3 *corners, size_t capacity);

#endif
