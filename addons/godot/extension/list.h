/* A growing array. A zeroed one is empty. */
#ifndef NS_GODOT_LIST_H
#define NS_GODOT_LIST_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define NS_LIST(Type)                                                                                        \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        size_t count, capacity;                                                                              \
    }

static inline bool ns_list_grow(void *items_address, size_t *capacity, size_t item_size)
{
    void *items;
    memcpy((void *)&items, items_address, sizeof items);
    items = realloc(items, (2 * *capacity + 4) * item_size);
    if (!items)
        return false;
    memcpy(items_address, (const void *)&items, sizeof items);
    *capacity = 2 * *capacity + 4;
    return true;
}

/* False if memory runs out. */
#define ns_list_push(list, ...)                                                                              \
    (((list)->count < (list)->capacity ||                                                                    \
      ns_list_grow((void *)&(list)->items, &(list)->capacity, sizeof *(list)->items)) &&                     \
     ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, true))

#endif
