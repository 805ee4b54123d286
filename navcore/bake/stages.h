/* The stages of a bake, and a stopwatch that times them. */
#ifndef NAVCORE_BAKE_STAGES_H
#define NAVCORE_BAKE_STAGES_H

#include "base/clock.h"

typedef enum NavStage {
    NAV_STAGE_SORT,
    NAV_STAGE_FACES,
    NAV_STAGE_BOUNDARY,
    NAV_STAGE_FLOORS,
    NAV_STAGE_CLEARANCE,
    NAV_STAGE_REGIONS,
    NAV_STAGE_CONTOURS,
    NAV_STAGE_POLYGONS,
    NAV_STAGE_HEIGHTS,
    NAV_STAGE_JOIN,
    NAV_STAGE_LINKS,
    NAV_STAGES,
} NavStage;

typedef struct NavStopwatch {
    int64_t since;
    double ms[NAV_STAGES];
} NavStopwatch;

static inline void nav_stopwatch_start(NavStopwatch *watch)
{
    watch->since = nav_clock_now();
}

/* Gives a stage the time since the start or the last lap. */
static inline void nav_stopwatch_lap(NavStopwatch *watch, NavStage stage)
{
    int64_t before = watch->since;
    nav_stopwatch_start(watch);
    watch->ms[stage] += (double)(watch->since - before) / 1e6;
}

#endif
