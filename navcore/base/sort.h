/* Sorting and binary search for the many short lists of a bake, where qsort's calls would cost more than its
 * work. */
#ifndef NAVCORE_BASE_SORT_H
#define NAVCORE_BASE_SORT_H

#include "base/memory.h"

typedef struct NavSortKey {
    double value;
    uint32_t index;
} NavSortKey;

typedef NAV_ARRAY(NavSortKey) NavSortKeyArray;

static inline bool nav_key_is_before(NavSortKey a, NavSortKey b)
{
    return a.value < b.value || (a.value == b.value && a.index < b.index);
}

/* By value, then by index. */
void nav_sort_keys(NavSortKey *keys, size_t count);

/* Binary search. Sets the size_t `i` to the first index at which `is_before`, an expression in `i`, is false,
 * or else to `count`. */
#define NAV_LOWER_BOUND(i, count, is_before)                                                                 \
    do {                                                                                                     \
        size_t low_ = 0, high_ = (count);                                                                    \
        while (low_ < high_) {                                                                               \
            (i) = low_ + (high_ - low_) / 2;                                                                 \
            if (is_before)                                                                                   \
                low_ = (i) + 1;                                                                              \
            else                                                                                             \
                high_ = (i);                                                                                 \
        }                                                                                                    \
        (i) = low_;                                                                                          \
    } while (0)

#endif
