#include "carve/cut-tile.h"

#include <string.h>

bool nav_fill_indices(NavCutContext *context, NavIndexArray *array, size_t count)
{
    if (!nav_resize(context->pool, array, count))
        return false;
    memset(array->items, 0xFF, count * sizeof *array->items);
    return true;
}

void nav_clear_pairs(NavCutContext *context)
{
    enum {
        MAX_REUSED_CAPACITY = 1024
    };
    NavMap *pairs = &context->pairs;
    if (pairs->capacity > MAX_REUSED_CAPACITY) {
        nav_pool_release(context->pool, pairs->entries);
        *pairs = (NavMap){0};
    } else if (pairs->count > 0) {
        memset(pairs->entries, 0, pairs->capacity * sizeof *pairs->entries);
        pairs->count = 0;
    }
}

static bool cuts_anything(const NavCutContext *context)
{
    for (size_t i = 0; i < context->states.count; i++)
        if (context->states.items[i] != NAV_POLYGON_KEPT)
            return true;
    return false;
}

/* It stops early if it finds that another polygon must be rebuilt. */
static NavStatus rebuild(NavCutContext *context)
{
    context->is_stale = false;
    if (!nav_snap_round_edges(context))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = context->is_stale ? NAV_OK : nav_find_remains(context);
    if (status != NAV_OK || context->is_stale)
        return status;
    if (!nav_add_piece_edge_detail(context))
        return NAV_ERROR_NO_MEMORY;
    return context->is_stale || (nav_add_piece_inner_detail(context) && nav_write_cut_tile(context))
               ? NAV_OK
               : NAV_ERROR_NO_MEMORY;
}

NavStatus nav_cut_tile(NavCutContext *context, const NavMesh *mesh, size_t index,
                       const NavCutter *const *cutters, size_t count, NavTile **tile)
{
    NAV_ASSERT(!mesh->baked);
    context->mesh = mesh;
    context->index = index;
    context->tile = mesh->tiles[index].tile;
    context->rounder.pool = context->overlay.pool = context->remains.pool = context->pool;
    *tile = NULL;
    if (count > 0 && !nav_choose_clip_polygons(context, cutters, count))
        return NAV_ERROR_NO_MEMORY;
    if (count == 0 || !cuts_anything(context)) {
        *tile = nav_tile_ref(mesh->tiles[index].tile);
        return NAV_OK;
    }
    NavStatus status;
    do
        status = rebuild(context);
    while (status == NAV_OK && context->is_stale);
    if (status != NAV_OK)
        return status;
    return nav_tile_create(&context->data, context->tile->cell_size, &context->pool->allocator, tile);
}
