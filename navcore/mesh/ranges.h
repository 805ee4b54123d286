/* Ranges that several checks of a caller's values use. */
#ifndef NAVCORE_MESH_RANGES_H
#define NAVCORE_MESH_RANGES_H

#include <math.h>

#include "geom/lattice.h"

static inline bool nav_is_area_cost(double cost)
{
    return cost >= 1 && cost <= NAV_MAX_AREA_COST;
}

/* With room to spare round the farthest that geometry may lie. */
static inline bool nav_is_in_world(NavVec3 point)
{
    return fabs(point.x) <= 2 * NAV_MAX_PLAN_COORDINATE && fabs(point.z) <= 2 * NAV_MAX_PLAN_COORDINATE &&
           fabs(point.y) <= 2 * NAV_MAX_HEIGHT;
}

#endif
