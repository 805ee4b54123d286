/* Sets of intervals along a line. */
#ifndef NAVCORE_BAKE_BOUNDARY_INTERVALS_H
#define NAVCORE_BAKE_BOUNDARY_INTERVALS_H

#include "base/wide.h"

/* In metres: shorter intervals, and shorter spaces between them, come of rounding. */
#define NAV_MIN_INTERVAL 1e-4

/* What strips.c gathers along a candidate. */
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

typedef struct NavWideIntervals {
    NavWide from, to;
} NavWideIntervals;

/* Its owner gives it room. */
typedef struct NavIntervals {
    float *from, *to;
    uint32_t count, next;
} NavIntervals;

/* Adds the lanes that `bits` chooses. */
static inline void nav_intervals_add(NavIntervals *set, NavWideIntervals intervals, uint32_t bits)
{
    nav_compress(set->from + set->count, &intervals.from, bits);
    nav_compress(set->to + set->count, &intervals.to, bits);
    set->count += nav_count_lanes(bits);
}

/* Sorts the intervals, and joins those that are no more than `space` apart. */
void nav_intervals_join_several(NavIntervals *set, float space);

static inline void nav_intervals_join(NavIntervals *set, float space)
{
    if (set->count > 1)
        nav_intervals_join_several(set, space);
}

/* Whether a place is in a joined set. It lowers `*until` to where that changes. Places must not fall from one
 * call to the next. */
static inline bool nav_intervals_contain(NavIntervals *set, double at, double *until)
{
    while (set->next < set->count && set->to[set->next] <= at)
        set->next++;
    if (set->next == set->count)
        return false;
    bool is_inside = set->from[set->next] <= at;
    *until = nav_min(is_inside ? set->to[set->next] : set->from[set->next], *until);
    return is_inside;
}

#endif
