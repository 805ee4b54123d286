#include "bake/boundary/intervals.h"

void nav_intervals_join_several(NavIntervals *set, float space)
{
    float *from = set->from, *to = set->to;
    uint32_t joined = 1;
    /* Each goes into the sorted ones before it. Most overlap, so those stay few. */
    for (uint32_t i = 1; i < set->count; i++) {
        float start = from[i], stop = to[i];
        uint32_t first = 0, end = 0;
        for (uint32_t k = 0; k < joined; k++) {
            first += to[k] + space < start;
            end += from[k] <= stop + space;
        }
        if (end > first) {
            start = from[first] < start ? from[first] : start;
            stop = to[end - 1] > stop ? to[end - 1] : stop;
        }
        if (end != first + 1 && end < joined) {
            memmove(from + first + 1, from + end, (joined - end) * sizeof *from);
            memmove(to + first + 1, to + end, (joined - end) * sizeof *to);
        }
        from[first] = start;
        to[first] = stop;
        joined += 1 + first - end;
    }
    set->count = joined;
}
