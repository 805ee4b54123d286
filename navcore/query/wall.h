/* The scratch memory of the search for the nearest wall. */
#ifndef NAVCORE_QUERY_WALL_H
#define NAVCORE_QUERY_WALL_H

#include "base/map.h"
#include "mesh/mesh.h"

typedef struct NavNearEdge {
    double distance; /* in cell units */
    NavEdgeRef edge;
} NavNearEdge;

typedef struct NavWallSearch {
    NAV_ARRAY(NavNearEdge) open; /* a heap */
    NAV_ARRAY(NavPolygonRef) visited;
    NavMap is_visited;
} NavWallSearch;

#endif
