/* How far each limit could move before any decision in a tile would change.
 *
 * Every comparison with the slope or the step records the margin by which it was decided. A slider then
 * rebuilds only the tiles whose least margin it has used up. A new comparison with one of those must record
 * its margin too; test-sliders holds the result against a fresh bake. */
#ifndef NAVCORE_BAKE_MARGINS_H
#define NAVCORE_BAKE_MARGINS_H

#include "bake/settings.h"
#include "base/numbers.h"

/* Each is for the limit of the same name. */
typedef struct NavMargins {
    double step, min_normal_y;
} NavMargins;

static inline NavMargins nav_margins_max(void)
{
    return (NavMargins){INFINITY, INFINITY};
}

static inline void nav_margin_record(double *margin, double delta)
{
    *margin = nav_min(*margin, fabs(delta));
}

/* Whether `excess`, which moves with the step, is over 0. */
static inline bool nav_exceeds_step(NavMargins *margins, double excess)
{
    nav_margin_record(&margins->step, excess);
    return excess > 0;
}

static inline bool nav_is_within_margin(double before, double now, double margin)
{
    return before == now || fabs(now - before) + 1e-9 < margin;
}

/* Whether a tile that was built for `before` would come out the same for `now`. */
static inline bool nav_margins_hold(const NavMargins *margins, const NavAgentLimits *before,
                                    const NavAgentLimits *now)
{
    return before->radius == now->radius && before->height == now->height &&
           before->standing_height == now->standing_height && before->max_gap == now->max_gap &&
           before->has_bounds == now->has_bounds &&
           nav_is_within_margin(before->step, now->step, margins->step - 1e-4) &&
           nav_is_within_margin(before->min_normal_y, now->min_normal_y, margins->min_normal_y);
}

#endif
