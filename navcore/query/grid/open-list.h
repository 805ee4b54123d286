/* The open list of the A* search over a grid graph. */
#ifndef NAVCORE_QUERY_GRID_OPEN_LIST_H
#define NAVCORE_QUERY_GRID_OPEN_LIST_H

#include "base/sort.h"

typedef struct NavOpenList {
    NavSortKeyArray heap;
} NavOpenList;

void nav_open_list_reset(NavOpenList *open_list);
bool nav_open_list_push(NavPool *pool, NavOpenList *open_list, double estimate, uint32_t node);
/* The node with the lowest estimate. The heap must not be empty. */
uint32_t nav_open_list_pop(NavOpenList *open_list);

#endif
