/* The points from which ground must be reachable to be kept. */
#include "bake/baker.h"

#include "base/error.h"
#include "query/query.h"

/* A way by link to an island. Lists of them count from 1, and end at 0. */
typedef struct Hop {
    uint32_t to, next;
} Hop;

typedef struct Spread {
    NavPool pool;
    const NavMesh *mesh;
    NAV_ARRAY(Hop) hops;
    uint32_t *first_hops; /* by island */
    uint32_t *waiting;    /* islands whose hops are still to be followed */
    size_t waiting_count;
    bool *is_reached;
} Spread;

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

static bool add_hop(Spread *spread, size_t tile, const NavPort *port, double share)
{
    const NavMesh *mesh = spread->mesh;
    NavVec3 place = nav_world_to_lattice(nav_port_landing(mesh, port, share), mesh->settings.cell_size);
    NavPolygonRef landing = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh), 0);
    if (!landing)
        return true;
    uint32_t *first = &spread->first_hops[nav_mesh_island(mesh, nav_make_polygon_ref(tile, port->polygon))];
    if (!nav_push(&spread->pool, &spread->hops, (Hop){(uint32_t)nav_mesh_island(mesh, landing), *first}))
        return false;
    *first = (uint32_t)spread->hops.count;
    return true;
}

static bool find_hops(Spread *spread)
{
    for (size_t tile = 0; tile < spread->mesh->tile_count; tile++) {
        const NavMeshTile *entry = &spread->mesh->tiles[tile];

        for (uint32_t i = 0; i < nav_port_count(entry); i++) {
            const NavPort *port = &entry->ports.items[i];
            for (int half = 0; half <= 2; half++)
                if (!add_hop(spread, tile, port, nav_lerp(port->shares[0], port->shares[1], half / 2.0)))
                    return false;
        }
    }
    return true;
}

static void reach(Spread *spread, uint32_t island)
{
    if (!spread->is_reached[island])
        spread->waiting[spread->waiting_count++] = island;
    spread->is_reached[island] = true;
}

static void spread_from(Spread *spread, NavVec3 anchor)
{
    NavPoint point;
    if (nav_snap(&(NavRules){.mesh = spread->mesh}, anchor, NAV_ANCHOR_REACH, &point))
        reach(spread, (uint32_t)nav_mesh_island(spread->mesh, point.polygon));
    while (spread->waiting_count > 0) {
        uint32_t island = spread->waiting[--spread->waiting_count];
        for (uint32_t hop = spread->first_hops[island]; hop; hop = spread->hops.items[hop - 1].next)
            reach(spread, spread->hops.items[hop - 1].to);
    }
}

bool nav_baker_mark_reached(const NavBaker *baker, const NavMesh *mesh, bool *is_reached)
{
    Spread spread = {.pool = {.allocator = baker->pool.allocator}, .mesh = mesh, .is_reached = is_reached};
    spread.first_hops = nav_pool_allocate_zeroed(&spread.pool, mesh->island_count, sizeof(uint32_t));
    spread.waiting = nav_pool_allocate(&spread.pool, mesh->island_count, sizeof(uint32_t));
    bool is_ready = spread.first_hops && spread.waiting && find_hops(&spread);
    for (size_t i = 0; is_ready && i < baker->anchors.capacity; i++)
        if (baker->anchors.entries[i].value)
            spread_from(&spread, *(const NavVec3 *)baker->anchors.entries[i].value);
    nav_pool_clear(&spread.pool);
    return is_ready;
}
