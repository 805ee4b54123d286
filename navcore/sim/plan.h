/* Vectors in plan view, and the arithmetic of braking. */
#ifndef NAVCORE_SIM_PLAN_H
#define NAVCORE_SIM_PLAN_H

#include "base/numbers.h"

#include <navcore/sim.h>

#define NAV_TICK (1.0 / NAV_TICKS_PER_SECOND)
/* The share of its acceleration that an agent plans to brake with. The rest is left for steering. */
#define NAV_BRAKING_SHARE 0.8

typedef struct NavVec2 {
    double x, z;
} NavVec2;

static inline NavVec2 nav_flat(NavVec3 a)
{
    return (NavVec2){a.x, a.z};
}

static inline NavVec3 nav_at_height(NavVec2 a, double y)
{
    return (NavVec3){a.x, y, a.z};
}

static inline NavVec2 nav_minus(NavVec2 a, NavVec2 b)
{
    return (NavVec2){a.x - b.x, a.z - b.z};
}

static inline NavVec2 nav_toward(NavVec3 from, NavVec3 to)
{
    return (NavVec2){to.x - from.x, to.z - from.z};
}

static inline NavVec2 nav_times(NavVec2 a, double factor)
{
    return (NavVec2){a.x * factor, a.z * factor};
}

static inline NavVec2 nav_moved(NavVec2 a, NavVec2 way, double factor)
{
    return (NavVec2){a.x + way.x * factor, a.z + way.z * factor};
}

static inline double nav_along(NavVec2 a, NavVec2 b)
{
    return a.x * b.x + a.z * b.z;
}

static inline NavVec2 nav_left_of(NavVec2 a)
{
    return (NavVec2){a.z, -a.x};
}

/* Positive if `b` is left of `a`. */
static inline double nav_across(NavVec2 a, NavVec2 b)
{
    return a.z * b.x - a.x * b.z;
}

static inline double nav_norm(NavVec2 a)
{
    return nav_length(a.x, a.z);
}

static inline bool nav_is_zero(NavVec2 a)
{
    return a.x == 0 && a.z == 0;
}

/* Zero for what is too short to have a direction. */
static inline NavVec2 nav_unit(NavVec2 a)
{
    double length = nav_norm(a);
    return length > 1e-9 ? nav_times(a, 1 / length) : (NavVec2){0, 0};
}

static inline NavVec2 nav_at_most(NavVec2 a, double length)
{
    return nav_along(a, a) > length * length ? nav_times(a, length / nav_norm(a)) : a;
}

static inline double nav_plan_gap(NavVec3 a, NavVec3 b)
{
    return nav_norm(nav_toward(a, b));
}

static inline double nav_gap(NavVec3 a, NavVec3 b)
{
    return sqrt(nav_distance_squared(a, b));
}

static inline NavVec2 nav_nearest_on_segment(NavVec2 point, NavVec2 a, NavVec2 b)
{
    NavVec2 way = nav_minus(b, a);
    return nav_moved(a, way,
                     nav_clamp(nav_along(nav_minus(point, a), way) / (nav_along(way, way) + 1e-30), 0, 1));
}

/* The highest speed for this tick from which whole ticks of braking end within `distance`. */
static inline double nav_stopping_speed(double distance, double braking)
{
    if (distance <= 0)
        return 0;
    double step = braking * NAV_TICK, speed = sqrt(step * step / 4 + 2 * braking * distance) - step / 2;
    return nav_min(nav_max(speed, step), distance / NAV_TICK);
}

/* In whole ticks, with no tick lost or gained by rounding. */
static inline uint32_t nav_ticks_in(double seconds)
{
    return (uint32_t)nav_ceil(nav_clamp(seconds * NAV_TICKS_PER_SECOND - 1e-6, 0, 1e9));
}

#endif
