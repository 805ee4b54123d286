/* Four floats in one register: SSE2 on x86, and elsewhere a scalar twin that gives the same bits. */
#ifndef NAVCORE_BASE_FLOAT4_H
#define NAVCORE_BASE_FLOAT4_H

#include <math.h>
#include <stdint.h>

#if defined(__SSE2__) && !defined(NAV_SCALAR_ONLY)
#include <emmintrin.h>

typedef __m128 NavFloat4;

#define nav_load4 _mm_loadu_ps
#define nav_store4 _mm_storeu_ps
#define nav_splat4 _mm_set1_ps
#define nav_add4 _mm_add_ps
#define nav_sub4 _mm_sub_ps
#define nav_mul4 _mm_mul_ps
#define nav_div4 _mm_div_ps
#define nav_sqrt4 _mm_sqrt_ps
#define nav_min4 _mm_min_ps
#define nav_max4 _mm_max_ps

static inline NavFloat4 nav_rotate4(NavFloat4 a)
{
    return _mm_shuffle_ps(a, a, _MM_SHUFFLE(0, 3, 2, 1));
}

static inline NavFloat4 nav_swap_halves4(NavFloat4 a)
{
    return _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2));
}

static inline float nav_first4(NavFloat4 a)
{
    return _mm_cvtss_f32(a);
}

static inline uint32_t nav_less4(NavFloat4 a, NavFloat4 b)
{
    return (uint32_t)_mm_movemask_ps(_mm_cmplt_ps(a, b));
}

static inline NavFloat4 nav_if_less4(NavFloat4 a, NavFloat4 b, NavFloat4 then, NavFloat4 otherwise)
{
    __m128 mask = _mm_cmplt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(mask, then), _mm_andnot_ps(mask, otherwise));
}
#else
typedef struct NavFloat4 {
    float lanes[4];
} NavFloat4;

#define NAV_EACH_LANE(value)                                                                                 \
    NavFloat4 result;                                                                                        \
    for (int k = 0; k < 4; k++)                                                                              \
        result.lanes[k] = (value);                                                                           \
    return result

static inline NavFloat4 nav_load4(const float *values)
{
    NAV_EACH_LANE(values[k]);
}

static inline void nav_store4(float *values, NavFloat4 a)
{
    for (int k = 0; k < 4; k++)
        values[k] = a.lanes[k];
}

static inline NavFloat4 nav_splat4(float value)
{
    NAV_EACH_LANE(value);
}

static inline NavFloat4 nav_add4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] + b.lanes[k]);
}

static inline NavFloat4 nav_sub4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] - b.lanes[k]);
}

static inline NavFloat4 nav_mul4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] * b.lanes[k]);
}

static inline NavFloat4 nav_div4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] / b.lanes[k]);
}

static inline NavFloat4 nav_sqrt4(NavFloat4 a)
{
    NAV_EACH_LANE(sqrtf(a.lanes[k]));
}

static inline NavFloat4 nav_min4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] < b.lanes[k] ? a.lanes[k] : b.lanes[k]);
}

static inline NavFloat4 nav_max4(NavFloat4 a, NavFloat4 b)
{
    NAV_EACH_LANE(a.lanes[k] > b.lanes[k] ? a.lanes[k] : b.lanes[k]);
}

/* Each lane takes the next one's value. */
static inline NavFloat4 nav_rotate4(NavFloat4 a)
{
    NAV_EACH_LANE(a.lanes[(k + 1) % 4]);
}

static inline NavFloat4 nav_swap_halves4(NavFloat4 a)
{
    NAV_EACH_LANE(a.lanes[k ^ 2]);
}

static inline float nav_first4(NavFloat4 a)
{
    return a.lanes[0];
}

/* A bit for each lane. */
static inline uint32_t nav_less4(NavFloat4 a, NavFloat4 b)
{
    uint32_t bits = 0;
    for (int k = 0; k < 4; k++)
        bits |= (uint32_t)(a.lanes[k] < b.lanes[k]) << k;
    return bits;
}

static inline NavFloat4 nav_if_less4(NavFloat4 a, NavFloat4 b, NavFloat4 then, NavFloat4 otherwise)
{
    NAV_EACH_LANE(a.lanes[k] < b.lanes[k] ? then.lanes[k] : otherwise.lanes[k]);
}
#endif

enum {
    NAV_ALL_LANES = 15
};

static inline float nav_least4(NavFloat4 a)
{
    a = nav_min4(a, nav_swap_halves4(a));
    return nav_first4(nav_min4(a, nav_rotate4(a)));
}

static inline float nav_greatest4(NavFloat4 a)
{
    a = nav_max4(a, nav_swap_halves4(a));
    return nav_first4(nav_max4(a, nav_rotate4(a)));
}

static inline uint32_t nav_below4(NavFloat4 a, float limit)
{
    return nav_less4(a, nav_splat4(limit));
}

static inline uint32_t nav_above4(NavFloat4 a, float limit)
{
    return nav_less4(nav_splat4(limit), a);
}

/* a * x + b * z */
static inline NavFloat4 nav_combine4(NavFloat4 a, NavFloat4 x, NavFloat4 b, NavFloat4 z)
{
    return nav_add4(nav_mul4(a, x), nav_mul4(b, z));
}

/* A fraction of the way from each lane's value to the next one's. */
static inline NavFloat4 nav_toward_next4(NavFloat4 a, NavFloat4 fraction)
{
    return nav_add4(a, nav_mul4(nav_sub4(nav_rotate4(a), a), fraction));
}

/* Of four bits, each takes the next one's value. */
static inline uint32_t nav_rotate_bits4(uint32_t bits)
{
    return (bits >> 1 | bits << 3) & NAV_ALL_LANES;
}

#endif
