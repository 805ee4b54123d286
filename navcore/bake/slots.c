/* Keeps each tile's slot up to date: which objects it has, and whether an edit or a new setting has made it
 * stale. */
#include "bake/baker.h"

#include "base/limits.h"
#include "geom/binning.h"

#include <stdlib.h>
#include <string.h>

NavLinkCache *nav_baker_take_link_cache(NavBaker *baker, NavSlot *slot)
{
    NavLinkCache *link_cache = slot->link_cache;
    if (link_cache)
        atomic_fetch_sub(&baker->cached_bytes, nav_link_cache_size(link_cache));
    slot->link_cache = NULL;
    return link_cache;
}

static int compare_bins(const void *a, const void *b)
{
    return nav_placement_compare((*(const NavTileBin *const *)a)->placement,
                                 (*(const NavTileBin *const *)b)->placement);
}

void nav_slot_sort_bins(NavSlot *slot)
{
    qsort((void *)slot->bins.items, slot->bins.count, sizeof(NavTileBin *), compare_bins);
}

void nav_baker_set_stitched(NavBaker *baker, NavSlot *slot, NavTile *stitched)
{
    if (stitched && slot->stitched && nav_tile_data_equals(&stitched->data, &slot->stitched->data)) {
        nav_tile_unref(stitched);
        return;
    }
    nav_tile_unref(slot->stitched);
    nav_pruned_clear(&slot->large);
    nav_pruned_clear(&slot->reached);
    slot->stitched = stitched;
    slot->revision = ++baker->latest_revision;
}

static void free_slot(NavBaker *baker, NavSlot *slot)
{
    baker->bin_count -= slot->bins.count;
    nav_map_remove(&baker->slots_by_key, nav_tile_key(slot->x, slot->z));
    nav_baker_set_stitched(baker, slot, NULL);
    nav_tile_unref(slot->built);
    nav_link_cache_destroy(nav_baker_take_link_cache(baker, slot));
    nav_collider_tile_unref(slot->collider);
    nav_release(&baker->pool.allocator, slot->segment_links.items);
    nav_pool_release(&baker->pool, (void *)slot->bins.items);
    nav_pool_release(&baker->pool, slot);
}

void nav_baker_clear_filter(NavBaker *baker, NavIslandFilter *filter)
{
    nav_mesh_unref(filter->selection.mesh);
    nav_pool_release(&baker->pool, filter->selection.is_kept);
    nav_mesh_unref(filter->result);
    *filter = (NavIslandFilter){0};
}

void nav_baker_forget_meshes(NavBaker *baker)
{
    nav_mesh_unref(baker->whole);
    baker->whole = NULL;
    nav_baker_clear_filter(baker, &baker->large);
    nav_baker_clear_filter(baker, &baker->reached);
    nav_linker_clear(&baker->linker);
}

void nav_baker_clear_slots(NavBaker *baker)
{
    nav_baker_forget_meshes(baker);
    baker->pending.count = 0;
    while (baker->slots.count > 0)
        free_slot(baker, baker->slots.items[--baker->slots.count]);
    for (size_t i = 0; i < baker->placements.capacity; i++)
        if (baker->placements.entries[i].value)
            nav_placement_clear_bins(baker->placements.entries[i].value);
    baker->are_all_unbinned = true;
    baker->is_window_known = false;
}

void nav_baker_mark_pending(NavBaker *baker, NavSlot *slot)
{
    NAV_ASSERT(slot->is_pending || baker->pending.count < baker->pending.capacity);
    if (!slot->is_pending)
        baker->pending.items[baker->pending.count++] = slot;
    slot->is_pending = true;
}

void nav_baker_clear_pending(NavBaker *baker)
{
    size_t kept = 0;
    for (size_t i = 0; i < baker->pending.count; i++) {
        NavSlot *slot = baker->pending.items[i];
        slot->is_pending = slot->bins.count == 0;
        if (slot->is_pending)
            baker->pending.items[kept++] = slot;
    }
    baker->pending.count = kept;
}

static void mark_stale(NavBaker *baker, NavSlot *slot)
{
    nav_baker_mark_pending(baker, slot);
    nav_link_cache_destroy(nav_baker_take_link_cache(baker, slot));
    nav_collider_tile_unref(slot->collider);
    slot->collider = NULL;
    slot->revision = ++baker->latest_revision;
    slot->needs_build = true;
}

void nav_baker_unbin(NavBaker *baker, NavPlacement *placement)
{
    for (size_t i = 0; placement->binned && i < placement->binned->bins.count; i++) {
        const NavTileBin *bin = &placement->binned->bins.items[i];
        NavSlot *slot = nav_baker_slot(baker, bin->tile_x, bin->tile_z);
        for (size_t k = 0; slot && k < slot->bins.count; k++) {
            if (slot->bins.items[k] == bin) {
                slot->bins.items[k] = slot->bins.items[--slot->bins.count];
                baker->bin_count--;
                mark_stale(baker, slot);
                break;
            }
        }
    }
    nav_placement_clear_bins(placement);
}

static NavSlot *add_slot(NavBaker *baker, int32_t x, int32_t z)
{
    NavSlot *slot = nav_pool_allocate_zeroed(&baker->pool, 1, sizeof *slot);
    if (!slot || !nav_reserve_more(&baker->pool, &baker->slots, 1) ||
        !nav_reserve(&baker->pool, &baker->pending, baker->slots.count + 1) ||
        !nav_map_set(&baker->pool, &baker->slots_by_key, nav_tile_key(x, z), slot)) {
        nav_pool_release(&baker->pool, slot);
        return NULL;
    }
    slot->x = x;
    slot->z = z;
    baker->slots.items[baker->slots.count++] = slot;
    baker->are_slots_sorted = false;
    nav_baker_mark_pending(baker, slot);
    return slot;
}

