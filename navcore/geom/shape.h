/* Convex polygons in floating point, and clipping them by half-spaces. */
#ifndef NAVCORE_GEOM_SHAPE_H
#define NAVCORE_GEOM_SHAPE_H

#include "base/numbers.h"

enum {
    NAV_MAX_FOOTPRINT_TANGENTS = 512,
    NAV_MAX_SHAPE_CORNERS = NAV_MAX_FOOTPRINT_TANGENTS + 32
};

typedef struct NavShape {
    size_t count;
    NavVec3 corners[NAV_MAX_SHAPE_CORNERS];
} NavShape;

/* The points p with dot(normal, p) <= limit. */
typedef struct NavHalfSpace {
    NavVec3 normal;
    double limit;
} NavHalfSpace;

static inline double nav_signed_distance(NavHalfSpace space, NavVec3 point)
{
    return nav_dot(space.normal, point) - space.limit;
}

/* Keeps the part of a shape that is in a half-space. True if that is not all of it. */
bool nav_shape_clip(NavShape *shape, NavHalfSpace space);

/* Keeps what is left of the line from `a` to `b` in plan. */
static inline bool nav_shape_keep_left(NavShape *shape, NavVec3 a, NavVec3 b)
{
    NavVec3 outward = {a.z - b.z, 0, b.x - a.x};
    return nav_shape_clip(shape, (NavHalfSpace){outward, nav_dot(outward, a)});
}

#endif
