/* Reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha (ORCA, 2011). Unlike theirs, every
 * half-plane here allows standing still. So the linear program always has an answer, and can slow or turn an
 * agent but never drive it: getting out of the way is left to right-of-way.c. */
#ifndef NAVCORE_SIM_LOCOMOTION_ORCA_H
#define NAVCORE_SIM_LOCOMOTION_ORCA_H

#include "sim/locomotion/avoidance.h"

/* The velocities v for which dot(v, normal) >= offset. The normal is a unit vector. */
typedef struct NavHalfPlane {
    NavVec2 normal;
    double offset;
} NavHalfPlane;

typedef struct NavHalfPlanes {
    NavHalfPlane items[NAV_MAX_NEIGHBOURS + NAV_MAX_OBSTACLE_SIDES + NAV_MAX_WALLS];
    uint32_t count;
} NavHalfPlanes;

static inline void nav_half_planes_add(NavHalfPlanes *planes, NavVec2 normal, double offset)
{
    NAV_ASSERT(planes->count < sizeof planes->items / sizeof *planes->items);
    planes->items[planes->count++] = (NavHalfPlane){normal, nav_min(offset, 0)};
}

/* The velocity in all of them that is nearest to the preferred one. It is never the faster of the two. */
NavVec2 nav_half_planes_solve(const NavHalfPlanes *planes, NavVec2 preferred);
void nav_add_orca_planes(NavHalfPlanes *planes, const NavBody *body, const NavCrowdNeighbours *neighbours,
                         double acceleration);
/* Turns a preferred velocity to pass the first neighbour that it would meet within `run` metres. */
NavVec2 nav_sidestep(const NavBody *body, const NavCrowdNeighbours *neighbours, NavVec2 preferred,
                     double run);

#endif
