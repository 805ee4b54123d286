/* How far each limit could move before any decision in a tile would change.
 *
 * Every comparison with the slope, the step or the height records the margin by which it was decided. A
 * slider then rebuilds only the tiles whose least margin it has used up. A new comparison with one of those
 * limits must record its margin too; test-sliders holds the result against a fresh bake. */
#ifndef NAVCORE_BAKE_MARGINS_H
#define NAVCORE_BAKE_MARGINS_H

#include "bake/settings.h"
#include "base/numbers.h"

/* In metres. Searches look this much farther than they need, so that what they miss leaves this margin. */
#define NAV_MAX_MARGIN 0.25

/* Each is for the limit of the same name. */
typedef struct NavMargins {
    double height, step, rise_per_cell, min_normal_y;
} NavMargins;

static inline NavMargins nav_margins_max(void)
{
    return (NavMargins){NAV_MAX_MARGIN, NAV_MAX_MARGIN, INFINITY, INFINITY};
}

static inline void nav_margin_record(double *margin, double delta)
{
    *margin = nav_min(*margin, fabs(delta));
}

/* For a comparison with the step plus the slope over up to a cell. Both may move, so each gets half. */
static inline void nav_margins_record_climb(NavMargins *margins, double delta, double cells)
{
    nav_margin_record(&margins->step, delta / 2);
    if (cells > 0)
        nav_margin_record(&margins->rise_per_cell, delta / 2 / cells);
}

static inline bool nav_is_within_margin(double before, double now, double margin, double rounding)
{
    return before == now || fabs(now - before) + rounding < margin;
}

/* Whether a tile that was built for `before` would come out the same for `now`. */
static inline bool nav_margins_hold(const NavMargins *margins, const NavAgentLimits *before,
                                    const NavAgentLimits *now)
{
    /* In metres: some limits are rounded to a height unit, and searches are in floats. */
    const double rounding = 2e-4;
    return before->radius == now->radius && before->has_bounds == now->has_bounds &&
           nav_is_within_margin(before->height, now->height, margins->height, rounding) &&
           nav_is_within_margin(before->step, now->step, margins->step, rounding) &&
           nav_is_within_margin(before->rise_per_cell, now->rise_per_cell, margins->rise_per_cell,
                                rounding) &&
           nav_is_within_margin(before->min_normal_y, now->min_normal_y, margins->min_normal_y, 1e-12);
}

#endif
