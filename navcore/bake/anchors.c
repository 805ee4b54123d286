/* Anchors: if a level has any, an island stays only if an anchor is on it or links, on or off, lead to it
 * from one. This applies after every other stage, and reads the whole mesh. */
#include "bake/baker.h"

#include "base/error.h"
#include "query/query.h"

/* A link to an island, in a linked list whose indices count from 1 and end at 0. */
typedef struct IslandLink {
    uint32_t to, next;
} IslandLink;

typedef struct Flood {
    NavPool pool;
    const NavMesh *mesh;
    NAV_ARRAY(IslandLink) links;
    uint32_t *first_links; /* by island */
    uint32_t *waiting;     /* islands whose links are still to be followed */
    size_t waiting_count;
    bool *is_reached;
} Flood;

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

static bool add_link(Flood *flood, size_t tile, const NavEntrance *entrance, double t)
{
    const NavMesh *mesh = flood->mesh;
    NavVec3 place = nav_world_to_lattice(nav_entrance_landing(mesh, entrance, t), mesh->settings.cell_size);
    NavPolygonRef landing = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh), 0);
    if (!landing)
        return true;
    uint32_t *first =
        &flood->first_links[nav_mesh_island(mesh, nav_make_polygon_ref(tile, entrance->polygon))];
    if (!nav_push(&flood->pool, &flood->links,
                  (IslandLink){(uint32_t)nav_mesh_island(mesh, landing), *first}))
        return false;
    *first = (uint32_t)flood->links.count;
    return true;
}

static bool find_links(Flood *flood)
{
    for (size_t tile = 0; tile < flood->mesh->tile_count; tile++) {
        const NavMeshTile *entry = &flood->mesh->tiles[tile];

        for (uint32_t i = 0; i < nav_entrance_count(entry); i++) {
            const NavEntrance *entrance = &entry->entrances.items[i];
            for (int half = 0; half <= 2; half++)
                if (!add_link(flood, tile, entrance,
                              nav_lerp(entrance->t_range[0], entrance->t_range[1], half / 2.0)))
                    return false;
        }
    }
    return true;
}

static void reach(Flood *flood, uint32_t island)
{
    if (!flood->is_reached[island])
        flood->waiting[flood->waiting_count++] = island;
    flood->is_reached[island] = true;
}

static void flood_from(Flood *flood, NavVec3 anchor)
{
    NavPoint point;
    if (nav_snap(&(NavRules){.mesh = flood->mesh}, anchor, NAV_ANCHOR_REACH, &point))
        reach(flood, (uint32_t)nav_mesh_island(flood->mesh, point.polygon));
    while (flood->waiting_count > 0) {
        uint32_t island = flood->waiting[--flood->waiting_count];
        for (uint32_t link = flood->first_links[island]; link; link = flood->links.items[link - 1].next)
            reach(flood, flood->links.items[link - 1].to);
    }
}

bool nav_baker_mark_reached(const NavBaker *baker, const NavMesh *mesh, bool *is_reached)
{
    Flood flood = {.pool = {.allocator = baker->pool.allocator}, .mesh = mesh, .is_reached = is_reached};
    flood.first_links = nav_pool_allocate_zeroed(&flood.pool, mesh->island_count, sizeof(uint32_t));
    flood.waiting = nav_pool_allocate(&flood.pool, mesh->island_count, sizeof(uint32_t));
    bool is_ready = flood.first_links && flood.waiting && find_links(&flood);
    for (size_t i = 0; is_ready && i < baker->anchors.capacity; i++)
        if (baker->anchors.entries[i].value)
            flood_from(&flood, *(const NavVec3 *)baker->anchors.entries[i].value);
    nav_pool_clear(&flood.pool);
    return is_ready;
}
