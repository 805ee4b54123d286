/* The general search: the cheapest path in plan, by A* over visibility intervals, after Polyanya (Cui,
 * Harabor and Grastien, IJCAI 2017).
 *
 * An interval is bounded by rays through the mesh's own vertices, never through computed points, so no error
 * builds up along it. A vertex that a path may turn round is a node too, whose interval is its shadow.
 * Intervals end where the area cost changes, and samples of that border become nodes; so do samples of a
 * link's ends. */
#ifndef NAVCORE_QUERY_SEARCH_H
#define NAVCORE_QUERY_SEARCH_H

#include "geom/vec2.h"
#include "query/corridor.h"
#include "query/filter.h"
#include "query/open-list.h"

#define NAV_NO_NODE_INDEX UINT32_MAX

/* Every kind but an interval is a turn: a point that the path goes through. */
typedef enum NavNodeKind {
    NAV_NODE_INTERVAL,
    NAV_NODE_START,
    NAV_NODE_VERTEX,
    NAV_NODE_COST_BORDER,
    NAV_NODE_DEPARTURE,
    NAV_NODE_LANDING,
    NAV_NODE_GOAL,
} NavNodeKind;

typedef struct NavSearchNode {
    NavVec3 root;     /* an interval's root, or the position of a turn, in lattice space */
    double cost;      /* up to the root */
    double area_cost; /* the cost of the ground that was crossed to get here */
    union {
        struct {
            NavVec2 right, left;
        };
        struct {
            const NavEntrance *entrance;
            double t;
        }; /* of a departure and its landing */
    };
    NavEdgeRef edge;   /* by which the node enters its polygon, or that leaves a vertex */
    NavPolygonRef via; /* the polygon crossed to get here */
    uint32_t parent;
    NavNodeKind kind;
} NavSearchNode;

typedef struct NavSearchEnd {
    NavVec3 place; /* strictly inside the polygon */
    NavPolygonRef polygon;
} NavSearchEnd;

enum {
    NAV_MAX_SHORTCUTS = 16
};

/* A link that costs less than walking would, which an estimate must allow for. */
typedef struct NavShortcut {
    NavVec3 place;
    double onward; /* the least that the rest can cost from there */
} NavShortcut;

typedef struct NavSearch {
    NavPool *pool;
    const NavQueryFilter *filter;
    NavSearchEnd goal;
    double spacing; /* of the samples on cost borders */
    NAV_ARRAY(NavVec3) focus;
    NavShortcut shortcuts[NAV_MAX_SHORTCUTS];
    size_t shortcut_count;
    double least_onward; /* of the shortcuts that there was no room for */
    NAV_ARRAY(NavSearchNode) nodes;
    NavOpenList open_list;
    NavIndexArray turns;
    uint32_t arrival; /* the goal's node, or NAV_NO_NODE_INDEX */
} NavSearch;

/* Sets the goal, and prepares the heuristic. */
void nav_search_set_goal(NavSearch *search, const NavQueryFilter *filter, NavSearchEnd goal);
/* These are false when memory runs out. */
bool nav_search_run(NavSearch *search, NavSearchEnd start);
bool nav_search_trace(NavSearch *search, NavCorridor *corridor);

#endif
