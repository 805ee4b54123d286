/* Shares the stale tiles out among the workers. A tile depends on nothing that another one works out. */
#include "bake/baker.h"
#include "bake/workshop.h"

#include <stdlib.h>

typedef struct Build {
    NavBaker *baker;
    const NavBakeOptions *options;
    NavGrid grid;
    NavLimits limits;
    const NavKernels *kernels;
    NavSlot **stale;
    size_t stale_count;
    NavStopwatch *watches; /* one for each worker */
    atomic_size_t next, done;
    atomic_int status;
} Build;

static int compare_shares(const void *a, const void *b)
{
    return nav_placement_compare((*(const NavShare *const *)a)->placement,
                                 (*(const NavShare *const *)b)->placement);
}

/* The bake does without the cache if there is no memory for it. */
static void cache_slices(Build *build, NavSlot *slot, const NavSlices *slices)
{
    NavBaker *baker = build->baker;
    size_t size = nav_slices_size(slices);
    if (atomic_fetch_add(&baker->cached_bytes, size) + size <= build->options->cache_budget)
        slot->slices = nav_slices_copy(slices, &baker->pool.allocator);
    if (!slot->slices)
        atomic_fetch_sub(&baker->cached_bytes, size);
}

static NavStatus draft_slot(Build *build, NavWorkshop *shop, NavSlot *slot)
{
    if (slot->shares.count == 0) {
        nav_drafter_start(&shop->drafter, slot->x, slot->z);
        return NAV_OK;
    }
    const NavSlices *slices = slot->slices;
    if (!slices) {
        qsort((void *)slot->shares.items, slot->shares.count, sizeof(NavShare *), compare_shares);
        if (!nav_slice_tile(&shop->pool, build->grid, slot->shares.items, slot->shares.count, &shop->slices))
            return NAV_ERROR_NO_MEMORY;
        slices = &shop->slices;
        cache_slices(build, slot, slices);
        nav_stopwatch_lap(&shop->watch, NAV_STAGE_SLICE);
    }
    return nav_workshop_draft_tile(shop, slices, slot->x, slot->z);
}

static NavStatus build_slot(Build *build, NavWorkshop *shop, NavSlot *slot)
{
    NavStatus status = draft_slot(build, shop, slot);
    const NavDraft *draft = &shop->drafter.draft;
    if (status != NAV_OK)
        return status;
    if (slot->built ? !nav_draft_equals(draft, &slot->built->draft) : draft->polygons.count > 0) {
        NavTile *tile = NULL;
        if (draft->polygons.count > 0)
            status = nav_tile_create(draft, build->grid.cell_size, &shop->pool.allocator, &tile);
        if (status != NAV_OK)
            return status;
        nav_tile_unref(slot->built);
        slot->built = tile;
        slot->has_changed = true;
    }
    slot->needs_build = false;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_JOIN);
    return NAV_OK;
}

static NavStatus report(const Build *build, size_t done)
{
    const NavBakeOptions *options = build->options;
    double fraction = done < build->stale_count ? (double)done / (double)build->stale_count : 1;
    return !options->progress || options->progress(options->progress_user, fraction) ? NAV_OK
                                                                                     : NAV_ERROR_CANCELLED;
}

static void work(void *context, uint32_t worker)
{
    Build *build = context;
    NavWorkshop shop;
    nav_workshop_init(&shop, &build->baker->pool.allocator, &build->limits, build->kernels);
    while (atomic_load(&build->status) == NAV_OK) {
        size_t index = atomic_fetch_add(&build->next, 1);
        if (index >= build->stale_count)
            break;
        NavStatus status = build_slot(build, &shop, build->stale[index]);
        if (status == NAV_OK)
            status = report(build, atomic_fetch_add(&build->done, 1) + 1);
        if (status != NAV_OK)
            atomic_store(&build->status, (int)status);
    }
    build->watches[worker] = shop.watch;
    nav_pool_clear(&shop.pool);
}

static NavStatus run(Build *build, NavPool *scratch)
{
    NavBaker *baker = build->baker;
    NavWorkers workers = build->options->workers;
    uint32_t count = workers.count > 1 && workers.run ? workers.count : 1;
    build->stale = nav_pool_allocate(scratch, baker->slots.count, sizeof(NavSlot *));
    build->watches = nav_pool_allocate_zeroed(scratch, count, sizeof *build->watches);
    if (!build->stale || !build->watches)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavSlot *slot = baker->slots.items[i];
        if (atomic_load(&baker->cached_bytes) > build->options->cache_budget)
            nav_baker_forget_slices(baker, slot);
        if (slot->needs_build)
            build->stale[build->stale_count++] = slot;
    }
    atomic_store(&build->status, (int)report(build, 0));
    if (count > 1 && build->stale_count > 1)
        workers.run(workers.user, work, build);
    else
        work(build, 0);
    for (uint32_t worker = 0; worker < count; worker++)
        for (int stage = 0; stage < NAV_STAGES; stage++)
            baker->watch.ms[stage] += build->watches[worker].ms[stage];
    baker->tiles_built = atomic_load(&build->done);
    return (NavStatus)atomic_load(&build->status);
}

NavStatus nav_baker_build_tiles(NavBaker *baker, const NavBakeOptions *options)
{
    const NavKernels *vector = options->flags & NAV_BAKE_SCALAR ? NULL : nav_kernels_vector();
    Build build = {
        .baker = baker,
        .options = options,
        .grid = nav_grid_for(&baker->settings),
        .limits = nav_limits_for(&baker->settings),
        .kernels = vector ? vector : nav_kernels_scalar(),
    };
    NavPool scratch = {.allocator = baker->pool.allocator};
    NavStatus status = run(&build, &scratch);
    nav_pool_clear(&scratch);
    return status;
}
