/* Memory for agents' paths, with a free list for each power of two. What one agent releases goes to the next,
 * so a tick allocates only while the crowd or its paths grow beyond what they have been, or obstacles carve.
 */
#ifndef NAVCORE_SIM_WORLD_SLAB_ALLOCATOR_H
#define NAVCORE_SIM_WORLD_SLAB_ALLOCATOR_H

#include "base/memory.h"

enum {
    NAV_SLAB_SIZE_CLASSES = 48
};

/* A zeroed one is empty. All its memory belongs to one pool. */
typedef struct NavSlabAllocator {
    void *free_lists[NAV_SLAB_SIZE_CLASSES];
    char *fresh; /* the unused end of the latest slab */
    size_t fresh_size, total_size;
} NavSlabAllocator;

/* Rounds `size` up to what it gives. NULL when memory runs out. */
void *nav_slab_allocate(NavSlabAllocator *slabs, NavPool *pool, size_t *size);
/* `memory` may be NULL. */
void nav_slab_release(NavSlabAllocator *slabs, void *memory, size_t size);

#endif
