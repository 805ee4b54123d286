#include "base/sort.h"

#include <math.h>

static inline void sort_with_gap(NavSortKey *keys, size_t count, size_t gap)
{
    for (size_t i = gap; i < count; i++) {
        NavSortKey key = keys[i];
        size_t place = i;
        for (; place >= gap && nav_key_is_before(key, keys[place - gap]); place -= gap)
            keys[place] = keys[place - gap];
        keys[place] = key;
    }
}

/* Shell sort. */
void nav_sort_keys(NavSortKey *keys, size_t count)
{
    for (size_t gap = count / 5; gap > 4; gap = gap * 3 / 10)
        sort_with_gap(keys, count, gap | 1);
    sort_with_gap(keys, count, 1);
}

/* Rank sort: counting the keys before each one has no branch that is hard to predict. It compares rounded
 * values, so an insertion sort finishes the job. */
void nav_sort_near_keys(NavSortKey *keys, size_t count)
{
    enum {
        MOST = 64,
        LANES = 4
    };
    if (count > MOST) {
        nav_sort_keys(keys, count);
        return;
    }
    NavSortKey copies[MOST];
    int32_t rounded[MOST + LANES];
    for (size_t i = 0; i < count; i++) {
        NAV_ASSERT(fabs(keys[i].value - keys[0].value) <= 4000);
        copies[i] = keys[i];
        rounded[i] = (int32_t)((keys[i].value - keys[0].value) * 4096) * MOST + (int32_t)i;
    }
    for (size_t i = count; i < count + LANES; i++)
        rounded[i] = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        int32_t before[LANES] = {0};
        for (const int32_t *others = rounded; others < rounded + count; others += LANES)
            for (int k = 0; k < LANES; k++)
                before[k] += others[k] < rounded[i];
        keys[before[0] + before[1] + before[2] + before[3]] = copies[i];
    }
    sort_with_gap(keys, count, 1);
}
