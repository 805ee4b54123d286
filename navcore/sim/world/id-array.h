/* Arrays that are sorted by an id, which is each item's first field. */
#ifndef NAVCORE_SIM_WORLD_ID_ARRAY_H
#define NAVCORE_SIM_WORLD_ID_ARRAY_H

#include <navcore/sim.h>

void *nav_find_id(const void *items, size_t count, size_t item_size, uint64_t id);
/* Adds a zeroed item with a new id, in room that has been reserved. */
void *nav_insert_id(void *items, size_t *count, size_t item_size, uint64_t id);
void nav_erase_item(void *items, size_t *count, size_t item_size, void *item);

/* The item, or NULL. The conditional makes the result const if the array's items are. */
#define nav_find(array, id)                                                                                  \
    (1 ? nav_find_id((array)->items, (array)->count, sizeof *(array)->items, id) : (array)->items)
#define nav_insert(array, id) nav_insert_id((array)->items, &(array)->count, sizeof *(array)->items, id)
#define nav_erase(array, item) nav_erase_item((array)->items, &(array)->count, sizeof *(array)->items, item)

NavStatus nav_check_id(uint64_t id, NavError *error);

#endif
