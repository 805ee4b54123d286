/* The open list of A*, and a hash table of the least known cost to each vertex. */
#ifndef NAVCORE_QUERY_OPEN_LIST_H
#define NAVCORE_QUERY_OPEN_LIST_H

#include "base/sort.h"

typedef struct NavVisit {
    NavVec3 at; /* keyed by position, since each tile numbers a seam's vertices by itself */
    double cost;
    uint64_t search; /* older entries are free */
} NavVisit;

typedef struct NavOpenList {
    NavSortKeyArray heap;
    NavVisit *visits;
    size_t visit_count, visit_capacity;
    uint64_t search;
} NavOpenList;

void nav_open_list_reset(NavOpenList *open_list);
bool nav_open_list_push(NavPool *pool, NavOpenList *open_list, double estimate, uint32_t node);
/* The node with the lowest estimate. The heap must not be empty. */
uint32_t nav_open_list_pop(NavOpenList *open_list);
/* The cost of a vertex, infinite at first. It is good until the next call. NULL when memory runs out. */
double *nav_open_list_cost(NavPool *pool, NavOpenList *open_list, NavVec3 at);

#endif
