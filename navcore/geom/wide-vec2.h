/* A 2D vector in each lane of a register. */
#ifndef NAVCORE_GEOM_WIDE_VEC2_H
#define NAVCORE_GEOM_WIDE_VEC2_H

#include "base/wide.h"
#include "geom/vec2.h"

typedef struct NavWideVec2 {
    NavWide x, z;
} NavWideVec2;

static inline NavWideVec2 nav_wide_vec2(NavVec2 a)
{
    return (NavWideVec2){nav_wide((float)a.x), nav_wide((float)a.z)};
}

static inline NavWideVec2 nav_wide_vec2_load(const float *x, const float *z)
{
    return (NavWideVec2){nav_wide_load(x), nav_wide_load(z)};
}

static inline NavWideVec2 nav_wide_vec2_sub(NavWideVec2 a, NavWideVec2 b)
{
    return (NavWideVec2){a.x - b.x, a.z - b.z};
}

static inline NavWideVec2 nav_wide_vec2_select(NavMask mask, NavWideVec2 then, NavWideVec2 otherwise)
{
    return (NavWideVec2){nav_select(mask, then.x, otherwise.x), nav_select(mask, then.z, otherwise.z)};
}

static inline NavWide nav_wide_dot(NavWideVec2 a, NavWideVec2 b)
{
    return a.x * b.x + a.z * b.z;
}

/* As nav_vec2_cross(). */
static inline NavWide nav_wide_cross(NavWideVec2 a, NavWideVec2 b)
{
    return a.z * b.x - a.x * b.z;
}

/* The fraction of the way along an edge that is nearest to a point. `offset` is from its start. */
static inline NavWide nav_wide_nearest_t(NavWideVec2 offset, NavWideVec2 way)
{
    return nav_wide_clamp(nav_wide_dot(offset, way) * (1 / (nav_wide_dot(way, way) + 1e-20F)), 0, 1);
}

/* The shortest offset from an edge to a point. */
static inline NavWideVec2 nav_wide_offset_from_edge(NavWideVec2 offset, NavWideVec2 way)
{
    NavWide t = nav_wide_nearest_t(offset, way);
    return (NavWideVec2){offset.x - way.x * t, offset.z - way.z * t};
}

#endif
