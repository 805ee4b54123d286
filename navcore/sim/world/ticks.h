/* The arithmetic of ticks and of braking. */
#ifndef NAVCORE_SIM_WORLD_TICKS_H
#define NAVCORE_SIM_WORLD_TICKS_H

#include "geom/vec2.h"

#include <navcore/sim.h>

#define NAV_TICK (1.0 / NAV_TICKS_PER_SECOND)
/* The share of its acceleration that an agent plans to brake with. The rest is left for steering. */
#define NAV_BRAKING_SHARE 0.8

/* The highest speed for this tick from which whole ticks of braking end within `distance`. */
static inline double nav_stopping_speed(double distance, double braking)
{
    if (distance <= 0)
        return 0;
    double step = braking * NAV_TICK, speed = sqrt(step * step / 4 + 2 * braking * distance) - step / 2;
    return nav_min(nav_max(speed, step), distance / NAV_TICK);
}

/* In whole ticks, with no tick lost or gained by rounding. */
static inline uint32_t nav_ticks_in(double seconds)
{
    return (uint32_t)nav_ceil(nav_clamp(seconds * NAV_TICKS_PER_SECOND - 1e-6, 0, 1e9));
}

#endif
