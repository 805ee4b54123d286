/* One float or integer for each of several items, in a register: eight with AVX2, and four with the 128-bit
 * vectors that gcc and clang know on other processors. Any other compiler gets a scalar twin with one lane.
 *
 * C's operators work on these types, with a plain number on either side if need be. A comparison gives a
 * NavMask; combine those with `&`, `|` and nav_not(). Every variant must give the same bits, so no result may
 * depend on how items are grouped. */
#ifndef NAVCORE_BASE_WIDE_H
#define NAVCORE_BASE_WIDE_H

#include "base/numbers.h"

#include <string.h>

/* An array that is read or written by the register needs this much room after its last item. */
enum {
    NAV_MAX_LANES = 8
};

#if defined(__GNUC__) && !defined(NAV_SCALAR_ONLY)
#if defined(__AVX2__)
#include <immintrin.h>
#define NAV_LANES 8
#define NAV_X86(name) _mm256_##name
#elif defined(__SSE2__)
#include <emmintrin.h>
#define NAV_LANES 4
#define NAV_X86(name) _mm_##name
#else
#define NAV_LANES 4
#endif
/* The host's allocator need not align to a register. */
#define NAV_WIDE __attribute__((vector_size(4 * NAV_LANES), aligned(4)))
#else
#define NAV_LANES 1
#define NAV_WIDE
#endif

typedef float NavWide NAV_WIDE;
typedef uint32_t NavWideInt NAV_WIDE;
typedef int32_t NavMask NAV_WIDE;

static inline NavWide nav_wide(float value)
{
    return value - (NavWide){0};
}

static inline NavWide nav_wide_load(const float *values)
{
    return *(const NavWide *)values;
}

static inline NavWideInt nav_wide_load_ints(const uint32_t *values)
{
    return *(const NavWideInt *)values;
}

static inline void nav_wide_store(float *values, NavWide wide)
{
    *(NavWide *)values = wide;
}

static inline void nav_wide_store_ints(uint32_t *values, NavWideInt wide)
{
    *(NavWideInt *)values = wide;
}

#if NAV_LANES == 1
#define nav_lane(wide, lane) ((void)(lane), (wide))
#define nav_not(mask) (!(mask))
#define nav_select(mask, then, otherwise) ((mask) ? (then) : (otherwise))
#define nav_wide_truncate(wide) ((uint32_t)(wide))
#define nav_wide_from_ints(wide) ((float)(wide))
#define nav_bits(mask) ((uint32_t)(mask))
#else
#define nav_lane(wide, lane) ((wide)[lane])
#define nav_not(mask) (~(mask))
/* It must be from 0 to INT32_MAX. */
#define nav_wide_truncate(wide) ((NavWideInt) __builtin_convertvector(wide, NavMask))
#define nav_wide_from_ints(wide) __builtin_convertvector((NavMask)(wide), NavWide)

static inline NavWide nav_select(NavMask mask, NavWide then, NavWide otherwise)
{
#if NAV_LANES == 8
    return _mm256_blendv_ps(otherwise, then, (NavWide)mask);
#else
    return (NavWide)((mask & (NavMask)then) | (~mask & (NavMask)otherwise));
#endif
}

