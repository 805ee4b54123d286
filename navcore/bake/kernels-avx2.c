#include "bake/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

/* Only these functions use AVX2, so the library still runs on a processor without it. */
#define AVX2 __attribute__((target("avx2,bmi,popcnt")))

AVX2 static inline __m256 is_at_most(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

AVX2 static size_t find_touching(const NavBoxes *boxes, NavBox box, uint32_t *found)
{
    __m256 start = _mm256_set1_ps(box.start), end = _mm256_set1_ps(box.end);
    __m256 low = _mm256_set1_ps(box.low), high = _mm256_set1_ps(box.high);
    size_t count = 0, total = boxes->count;
    /* A word of answers at a time: one hard-to-predict loop for 64 boxes, not one for each 8. */
    for (size_t first = 0; first < total; first += 64) {
        size_t span = total - first < 64 ? total - first : 64;
        uint64_t touching = 0;
        for (size_t lane = 0; lane < span; lane += NAV_LANES) {
            size_t i = first + lane;
            __m256 along = _mm256_and_ps(is_at_most(_mm256_loadu_ps(boxes->start + i), end),
                                         is_at_most(start, _mm256_loadu_ps(boxes->end + i)));
            __m256 up = _mm256_and_ps(is_at_most(_mm256_loadu_ps(boxes->low + i), high),
                                      is_at_most(low, _mm256_loadu_ps(boxes->high + i)));
            touching |= (uint64_t)_mm256_movemask_ps(_mm256_and_ps(along, up)) << lane;
        }
        for (touching &= UINT64_MAX >> (64 - span); touching; touching &= touching - 1)
            found[count++] = (uint32_t)(first + _tzcnt_u64(touching));
    }
    return count;
}

AVX2 static float worst_excess(const NavHeightRow *row)
{
    __m256 first = _mm256_set1_ps(row->first), rise = _mm256_set1_ps(row->rise);
    __m256 places = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), last = _mm256_set1_ps((float)(row->count - 1));
    __m256 worst = _mm256_setzero_ps();
    for (int32_t i = 0; i < row->count; i += NAV_LANES) {
        __m256 height = _mm256_add_ps(first, _mm256_mul_ps(places, rise));
        __m256 excess = _mm256_max_ps(_mm256_sub_ps(_mm256_loadu_ps(row->low + i), height),
                                      _mm256_sub_ps(height, _mm256_loadu_ps(row->high + i)));
        worst = _mm256_max_ps(worst, _mm256_and_ps(excess, is_at_most(places, last)));
        places = _mm256_add_ps(places, _mm256_set1_ps(NAV_LANES));
    }
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(worst), _mm256_extractf128_ps(worst, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ss(half, _mm_shuffle_ps(half, half, 1)));
}

const NavKernels *nav_kernels_vector(void)
{
    static const NavKernels kernels = {find_touching, worst_excess};
    bool supported =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
    return supported ? &kernels : NULL;
}

#else

const NavKernels *nav_kernels_vector(void)
{
    return NULL;
}

#endif
