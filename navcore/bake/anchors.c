/* Anchors: if a level has any, an island stays only if an anchor is on it or links, on or off, lead to it
 * from one. This applies after every other stage, and reads the whole mesh. */
#include "bake/baker.h"

#include "base/error.h"
#include "query/filter.h"

NavStatus nav_baker_set_anchor(NavBaker *baker, uint64_t id, NavVec3 position, NavError *error)
{
    if (!nav_is_finite(position))
        return nav_fail(error, NAV_ERROR_INVALID, "position is not finite");
    NavVec3 *anchor = nav_map_get(&baker->anchors, id);
    if (!anchor)
        anchor = nav_pool_allocate(&baker->pool, 1, sizeof *anchor);
    if (!anchor || !nav_map_set(&baker->pool, &baker->anchors, id, anchor)) {
        nav_pool_release(&baker->pool, anchor);
        return nav_fail_memory(error);
    }
    *anchor = position;
    return NAV_OK;
}

void nav_baker_remove_anchor(NavBaker *baker, uint64_t id)
{
    nav_pool_release(&baker->pool, nav_map_get(&baker->anchors, id));
    nav_map_remove(&baker->anchors, id);
}

bool nav_baker_mark_reached(const NavBaker *baker, const NavMesh *mesh, bool *is_reached)
{
    NavPool pool = {.allocator = baker->pool.allocator};
    /* It avoids no area, so its parts are the islands. */
    NavQueryFilter filter = {.mesh = mesh, .has_all_links = true};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < baker->anchors.capacity; i++) {
        const NavVec3 *anchor = baker->anchors.entries[i].value;
        NavPolygonRef ground =
            anchor ? nav_walkable_snap((NavWalkable){.mesh = mesh}, *anchor, NAV_ANCHOR_REACH).polygon : 0;
        if (!ground || is_reached[nav_mesh_island(mesh, ground)])
            continue;
        has_memory = nav_filter_flood(&filter, &pool, ground);
        for (size_t k = 0; k < filter.reached.count; k++)
            is_reached[filter.reached.items[k]] = true;
    }
    nav_pool_clear(&pool);
    return has_memory;
}
