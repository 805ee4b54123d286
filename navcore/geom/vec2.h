/* Vectors in plan view: X and Z, seen from above. */
#ifndef NAVCORE_GEOM_VEC2_H
#define NAVCORE_GEOM_VEC2_H

#include "base/numbers.h"

typedef struct NavVec2 {
    double x, z;
} NavVec2;

static inline NavVec2 nav_to_plan(NavVec3 a)
{
    return (NavVec2){a.x, a.z};
}

static inline NavVec3 nav_at_height(NavVec2 a, double y)
{
    return (NavVec3){a.x, y, a.z};
}

static inline NavVec2 nav_vec2_sub(NavVec2 a, NavVec2 b)
{
    return (NavVec2){a.x - b.x, a.z - b.z};
}

static inline NavVec2 nav_plan_offset(NavVec3 from, NavVec3 to)
{
    return (NavVec2){to.x - from.x, to.z - from.z};
}

static inline NavVec2 nav_vec2_scale(NavVec2 a, double factor)
{
    return (NavVec2){a.x * factor, a.z * factor};
}

static inline NavVec2 nav_vec2_add_scaled(NavVec2 a, NavVec2 way, double factor)
{
    return (NavVec2){a.x + way.x * factor, a.z + way.z * factor};
}

static inline double nav_vec2_dot(NavVec2 a, NavVec2 b)
{
    return a.x * b.x + a.z * b.z;
}

static inline NavVec2 nav_vec2_left(NavVec2 a)
{
    return (NavVec2){a.z, -a.x};
}

/* Positive if `b` is left of `a`. */
static inline double nav_vec2_cross(NavVec2 a, NavVec2 b)
{
    return a.z * b.x - a.x * b.z;
}

static inline double nav_vec2_length(NavVec2 a)
{
    return sqrt(a.x * a.x + a.z * a.z);
}

static inline bool nav_vec2_is_zero(NavVec2 a)
{
    return a.x == 0 && a.z == 0;
}

/* Zero for what is too short to have a direction. */
static inline NavVec2 nav_vec2_normalize(NavVec2 a)
{
    double length = nav_vec2_length(a);
    return length > 1e-9 ? nav_vec2_scale(a, 1 / length) : (NavVec2){0, 0};
}

static inline NavVec2 nav_vec2_limit(NavVec2 a, double length)
{
    return nav_vec2_dot(a, a) > length * length ? nav_vec2_scale(a, length / nav_vec2_length(a)) : a;
}

static inline double nav_plan_distance(NavVec3 a, NavVec3 b)
{
    return nav_vec2_length(nav_plan_offset(a, b));
}

static inline NavVec2 nav_vec2_nearest_on_segment(NavVec2 point, NavVec2 a, NavVec2 b)
{
    NavVec2 way = nav_vec2_sub(b, a);
    return nav_vec2_add_scaled(
        a, way,
        nav_clamp(nav_vec2_dot(nav_vec2_sub(point, a), way) / (nav_vec2_dot(way, way) + 1e-30), 0, 1));
}

/* The fraction along a segment of the point that is nearest in plan to `point`. */
static inline double nav_plan_nearest_t(NavVec3 from, NavVec3 to, NavVec3 point)
{
    double x = to.x - from.x, z = to.z - from.z, ahead = (point.x - from.x) * x + (point.z - from.z) * z;
    return ahead > 0 ? nav_min(ahead / (x * x + z * z), 1) : 0;
}

#endif
