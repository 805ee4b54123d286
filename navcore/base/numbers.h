/* Small arithmetic that libm would do through a call. None of it expects NaN. */
#ifndef NAVCORE_BASE_NUMBERS_H
#define NAVCORE_BASE_NUMBERS_H

#include "base/assert.h"
#include "base/trig.h"

#include <math.h>
#include <navcore/base.h>

static inline double nav_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double nav_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double nav_clamp(double value, double low, double high)
{
    return nav_min(nav_max(value, low), high);
}

static inline int32_t nav_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t nav_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* The value must fit. */
static inline int32_t nav_floor(double value)
{
#ifdef __SSE4_1__
    return (int32_t)floor(value);
#else
    int32_t whole = (int32_t)value;
    return whole - (whole > value);
#endif
}

static inline int32_t nav_ceil(double value)
{
    return -nav_floor(-value);
}

static inline int32_t nav_round(double value)
{
    return nav_floor(value + 0.5);
}

/* The word must not be 0. */
static inline uint32_t nav_lowest_bit(uint64_t word)
{
    NAV_ASSERT(word != 0);
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(word);
#else
    uint32_t bit = 0;
    while (!(word >> bit & 1))
        bit++;
    return bit;
#endif
}

static inline double nav_lerp(double a, double b, double t)
{
    return a + (b - a) * t;
}

static inline double nav_length(double x, double z)
{
    return sqrt(x * x + z * z);
}

static inline bool nav_is_finite(NavVec3 p)
{
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
}

static inline NavVec3 nav_add(NavVec3 a, NavVec3 b)
{
    return (NavVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline NavVec3 nav_subtract(NavVec3 a, NavVec3 b)
{
    return (NavVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline NavVec3 nav_mix(NavVec3 a, NavVec3 b, double t)
{
    return (NavVec3){nav_lerp(a.x, b.x, t), nav_lerp(a.y, b.y, t), nav_lerp(a.z, b.z, t)};
}

static inline double nav_dot(NavVec3 a, NavVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double nav_norm(NavVec3 v)
{
    return sqrt(nav_dot(v, v));
}

static inline NavVec3 nav_cross(NavVec3 a, NavVec3 b)
{
    return (NavVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double nav_distance_squared(NavVec3 a, NavVec3 b)
{
    NavVec3 between = nav_subtract(a, b);
    return nav_dot(between, between);
}

static inline double nav_distance(NavVec3 a, NavVec3 b)
{
    return sqrt(nav_distance_squared(a, b));
}

/* Twice the plan area of a triangle: positive if it is counter-clockwise from above, that is, if `c` is left
 * of the line from `a` to `b`. */
static inline double nav_plan_turn(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static inline NavBounds nav_bounds_empty(void)
{
    return (NavBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void nav_bounds_add(NavBounds *bounds, NavVec3 p)
{
    NavVec3 low = bounds->min, high = bounds->max;
    bounds->min = (NavVec3){nav_min(low.x, p.x), nav_min(low.y, p.y), nav_min(low.z, p.z)};
    bounds->max = (NavVec3){nav_max(high.x, p.x), nav_max(high.y, p.y), nav_max(high.z, p.z)};
}

static inline bool nav_bounds_near_in_plan(const NavBounds *a, const NavBounds *b, double margin)
{
    return a->min.x <= b->max.x + margin && b->min.x <= a->max.x + margin && a->min.z <= b->max.z + margin &&
           b->min.z <= a->max.z + margin;
}

/* Folds a value into a hash, so that each of its bits affects the high and the low bits. */
static inline uint64_t nav_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t nav_hash_number(uint64_t hash, double number)
{
    union {
        double number;
        uint64_t bits;
    } value = {number};
    return nav_hash(nav_hash(hash, value.bits), 1);
}

#endif
