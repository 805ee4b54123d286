/* Allocation through the caller's allocator, and growable arrays. */
#ifndef NAVCORE_BASE_MEMORY_H
#define NAVCORE_BASE_MEMORY_H

#include "base/assert.h"

#include <navcore/base.h>

/* The caller's allocator, or the default one for NULL. */
NavAllocator nav_allocator_or_default(const NavAllocator *allocator);
/* Zeroed memory, or NULL. */
void *nav_allocate(const NavAllocator *allocator, size_t count, size_t item_size);
void nav_release(const NavAllocator *allocator, void *memory);

/* Owns any number of blocks and releases them together, so that no failure needs its own clean-up. */
typedef struct NavPool {
    NavAllocator allocator;
    union NavPoolBlock *blocks;
} NavPool;

/* A zeroed struct that starts with a pool, and lies in that pool; or NULL. `allocator` may be NULL. */
void *nav_pool_create(const NavAllocator *allocator, size_t size);
/* Memory that is not zeroed, or NULL. */
void *nav_pool_allocate(NavPool *pool, size_t count, size_t item_size);
void *nav_pool_allocate_zeroed(NavPool *pool, size_t count, size_t item_size);
void *nav_pool_copy(NavPool *pool, const void *items, size_t count, size_t item_size);
void nav_pool_release(NavPool *pool, void *memory);
/* Releases every block. The pool itself may lie in one of them. */
void nav_pool_clear(NavPool *pool);

#define NAV_ARRAY(Type)                                                                                      \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        size_t count, capacity;                                                                              \
    }

typedef NAV_ARRAY(uint32_t) NavIndexArray;

#define nav_bytes(array) ((array).count * sizeof *(array).items)

bool nav_grow(NavPool *pool, void *items_address, size_t *capacity, size_t count, size_t wanted,
              size_t item_size);

/* These are false when memory runs out, and leave the array as it was. */
#define nav_reserve(pool, array, wanted)                                                                     \
    (((wanted) <= (array)->capacity && (array)->items != NULL) ||                                            \
     nav_grow(pool, &(array)->items, &(array)->capacity, (array)->count, wanted, sizeof *(array)->items))
#define nav_reserve_more(pool, array, extra) nav_reserve(pool, array, (array)->count + (extra))
#define nav_resize(pool, array, size) (nav_reserve(pool, array, size) && ((array)->count = (size), true))
#define nav_push(pool, array, ...)                                                                           \
    (nav_reserve_more(pool, array, 1) &&                                                                     \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))
/* The caller includes <string.h>. */
#define nav_append(pool, array, other)                                                                       \
    ((other).count == 0 || (nav_reserve_more(pool, array, (other).count) &&                                  \
                            (memcpy((array)->items + (array)->count, (other).items, nav_bytes(other)),       \
                             (array)->count += (other).count, true)))

/* Prefetches an address. Without the empty asm statement, gcc drops a function that only prefetches. */
#ifdef __GNUC__
#define nav_prefetch(address)                                                                                \
    do {                                                                                                     \
        __builtin_prefetch(address);                                                                         \
        __asm__ volatile("");                                                                                \
    } while (0)
#else
#define nav_prefetch(address) ((void)(address))
#endif

/* A public struct starts with its own size, so that it can grow. This copies a caller's over `ours`, which
 * keeps its defaults for the fields that the caller's lacks. */
void nav_read_sized(void *ours, size_t our_size, const void *theirs);
/* Fills the first `their_size` bytes of a caller's sized struct, and sets its size. */
void nav_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size);

#endif
