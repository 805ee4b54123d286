#include "bake/boundary/intervals.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    FEW_INTERVALS = 32
};

static int compare_starts(const void *a, const void *b)
{
    double first = ((const NavInterval *)a)->from, second = ((const NavInterval *)b)->from;
    return (first > second) - (first < second);
}

void nav_intervals_join_several(NavIntervals *set, double space)
{
    NavInterval *items = set->list.items;
    size_t count = set->list.count, last = 0;
    if (count > FEW_INTERVALS)
        qsort(items, count, sizeof *items, compare_starts);
    for (size_t i = 1; i < count; i++) {
        NavInterval interval = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].from > interval.from; place--)
            items[place] = items[place - 1];
        items[place] = interval;
    }
    for (size_t i = 1; i < count; i++) {
        if (items[i].from > items[last].to + space)
            items[++last] = items[i];
        else
            items[last].to = nav_max(items[last].to, items[i].to);
    }
    set->list.count = last + 1;
}
