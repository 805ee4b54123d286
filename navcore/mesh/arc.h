/* The trajectory of a jump: a parabola, stretched where needed so that 70% of its run is no lower than the
 * higher end. Otherwise a low apex or a long fall would sink before the body had cleared the ledge. */
#ifndef NAVCORE_MESH_ARC_H
#define NAVCORE_MESH_ARC_H

#include "base/numbers.h"

/* The fraction of a vault's run, at each end, over which the feet are still below its top. */
#define NAV_VAULT_CORNER 0.2

/* The fraction of a jump's run that is no lower than its higher end. */
static inline double nav_arc_high_fraction(double apex, double fall)
{
    double rising = sqrt(apex), falling = sqrt(apex + fall);
    return falling > rising ? nav_max(2 * rising / (rising + falling), 0.7) : 1;
}

/* The height of the feet over the higher end, at a fraction of the run from there. It is smooth and
 * concave. */
static inline double nav_arc_height(double apex, double fall, double high_fraction, double t)
{
    if (t <= high_fraction)
        return 4 * apex * t / high_fraction * (1 - t / high_fraction);
    double fallen = (t - high_fraction) / (1 - high_fraction),
           pace = 4 * apex * (1 - high_fraction) / high_fraction;
    return -fallen * (pace + (fall - pace) * fallen);
}

#endif
