/* Obstacles, which may travel along routes. */
#ifndef NAVCORE_SIM_WORLD_OBSTACLES_H
#define NAVCORE_SIM_WORLD_OBSTACLES_H

#include "carve/stationary.h"
#include "sim/world/world.h"

enum {
    NAV_SIM_FOOTPRINT_CORNERS = 24
};

typedef struct NavSimObstacle {
    uint64_t id, route, number;
    double speed;
    NavObstacle given, now; /* as the caller set it, and where it has travelled to */
    NavStationaryTimer stationary;
    NavRouteCursor cursor;
    bool has_begun; /* the cursor is set up */
    NavVec2 velocity;
    NavConvex solid;
    NavBounds box;
    NavVec2 footprint[NAV_SIM_FOOTPRINT_CORNERS];
    uint32_t corner_count;
} NavSimObstacle;

void nav_sim_move_obstacles(NavSim *sim);

static inline bool nav_obstacle_is_on(const NavSimObstacle *obstacle)
{
    return !(obstacle->now.flags & NAV_OBSTACLE_OFF);
}

#endif
