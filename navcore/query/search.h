/* The cheapest path in plan, by A* over cones of sight (after Cui, Harabor and Grastien's Polyanya).
 *
 * A cone is bounded by rays through the mesh's own vertices, never through computed points, so no error
 * builds up along it. A vertex that a path may bend round is a node too, whose cone is its shadow.
 * Cones end where the cost changes, and places on that border become nodes; so do places on a link's ends. */
#ifndef NAVCORE_QUERY_SEARCH_H
#define NAVCORE_QUERY_SEARCH_H

#include "geom/vec2.h"
#include "query/frontier.h"
#include "query/rules.h"
#include "query/trail.h"

#define NAV_NO_NODE_INDEX UINT32_MAX

/* All but a cone are turns: places that the path goes through. */
typedef enum NavNodeKind {
    NAV_NODE_CONE,
    NAV_NODE_START,
    NAV_NODE_VERTEX,
    NAV_NODE_CROSSING,
    NAV_NODE_DEPARTURE,
    NAV_NODE_LANDING,
    NAV_NODE_GOAL,
} NavNodeKind;

typedef struct NavSearchNode {
    NavVec3 root; /* a cone's tip, or the place of a turn, in lattice space */
    double cost;  /* up to the root */
    double rate;  /* the cost of the ground that was crossed to get here */
    union {
        struct {
            NavVec2 right, left;
        };
        struct {
            const NavPort *port;
            double share;
        }; /* of a departure and its landing */
    };
    NavEdgeRef edge;   /* by which a cone or a crossing enters its polygon, or that leaves a vertex */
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
    const NavRules *rules;
    NavSearchEnd goal;
    double spacing; /* of crossings */
    NAV_ARRAY(NavVec3) focus;
    NavShortcut shortcuts[NAV_MAX_SHORTCUTS];
    size_t shortcut_count;
    double least_onward; /* of the shortcuts that there was no room for */
    NAV_ARRAY(NavSearchNode) nodes;
    NavFrontier frontier;
    NavIndexArray turns;
    uint32_t arrival; /* the goal's node, or NAV_NO_NODE_INDEX */
} NavSearch;

/* Readies the estimates, and a run. */
void nav_search_aim(NavSearch *search, const NavRules *rules, NavSearchEnd goal);
/* These are false when memory runs out. */
bool nav_search_run(NavSearch *search, NavSearchEnd start);
bool nav_search_trace(NavSearch *search, NavTrail *trail);

#endif
