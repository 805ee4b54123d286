#include "bake/boundary/intervals.h"

#include "base/numbers.h"
#include "base/sort.h"

#include <string.h>

void nav_intervals_join_several(NavIntervals *set, double space)
{
    NavInterval *items = set->list.items;
    size_t joined = 1;
    /* Each goes into the sorted ones before it. Most overlap, so those stay few. */
    for (size_t i = 1; i < set->list.count; i++) {
        NavInterval interval = items[i];
        size_t first, end;
        NAV_LOWER_BOUND(first, joined, items[first].to + space < interval.from);
        for (end = first; end < joined && items[end].from <= interval.to + space; end++)
            interval =
                (NavInterval){nav_min(interval.from, items[end].from), nav_max(interval.to, items[end].to)};
        if (end != first + 1 && end < joined)
            memmove(items + first + 1, items + end, (joined - end) * sizeof *items);
        items[first] = interval;
        joined += 1 + first - end;
    }
    set->list.count = joined;
}
