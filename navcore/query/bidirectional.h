/* The shortest path on foot, ignoring costs and links: bidirectional A* over the visibility graph. Such a
 * path turns only at reflex vertices and is the same in both directions, so two searches start from its ends
 * and meet.
 *
 * A node's priority is the estimate of the whole path plus its detour so far. Once the two least priorities
 * add up to twice the best path, there is no shorter one. So a goal deep in a house does not make the other
 * search flood the streets. */
#ifndef NAVCORE_QUERY_BIDIRECTIONAL_H
#define NAVCORE_QUERY_BIDIRECTIONAL_H

#include "query/visibility-graph.h"

/* A heap whose items pack a priority, rounded down to about six digits, and a node into one integer, so that
 * one comparison orders them. */
typedef NAV_ARRAY(uint64_t) NavKeyHeap;

/* A search node at which the path turns: one of its ends, or a vertex of the graph. */
typedef struct NavTurnNode {
    NavVec2 place;
    double distance, detour; /* from its end, and how much more that is than a straight line */
    uint32_t vertex, before;
    uint32_t edge; /* the graph edge that led here or, from an end, the tracer's step */
    uint8_t side, kind;
    bool is_superseded;
} NavTurnNode;

/* A search node for an unexpanded interval, as seen from one turn. */
typedef struct NavIntervalNode {
    uint32_t turn, unexpanded;
} NavIntervalNode;

typedef struct NavBidirectionalSearch {
    NavVisibilityGraph graph;
    NavIntervalTracer tracer;     /* from the ends */
    NAV_ARRAY(NavTurnNode) turns; /* the first two are the ends */
    NAV_ARRAY(NavIntervalNode) interval_nodes;
    NavKeyHeap heaps[2];
    NavIndexArray chain;
} NavBidirectionalSearch;

/* False when memory runs out. */
bool nav_bidirectional_search(NavBidirectionalSearch *memory, NavPool *pool, const NavQueryFilter *filter,
                              const NavSearchEnd ends[2], NavCorridor *corridor);

#endif
