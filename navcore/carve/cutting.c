#include "carve/cutting.h"

#include <string.h>

bool nav_fill_indices(NavCutting *cutting, NavIndexArray *array, size_t count)
{
    if (!nav_resize(cutting->pool, array, count))
        return false;
    memset(array->items, 0xFF, count * sizeof *array->items);
    return true;
}

void nav_forget_pairs(NavCutting *cutting)
{
    enum {
        MOST_WORTH_WIPING = 1024
    };
    NavMap *pairs = &cutting->pairs;
    if (pairs->capacity > MOST_WORTH_WIPING) {
        nav_pool_release(cutting->pool, pairs->entries);
        *pairs = (NavMap){0};
    } else if (pairs->count > 0) {
        memset(pairs->entries, 0, pairs->capacity * sizeof *pairs->entries);
        pairs->count = 0;
    }
}

static bool cuts_anything(const NavCutting *cutting)
{
    for (size_t i = 0; i < cutting->fates.count; i++)
        if (cutting->fates.items[i] != NAV_FATE_KEPT)
            return true;
    return false;
}

/* It stops early if it finds that another polygon must be rebuilt. */
static NavStatus rebuild(NavCutting *cutting)
{
    cutting->is_stale = false;
    if (!nav_snap_lines(cutting))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = cutting->is_stale ? NAV_OK : nav_find_remains(cutting);
    if (status != NAV_OK || cutting->is_stale)
        return status;
    if (!nav_fit_rings(cutting))
        return NAV_ERROR_NO_MEMORY;
    return cutting->is_stale || (nav_fit_interiors(cutting) && nav_redraft(cutting)) ? NAV_OK
                                                                                     : NAV_ERROR_NO_MEMORY;
}

NavStatus nav_cut_tile(NavCutting *cutting, const NavMesh *mesh, size_t index,
                       const NavCutter *const *cutters, size_t count, NavTile **tile)
{
    NAV_ASSERT(!mesh->baked);
    cutting->mesh = mesh;
    cutting->index = index;
    cutting->tile = mesh->tiles[index].tile;
    cutting->rounder.pool = cutting->overlay.pool = cutting->remains.pool = cutting->pool;
    *tile = NULL;
    if (count > 0 && !nav_choose_stencils(cutting, cutters, count))
        return NAV_ERROR_NO_MEMORY;
    if (count == 0 || !cuts_anything(cutting)) {
        *tile = nav_tile_ref(mesh->tiles[index].tile);
        return NAV_OK;
    }
    NavStatus status;
    do
        status = rebuild(cutting);
    while (status == NAV_OK && cutting->is_stale);
    if (status != NAV_OK)
        return status;
    return nav_tile_create(&cutting->draft, cutting->tile->cell_size, &cutting->pool->allocator, tile);
}
