#include "query/open-list.h"

#include "base/heap.h"
#include "base/numbers.h"

void nav_open_list_reset(NavOpenList *open_list)
{
    open_list->heap.count = open_list->visit_count = 0;
    open_list->search++;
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

static NavVisit *find_visit(const NavOpenList *open_list, NavVec3 at)
{
    uint64_t hash = nav_hash(nav_hash(0, (uint64_t)(int64_t)at.x), (uint64_t)(int64_t)at.z);
    for (;; hash++) {
        NavVisit *visit = &open_list->visits[hash & (open_list->visit_capacity - 1)];
        if (visit->search != open_list->search ||
            (visit->at.x == at.x && visit->at.z == at.z && visit->at.y == at.y))
            return visit;
    }
}

static bool grow_visits(NavPool *pool, NavOpenList *open_list)
{
    NavVisit *old = open_list->visits;
    size_t old_capacity = open_list->visit_capacity, capacity = old_capacity ? 2 * old_capacity : 256;
    NavVisit *visits = nav_pool_allocate_zeroed(pool, capacity, sizeof *visits);
    if (!visits)
        return false;
    open_list->visits = visits;
    open_list->visit_capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].search == open_list->search)
            *find_visit(open_list, old[i].at) = old[i];
    nav_pool_release(pool, old);
    return true;
}

double *nav_open_list_cost(NavPool *pool, NavOpenList *open_list, NavVec3 at)
{
    if (2 * open_list->visit_count >= open_list->visit_capacity && !grow_visits(pool, open_list))
        return NULL;
    NavVisit *visit = find_visit(open_list, at);
    if (visit->search != open_list->search) {
        *visit = (NavVisit){at, INFINITY, open_list->search};
        open_list->visit_count++;
    }
    return &visit->cost;
}
