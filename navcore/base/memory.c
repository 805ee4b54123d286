#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef union NavPoolBlock {
    struct {
        union NavPoolBlock *previous, *next;
    };
    max_align_t alignment;
} NavPoolBlock;

static void *default_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void default_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

NavAllocator nav_allocator_or_default(const NavAllocator *allocator)
{
    return allocator ? *allocator : (NavAllocator){default_allocate, default_release, NULL};
}

static bool is_too_large(size_t count, size_t item_size)
{
    return item_size != 0 && count > SIZE_MAX / 4 / item_size;
}

void *nav_allocate(const NavAllocator *allocator, size_t count, size_t item_size)
{
    if (is_too_large(count, item_size))
        return NULL;
    size_t size = count * item_size;
    void *memory = allocator->allocate(allocator->user, size ? size : 1);
    return memory ? memset(memory, 0, size) : NULL;
}

void nav_release(const NavAllocator *allocator, void *memory)
{
    if (memory)
        allocator->release(allocator->user, memory);
}

void *nav_pool_allocate(NavPool *pool, size_t count, size_t item_size)
{
    if (is_too_large(count, item_size))
        return NULL;
    NavPoolBlock *block = pool->allocator.allocate(pool->allocator.user, sizeof *block + count * item_size);
    if (!block)
        return NULL;
    block->previous = NULL;
    block->next = pool->blocks;
    if (pool->blocks)
        pool->blocks->previous = block;
    pool->blocks = block;
    return block + 1;
}

void *nav_pool_allocate_zeroed(NavPool *pool, size_t count, size_t item_size)
{
    void *memory = nav_pool_allocate(pool, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *nav_pool_copy(NavPool *pool, const void *items, size_t count, size_t item_size)
{
    void *copy = nav_pool_allocate(pool, count, item_size);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

void *nav_pool_create(const NavAllocator *allocator, size_t size)
{
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    void *owner = nav_pool_allocate_zeroed(&pool, 1, size);
    return owner ? memcpy(owner, &pool, sizeof pool) : NULL;
}

void nav_pool_release(NavPool *pool, void *memory)
{
    if (!memory)
        return;
    NavPoolBlock *block = (NavPoolBlock *)memory - 1;
    NAV_ASSERT(block->previous ? block->previous->next == block : pool->blocks == block);
    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        pool->blocks = block->next;
    nav_release(&pool->allocator, block);
}

void nav_pool_clear(NavPool *pool)
{
    NavPool emptied = *pool;
    pool->blocks = NULL;
    while (emptied.blocks) {
        NavPoolBlock *next = emptied.blocks->next;
        nav_release(&emptied.allocator, emptied.blocks);
        emptied.blocks = next;
    }
}

bool nav_grow(NavPool *pool, void *items_address, size_t *capacity, size_t count, size_t wanted,
              size_t item_size)
{
    NAV_ASSERT(count <= wanted || count <= *capacity);
    size_t grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
    if (grown < 4)
        grown = 4;
    void *items = nav_pool_allocate(pool, grown, item_size);
    if (!items)
        return false;
    void *old;
    memcpy(&old, items_address, sizeof old);
    if (old)
        memcpy(items, old, count * item_size);
    nav_pool_release(pool, old);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void nav_read_sized(void *ours, size_t our_size, const void *theirs)
{
    size_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    memcpy(ours, &our_size, sizeof our_size);
}

void nav_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    memcpy(theirs, &their_size, sizeof their_size);
}
