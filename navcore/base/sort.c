#include "base/sort.h"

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
