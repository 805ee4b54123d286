/* Brings the next few agents into the cache while one takes its step. It changes no result. */
#ifndef NAVCORE_SIM_WORLD_PREFETCH_H
#define NAVCORE_SIM_WORLD_PREFETCH_H

#include "sim/world/crowd.h"

typedef enum NavStepPoint {
    NAV_STEP_BEGUN,
    NAV_STEP_STEERED,
    NAV_STEP_CHOSEN,
    NAV_STEP_MOVED,
    NAV_STEP_ENDED,
} NavStepPoint;

/* Call it at each of those points in a body's step. */
void nav_sim_prefetch(const NavSim *sim, const NavBody *acting, NavStepPoint point);

#endif
