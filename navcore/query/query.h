/* A query's state. Queries walk the mesh in lattice space, where tests against its vertices are exact. */
#ifndef NAVCORE_QUERY_QUERY_H
#define NAVCORE_QUERY_QUERY_H

#include "query/grid/search.h"
#include "query/search.h"

/* A path that was asked for, and how far the search for it has come. */
typedef struct NavPathRequest {
    NavVec3 from, to;
    double snap_distance;
    NavPoint start, goal;
    bool is_reachable; /* it is known that `goal` can be reached */
    bool is_complete;  /* `goal` is the one that was asked for */
} NavPathRequest;
#include "query/wall.h"

struct NavQuery {
    NavPool pool;
    NavMesh *mesh;
    NavQueryFilter filter;
    NavDoorSwitches door_switches;
    NavSearch search;
    NavPathRequest sliced;
    bool has_sliced;   /* it has been begun and not finished */
    bool is_resumable; /* `search` is its own, and nothing has changed since */
    NavGridSearch grid_search;
    NavCorridor corridor;
    NavIndexArray touched;
    NavSortKeyArray order;
    NavWallSearch wall_search;
};

typedef NAV_ARRAY(NavVec3) NavPoints;

/* A part of a path, by the distance walked in plan from its start. Links do not count. */
typedef struct NavPathStretch {
    double from, to;
} NavPathStretch;

struct NavPath {
    NavPool pool;
    NavPathStatus status;
    bool is_corners_only;
    double length, cost;
    NavPoints corners, ground;
    NAV_ARRAY(NavPathLink) links;
    NAV_ARRAY(NavPathDoor) doors;
    NAV_ARRAY(NavPathStretch) crouches;
    NavPolygonArray polygons;
};

void nav_path_clear(NavPath *path);
/* Clears the path, and checks what was asked for. */
NavStatus nav_path_begin(NavPath *path, NavVec3 from, NavVec3 to, double snap_distance, NavError *error);
/* Sets the status, and the length from the ground points. */
void nav_path_finish(NavPath *path, bool is_complete);

/* The nearest point of the ground that nav_filter_flood() last reached. */
NavPoint nav_find_nearest_reached(const NavQueryFilter *filter, NavVec3 position);

/* Fills a cleared path from `corridor`. False when memory runs out. */
bool nav_project_corridor(NavQuery *query, NavPath *path, NavVec3 start, NavVec3 goal);
/* These fill in the doors of a path that has all else. */
bool nav_list_corridor_doors(NavQuery *query, NavPath *path);
bool nav_list_grid_doors(NavQuery *query, NavPath *path);
/* Replaces all its switches of doors. */
NavStatus nav_query_set_door_switches(NavQuery *query, const NavDoorSwitches *switches, NavError *error);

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
