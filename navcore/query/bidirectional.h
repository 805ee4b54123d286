/* The shortest path on foot, whatever the ground costs. It bends only round pivots and is the same both ways,
 * so two searches start from its ends and meet.
 *
 * Each orders its nodes by the estimate of the whole path plus the detour that it has made so far. Once the
 * two least of those add up to twice the best path, there is no shorter one. So a goal in the depths of a
 * house does not make the other search flood the streets. */
#ifndef NAVCORE_QUERY_BIDIRECTIONAL_H
#define NAVCORE_QUERY_BIDIRECTIONAL_H

#include "query/key-heap.h"
#include "query/visibility-graph.h"

/* A place that a path goes through: an end, or a spot. */
typedef struct NavTautTurn {
    NavVec2 place;
    double gone, detour; /* the latter is how much more that is than a straight line */
    uint32_t spot, before;
    uint32_t sight; /* that led here, or the step of a beam if that was from an end */
    uint8_t side, kind;
    bool is_beaten;
} NavTautTurn;

/* A vista as one turn sees it. */
typedef struct NavTautView {
    uint32_t turn, vista;
} NavTautView;

typedef struct NavTautSearch {
    NavAtlas atlas;
    NavBeams beams;               /* from the ends */
    NAV_ARRAY(NavTautTurn) turns; /* the first two are the ends */
    NAV_ARRAY(NavTautView) views;
    NavKeyHeap heaps[2];
    NavIndexArray chain;
} NavTautSearch;

/* False when memory runs out. */
bool nav_taut_search(NavTautSearch *memory, NavPool *pool, const NavRules *rules, const NavSearchEnd ends[2],
                     NavTrail *trail);

#endif
