/* The shortest path in plan, by A* over cones of sight (after Cui, Harabor and Grastien's Polyanya).
 *
 * A cone is bounded by rays through the mesh's own vertices, never through computed points, so no error
 * builds up along it. A vertex that a path may bend round is a node too, whose cone is its shadow. */
#ifndef NAVCORE_QUERY_SEARCH_H
#define NAVCORE_QUERY_SEARCH_H

#include "mesh/mesh.h"
#include "query/frontier.h"

#define NAV_NO_PARENT UINT32_MAX

typedef struct NavDirection {
    double x, z;
} NavDirection;

typedef struct NavSearchNode {
    NavVec3 root; /* a cone's tip, or the place of a turn, in lattice space */
    double cost;  /* up to the root */
    NavDirection right, left;
    NavEdgeRef edge;   /* by which a cone enters its polygon, or that leaves a turn's vertex */
    NavPolygonRef via; /* the polygon crossed to get here */
    uint32_t parent;
    bool is_turn; /* the start and the goal are turns too */
} NavSearchNode;

typedef struct NavSearchEnd {
    NavVec3 place; /* strictly inside the polygon */
    NavPolygonRef polygon;
} NavSearchEnd;

typedef struct NavSearch {
    NavPool *pool;
    const NavMesh *mesh;
    NavSearchEnd goal;
    NAV_ARRAY(NavSearchNode) nodes; /* when the goal is reached, it is the last */
    NavFrontier frontier;
    bool has_arrived;
} NavSearch;

/* False when memory runs out. */
bool nav_search_run(NavSearch *search, const NavMesh *mesh, NavSearchEnd start, NavSearchEnd goal);

#endif
