/* An obstacle's convex shape, described by its support function, and a test of it against a swept body. */
#ifndef NAVCORE_GEOM_CONVEX_H
#define NAVCORE_GEOM_CONVEX_H

#include "base/numbers.h"

#include <navcore/obstacle.h>

typedef struct NavConvex {
    NavVec3 centre, axes[3]; /* each axis goes from the centre to a face */
    double cap;              /* a capsule's cap, as a fraction of its second axis; 0 for a cylinder */
    bool is_round;
} NavConvex;

/* An upright cylinder whose base moves along a segment. With no radius or height it is the segment. */
typedef struct NavSweptCylinder {
    NavVec3 from, to;
    double radius, height;
    bool is_tapered; /* it grows from a point at `from` */
} NavSweptCylinder;

NavConvex nav_convex_of(const NavObstacle *resolved);
/* The support function: from the centre to the point that lies farthest in a direction. */
NavVec3 nav_convex_support(const NavConvex *solid, NavVec3 direction);
/* From the centre to the corner of a box that holds it. */
NavVec3 nav_convex_half_extents(const NavConvex *solid);
bool nav_convex_intersects(const NavConvex *solid, NavSweptCylinder swept);
bool nav_triangle_intersects(const NavVec3 corners[3], NavSweptCylinder swept);

#endif
