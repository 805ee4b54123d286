#include "query/grid/open-list.h"

#include "base/heap.h"

void nav_open_list_reset(NavOpenList *open_list)
{
    open_list->heap.count = 0;
}

/* Of two equal estimates the later wins: it is farther along. */
static bool comes_before(NavSortKey a, NavSortKey b)
{
    return (a.value < b.value) | ((a.value == b.value) & (a.index > b.index));
}

NAV_DEFINE_HEAP(heap, NavSortKey, comes_before)

bool nav_open_list_push(NavPool *pool, NavOpenList *open_list, double estimate, uint32_t node)
{
    if (!nav_reserve_more(pool, &open_list->heap, 1))
        return false;
    heap_insert(open_list->heap.items, open_list->heap.count++, (NavSortKey){estimate, node});
    return true;
}

uint32_t nav_open_list_pop(NavOpenList *open_list)
{
    NAV_ASSERT(open_list->heap.count > 0);
    return heap_remove_first(open_list->heap.items, open_list->heap.count--).index;
}
