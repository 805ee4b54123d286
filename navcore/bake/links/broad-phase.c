/* The broad phase for segment links: sweep and prune along X. It pairs 3D boxes across tiles, which the
 * indexes of single tiles cannot. */
#include "bake/links/segment-link.h"
#include "base/sort.h"

static NavBounds box_segment_link(const NavSegmentLink *segment_link, double margin)
{
    NavBounds box = nav_bounds_empty();
    nav_bounds_add_segment_link(&box, segment_link);
    box.max = (NavVec3){box.max.x + margin, box.max.y + margin, box.max.z + margin};
    return box;
}

static bool add_nearby(NavPool *pool, NavNeighbourhood *found, uint32_t of, uint32_t segment_link)
{
    if (!nav_push(pool, &found->entries, (NavNearbySegmentLink){segment_link, found->firsts[of]}))
        return false;
    found->firsts[of] = (uint32_t)found->entries.count;
    return true;
}

bool nav_find_nearby_segment_links(NavPool *pool, const NavSegmentLinkArray *segment_links, double margin,
                                   NavNeighbourhood *found)
{
    size_t count = segment_links->count;
    *found = (NavNeighbourhood){segment_links->items,
                                .firsts = nav_pool_allocate_zeroed(pool, count, sizeof(uint32_t))};
    NavSortKey *order = nav_pool_allocate(pool, count, sizeof *order);
    NavBounds *boxes = nav_pool_allocate(pool, count, sizeof *boxes);
    if (!found->firsts || !order || !boxes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (NavSortKey){box_segment_link(&segment_links->items[i], margin).min.x, i};
    nav_sort_keys(order, count);
    for (size_t i = 0; i < count; i++)
        boxes[i] = box_segment_link(&segment_links->items[order[i].index], margin);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = i + 1; k < count && boxes[k].min.x <= boxes[i].max.x; k++) {
            bool is_near = (boxes[k].min.z <= boxes[i].max.z) & (boxes[i].min.z <= boxes[k].max.z) &
                           (boxes[k].min.y <= boxes[i].max.y) & (boxes[i].min.y <= boxes[k].max.y);
            if (is_near && (!add_nearby(pool, found, order[i].index, order[k].index) ||
                            !add_nearby(pool, found, order[k].index, order[i].index)))
                return false;
        }
    }
    return true;
}
