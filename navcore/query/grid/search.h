/* The cheapest path over a grid, by A*. A query keeps one of these for its memory. */
#ifndef NAVCORE_QUERY_GRID_SEARCH_H
#define NAVCORE_QUERY_GRID_SEARCH_H

#include "query/filter.h"
#include "query/grid/ground.h"
#include "query/grid/open-list.h"

/* What one search knows of a node. */
typedef struct NavGridVisit {
    double cost;
    uint32_t search;  /* older ones are unused */
    uint32_t foot;    /* in `feet`, if the ground near it has changed; or NAV_NO_GRID_NODE */
    uint8_t arrivals; /* a bit for each way that has reached it at that cost */
    bool is_open;
} NavGridVisit;

/* A node's point on the baked mesh, and on the query's mesh as it is now. */
typedef struct NavGridFoot {
    NavPoint baked, now;
} NavGridFoot;

/* From the parent's node, by one way, across one node or several. */
typedef struct NavGridStep {
    double cost; /* in nodes, from the start */
    uint32_t node, parent;
    int way; /* NAV_WAYS at the start */
} NavGridStep;

typedef struct NavGridSearch {
    NavPool *pool;
    const NavGridGraph *grid;
    const NavFilter *filter;
    NavWalkable baked, now;
    double slack;
    bool is_out_of_memory;

    NAV_ARRAY(NavGridVisit) visits; /* by node */
    NAV_ARRAY(NavGridFoot) feet;
    uint32_t number;

    double half_costs[2][NAV_MAX_AREAS], least_costs[2]; /* of a straight step and a diagonal */
    uint32_t goal;
    bool is_jumping;
    NAV_ARRAY(NavGridStep) steps; /* the start is the first */
    NavOpenList open_list;
} NavGridSearch;

/* Forgets the last search. False when memory runs out; after that, `is_out_of_memory` tells. */
bool nav_grid_search_begin(NavGridSearch *search, NavPool *pool, const NavGridGraph *grid,
                           const NavQueryFilter *filter);
void nav_grid_first_visit(NavGridSearch *search, uint32_t node);
/* Whether the filter and the carving leave a step between two open nodes that are joined. */
bool nav_grid_allows_step(const NavGridSearch *search, const NavGridVisit *from, const NavGridVisit *to);

static inline NavGridVisit *nav_grid_visit(NavGridSearch *search, uint32_t node)
{
    if (search->visits.items[node].search != search->number)
        nav_grid_first_visit(search, node);
    return &search->visits.items[node];
}

/* The open node that a path's end belongs to, or NAV_NO_GRID_NODE. */
uint32_t nav_grid_snap(NavGridSearch *search, NavVec3 position, double max_distance);
/* The open node nearest to a position, on the island of an open node. */
uint32_t nav_grid_nearest_on_island(NavGridSearch *search, NavVec3 position, uint32_t node);

/* The ways worth trying from a node that was reached by `way`. */
uint32_t nav_grid_ways_onward(const NavGridGraph *grid, uint32_t node, int way);
/* Moves `node` straight on to where a path may turn or end. Gives how far that is, or 0 at a dead end. */
int nav_grid_jump(const NavGridGraph *grid, uint32_t *node, int way, uint32_t goal);

/* Gives the step that reaches the goal, or NAV_NO_GRID_NODE after reaching all that it can. */
uint32_t nav_grid_search_run(NavGridSearch *search, uint32_t start, uint32_t goal);

#endif
