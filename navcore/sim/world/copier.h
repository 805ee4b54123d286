/* Gives a struct that was copied by value arrays of its own. */
#ifndef NAVCORE_SIM_WORLD_COPIER_H
#define NAVCORE_SIM_WORLD_COPIER_H

#include "base/memory.h"

typedef struct NavCopier {
    NavPool *pool;
    bool has_failed;
} NavCopier;

static inline void *nav_duplicate(NavCopier *copier, const void *items, size_t count, size_t item_size)
{
    if (count == 0 || copier->has_failed)
        return NULL;
    void *copy = nav_pool_copy(copier->pool, items, count, item_size);
    copier->has_failed = !copy;
    return copy;
}

/* After a failure the array has no items. */
#define NAV_DETACH(copier, array)                                                                            \
    ((array)->items = nav_duplicate(copier, (array)->items, (array)->count, sizeof *(array)->items),         \
     (array)->capacity = (array)->count = (array)->items ? (array)->count : 0)

#endif
