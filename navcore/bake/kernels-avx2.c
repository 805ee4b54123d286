#include "bake/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(NAV_SCALAR_ONLY)

#include <immintrin.h>

/* Only these functions use AVX2, so the library still runs on a processor without it. */
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))

AVX2 static inline __m256 is_at_most(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

/* A word of answers at a time: one hard-to-predict loop for 64 boxes, not one for each 8. */
AVX2 static inline uint64_t touching_word(NavBoxes boxes, size_t first, const NavBox *box)
{
    __m256 start = _mm256_set1_ps(box->start), end = _mm256_set1_ps(box->end);
    __m256 low = _mm256_set1_ps(box->low), high = _mm256_set1_ps(box->high);
    size_t range = boxes.count - first < 64 ? boxes.count - first : 64;
    uint64_t touching = 0;
    for (size_t lane = 0; lane < range; lane += NAV_SIMD_WIDTH) {
        size_t i = first + lane;
        __m256 along = _mm256_and_ps(is_at_most(_mm256_loadu_ps(boxes.start + i), end),
                                     is_at_most(start, _mm256_loadu_ps(boxes.end + i)));
        __m256 up = _mm256_and_ps(is_at_most(_mm256_loadu_ps(boxes.low + i), high),
                                  is_at_most(low, _mm256_loadu_ps(boxes.high + i)));
        touching |= (uint64_t)_mm256_movemask_ps(_mm256_and_ps(along, up)) << lane;
    }
    return _bzhi_u64(touching, (unsigned)range);
}

AVX2 static size_t find_touching(const NavBoxes *all, NavBox box, uint32_t *found)
{
    NavBoxes boxes = *all;
    size_t count = 0;
    for (size_t first = 0; first < boxes.count; first += 64)
        for (uint64_t touching = touching_word(boxes, first, &box); touching; touching &= touching - 1)
            found[count++] = (uint32_t)(first + _tzcnt_u64(touching));
    return count;
}

/* Eight of the batch at a time meet one box after another. */
AVX2 static uint64_t mark_touching(const NavBoxes *all, NavBatch batch, NavBatchWords *words)
{
    NavBoxes boxes = *all;
    uint64_t touched = 0;
    for (uint32_t query = 0, own = batch.first; query < batch.count;
         query += NAV_SIMD_WIDTH, own += NAV_SIMD_WIDTH) {
        __m256 start = _mm256_loadu_ps(boxes.start + own), end = _mm256_loadu_ps(boxes.end + own);
        __m256 low = _mm256_loadu_ps(boxes.low + own);
        __m256 high = _mm256_add_ps(_mm256_loadu_ps(boxes.high + own), _mm256_set1_ps(batch.height));
        __m256i any = _mm256_setzero_si256();
        for (size_t first = 0; first < boxes.count; first += 32) {
            __m256i word = _mm256_setzero_si256();
            for (size_t i = first + 32 < boxes.count ? first + 32 : boxes.count; i-- > first;) {
                __m256 along = _mm256_and_ps(is_at_most(_mm256_set1_ps(boxes.start[i]), end),
                                             is_at_most(start, _mm256_set1_ps(boxes.end[i])));
                __m256 up = _mm256_and_ps(is_at_most(_mm256_set1_ps(boxes.low[i]), high),
                                          is_at_most(low, _mm256_set1_ps(boxes.high[i])));
                word = _mm256_sub_epi32(_mm256_add_epi32(word, word),
                                        _mm256_castps_si256(_mm256_and_ps(along, up)));
            }
            /* A shift beyond the word gives no bit. */
            __m256i points = _mm256_add_epi32(_mm256_set1_epi32((int)(own - first)),
                                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
            word = _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(1), points), word);
            _mm256_storeu_si256((__m256i *)&words[first / 32][query], word);
            any = _mm256_or_si256(any, word);
        }
        __m256i is_free = _mm256_cmpeq_epi32(any, _mm256_setzero_si256());
        touched |= (uint64_t)(255 ^ _mm256_movemask_ps(_mm256_castsi256_ps(is_free))) << query;
    }
    return _bzhi_u64(touched, batch.count);
}

/* Of the lanes with the greatest value, the least grid point. */
AVX2 static inline int32_t point_of_worst(__m256 values, __m256 points)
{
    __m256 most = _mm256_max_ps(values, _mm256_permute2f128_ps(values, values, 1));
    most = _mm256_max_ps(most, _mm256_permute_ps(most, _MM_SHUFFLE(1, 0, 3, 2)));
    most = _mm256_max_ps(most, _mm256_permute_ps(most, _MM_SHUFFLE(2, 3, 0, 1)));
    __m256 least = _mm256_blendv_ps(_mm256_set1_ps(INFINITY), points, is_at_most(most, values));
    least = _mm256_min_ps(least, _mm256_permute2f128_ps(least, least, 1));
    least = _mm256_min_ps(least, _mm256_permute_ps(least, _MM_SHUFFLE(1, 0, 3, 2)));
    least = _mm256_min_ps(least, _mm256_permute_ps(least, _MM_SHUFFLE(2, 3, 0, 1)));
    return (int32_t)_mm256_cvtss_f32(least);
}

AVX2 static inline double round_up(double value)
{
    return _mm_cvtsd_f64(_mm_ceil_pd(_mm_set1_pd(value)));
}

AVX2 static inline double round_down(double value)
{
    return _mm_cvtsd_f64(_mm_floor_pd(_mm_set1_pd(value)));
}

AVX2 static int32_t find_worst_point(const NavDetailTriangle *plane)
{
    __m256 rise = _mm256_set1_ps((float)plane->rise_x), worst = _mm256_setzero_ps(),
           points = _mm256_set1_ps(-1);
    int32_t last = (int32_t)round_down(plane->corners[2].z);
    for (int32_t z = (int32_t)round_up(plane->corners[0].z); z <= last; z++) {
        double from, to;
        nav_detail_row_range(plane, z, &from, &to);
        NavHeightRow row = nav_detail_row(plane, z, round_up(from), round_down(to));
        __m256 steps = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), count = _mm256_set1_ps((float)row.count);
        __m256 first = _mm256_set1_ps(row.first), start = _mm256_set1_ps((float)row.point);
        int32_t i = 0;
        do {
            __m256 height = _mm256_add_ps(first, _mm256_mul_ps(steps, rise));
            __m256 excess =
                _mm256_max_ps(_mm256_sub_ps(_mm256_loadu_ps(plane->lows + row.point + i), height),
                              _mm256_sub_ps(height, _mm256_loadu_ps(plane->highs + row.point + i)));
            excess = _mm256_and_ps(excess, _mm256_cmp_ps(steps, count, _CMP_LT_OQ));
            points = _mm256_blendv_ps(_mm256_add_ps(start, steps), points, is_at_most(excess, worst));
            worst = _mm256_max_ps(worst, excess);
            steps = _mm256_add_ps(steps, _mm256_set1_ps(NAV_SIMD_WIDTH));
        } while ((i += NAV_SIMD_WIDTH) < row.count);
    }
    return point_of_worst(worst, points);
}

const NavKernels *nav_kernels_vector(void)
{
    static const NavKernels kernels = {find_touching, mark_touching, find_worst_point};
    bool supported =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    return supported ? &kernels : NULL;
}

#else

const NavKernels *nav_kernels_vector(void)
{
    return NULL;
}

#endif
