/* An obstacle's convex shape, described by its support function, and a test of it against a swept body. */
#ifndef NAVCORE_GEOM_CONVEX_H
#define NAVCORE_GEOM_CONVEX_H

#include "base/numbers.h"

#include <navcore/obstacle.h>

typedef struct NavSolid {
    NavVec3 centre, axes[3]; /* each axis goes from the centre to a face */
    double cap;              /* a capsule's cap, as a fraction of its second axis; 0 for a cylinder */
    bool is_round;
} NavSolid;

/* An upright cylinder whose base moves along a segment. With no radius or height it is the segment. */
typedef struct NavSweptCylinder {
    NavVec3 from, to;
    double radius, height;
    bool is_tapered; /* it grows from a point at `from` */
} NavSweptCylinder;

NavSolid nav_solid_of(const NavObstacle *resolved);
/* The support function: from the centre to the point that lies farthest in a direction. */
NavVec3 nav_solid_support(const NavSolid *solid, NavVec3 direction);
/* From the centre to the corner of a box that holds it. */
NavVec3 nav_solid_half_extents(const NavSolid *solid);
bool nav_solid_intersects(const NavSolid *solid, NavSweptCylinder swept);
bool nav_triangle_intersects(const NavVec3 corners[3], NavSweptCylinder swept);

#endif
