/* Shares the stale tiles out among the workers. A tile depends on nothing that another one works out. */
#include "bake/baker.h"
#include "bake/crew.h"
#include "bake/preview.h"
#include "bake/workshop.h"
#include "base/error.h"

typedef struct Build {
    NavBaker *baker;
    const NavBakeOptions *options;
    NavGrid grid;
    NavAgentLimits limits;
    const NavKernels *kernels;
    NavSlot **stale;
    NavCrew crew;
    atomic_bool is_refused;
    NavError refusal; /* written by the one worker that set that */
} Build;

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

static bool may_have_ground(const Build *build, const NavSlot *slot)
{
    for (size_t i = 0; i < slot->shares.count; i++)
        if (!build->limits.has_bounds || slot->shares.items[i]->placement->role == NAV_ROLE_BOUNDS)
            return true;
    return false;
}

static NavStatus draft_slot(Build *build, NavWorkshop *shop, NavSlot *slot)
{
    if (!may_have_ground(build, slot)) {
        shop->margins = nav_margins_widest();
        nav_drafter_start(&shop->drafter, slot->x, slot->z);
        return NAV_OK;
    }
    const NavSlices *slices = slot->slices;
    if (!slices) {
        nav_slot_sort_shares(slot);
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
        NAV_ASSERT(draft->polygons.count == 0 || !nav_draft_find_fault(draft));
        NavTile *tile = NULL;
        if (draft->polygons.count > 0)
            status = nav_tile_create(draft, build->grid.cell_size, &shop->pool.allocator, &tile);
        if (status != NAV_OK)
            return status;
        nav_tile_unref(slot->built);
        slot->built = tile;
        slot->has_changed = true;
    }
    slot->limits = build->limits;
    slot->margins = shop->margins;
    slot->needs_build = false;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_JOIN);
    return NAV_OK;
}

static void refuse(Build *build, const NavWorkshop *shop, const NavSlot *slot)
{
    NavCrowding crowding = nav_profile_judge_crowding(&shop->profile);
    if (crowding < NAV_LINE_TOO_MANY_LAYERS || atomic_exchange(&build->is_refused, true))
        return;
    NavBounds tile = nav_slot_column(build->baker, slot);
    if (crowding == NAV_LINE_TOO_MANY_LAYERS)
        nav_set_error(&build->refusal, NAV_ERROR_LIMIT,
                      "more surfaces lie above one another than the limit of %d layers, within x %.0f to "
                      "%.0f and z %.0f to %.0f; look for copies in one place",
                      NAV_MAX_LAYERS, tile.min.x, tile.max.x, tile.min.z, tile.max.z);
    else
        nav_set_error(&build->refusal, NAV_ERROR_LIMIT,
                      "a line across one tile meets more than the limit of %d faces, within x %.0f to %.0f "
                      "and z %.0f to %.0f; check the scale, or use a simpler mesh",
                      NAV_MAX_LINE_FACES, tile.min.x, tile.max.x, tile.min.z, tile.max.z);
}

static void work(void *context, uint32_t worker)
{
    Build *build = context;
    NavWorkshop shop;
    nav_workshop_init(&shop, &build->baker->pool.allocator, &build->limits, build->kernels);
    shop.crew = &build->crew;
    for (size_t job; nav_crew_take_job(&build->crew, &job);) {
        NavStatus status = build_slot(build, &shop, build->stale[job]);
        if (status == NAV_ERROR_LIMIT)
            refuse(build, &shop, build->stale[job]);
        if (status == NAV_OK)
            status = nav_preview_show(&build->options->preview, build->baker, build->stale[job]);
        nav_crew_end_job(&build->crew, status);
    }
    build->crew.watches[worker] = shop.watch;
    nav_pool_clear(&shop.pool);
}

static NavStatus run(Build *build, NavPool *scratch)
{
    NavBaker *baker = build->baker;
    build->stale = nav_pool_allocate(scratch, baker->pending.count, sizeof(NavSlot *));
    if (!build->stale)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0;
         i < baker->slots.count && atomic_load(&baker->cached_bytes) > build->options->cache_budget; i++) {
        nav_baker_forget_slices(baker, baker->slots.items[i]);
        nav_notebook_destroy(nav_baker_take_notes(baker, baker->slots.items[i]));
    }
    for (size_t i = 0; i < baker->pending.count; i++)
        if (baker->pending.items[i]->needs_build)
            build->stale[build->crew.job_count++] = baker->pending.items[i];
    if (!nav_preview_order(&build->options->preview, baker, build->stale, build->crew.job_count))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = nav_crew_run(&build->crew, scratch, work, build, &baker->watch);
    baker->tiles_built = atomic_load(&build->crew.done);
    return status;
}

NavStatus nav_baker_build_tiles(NavBaker *baker, const NavBakeOptions *options, NavError *error)
{
    const NavKernels *vector = options->flags & NAV_BAKE_SCALAR ? NULL : nav_kernels_vector();
    Build build = {
        .baker = baker,
        .options = options,
        .grid = nav_grid_for(&baker->settings),
        .limits = nav_agent_limits_for(&baker->settings),
        .kernels = vector ? vector : nav_kernels_scalar(),
        .crew = {options, .progress = {0, nav_baker_generates_links(baker) ? NAV_PROGRESS_BEFORE_LINKS : 1}},
    };
    build.limits.has_bounds = baker->has_bounds;
    NavPool scratch = {.allocator = baker->pool.allocator};
    NavStatus status = run(&build, &scratch);
    nav_pool_clear(&scratch);
    if (status == NAV_ERROR_LIMIT && error)
        *error = build.refusal;
    return status;
}
