/* A binary min-heap over an array that the caller owns. The editor includes this too, so it stands alone. */
#ifndef NAVCORE_BASE_HEAP_H
#define NAVCORE_BASE_HEAP_H

#include <stddef.h>

/* Defines PREFIX_insert(items, count, item), for an array of `count` items with room for one more, and
 * PREFIX_remove_first(items, count), for one that is not empty. The caller keeps the count.
 *
 * Removal sinks the hole to a leaf and then lifts the last item into it, which has no branch that is hard to
 * predict. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define NAV_DEFINE_HEAP(prefix, Type, is_before)                                                             \
    static inline void prefix##_insert(Type *items, size_t count, Type item)                                 \
    {                                                                                                        \
        for (; count > 0 && is_before(item, items[(count - 1) / 2]); count = (count - 1) / 2)                \
            items[count] = items[(count - 1) / 2];                                                           \
        items[count] = item;                                                                                 \
    }                                                                                                        \
                                                                                                             \
    static inline Type prefix##_remove_first(Type *items, size_t count)                                      \
    {                                                                                                        \
        Type first = items[0];                                                                               \
        size_t hole = 0, last = count - 1;                                                                   \
        for (size_t child = 1; child < last; hole = child, child = 2 * child + 1) {                          \
            child += is_before(items[child + 1], items[child]);                                              \
            items[hole] = items[child];                                                                      \
        }                                                                                                    \
        prefix##_insert(items, hole, items[last]);                                                           \
        return first;                                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
