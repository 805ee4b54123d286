/* A heap whose items pack a priority, rounded down to about six digits, and a node into one integer, so that
 * one comparison orders them. */
#ifndef NAVCORE_QUERY_KEY_HEAP_H
#define NAVCORE_QUERY_KEY_HEAP_H

#include "base/heap.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef NAV_ARRAY(uint64_t) NavKeyHeap;

static inline bool nav_packed_key_is_before(uint64_t a, uint64_t b)
{
    return a < b;
}

NAV_DEFINE_HEAP(nav_packed_keys, uint64_t, nav_packed_key_is_before)

/* The priority is not negative. False when memory runs out. */
static inline bool nav_key_heap_push(NavPool *pool, NavKeyHeap *heap, double priority, uint32_t node)
{
    NAV_ASSERT(!(priority < 0));
    if (!nav_reserve_more(pool, heap, 1))
        return false;
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    nav_packed_keys_insert(heap->items, heap->count++, bits >> 31 << 32 | node);
    return true;
}

/* Infinite for an empty heap. */
static inline double nav_key_heap_least(const NavKeyHeap *heap)
{
    double priority = INFINITY;
    if (heap->count > 0)
        memcpy(&priority, &(uint64_t){heap->items[0] >> 32 << 31}, sizeof priority);
    return priority;
}

static inline uint32_t nav_key_heap_pop(NavKeyHeap *heap)
{
    NAV_ASSERT(heap->count > 0);
    return (uint32_t)nav_packed_keys_remove_first(heap->items, heap->count--);
}

#endif
