/* The sort stage: bins the new objects on the workers, and then gives the bins to the slots in order. */
#include "bake/baker.h"
#include "bake/job-queue.h"
#include "base/error.h"
#include "geom/binning.h"

enum {
    /* Fewer triangles are sorted in less time than it takes to wake a worker. */
    MIN_BATCH_TRIANGLES = 4096
};

/* A new object. Its batches are consecutive, and each is a job. */
typedef struct Object {
    NavBinnedObject *binned;
    size_t first_batch;
    uint32_t batch_count;
    atomic_uint batches_done;
} Object;

typedef struct Sort {
    NavBaker *baker;
    NavWorkers workers;
    NavBinning binning;
    NavPool scratch;
    NAV_ARRAY(Object) objects;
    NAV_ARRAY(NavBatch) batches;
    NAV_ARRAY(size_t) owners; /* each batch's object */
    size_t triangle_count;    /* that are binned one by one */
    atomic_size_t bin_count;  /* with those already in the slots */
} Sort;

static bool add_object(Sort *sort, NavPlacement *placement)
{
    if (!placement || placement->binned || placement->geometry->triangle_count == 0)
        return true;
    uint64_t triangles =
        nav_is_binned_whole(&sort->binning, placement) ? 0 : placement->geometry->triangle_count;
    uint32_t count =
        (uint32_t)nav_max(1, nav_min(sort->workers.count, (double)triangles / MIN_BATCH_TRIANGLES));
    size_t first = sort->batches.count;
    sort->triangle_count += triangles;
    for (uint32_t i = 0; i < count; i++) {
        NavBatch batch = {.pool = {.allocator = sort->scratch.allocator},
                          .first = (uint32_t)(triangles * i / count),
                          .end = (uint32_t)(triangles * (i + 1) / count)};
        if (!nav_push(&sort->scratch, &sort->batches, batch) ||
            !nav_push(&sort->scratch, &sort->owners, sort->objects.count))
            return false;
    }
    return nav_placement_start_bins(placement, &sort->scratch.allocator) &&
           nav_push(&sort->scratch, &sort->objects, (Object){placement->binned, first, count, 0});
}

static bool list_objects(Sort *sort)
{
    const NavBaker *baker = sort->baker;
    for (size_t i = 0; i < baker->unbinned.count; i++)
        if (!add_object(sort, nav_map_get(&baker->placements, baker->unbinned.items[i])))
            return false;
    for (size_t i = 0; baker->are_all_unbinned && i < baker->placements.capacity; i++)
        if (!add_object(sort, baker->placements.entries[i].value))
            return false;
    return true;
}

static void clear_batches(NavBatch *batches, size_t count)
{
    for (size_t i = 0; i < count; i++)
        nav_pool_clear(&batches[i].pool);
}

/* The worker that finishes an object's last batch makes its bins. */
static NavStatus sort_batch(void *user, size_t job)
{
    Sort *sort = user;
    Object *object = &sort->objects.items[sort->owners.items[job]];
    NavBinnedObject *binned = object->binned;
    NavStatus status = nav_batch_sort(&sort->batches.items[job], &sort->binning, &binned->placement);
    if (status != NAV_OK || ++object->batches_done < object->batch_count)
        return status;
    NavBatch *batches = &sort->batches.items[object->first_batch];
    status = nav_fill_bins(binned, &sort->binning, batches, object->batch_count);
    clear_batches(batches, object->batch_count);
    size_t bin_count = atomic_fetch_add(&sort->bin_count, binned->bins.count) + binned->bins.count;
    return bin_count > NAV_MAX_TILE_BINS ? NAV_ERROR_LIMIT : status;
}

static NavStatus run(Sort *sort)
{
    NavBaker *baker = sort->baker;
    if (!list_objects(sort))
        return NAV_ERROR_NO_MEMORY;
    NavJobs jobs = {sort_batch, sort, sort->batches.count, NAV_STAGE_SORT};
    NavWorkers workers = sort->triangle_count / 2 < MIN_BATCH_TRIANGLES ? (NavWorkers){0} : sort->workers;
    NavStatus status = nav_run_jobs(jobs, workers, &sort->scratch, &baker->watch);
    for (size_t i = 0; i < sort->objects.count && status == NAV_OK; i++)
        status = nav_baker_add_bins(baker, sort->objects.items[i].binned);
    return status;
}

static NavStatus explain(const Sort *sort, NavStatus status, NavError *error)
{
    double tile_size = sort->binning.cell_size * NAV_TILE_CELLS;
    if (status != NAV_ERROR_LIMIT)
        return nav_fail_memory(error);
    if (sort->bin_count > NAV_MAX_TILE_BINS)
        return nav_fail(error, status,
                        "the objects, counted in each tile of %.3g m that they reach, are over the limit of "
                        "%d; check their scale, or use a larger radius",
                        tile_size, NAV_MAX_TILE_BINS);
    return nav_fail(
        error, status,
        "the level is over the limit of %d tiles, each %.3g m across at this cell size; check its "
        "scale, or use a larger radius",
        NAV_MAX_TILES, tile_size);
}

NavStatus nav_baker_sort_objects(NavBaker *baker, NavWorkers workers, NavError *error)
{
    NavTiling tiling = nav_tiling_for(&baker->settings);
    Sort sort = {baker, workers,
                 .binning = {tiling.cell_size, tiling.padding / tiling.cell_size, baker->window},
                 .scratch = {.allocator = baker->pool.allocator}, .bin_count = baker->bin_count};
    NavStatus status = run(&sort);
    clear_batches(sort.batches.items, sort.batches.count);
    nav_pool_clear(&sort.scratch);
    baker->unbinned.count = 0;
    baker->are_all_unbinned = false;
    if (status == NAV_OK)
        return NAV_OK;
    nav_baker_clear_slots(baker);
    return explain(&sort, status, error);
}
