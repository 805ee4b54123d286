/* Chooses a velocity that runs into nothing soon. */
#ifndef NAVCORE_SIM_AVOID_H
#define NAVCORE_SIM_AVOID_H

#include "sim/body.h"

enum {
    NAV_MAX_HINDRANCES = 4,
    NAV_MAX_WALLS = 2,
};

/* The nearest side of an obstacle that is not carved out. */
typedef struct NavHindrance {
    NavVec2 normal; /* toward the agent */
    double gap;     /* from the agent's edge; negative if they overlap */
    NavVec2 velocity;
    NavVec2 escape; /* the velocity with which to get out of a moving one's way, or zero */
} NavHindrance;

typedef struct NavHindrances {
    NavHindrance items[NAV_MAX_HINDRANCES];
    uint32_t count;
} NavHindrances;

/* What is round an agent during its step. */
typedef struct NavSurroundings {
    NavTerrain terrain;
    NavNeighbours neighbours;
    NavHindrances hindrances;
} NavSurroundings;

/* The velocities with at least `least` along a unit normal. */
typedef struct NavLimit {
    NavVec2 normal;
    double least;
} NavLimit;

/* Standing still is always within them, so there is always an answer. */
typedef struct NavLimits {
    NavLimit items[NAV_MAX_NEIGHBOURS + NAV_MAX_HINDRANCES + NAV_MAX_WALLS];
    uint32_t count;
} NavLimits;

static inline void nav_limits_add(NavLimits *limits, NavVec2 normal, double least)
{
    limits->items[limits->count++] = (NavLimit){normal, nav_min(least, 0)};
}

/* The velocity within the limits that is nearest to the wish. It is never the faster of the two. */
NavVec2 nav_limits_apply(const NavLimits *limits, NavVec2 wish);
void nav_limit_by_neighbours(NavLimits *limits, const NavBody *body, const NavNeighbours *neighbours,
                             double acceleration);
/* Bends a wish round the first neighbour that it would meet within `run` metres. */
NavVec2 nav_sidestep(const NavBody *body, const NavNeighbours *neighbours, NavVec2 wish, double run);

#endif
