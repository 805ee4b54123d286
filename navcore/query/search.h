/* The search for the cheapest path in plan: A* over visibility intervals, after Polyanya (Cui, Harabor and
 * Grastien, IJCAI 2017).
 *
 * An interval is the part of an edge that is seen from a root, at a cost of the root's plus the distance
 * times the area's. It is bounded by rays through the mesh's own vertices, so on ground of one cost the path
 * is exact. Where the cost changes, and across a wide link, an interval is refracted into a few others: see
 * search-refraction.c.
 *
 * A node is dropped only if another way is known to be cheaper, and ties go by position. So a better
 * heuristic, such as landmarks give, changes the time and not the path, unless two ways differ by less than
 * refraction's errors. */
#ifndef NAVCORE_QUERY_SEARCH_H
#define NAVCORE_QUERY_SEARCH_H

#include "query/corridor.h"
#include "query/landmarks.h"
#include "query/search-graph.h"

typedef enum NavRootKind {
    NAV_ROOT_START,
    NAV_ROOT_VERTEX,
    NAV_ROOT_BORDER, /* between two costs */
    NAV_ROOT_LINK,
} NavRootKind;

/* The point from which an interval's rays spread. That of a border or a link may be a virtual one behind it,
 * and the path then turns where it crosses the border or the landing, within `t_range`. */
typedef struct NavSearchRoot {
    NavVec2 at;
    double cost;
    float error;             /* how far the latest refractions may have put the cost out */
    uint32_t before;         /* the node that reached it */
    const NavCorner *corner; /* if it holds the best known way to one, until a better is found */
    union {
        NavSearchEdge *edge; /* that leaves the vertex; or the border, from the side that is entered */
        const NavLanding *landing;
    };
    double t_range[2];
    NavRootKind kind;
} NavSearchRoot;

typedef enum NavNodeKind {
    NAV_NODE_INTERVAL,  /* rays that enter a polygon by `edge` */
    NAV_NODE_INSIDE,    /* rays that start inside the polygon of `edge` */
    NAV_NODE_TURN,      /* a vertex that was reached in the direction `right` */
    NAV_NODE_BORDER,    /* the part of `edge` that is seen from ground of another cost */
    NAV_NODE_DEPARTURE, /* the part of `link` that is seen */
} NavNodeKind;

typedef struct NavSearchNode {
    union {
        struct {
            NavVec2 right, left;
        };
        struct {
            double t_range[2];
            bool meets_source[2]; /* that end of the range is at the root, or where the root's own landing
                                     crosses it */
        };
    };
    union {
        NavSearchEdge *edge;
        NavSearchLink *link;
    };
    uint32_t root, before; /* the root's node in the polygon before, or NAV_NO_INDEX */
    /* If either end of `edge` can be reached for less than its limit, all the interval costs less from there.
     */
    float limits[2];
    NavNodeKind kind;
} NavSearchNode;

/* The part of a border or a link that was seen from a root. */
typedef struct NavArrival {
    double t_range[2];
    uint32_t root, earlier;
    uint32_t count; /* at that gate, with this one */
} NavArrival;

typedef struct NavSearchEnd {
    NavVec3 place; /* strictly inside the polygon */
    NavPolygonRef polygon;
} NavSearchEnd;

enum {
    NAV_MAX_SHORTCUTS = 16
};

/* A link that costs less than walking would, which an estimate must allow for. */
typedef struct NavShortcut {
    NavVec2 place;
    double onward; /* the least that the rest can cost from there */
} NavShortcut;

typedef struct NavSearch {
    NavPool *pool;
    const NavQueryFilter *filter;
    NavSearchGraph graph;
    uint64_t ground_version; /* of the filter that the graph was loaded for, or 0 */
    uint32_t id;
    bool is_out_of_memory;

    NavSearchEnd start, goal;
    const NavSearchPolygon *goal_polygon;
    bool has_gates;                           /* links, or ground of several costs */
    bool turns_everywhere;                    /* see nav_search_turn_everywhere() */
    uint8_t corners_recorded, corners_turned; /* NavCornerReason */
    double least_cost;                        /* of a cell unit, for estimates */
    NavLandmarkBounds bounds;
    NavShortcut shortcuts[NAV_MAX_SHORTCUTS];
    size_t shortcut_count;
    double least_onward; /* of the shortcuts that there was no room for */

    NAV_ARRAY(NavSearchRoot) roots;
    NAV_ARRAY(NavSearchNode) nodes;
    NAV_ARRAY(NavArrival) arrivals;
    /* Keys pack a priority and a node. The least of those lately added is held out of the heap, as it is
     * usually the next to be taken. */
    NAV_ARRAY(uint64_t) heap;
    uint64_t held;

    double best, limit; /* the best path's cost; and a priority that can lead to nothing as good */
    uint32_t arrival;   /* the node that saw the goal, or NAV_NO_INDEX */
} NavSearch;

/* With no goal, the search finds the cost of every corner. Failures set `is_out_of_memory`. */
void nav_search_begin(NavSearch *search, const NavQueryFilter *filter, const NavSearchEnd *goal);
/* Refraction is approximate, and can leave a sliver of ground unseen. After this the search does without it,
 * and looks all round from every corner and landing instead. It then reaches all that can be reached, but
 * crosses borders and wide links only at their ends. */
void nav_search_turn_everywhere(NavSearch *search);
void nav_search_add_start(NavSearch *search, NavSearchEnd start, double cost);
/* Expands nodes, and takes each from `budget`. False if that runs out before the search has ended. */
bool nav_search_run(NavSearch *search, size_t *budget);
/* For a search that has an arrival. False when memory runs out. */
bool nav_search_trace(const NavSearch *search, NavCorridor *corridor);

#endif
