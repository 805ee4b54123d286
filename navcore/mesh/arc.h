/* The shape of a jump. */
#ifndef NAVCORE_MESH_ARC_H
#define NAVCORE_MESH_ARC_H

#include "base/numbers.h"

/* The share of a jump's run that is no lower than its higher end. A parabola with a low apex or a long fall
 * would sink before the body had cleared the ledge, so it is stretched to this much. */
static inline double nav_arc_high_share(double apex, double fall)
{
    double rising = sqrt(apex), falling = sqrt(apex + fall);
    return falling > rising ? nav_max(2 * rising / (rising + falling), 0.7) : 1;
}

/* The height of the feet over the higher end, at a share of the run from there. It is smooth and concave. */
static inline double nav_arc_height(double apex, double fall, double high_share, double share)
{
    if (share <= high_share)
        return 4 * apex * share / high_share * (1 - share / high_share);
    double fallen = (share - high_share) / (1 - high_share), pace = 4 * apex * (1 - high_share) / high_share;
    return -fallen * (pace + (fall - pace) * fallen);
}

#endif