NavStatus nav_baker_add_bins(NavBaker *baker, const NavBinnedObject *binned)
{
    for (size_t i = 0; i < binned->bins.count; i++) {
        const NavTileBin *bin = &binned->bins.items[i];
        NavSlot *slot = nav_baker_slot(baker, bin->tile_x, bin->tile_z);
        if (!slot)
            slot = add_slot(baker, bin->tile_x, bin->tile_z);
        if (!slot || !nav_push(&baker->pool, &slot->bins, bin))
            return NAV_ERROR_NO_MEMORY;
        baker->bin_count++;
        mark_stale(baker, slot);
    }
    return baker->slots.count > NAV_MAX_TILES ? NAV_ERROR_LIMIT : NAV_OK;
}

/* With bounds, a vast object is sorted only into the tiles round them. */
static void move_window(NavBaker *baker, double cell_size)
{
    NavTileWindow window = {{INT32_MIN, INT32_MAX}, {INT32_MIN, INT32_MAX}};
    NavBounds all = nav_bounds_empty();
    for (size_t i = 0; baker->bounds_count > 0 && i < baker->placements.capacity; i++) {
        const NavPlacement *placement = baker->placements.entries[i].value;
        if (placement && placement->role == NAV_ROLE_BOUNDS) {
            nav_bounds_add(&all, placement->bounds.min);
            nav_bounds_add(&all, placement->bounds.max);
        }
    }
    if (baker->bounds_count > 0)
        window = nav_tiles_round(all, cell_size, 2 * NAV_TILE_CELLS);
    for (size_t i = 0; memcmp(&window, &baker->window, sizeof window) != 0 && i < baker->placements.capacity;
         i++) {
        NavPlacement *placement = baker->placements.entries[i].value;
        if (placement && placement->binned && placement->binned->is_vast) {
            nav_baker_unbin(baker, placement);
            baker->are_all_unbinned = true;
        }
    }
    baker->window = window;
    baker->is_window_known = true;
}

static void adopt_settings(NavBaker *baker, const NavSettings *settings)
{
    const NavSettings *old = &baker->settings;
    bool has_bounds = baker->bounds_count > 0;
    if (settings->cell_size != old->cell_size ||
        nav_tiling_for(settings).padding != nav_tiling_for(old).padding) {
        nav_baker_clear_slots(baker);
    } else if (settings->radius != old->radius || settings->height != old->height ||
               settings->crouch_height != old->crouch_height || settings->max_gap != old->max_gap ||
               settings->max_slope != old->max_slope || settings->step_height != old->step_height ||
               has_bounds != baker->has_bounds) {
        NavAgentLimits limits = nav_agent_limits_for(settings);
        limits.has_bounds = has_bounds;
        bool moves_seams = nav_settings_least_height(settings) != nav_settings_least_height(old) ||
                           settings->step_height != old->step_height;
        for (size_t i = 0; i < baker->slots.count; i++) {
            NavSlot *slot = baker->slots.items[i];
            slot->needs_build |= !nav_margins_hold(&slot->margins, &slot->limits, &limits);
            slot->needs_stitch |= moves_seams;
            if (slot->needs_build || slot->needs_stitch)
                nav_baker_mark_pending(baker, slot);
        }
    }
    baker->settings = *settings;
    baker->has_bounds = has_bounds;
}

static bool is_vacant(const NavSlot *slot)
{
    return slot->bins.count == 0 && !slot->built && !slot->stitched && !slot->has_changed;
}

static void drop_vacant_slots(NavBaker *baker)
{
    size_t kept = 0;
    for (size_t i = 0; i < baker->pending.count; i++)
        if (!is_vacant(baker->pending.items[i]))
            baker->pending.items[kept++] = baker->pending.items[i];
    if (kept == baker->pending.count)
        return;
    baker->pending.count = kept;
    kept = 0;
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavSlot *slot = baker->slots.items[i];
        if (is_vacant(slot))
            free_slot(baker, slot);
        else
            baker->slots.items[kept++] = slot;
    }
    baker->slots.count = kept;
}

static int compare_slots(const void *one, const void *other)
{
    const NavSlot *a = *(NavSlot *const *)one, *b = *(NavSlot *const *)other;
    return nav_tile_key(a->x, a->z) < nav_tile_key(b->x, b->z) ? -1 : a != b;
}

NavStatus nav_baker_update_slots(NavBaker *baker, const NavSettings *resolved, NavWorkers workers,
                                 NavError *error)
{
    adopt_settings(baker, resolved);
    if (!baker->is_window_known)
        move_window(baker, resolved->cell_size);
    drop_vacant_slots(baker);
    NavStatus status = nav_baker_sort_objects(baker, workers, error);
    if (!baker->are_slots_sorted && baker->slots.count > 1)
        qsort((void *)baker->slots.items, baker->slots.count, sizeof(NavSlot *), compare_slots);
    baker->are_slots_sorted = true;
    for (size_t i = 0; baker->pending.count == baker->slots.count && i < baker->slots.count; i++)
        baker->pending.items[i] = baker->slots.items[i];
    return status;
}
