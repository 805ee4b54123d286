#include "sim/world/slab-allocator.h"
#include "base/assert.h"

enum {
    LEAST_SIZE = 256,
    /* Each new slab is this share of all the others. */
    GROWTH_DIVISOR = 4,
};

static int size_class_of(size_t size)
{
    int size_class = 0;
    while ((size_t)LEAST_SIZE << size_class < size)
        size_class++;
    NAV_ASSERT(size_class < NAV_SLAB_SIZE_CLASSES);
    return size_class;
}

void *nav_slab_allocate(NavSlabAllocator *slabs, NavPool *pool, size_t *size)
{
    int size_class = size_class_of(*size);
    *size = (size_t)LEAST_SIZE << size_class;
    void *memory = slabs->free_lists[size_class];
    if (memory) {
        slabs->free_lists[size_class] = *(void **)memory;
        return memory;
    }
    if (slabs->fresh_size < *size) {
        size_t slab_size = *size + slabs->total_size / GROWTH_DIVISOR;
        char *slab = nav_pool_allocate(pool, slab_size, 1);
        if (!slab)
            return NULL;
        slabs->fresh = slab;
        slabs->fresh_size = slab_size;
        slabs->total_size += slab_size;
    }
    memory = slabs->fresh;
    slabs->fresh += *size;
    slabs->fresh_size -= *size;
    return memory;
}

void nav_slab_release(NavSlabAllocator *slabs, void *memory, size_t size)
{
    if (!memory)
        return;
    NAV_ASSERT(size == (size_t)LEAST_SIZE << size_class_of(size));
    void **list = &slabs->free_lists[size_class_of(size)];
    *(void **)memory = *list;
    *list = memory;
}
