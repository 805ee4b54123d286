/* Keeps track of which tiles an edit or a new setting makes stale. */
#include "bake/baker.h"

#include "base/error.h"

#include <stdlib.h>

void nav_baker_forget_slices(NavBaker *baker, NavSlot *slot)
{
    if (!slot->slices)
        return;
    atomic_fetch_sub(&baker->cached_bytes, nav_slices_size(slot->slices));
    nav_release(&baker->pool.allocator, slot->slices);
    slot->slices = NULL;
}

NavNotebook *nav_baker_take_notes(NavBaker *baker, NavSlot *slot)
{
    NavNotebook *notes = slot->notes;
    if (notes)
        atomic_fetch_sub(&baker->cached_bytes, nav_notebook_size(notes));
    slot->notes = NULL;
    return notes;
}

static int compare_shares(const void *a, const void *b)
{
    return nav_placement_compare((*(const NavTileBin *const *)a)->placement,
                                 (*(const NavTileBin *const *)b)->placement);
}

void nav_slot_sort_shares(NavSlot *slot)
{
    qsort((void *)slot->shares.items, slot->shares.count, sizeof(NavTileBin *), compare_shares);
}

void nav_baker_set_stitched(NavBaker *baker, NavSlot *slot, NavTile *stitched)
{
    if (stitched && slot->stitched && nav_draft_equals(&stitched->draft, &slot->stitched->draft)) {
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
    baker->share_count -= slot->shares.count;
    nav_map_remove(&baker->slots_by_key, nav_tile_key(slot->x, slot->z));
    nav_baker_forget_slices(baker, slot);
    nav_baker_set_stitched(baker, slot, NULL);
    nav_tile_unref(slot->built);
    nav_notebook_destroy(nav_baker_take_notes(baker, slot));
    nav_collider_tile_unref(slot->collider);
    nav_release(&baker->pool.allocator, slot->ribbons);
    nav_pool_release(&baker->pool, (void *)slot->shares.items);
    nav_pool_release(&baker->pool, slot);
}

void nav_baker_clear_sieve(NavBaker *baker, NavSieve *sieve)
{
    nav_mesh_unref(sieve->selection.mesh);
    nav_pool_release(&baker->pool, sieve->selection.is_kept);
    nav_mesh_unref(sieve->result);
    *sieve = (NavSieve){0};
}

void nav_baker_forget_meshes(NavBaker *baker)
{
    nav_mesh_unref(baker->whole);
    baker->whole = NULL;
    nav_baker_clear_sieve(baker, &baker->large);
    nav_baker_clear_sieve(baker, &baker->reached);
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
    baker->are_all_unshared = true;
}

void nav_baker_mark_pending(NavBaker *baker, NavSlot *slot)
{
    NAV_ASSERT(slot->is_pending || baker->pending.count < baker->pending.capacity);
    if (!slot->is_pending)
        baker->pending.items[baker->pending.count++] = slot;
    slot->is_pending = true;
}

void nav_baker_settle_slots(NavBaker *baker)
{
    size_t kept = 0;
    for (size_t i = 0; i < baker->pending.count; i++) {
        NavSlot *slot = baker->pending.items[i];
        slot->is_pending = slot->shares.count == 0;
        if (slot->is_pending)
            baker->pending.items[kept++] = slot;
    }
    baker->pending.count = kept;
}

static void mark_stale(NavBaker *baker, NavSlot *slot)
{
    nav_baker_mark_pending(baker, slot);
    nav_baker_forget_slices(baker, slot);
    nav_notebook_destroy(nav_baker_take_notes(baker, slot));
    nav_collider_tile_unref(slot->collider);
    slot->collider = NULL;
    slot->revision = ++baker->latest_revision;
    slot->needs_build = true;
}

void nav_baker_withdraw(NavBaker *baker, NavPlacement *placement)
{
    for (size_t i = 0; placement->shared && i < placement->shared->shares.count; i++) {
        const NavTileBin *share = &placement->shared->shares.items[i];
        NavSlot *slot = nav_baker_slot(baker, share->tile_x, share->tile_z);
        for (size_t k = 0; slot && k < slot->shares.count; k++) {
            if (slot->shares.items[k] == share) {
                slot->shares.items[k] = slot->shares.items[--slot->shares.count];
                baker->share_count--;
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

static NavStatus share_out(NavBaker *baker, NavPlacement *placement, NavGrid grid, NavError *error)
{
    if (!placement || placement->shared)
        return NAV_OK;
    NavStatus status =
        nav_placement_bin(placement, grid.cell_size, nav_grid_reach(grid), &baker->pool.allocator, error);
    if (status != NAV_OK)
        return status;
    const NavBinnedObject *set = placement->shared;
    if (baker->share_count + set->shares.count > NAV_MAX_TILE_BINS)
        return nav_fail(error, NAV_ERROR_LIMIT,
                        "the objects, counted in each tile of %.3g m that they reach, are over the limit of "
                        "%d; check their scale, or use a larger radius",
                        grid.cell_size * NAV_TILE_CELLS, NAV_MAX_TILE_BINS);
    for (size_t i = 0; i < set->shares.count; i++) {
        const NavTileBin *share = &set->shares.items[i];
        NavSlot *slot = nav_baker_slot(baker, share->tile_x, share->tile_z);
        if (!slot)
            slot = add_slot(baker, share->tile_x, share->tile_z);
        if (!slot || !nav_push(&baker->pool, &slot->shares, share))
            return nav_fail_memory(error);
        baker->share_count++;
        mark_stale(baker, slot);
    }
    return baker->slots.count > NAV_MAX_TILES ? nav_fail_too_many_tiles(grid.cell_size, error) : NAV_OK;
}

static NavStatus share_out_all(NavBaker *baker, NavGrid grid, NavError *error)
{
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < baker->unshared.count && status == NAV_OK; i++)
        status = share_out(baker, nav_map_get(&baker->placements, baker->unshared.items[i]), grid, error);
    for (size_t i = 0; baker->are_all_unshared && i < baker->placements.capacity && status == NAV_OK; i++)
        status = share_out(baker, baker->placements.entries[i].value, grid, error);
    baker->unshared.count = 0;
    baker->are_all_unshared = false;
    if (status != NAV_OK)
        nav_baker_clear_slots(baker);
    return status;
}

static void adopt_settings(NavBaker *baker, const NavSettings *settings)
{
    const NavSettings *old = &baker->settings;
    bool has_bounds = baker->bounds_count > 0;
    if (settings->cell_size != old->cell_size || nav_grid_for(settings).apron != nav_grid_for(old).apron) {
        nav_baker_clear_slots(baker);
    } else if (settings->radius != old->radius || settings->height != old->height ||
               settings->max_slope != old->max_slope || settings->step_height != old->step_height ||
               has_bounds != baker->has_bounds) {
        NavAgentLimits limits = nav_agent_limits_for(settings);
        limits.has_bounds = has_bounds;
        bool moves_seams = settings->height != old->height || settings->step_height != old->step_height;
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
    return slot->shares.count == 0 && !slot->built && !slot->stitched && !slot->has_changed;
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

NavStatus nav_baker_update_slots(NavBaker *baker, const NavSettings *resolved, NavError *error)
{
    adopt_settings(baker, resolved);
    drop_vacant_slots(baker);
    NavStatus status = share_out_all(baker, nav_grid_for(resolved), error);
    if (!baker->are_slots_sorted && baker->slots.count > 1)
        qsort((void *)baker->slots.items, baker->slots.count, sizeof(NavSlot *), compare_slots);
    baker->are_slots_sorted = true;
    for (size_t i = 0; baker->pending.count == baker->slots.count && i < baker->slots.count; i++)
        baker->pending.items[i] = baker->slots.items[i];
    return status;
}
