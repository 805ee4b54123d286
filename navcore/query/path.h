/* A path as the searches fill it in. */
#ifndef NAVCORE_QUERY_PATH_H
#define NAVCORE_QUERY_PATH_H

#include "base/memory.h"

#include <navcore/query.h>

typedef NAV_ARRAY(NavVec3) NavPoints;

struct NavPath {
    NavPool pool;
    NavPathStatus status;
    double length, cost;
    NavPoints corners, ground;
    NAV_ARRAY(NavPathLink) links;
};

void nav_path_clear(NavPath *path);
/* Clears the path, and checks what was asked for. */
NavStatus nav_path_begin(NavPath *path, NavVec3 from, NavVec3 to, double snap_distance, NavError *error);
/* Sets the status, and the length from the ground points. */
void nav_path_finish(NavPath *path, bool is_complete);

#endif
