/* A heap of integers, each a priority that is rounded down to six digits, and then a node. */
#ifndef NAVCORE_QUERY_KEY_HEAP_H
#define NAVCORE_QUERY_KEY_HEAP_H

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef NAV_ARRAY(uint64_t) NavKeyHeap;

static inline void nav_key_heap_lift(uint64_t *keys, size_t place, uint64_t key)
{
    for (; place > 0 && key < keys[(place - 1) / 2]; place = (place - 1) / 2)
        keys[place] = keys[(place - 1) / 2];
    keys[place] = key;
}

/* The priority is not negative. False when memory runs out. */
static inline bool nav_key_heap_push(NavPool *pool, NavKeyHeap *heap, double priority, uint32_t node)
{
    if (!nav_reserve_more(pool, heap, 1))
        return false;
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    nav_key_heap_lift(heap->items, heap->count++, bits >> 31 << 32 | node);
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

/* The hole sinks all the way, which takes no branch that is hard to predict. */
static inline uint32_t nav_key_heap_pop(NavKeyHeap *heap)
{
    size_t count = --heap->count, place = 0;
    uint64_t *keys = heap->items, first = keys[0];
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += keys[child + 1] < keys[child];
        keys[place] = keys[child];
    }
    nav_key_heap_lift(keys, place, keys[count]);
    return (uint32_t)first;
}

#endif
