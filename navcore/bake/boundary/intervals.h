/* Sets of intervals along a line. */
#ifndef NAVCORE_BAKE_BOUNDARY_INTERVALS_H
#define NAVCORE_BAKE_BOUNDARY_INTERVALS_H

#include "base/memory.h"

/* In metres: shorter intervals, and shorter spaces between them, come of rounding. */
#define NAV_MIN_INTERVAL 1e-4

/* What classify.c gathers along a candidate. */
enum {
    NAV_COVERED,      /* on its left, by anything in the headroom */
    NAV_UNDER_FLOORS, /* the same, by floors */
    NAV_WALLED,
    NAV_SUPPORTED, /* on its right, within a gap and a step */
    NAV_BRIDGED,   /* the same, with narrow spaces filled */
    NAV_IN_GROOVE, /* there is a higher floor within a gap on its left */
    NAV_CONTINUED, /* a floor goes on at the same height on its right */
    NAV_OVERHUNG,  /* but something is over that floor */
    NAV_INTERVAL_SETS,
};

typedef struct NavInterval {
    double from, to;
} NavInterval;

typedef struct NavIntervals {
    NAV_ARRAY(NavInterval) list;
    size_t next;
} NavIntervals;

/* Leaves out one that is empty. There must be room. */
static inline void nav_intervals_add(NavIntervals *set, NavInterval interval)
{
    set->list.items[set->list.count] = interval;
    set->list.count += interval.to - interval.from > NAV_MIN_INTERVAL / 8;
}

/* Sorts the intervals, and joins those that are no more than `space` apart. */
void nav_intervals_join_several(NavIntervals *set, double space);

static inline void nav_intervals_join(NavIntervals *set, double space)
{
    if (set->list.count > 1)
        nav_intervals_join_several(set, space);
}

/* Whether a place is in a joined set. It lowers `*until` to where that changes. Places must not fall from one
 * call to the next. */
static inline bool nav_intervals_contain(NavIntervals *set, double at, double *until)
{
    while (set->next < set->list.count && set->list.items[set->next].to <= at)
        set->next++;
    if (set->next == set->list.count)
        return false;
    NavInterval interval = set->list.items[set->next];
    double change = interval.from <= at ? interval.to : interval.from;
    *until = change < *until ? change : *until;
    return interval.from <= at;
}

#endif
