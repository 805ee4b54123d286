#include "bake/prune.h"

#include <string.h>

static bool copy_kept(NavPool *pool, const NavTile *tile, const bool *is_kept, NavTileData *data)
{
    const NavTileData *source = &tile->data;
    uint32_t *renumbered = nav_pool_allocate(pool, source->vertices.count, sizeof *renumbered);
    if (!renumbered || !nav_tile_data_reserve(pool, data, source->vertices.count, source->rings.count,
                                              source->triangles.count))
        return false;
    memset(renumbered, 0xFF, source->vertices.count * sizeof *renumbered);
    for (size_t i = 0; i < source->polygons.count; i++)
        if (is_kept[tile->polygons[i].component] &&
            !nav_tile_data_copy_polygon(pool, data, source, i, renumbered))
            return false;
    return true;
}

NavStatus nav_tile_prune(NavTile *tile, const bool *is_kept, NavTile **pruned)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tile->component_count; i++)
        kept += is_kept[i];
    *pruned = kept == tile->component_count ? nav_tile_ref(tile) : NULL;
    if (*pruned || kept == 0)
        return NAV_OK;
    NavPool pool = {.allocator = tile->pool.allocator};
    NavTileData data = {.x = tile->data.x, .z = tile->data.z};
    NavStatus status = copy_kept(&pool, tile, is_kept, &data)
                           ? nav_tile_create(&data, tile->cell_size, &tile->pool.allocator, pruned)
                           : NAV_ERROR_NO_MEMORY;
    nav_pool_clear(&pool);
    return status;
}

static bool keeps_part(const NavSelection *selection, size_t block, uint32_t part)
{
    const NavMesh *mesh = selection->mesh;
    return selection->is_kept
               ? selection->is_kept[nav_mesh_part_island(mesh, block, part)]
               : nav_mesh_part_island_area(mesh, block, part) >= nav_least_island_area(&mesh->settings);
}

bool nav_selections_agree(const NavSelection *one, const NavSelection *other, size_t block)
{
    const NavBlock *shared = other->mesh->blocks.items[block].block;
    if (block >= one->mesh->blocks.count || one->mesh->blocks.items[block].block != shared)
        return false;
    bool goes_by_same_area = !one->is_kept && !other->is_kept &&
                             one->mesh->settings.min_region_area == other->mesh->settings.min_region_area;
    uint32_t doubtful = goes_by_same_area ? shared->open_count : shared->part_count;
    for (uint32_t part = 0; part < doubtful; part++)
        if (keeps_part(one, block, part) != keeps_part(other, block, part))
            return false;
    return true;
}

void nav_pruned_clear(NavPruned *pruned)
{
    if (pruned->source)
        nav_release(&pruned->source->pool.allocator, pruned->is_kept);
    nav_tile_unref(pruned->source);
    nav_tile_unref(pruned->tile);
    *pruned = (NavPruned){0};
}

bool nav_pruned_is_current(const NavPruned *pruned, const NavSelection *selection, size_t tile)
{
    const NavMeshTile *entry = &selection->mesh->tiles[tile];
    if (pruned->source != entry->tile)
        return false;
    for (uint32_t i = 0; i < entry->tile->component_count; i++)
        if (pruned->is_kept[i] != keeps_part(selection, entry->block, entry->parts[i]))
            return false;
    return true;
}

NavStatus nav_pruned_update(NavPruned *pruned, const NavSelection *selection, size_t tile)
{
    const NavMeshTile *entry = &selection->mesh->tiles[tile];
    nav_pruned_clear(pruned);
    uint32_t count = entry->tile->component_count;
    pruned->is_kept = nav_allocate(&entry->tile->pool.allocator, count, sizeof(bool));
    if (!pruned->is_kept)
        return NAV_ERROR_NO_MEMORY;
    pruned->source = nav_tile_ref(entry->tile);
    for (uint32_t i = 0; i < count; i++)
        pruned->is_kept[i] = keeps_part(selection, entry->block, entry->parts[i]);
    NavStatus status = nav_tile_prune(entry->tile, pruned->is_kept, &pruned->tile);
    if (status != NAV_OK)
        nav_pruned_clear(pruned);
    return status;
}
