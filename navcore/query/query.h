/* A query's state. Queries walk the mesh in lattice space, where tests against its vertices are exact. */
#ifndef NAVCORE_QUERY_QUERY_H
#define NAVCORE_QUERY_QUERY_H

#include "query/bidirectional.h"
#include "query/grid/search.h"
#include "query/wall.h"

struct NavQuery {
    NavPool pool;
    NavMesh *mesh;
    NavQueryFilter filter;
    NavSearch search;
    NavBidirectionalSearch bidirectional;
    NavGridSearch grid_search;
    NavCorridor corridor;
    NavIndexArray touched;
    NAV_ARRAY(NavVec3) crossings;
    NavSortKeyArray order;
    NavWallSearch wall_search;
};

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

/* The nearest point of the ground that nav_filter_flood() last reached. */
NavPoint nav_find_nearest_reached(const NavQueryFilter *filter, NavVec3 position);

/* These are false when memory runs out. The first fills `corridor`, and the second a cleared path from
 * that. */
bool nav_find_corridor(NavQuery *query, const NavSearchEnd ends[2]);
bool nav_project_corridor(NavQuery *query, NavPath *path, NavVec3 start, NavVec3 goal);

/* Checks a caller's filter, which may be of an older size. */
NavStatus nav_filter_read(NavFilter *whole, const NavFilter *filter, NavError *error);

/* For the public functions, which leave the caller's point alone if they find none. */
static inline bool nav_give_point(NavPoint found, NavPoint *point)
{
    if (found.polygon)
        *point = found;
    return found.polygon != 0;
}

#endif