/* A bit for each lane. */
static inline uint32_t nav_bits(NavMask mask)
{
#ifdef NAV_X86
    return (uint32_t)NAV_X86(movemask_ps)((NavWide)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}
#endif

#ifdef NAV_X86
#define nav_wide_min NAV_X86(min_ps)
#define nav_wide_max NAV_X86(max_ps)
#define nav_wide_sqrt NAV_X86(sqrt_ps)
#else
static inline NavWide nav_wide_sqrt(NavWide a)
{
    float lanes[NAV_LANES];
    for (int lane = 0; lane < NAV_LANES; lane++)
        lanes[lane] = sqrtf(nav_lane(a, lane));
    return nav_wide_load(lanes);
}

static inline NavWide nav_wide_min(NavWide a, NavWide b)
{
    return nav_select(a < b, a, b);
}

static inline NavWide nav_wide_max(NavWide a, NavWide b)
{
    return nav_select(a > b, a, b);
}
#endif

static inline NavWideInt nav_flag_if(NavMask mask, uint32_t flag)
{
    return NAV_LANES == 1 ? (NavWideInt)mask * flag : (NavWideInt)mask & flag;
}

static inline NavWide nav_wide_clamp(NavWide value, float low, float high)
{
    return nav_wide_min(nav_wide_max(value, nav_wide(low)), nav_wide(high));
}

/* It must be from 0 to INT32_MAX. */
static inline NavWide nav_wide_ceil(NavWide value)
{
#if NAV_LANES == 8
    return _mm256_ceil_ps(value);
#else
    NavWide whole = nav_wide_from_ints(nav_wide_truncate(value));
    return nav_select(whole < value, whole + 1, whole);
#endif
}

static inline NavWide nav_wide_abs(NavWide value)
{
    return nav_wide_max(value, -value);
}

/* 0, 1, 2 and so on. */
static inline NavWide nav_lane_numbers(void)
{
    static const float numbers[NAV_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return nav_wide_load(numbers);
}

/* A bit for each lane that is among the next `count` items. */
static inline uint32_t nav_first_lanes(size_t count)
{
    return (1U << (count < NAV_LANES ? count : NAV_LANES)) - 1;
}

/* Lane by lane, of four values. */
static inline NavWide nav_wide_least(const NavWide values[4])
{
    return nav_wide_min(nav_wide_min(values[0], values[1]), nav_wide_min(values[2], values[3]));
}

static inline NavWide nav_wide_greatest(const NavWide values[4])
{
    return nav_wide_max(nav_wide_max(values[0], values[1]), nav_wide_max(values[2], values[3]));
}

static inline float nav_greatest_lane(NavWide wide)
{
#if NAV_LANES == 8
    wide = nav_wide_max(wide, __builtin_shufflevector(wide, wide, 4, 5, 6, 7, 0, 1, 2, 3));
    wide = nav_wide_max(wide, __builtin_shufflevector(wide, wide, 2, 3, 0, 1, 6, 7, 4, 5));
    wide = nav_wide_max(wide, __builtin_shufflevector(wide, wide, 1, 0, 3, 2, 5, 4, 7, 6));
#elif NAV_LANES == 4
    wide = nav_wide_max(wide, (NavWide){wide[2], wide[3], wide[0], wide[1]});
    wide = nav_wide_max(wide, (NavWide){wide[1], wide[0], wide[3], wide[2]});
#endif
    return nav_lane(wide, 0);
}

static inline float nav_least_lane(NavWide wide)
{
    return -nav_greatest_lane(-wide);
}

/* Reads four floats for each lane, `offset` floats from its row's start. */
static inline void nav_wide_transpose(const float *const rows[NAV_LANES], size_t offset, NavWide columns[4])
{
#ifdef NAV_X86
    NavWide r[4];
    for (int k = 0; k < 4; k++)
#if NAV_LANES == 8
        r[k] = _mm256_loadu2_m128(rows[k + 4] + offset, rows[k] + offset);
#else
        r[k] = _mm_loadu_ps(rows[k] + offset);
#endif
    NavWide low[2] = {NAV_X86(unpacklo_ps)(r[0], r[1]), NAV_X86(unpacklo_ps)(r[2], r[3])};
    NavWide high[2] = {NAV_X86(unpackhi_ps)(r[0], r[1]), NAV_X86(unpackhi_ps)(r[2], r[3])};
    columns[0] = NAV_X86(shuffle_ps)(low[0], low[1], 0x44);
    columns[1] = NAV_X86(shuffle_ps)(low[0], low[1], 0xEE);
    columns[2] = NAV_X86(shuffle_ps)(high[0], high[1], 0x44);
    columns[3] = NAV_X86(shuffle_ps)(high[0], high[1], 0xEE);
#else
    for (int k = 0; k < 4; k++) {
        float column[NAV_LANES];
        for (int lane = 0; lane < NAV_LANES; lane++)
            column[lane] = rows[lane][offset + (size_t)k];
        columns[k] = nav_wide_load(column);
    }
#endif
}

/* Of a mask's bits. */
static inline uint32_t nav_count_lanes(uint32_t bits)
{
#if NAV_LANES == 8
    return (uint32_t)__builtin_popcount(bits);
#else
    return (uint32_t)(0x4332322132212110U >> 4 * bits & 15);
#endif
}

/* By a mask's bits: the numbers of its lanes, four bits each. */
extern const uint32_t nav_lane_orders[1 << NAV_MAX_LANES];

/* Stores the lanes that `bits` chooses side by side, of either type. It overwrites a whole register's room.
 */
static inline void nav_compress(void *to, const void *wide, uint32_t bits)
{
#if NAV_LANES == 8
    NavWideInt order = (nav_lane_orders[bits] + (NavWideInt){0}) >> (NavWideInt){0, 4, 8, 12, 16, 20, 24, 28};
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(_mm256_loadu_ps(wide), (__m256i)order));
#else
    for (size_t lane = 0; lane < NAV_LANES; lane++)
        memcpy((char *)to + 4 * lane,
               (const char *)wide + (size_t)4 * (nav_lane_orders[bits] >> 4 * lane & 7), 4);
#endif
}

#endif
