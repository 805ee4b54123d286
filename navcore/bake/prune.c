#include "bake/prune.h"

typedef struct Pruner {
    NavPool pool;
    const NavDraft *source;
    NavDraft draft;
    uint32_t *renumbered; /* one more than each vertex's new index, or 0 */
} Pruner;

static uint32_t keep_vertex(Pruner *pruner, uint32_t vertex)
{
    if (!pruner->renumbered[vertex]) {
        pruner->draft.vertices.items[pruner->draft.vertices.count++] = pruner->source->vertices.items[vertex];
        pruner->renumbered[vertex] = (uint32_t)pruner->draft.vertices.count;
    }
    return pruner->renumbered[vertex] - 1;
}

static bool keep_polygon(Pruner *pruner, const NavDraftPolygon *polygon)
{
    NavDraft *draft = &pruner->draft;
    for (uint32_t place = 0; place < polygon->ring_count; place++) {
        uint32_t entry = nav_ring_entry(pruner->source, polygon, place);
        draft->rings.items[draft->rings.count++] =
            keep_vertex(pruner, nav_ring_index(entry)) | (entry & NAV_RING_FLAGS);
    }
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NavTriangle triangle = pruner->source->triangles.items[polygon->first_triangle + i];
        for (int k = 0; k < 3; k++)
            triangle.corners[k] = keep_vertex(pruner, triangle.corners[k]);
        draft->triangles.items[draft->triangles.count++] = triangle;
    }
    return nav_draft_close_polygon(&pruner->pool, draft, polygon->area_id);
}

static bool redraft(Pruner *pruner, const NavTile *tile, const bool *is_kept)
{
    const NavDraft *source = pruner->source;
    pruner->renumbered = nav_pool_allocate_zeroed(&pruner->pool, source->vertices.count, sizeof(uint32_t));
    if (!pruner->renumbered || !nav_reserve(&pruner->pool, &pruner->draft.vertices, source->vertices.count) ||
        !nav_reserve(&pruner->pool, &pruner->draft.rings, source->rings.count) ||
        !nav_reserve(&pruner->pool, &pruner->draft.triangles, source->triangles.count))
        return false;
    for (size_t i = 0; i < source->polygons.count; i++)
        if (is_kept[tile->polygons[i].component] && !keep_polygon(pruner, &source->polygons.items[i]))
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
    Pruner pruner = {
        {.allocator = tile->pool.allocator}, &tile->draft, {.x = tile->draft.x, .z = tile->draft.z}, NULL};
    NavStatus status = redraft(&pruner, tile, is_kept)
                           ? nav_tile_create(&pruner.draft, tile->cell_size, &tile->pool.allocator, pruned)
                           : NAV_ERROR_NO_MEMORY;
    nav_pool_clear(&pruner.pool);
    return status;
}

static bool keeps_part(const NavSelection *selection, size_t block, uint32_t part)
{
    const NavMesh *mesh = selection->mesh;
    return selection->is_kept
               ? selection->is_kept[nav_mesh_part_island(mesh, block, part)]
               : nav_mesh_part_island_area(mesh, block, part) >= mesh->settings.min_region_area;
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
