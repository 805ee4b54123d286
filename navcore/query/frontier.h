/* A search's bookkeeping: what to look at next, and the cheapest way known to each vertex. */
#ifndef NAVCORE_QUERY_FRONTIER_H
#define NAVCORE_QUERY_FRONTIER_H

#include "base/sort.h"

typedef struct NavVisit {
    NavVec3 at; /* tiles number a seam's vertices apart, so they go by position */
    double cost;
    uint64_t search; /* older entries are free */
} NavVisit;

typedef struct NavFrontier {
    NavSortKeyArray heap;
    NavVisit *visits;
    size_t visit_count, visit_capacity;
    uint64_t search;
} NavFrontier;

void nav_frontier_reset(NavFrontier *frontier);
bool nav_frontier_push(NavPool *pool, NavFrontier *frontier, double estimate, uint32_t node);
/* The node with the lowest estimate. The heap must not be empty. */
uint32_t nav_frontier_pop(NavFrontier *frontier);
/* The cost of a vertex, infinite at first. It is good until the next call. NULL when memory runs out. */
double *nav_frontier_cost(NavPool *pool, NavFrontier *frontier, NavVec3 at);

#endif
