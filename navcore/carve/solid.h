/* An obstacle's shape. It is convex, so how far it reaches in each direction says all there is to know. */
#ifndef NAVCORE_CARVE_SOLID_H
#define NAVCORE_CARVE_SOLID_H

#include "base/numbers.h"

#include <navcore/obstacle.h>

typedef struct NavSolid {
    NavVec3 centre, axes[3]; /* each axis goes from the centre to a face */
    double cap;              /* a capsule's, as a share of its second axis; 0 for a cylinder */
    bool is_round;
} NavSolid;

/* With the defaults for the fields that the caller's struct lacks. */
NavObstacle nav_obstacle_resolve(const NavObstacle *obstacle);

NavSolid nav_solid_of(const NavObstacle *resolved);
/* From the centre to the point that lies farthest in a direction. */
NavVec3 nav_solid_extreme(const NavSolid *solid, NavVec3 direction);

/* As nav_obstacle_footprint(). It holds the grown shape, and is within a centimetre of it if `capacity`,
 * which is at least 16, allows. */
size_t nav_solid_outline(const NavSolid *solid, double radius, NavVec3 *corners, size_t capacity);

#endif
