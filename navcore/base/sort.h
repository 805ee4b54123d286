/* A sort for the many short lists of a bake, where qsort's calls would cost more than its work. */
#ifndef NAVCORE_BASE_SORT_H
#define NAVCORE_BASE_SORT_H

#include "base/memory.h"

typedef struct NavSortKey {
    double value;
    uint32_t index;
} NavSortKey;

typedef NAV_ARRAY(NavSortKey) NavSortKeyArray;

/* By value, then by index. */
void nav_sort_keys(NavSortKey *keys, size_t count);

#endif
