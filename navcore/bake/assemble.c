/* The stages that look across tiles. */
#include "bake/baker.h"
#include "bake/prune.h"
#include "bake/stitch.h"

static NavSlot *slot_beside(const NavBaker *baker, const NavSlot *slot, int side)
{
    return nav_baker_slot(baker, slot->x + nav_side_x(side), slot->z + nav_side_z(side));
}

static void tell_neighbours(NavBaker *baker, NavSlot *slot)
{
    for (int side = 0; side < NAV_SIDES; side++) {
        NavSlot *neighbour = slot_beside(baker, slot, side);
        if (neighbour)
            neighbour->needs_stitch = true;
    }
    slot->needs_stitch = true;
    slot->has_changed = false;
}

static NavStatus stitch_slot(NavBaker *baker, NavSlot *slot)
{
    NavTile *neighbours[NAV_SIDES], *stitched = NULL;
    for (int side = 0; side < NAV_SIDES; side++) {
        const NavSlot *neighbour = slot_beside(baker, slot, side);
        neighbours[side] = neighbour ? neighbour->built : NULL;
    }
    NavStatus status =
        slot->built ? nav_stitch_tile(slot->built, neighbours, &baker->settings, &stitched) : NAV_OK;
    if (status == NAV_OK) {
        nav_baker_set_stitched(baker, slot, stitched);
        slot->needs_stitch = false;
    }
    return status;
}

/* `index` is that of the slot's stitched tile in `whole`. */
static NavStatus prune_slot(NavBaker *baker, NavSlot *slot, const NavMesh *whole, size_t index)
{
    uint32_t count = slot->stitched->component_count, kept = 0;
    bool is_current = slot->is_kept != NULL;
    if (!slot->is_kept)
        slot->is_kept = nav_pool_allocate_zeroed(&baker->pool, count, sizeof(bool));
    if (!slot->is_kept)
        return NAV_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        bool is_kept = whole->island_areas[nav_mesh_component_island(whole, index, i)] >=
                       baker->settings.min_region_area;
        is_current &= is_kept == slot->is_kept[i];
        slot->is_kept[i] = is_kept;
        kept += is_kept;
    }
    if (is_current)
        return NAV_OK;
    nav_tile_unref(slot->pruned);
    slot->pruned = kept == count ? nav_tile_ref(slot->stitched) : NULL;
    NavStatus status =
        kept > 0 && kept < count ? nav_prune_tile(slot->stitched, slot->is_kept, &slot->pruned) : NAV_OK;
    if (status != NAV_OK) {
        nav_pool_release(&baker->pool, slot->is_kept);
        slot->is_kept = NULL;
    }
    return status;
}

static NavMesh *join_tiles(NavBaker *baker, bool are_pruned)
{
    NavTile **tiles = nav_allocate(&baker->pool.allocator, baker->slots.count, sizeof(NavTile *));
    if (!tiles)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavTile *tile = are_pruned ? baker->slots.items[i]->pruned : baker->slots.items[i]->stitched;
        if (tile)
            tiles[count++] = tile;
    }
    NavMesh *mesh = nav_mesh_create(&baker->settings, tiles, count, &baker->pool.allocator);
    nav_release(&baker->pool.allocator, (void *)tiles);
    return mesh;
}

NavStatus nav_baker_assemble(NavBaker *baker, NavMesh **mesh)
{
    NavSlot **slots = baker->slots.items;
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < baker->slots.count; i++)
        if (slots[i]->has_changed)
            tell_neighbours(baker, slots[i]);
    for (size_t i = 0; i < baker->slots.count && status == NAV_OK; i++)
        if (slots[i]->needs_stitch)
            status = stitch_slot(baker, slots[i]);
    if (status != NAV_OK)
        return status;

    NavMesh *whole = join_tiles(baker, false);
    if (!whole)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0, index = 0; i < baker->slots.count && status == NAV_OK; i++)
        if (slots[i]->stitched)
            status = prune_slot(baker, slots[i], whole, index++);
    nav_mesh_unref(whole);
    if (status != NAV_OK)
        return status;
    *mesh = join_tiles(baker, true);
    if (*mesh && nav_mesh_attach_links(*mesh, baker->links.items, baker->links.count))
        return NAV_OK;
    nav_mesh_unref(*mesh);
    *mesh = NULL;
    return NAV_ERROR_NO_MEMORY;
}
