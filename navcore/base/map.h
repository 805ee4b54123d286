/* A hash table from 64-bit keys to pointers. A zeroed one is empty. */
#ifndef NAVCORE_BASE_MAP_H
#define NAVCORE_BASE_MAP_H

#include "base/memory.h"

typedef struct NavMapEntry {
    uint64_t key;
    void *value; /* NULL in an unused entry */
} NavMapEntry;

typedef struct NavMap {
    NavMapEntry *entries;
    size_t count, capacity;
} NavMap;

void *nav_map_get(const NavMap *map, uint64_t key);
/* Replacing a key's value never fails. */
bool nav_map_set(NavPool *pool, NavMap *map, uint64_t key, void *value);
void nav_map_remove(NavMap *map, uint64_t key);

#endif
