#include "query/frontier.h"

#include "base/heap.h"
#include "base/numbers.h"

void nav_frontier_reset(NavFrontier *frontier)
{
    frontier->heap.count = frontier->visit_count = 0;
    frontier->search++;
}

/* Of two equal estimates the later wins: it is farther along. */
static bool comes_before(NavSortKey a, NavSortKey b)
{
    return (a.value < b.value) | ((a.value == b.value) & (a.index > b.index));
}

NAV_DEFINE_HEAP(heap, NavSortKey, comes_before)

bool nav_frontier_push(NavPool *pool, NavFrontier *frontier, double estimate, uint32_t node)
{
    if (!nav_reserve_more(pool, &frontier->heap, 1))
        return false;
    heap_insert(frontier->heap.items, frontier->heap.count++, (NavSortKey){estimate, node});
    return true;
}

uint32_t nav_frontier_pop(NavFrontier *frontier)
{
    NAV_ASSERT(frontier->heap.count > 0);
    return heap_remove_first(frontier->heap.items, frontier->heap.count--).index;
}

static NavVisit *find_visit(const NavFrontier *frontier, NavVec3 at)
{
    uint64_t hash = nav_hash(nav_hash(0, (uint64_t)(int64_t)at.x), (uint64_t)(int64_t)at.z);
    for (;; hash++) {
        NavVisit *visit = &frontier->visits[hash & (frontier->visit_capacity - 1)];
        if (visit->search != frontier->search ||
            (visit->at.x == at.x && visit->at.z == at.z && visit->at.y == at.y))
            return visit;
    }
}

static bool grow_visits(NavPool *pool, NavFrontier *frontier)
{
    NavVisit *old = frontier->visits;
    size_t old_capacity = frontier->visit_capacity, capacity = old_capacity ? 2 * old_capacity : 256;
    NavVisit *visits = nav_pool_allocate_zeroed(pool, capacity, sizeof *visits);
    if (!visits)
        return false;
    frontier->visits = visits;
    frontier->visit_capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].search == frontier->search)
            *find_visit(frontier, old[i].at) = old[i];
    nav_pool_release(pool, old);
    return true;
}

double *nav_frontier_cost(NavPool *pool, NavFrontier *frontier, NavVec3 at)
{
    if (2 * frontier->visit_count >= frontier->visit_capacity && !grow_visits(pool, frontier))
        return NULL;
    NavVisit *visit = find_visit(frontier, at);
    if (visit->search != frontier->search) {
        *visit = (NavVisit){at, INFINITY, frontier->search};
        frontier->visit_count++;
    }
    return &visit->cost;
}
