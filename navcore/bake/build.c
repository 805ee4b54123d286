/* Builds the stale tiles on the workers. No tile depends on another's result. */
#include "bake/baker.h"
#include "bake/context.h"
#include "bake/job-queue.h"
#include "bake/preview.h"
#include "base/error.h"

typedef struct Build {
    NavBaker *baker;
    const NavBakeOptions *options;
    NavTiling tiling;
    NavAgentLimits limits;
    NavSlot **stale;
    NavJobQueue queue;
    atomic_bool has_hit_limit;
    NavError limit_error; /* written by the one worker that set `has_hit_limit` */
} Build;

static bool may_have_ground(const Build *build, const NavSlot *slot)
{
    for (size_t i = 0; i < slot->bins.count; i++)
        if (!build->limits.has_bounds || slot->bins.items[i]->placement->role == NAV_ROLE_BOUNDS)
            return true;
    return false;
}

static NavStatus build_slot_data(Build *build, NavBakeContext *context, NavSlot *slot)
{
    if (!may_have_ground(build, slot)) {
        context->margins = nav_margins_max();
        nav_tile_builder_start(&context->tile_builder, slot->x, slot->z);
        return NAV_OK;
    }
    nav_slot_sort_bins(slot);
#ifdef NAV_HAS_AVX2_STAGES
    if (!(build->options->flags & NAV_BAKE_SCALAR) && __builtin_cpu_supports("avx2"))
        return nav_context_build_tile_avx2(context, build->tiling, slot->bins.items, slot->bins.count);
#endif
    return nav_context_build_tile(context, build->tiling, slot->bins.items, slot->bins.count);
}

static NavStatus build_slot(Build *build, NavBakeContext *context, NavSlot *slot)
{
    NavStatus status = build_slot_data(build, context, slot);
    const NavTileData *data = &context->tile_builder.data;
    if (status != NAV_OK)
        return status;
    if (slot->built ? !nav_tile_data_equals(data, &slot->built->data) : data->polygons.count > 0) {
        NAV_ASSERT(data->polygons.count == 0 || !nav_tile_data_find_fault(data));
        NavTile *tile = NULL;
        if (data->polygons.count > 0)
            status = nav_tile_create(data, build->tiling.cell_size, &context->pool.allocator, &tile);
        if (status != NAV_OK)
            return status;
        nav_tile_unref(slot->built);
        slot->built = tile;
        slot->has_changed = true;
    }
    slot->limits = build->limits;
    slot->margins = context->margins;
    slot->needs_build = false;
    nav_stopwatch_lap(&context->watch, NAV_STAGE_JOIN);
    return NAV_OK;
}

static void report_limit(Build *build, const NavBakeContext *context, const NavSlot *slot)
{
    if (atomic_exchange(&build->has_hit_limit, true))
        return;
    NavBounds tile = nav_slot_column(build->baker, slot);
    if (context->boundary.failure != NAV_ERROR_LIMIT)
        nav_set_error(&build->limit_error, NAV_ERROR_LIMIT,
                      "more surfaces lie above one another than the limit of %d layers, within x %.0f to "
                      "%.0f and z %.0f to %.0f; look for copies in one place",
                      NAV_MAX_LAYERS, tile.min.x, tile.max.x, tile.min.z, tile.max.z);
    else
        nav_set_error(&build->limit_error, NAV_ERROR_LIMIT,
                      "one place has more than the limit of %d faces, within x %.0f to %.0f "
                      "and z %.0f to %.0f; check the scale, or use a simpler mesh",
                      NAV_MAX_CROWDED_FACES, tile.min.x, tile.max.x, tile.min.z, tile.max.z);
}

static void work(void *user, uint32_t worker)
{
    Build *build = user;
    NavBakeContext context;
    nav_context_init(&context, &build->baker->pool.allocator, &build->limits);
    context.boundary.queue = &build->queue;
    for (size_t job; nav_job_queue_take(&build->queue, &job);) {
        NavStatus status = build_slot(build, &context, build->stale[job]);
        if (status == NAV_ERROR_LIMIT)
            report_limit(build, &context, build->stale[job]);
        if (status == NAV_OK)
            status = nav_preview_show(&build->options->preview, build->baker, build->stale[job]);
        nav_job_queue_finish(&build->queue, status);
    }
    build->queue.watches[worker] = context.watch;
    nav_pool_clear(&context.pool);
}

static NavStatus run(Build *build, NavPool *scratch)
{
    NavBaker *baker = build->baker;
    build->stale = nav_pool_allocate(scratch, baker->pending.count, sizeof(NavSlot *));
    if (!build->stale)
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0;
         i < baker->slots.count && atomic_load(&baker->cached_bytes) > build->options->cache_budget; i++)
        nav_link_cache_destroy(nav_baker_take_link_cache(baker, baker->slots.items[i]));
    for (size_t i = 0; i < baker->pending.count; i++)
        if (baker->pending.items[i]->needs_build)
            build->stale[build->queue.job_count++] = baker->pending.items[i];
    if (!nav_preview_order(&build->options->preview, baker, build->stale, build->queue.job_count))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = nav_job_queue_run(&build->queue, scratch, work, build, &baker->watch);
    baker->tiles_built = atomic_load(&build->queue.done);
    return status;
}

NavStatus nav_baker_build_tiles(NavBaker *baker, const NavBakeOptions *options, NavError *error)
{
    Build build = {
        .baker = baker,
        .options = options,
        .tiling = nav_tiling_for(&baker->settings),
        .limits = nav_agent_limits_for(&baker->settings),
        .queue = {options, .progress = {0, nav_baker_generates_links(baker) ? NAV_PROGRESS_BEFORE_LINKS : 1}},
    };
    build.limits.has_bounds = baker->has_bounds;
    NavPool scratch = {.allocator = baker->pool.allocator};
    NavStatus status = run(&build, &scratch);
    nav_pool_clear(&scratch);
    if (status == NAV_ERROR_LIMIT && error)
        *error = build.limit_error;
    return status;
}
