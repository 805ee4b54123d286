/* Hash tables whose keys are pairs of indices, or points. A zeroed one is empty. */
#ifndef NAVCORE_FACES_TABLES_H
#define NAVCORE_FACES_TABLES_H

#include "base/memory.h"

#define NAV_ABSENT UINT32_MAX

typedef struct NavPairEntry {
    uint32_t a, b, value; /* `a` is NAV_ABSENT in an unused entry */
} NavPairEntry;

typedef struct NavPairs {
    NavPairEntry *entries;
    size_t count, capacity;
} NavPairs;

uint32_t nav_pairs_get(const NavPairs *pairs, uint32_t a, uint32_t b); /* or NAV_ABSENT */
bool nav_pairs_set(NavPool *pool, NavPairs *pairs, uint32_t a, uint32_t b, uint32_t value);
void nav_pairs_clear(NavPool *pool, NavPairs *pairs);

typedef NAV_ARRAY(NavVec3) NavPositionArray;

/* Numbers distinct points from 0, in the order in which they are first asked about. */
typedef struct NavPlaces {
    NavPositionArray points;
    uint32_t *slots;
    size_t capacity;
} NavPlaces;

/* NAV_ABSENT if memory runs out. */
uint32_t nav_places_number(NavPool *pool, NavPlaces *places, NavVec3 point);
void nav_places_clear(NavPool *pool, NavPlaces *places);

#endif
