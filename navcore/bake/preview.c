#include "bake/preview.h"

#include <stdlib.h>

typedef struct Ranked {
    double rank;
    NavSlot *slot;
} Ranked;

static NavVec3 corner_of(const NavBaker *baker, int32_t x, double y, int32_t z)
{
    return nav_lattice_to_world((NavVec3){(double)x * NAV_TILE_UNITS, y, (double)z * NAV_TILE_UNITS},
                                baker->settings.cell_size);
}

NavBounds nav_slot_column(const NavBaker *baker, const NavSlot *slot)
{
    return (NavBounds){corner_of(baker, slot->x, -NAV_MAX_HEIGHT, slot->z),
                       corner_of(baker, slot->x + 1, NAV_MAX_HEIGHT, slot->z + 1)};
}

static int compare_ranks(const void *one, const void *other)
{
    const Ranked *a = one, *b = other;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* With the heaviest tile first, the workers end together and their scratch memory need not grow again. */
static double count_triangles(const NavSlot *slot)
{
    size_t count = 0;
    for (size_t i = 0; i < slot->bins.count; i++)
        count += slot->bins.items[i]->triangle_count;
    return (double)count;
}

bool nav_preview_order(const NavPreview *preview, const NavBaker *baker, NavSlot **slots, size_t count)
{
    if (count == 0)
        return true;
    Ranked *ranked = nav_allocate(&baker->pool.allocator, count, sizeof *ranked);
    if (!ranked)
        return false;
    for (size_t i = 0; i < count; i++) {
        double rank = preview->rank ? preview->rank(preview->user, nav_slot_column(baker, slots[i]))
                                    : -count_triangles(slots[i]);
        ranked[i] = (Ranked){isnan(rank) ? INFINITY : rank, slots[i]};
    }
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    for (size_t i = 0; i < count; i++)
        slots[i] = ranked[i].slot;
    nav_release(&baker->pool.allocator, ranked);
    return true;
}

/* An island that reaches no seam is complete, so it is already known whether it is too small. */
static NavStatus drop_small_islands(NavTile *tile, double least_area, NavTile **pruned)
{
    bool *is_kept = nav_allocate(&tile->pool.allocator, tile->component_count, sizeof *is_kept);
    if (!is_kept)
        return NAV_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < tile->component_count; i++)
        is_kept[i] = nav_square_metres(tile->component_areas[i], tile->cell_size) >= least_area;
    for (uint32_t i = 0; i < tile->first_seam[NAV_SIDES]; i++)
        is_kept[tile->seams[i].component] = true;
    NavStatus status = nav_tile_prune(tile, is_kept, pruned);
    nav_release(&tile->pool.allocator, is_kept);
    return status;
}

NavStatus nav_preview_show(const NavPreview *preview, const NavBaker *baker, const NavSlot *slot)
{
    if (!preview->built)
        return NAV_OK;
    NavTile *pruned = NULL;
    NavStatus status = slot->built && slot->has_changed
                           ? drop_small_islands(slot->built, nav_least_island_area(&baker->settings), &pruned)
                           : NAV_OK;
    /* With a new cell size, the caller may still be showing an old tile where this one has no ground. */
    if (status == NAV_OK)
        preview->built(preview->user, nav_slot_column(baker, slot), slot->has_changed || !slot->built,
                       pruned);
    nav_tile_unref(pruned);
    return status;
}
