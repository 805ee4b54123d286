#include "carve/split-links.h"

#include "base/numbers.h"
#include "carve/blocked-links.h"

/* `hashes` has, for each generated link that a door is across, a hash by lane of the doors across that: 0 for
 * none. */
static bool hash_lanes(NavPool *pool, const NavMesh *mesh, const NavMeshDoor *door, uint64_t **hashes)
{
    NavLaneArray lanes = {0};
    if (!nav_find_blocked_lanes(pool, mesh, &door->solid, &lanes))
        return false;
    nav_sort_lanes(&lanes);
    for (size_t i = 0; i < lanes.count; i++) {
        NavLinkLane lane = lanes.items[i];
        if (lane.link < mesh->links.placed_count ||
            (i > 0 && lanes.items[i - 1].span == lane.span && lanes.items[i - 1].lane == lane.lane))
            continue;
        if (!hashes[lane.link])
            hashes[lane.link] =
                nav_pool_allocate_zeroed(pool, nav_span_last_lane(mesh, lane.span) + 1, sizeof(uint64_t));
        if (!hashes[lane.link])
            return false;
        hashes[lane.link][lane.lane] = nav_hash(hashes[lane.link][lane.lane], door->door.id) | 1;
    }
    nav_pool_release(pool, lanes.items);
    return true;
}

/* Adds a link for each run of lanes that have the same doors. The first keeps the id. */
static bool add_parts(NavPool *pool, const NavMesh *mesh, uint32_t index, const uint64_t *hashes,
                      NavSplitLinks *links)
{
    uint32_t span = mesh->links.states[index].first_span, last = nav_span_last_lane(mesh, span);
    for (uint32_t first = 0, lane = 0; lane <= last; lane++) {
        if (lane < last && hashes[lane + 1] == hashes[first])
            continue;
        NavLink part = mesh->links.items[index];
        for (int side = 0; side < 2 && lane - first < last; side++) {
            NavVec3 ends[2];
            nav_link_lane_get_ends(mesh, (NavLinkLane){index, span, side ? lane : first}, ends);
            part.start[side] = ends[0];
            part.end[side] = ends[1];
        }
        if (first > 0)
            part.id = nav_hash(part.id, first) | NAV_GENERATED_LINK_ID;
        if (!nav_push(pool, links, part))
            return false;
        first = lane + 1;
    }
    return true;
}

bool nav_split_links_at_doors(NavPool *pool, const NavMesh *mesh, const NavMeshDoor *doors, size_t count,
                              NavSplitLinks *links)
{
    uint64_t **hashes = nav_pool_allocate_zeroed(pool, mesh->links.count + 1, sizeof *hashes);
    bool has_memory = hashes != NULL;
    for (size_t i = 0; has_memory && i < count && mesh->links.count > mesh->links.placed_count; i++)
        has_memory = hash_lanes(pool, mesh, &doors[i], hashes);
    for (uint32_t i = 0; has_memory && i < mesh->links.count; i++)
        has_memory = hashes[i] ? add_parts(pool, mesh, i, hashes[i], links)
                               : nav_push(pool, links, mesh->links.items[i]);
    return has_memory;
}
