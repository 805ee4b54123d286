/* Many small allocations that stay where they are, and are all given up at once. A zeroed arena is empty. */
#ifndef NAVCORE_BASE_ARENA_H
#define NAVCORE_BASE_ARENA_H

#include "base/memory.h"

typedef struct NavArena {
    struct NavArenaChunk *first, *current;
    size_t used; /* of the current chunk */
} NavArena;

/* Memory that is not zeroed and is aligned for a double, or NULL. It belongs to `pool`. */
void *nav_arena_allocate(NavPool *pool, NavArena *arena, size_t size);

/* Keeps the memory for the next allocations. */
static inline void nav_arena_rewind(NavArena *arena)
{
    arena->current = NULL;
}

#endif
