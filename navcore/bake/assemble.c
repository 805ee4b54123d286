/* The stages that look across tiles: stitch the seams, remove small islands, add links, and remove what no
 * anchor leads to.
 *
 * Each revises the mesh that it made in the last bake, so only the tiles that an edit touched and their
 * neighbours are stitched and pruned, on the workers. Copying the links, snapping the manual ones and
 * following links from anchors still take time in proportion to the level. */
#include "bake/baker.h"
#include "bake/job-queue.h"
#include "bake/lifts.h"
#include "mesh/locate.h"
#include "mesh/stitch.h"
#include "query/attach-links.h"

enum {
    /* Fewer tiles are joined in less time than it takes to wake the workers. */
    MIN_PARALLEL_JOBS = 16
};

typedef struct Job {
    NavSlot *slot;
    size_t tile; /* in the mesh that is being pruned */
} Job;

typedef struct Assembly {
    NavBaker *baker;
    const NavBakeOptions *options;
    NavPool scratch;
    NavMesh *mesh; /* the latest stage's; the baker holds it */
    NavLinkArray links;

    NAV_ARRAY(Job) jobs;
    NavStatus (*do_job)(const struct Assembly *assembly, Job job);
    NavSelection selection; /* that the jobs carry out */
} Assembly;

/* Which of a slot's tiles a mesh is made of. */
typedef NavTile *(*TileOf)(const NavSlot *slot);

static NavTile *stitched_tile(const NavSlot *slot)
{
    return slot->stitched;
}

static NavTile *large_tile(const NavSlot *slot)
{
    return slot->large.tile;
}

static NavTile *reached_tile(const NavSlot *slot)
{
    return slot->large.tile ? slot->reached.tile : NULL;
}

static NavStatus run_job(void *context, size_t job)
{
    const Assembly *assembly = context;
    return assembly->do_job(assembly, assembly->jobs.items[job]);
}

static NavStatus run_jobs(Assembly *assembly, NavStatus (*do_job)(const Assembly *assembly, Job job))
{
    NavJobs jobs = {run_job, assembly, assembly->jobs.count, NAV_STAGE_JOIN};
    NavWorkers workers = jobs.count < MIN_PARALLEL_JOBS ? (NavWorkers){0} : assembly->options->workers;
    assembly->do_job = do_job;
    return nav_run_jobs(jobs, workers, &assembly->scratch, &assembly->baker->watch);
}

static NavMesh *join_all(Assembly *assembly, TileOf tile_of)
{
    const NavBaker *baker = assembly->baker;
    NavTile **tiles = nav_pool_allocate(&assembly->scratch, baker->slots.count, sizeof(NavTile *));
    size_t count = 0;
    for (size_t i = 0; tiles && i < baker->slots.count; i++)
        if (tile_of(baker->slots.items[i]))
            tiles[count++] = tile_of(baker->slots.items[i]);
    return tiles ? nav_mesh_create(&baker->settings, tiles, count, &baker->pool.allocator) : NULL;
}

/* Only the jobs' slots can differ from `before`, which may be NULL. */
static NavMesh *join(Assembly *assembly, const NavMesh *before, TileOf tile_of)
{
    const NavSettings *settings = &assembly->baker->settings;
    if (!before || nav_settings_least_height(&before->settings) != nav_settings_least_height(settings))
        return join_all(assembly, tile_of);
    NavTileChange *changes = nav_pool_allocate(&assembly->scratch, assembly->jobs.count, sizeof *changes);
    if (!changes)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < assembly->jobs.count; i++) {
        const NavSlot *slot = assembly->jobs.items[i].slot;
        size_t index = nav_mesh_find_tile(before, slot->x, slot->z);
        NavTile *old = index < before->tile_count ? before->tiles[index].tile : NULL, *new = tile_of(slot);
        if (old == new)
            continue;
        /* One that comes or goes moves the others in the table. */
        if (!old || !new)
            return join_all(assembly, tile_of);
        changes[count++] = (NavTileChange){index, new};
    }
    return nav_mesh_revise(before, settings, changes, count);
}

/* In the order of nav_stitch_tile(). */
static NavSlot *slot_beside(const NavBaker *baker, const NavSlot *slot, int neighbour)
{
    int side = neighbour % NAV_SIDES, next = neighbour < NAV_SIDES ? NAV_SIDES : (side + 1) % NAV_SIDES;
    return nav_baker_slot(baker, slot->x + nav_side_x(side) + nav_side_x(next),
                          slot->z + nav_side_z(side) + nav_side_z(next));
}

static void mark_neighbours(NavBaker *baker, NavSlot *slot)
{
    for (int side = 0; side < NAV_NEIGHBOURS; side++) {
        NavSlot *neighbour = slot_beside(baker, slot, side);
        if (neighbour) {
            neighbour->needs_stitch = true;
            nav_baker_mark_pending(baker, neighbour);
        }
    }
    slot->needs_stitch = true;
    slot->has_changed = false;
}

static NavStatus stitch_slot(const Assembly *assembly, Job job)
{
    NAV_ASSERT(!job.slot->needs_build);
    NavBaker *baker = assembly->baker;
    NavSlot *slot = job.slot;
    NavTile *neighbours[NAV_NEIGHBOURS], *stitched = NULL;
    for (int side = 0; side < NAV_NEIGHBOURS; side++) {
        const NavSlot *neighbour = slot_beside(baker, slot, side);
        neighbours[side] = neighbour ? neighbour->built : NULL;
    }
    NavStatus status =
        slot->built ? nav_stitch_tile(slot->built, neighbours, &baker->settings, &stitched) : NAV_OK;
    if (status == NAV_OK) {
        NAV_ASSERT(stitched == slot->built || !nav_tile_data_find_fault(&stitched->data));
        nav_baker_set_stitched(baker, slot, stitched);
        slot->needs_stitch = false;
    }
    return status;
}

static NavStatus stitch_changes(Assembly *assembly)
{
    NavBaker *baker = assembly->baker;
    for (size_t i = 0; i < baker->pending.count; i++)
        if (baker->pending.items[i]->has_changed)
            mark_neighbours(baker, baker->pending.items[i]);
    for (size_t i = 0; i < baker->pending.count; i++)
        if (baker->pending.items[i]->needs_stitch &&
            !nav_push(&assembly->scratch, &assembly->jobs, (Job){.slot = baker->pending.items[i]}))
            return NAV_ERROR_NO_MEMORY;
    NavStatus status = run_jobs(assembly, stitch_slot);
    if (status != NAV_OK)
        return status;
    NavMesh *whole = join(assembly, baker->whole, stitched_tile);
    if (!whole)
        return NAV_ERROR_NO_MEMORY;
    nav_mesh_unref(baker->whole);
    assembly->mesh = baker->whole = whole;
    nav_baker_clear_pending(baker);
    return NAV_OK;
}

static NavStatus prune_slot(const Assembly *assembly, Job job)
{
    bool is_by_area = !assembly->selection.is_kept;
    NavPruned *pruned = is_by_area ? &job.slot->large : &job.slot->reached;
    if (nav_pruned_is_current(pruned, &assembly->selection, job.tile))
        return NAV_OK;
    if (is_by_area)
        job.slot->revision = ++assembly->baker->latest_revision;
    return nav_pruned_update(pruned, &assembly->selection, job.tile);
}

/* Lists the tiles of the blocks where this selection may differ from the last. */
static bool list_changed_tiles(Assembly *assembly, const NavSelection *last)
{
    const NavMesh *mesh = assembly->mesh;
    assembly->jobs.count = 0;
    for (size_t i = 0; i < mesh->blocks.count; i++) {
        if (last->mesh && nav_selections_agree(last, &assembly->selection, i))
            continue;
        const NavBlock *block = mesh->blocks.items[i].block;
        for (uint32_t k = 0; k < block->tile_count; k++) {
            NavSlot *slot = nav_map_get(&assembly->baker->slots_by_key, mesh->tiles[block->indices[k]].key);
            if (!nav_push(&assembly->scratch, &assembly->jobs, (Job){slot, block->indices[k]}))
                return false;
        }
    }
    return true;
}

/* Replaces the mesh by one of only some islands, with no links. It takes over `is_kept`: see NavSelection. */
static NavStatus keep_islands(Assembly *assembly, NavIslandFilter *filter, bool *is_kept, TileOf tile_of)
{
    NavSelection selection = {nav_mesh_ref(assembly->mesh), NULL};
    selection.is_kept = is_kept;
    assembly->selection = selection;
    NavStatus status = list_changed_tiles(assembly, &filter->selection) ? run_jobs(assembly, prune_slot)
                                                                        : NAV_ERROR_NO_MEMORY;
    /* Meshes that share a block have tiles at the same places, so then no tile has gone unnoticed. */
    const NavMesh *before = assembly->jobs.count < assembly->mesh->tile_count ? filter->result : NULL;
    NavMesh *result = status == NAV_OK ? join(assembly, before, tile_of) : NULL;
    if (result && assembly->options->flags & NAV_BAKE_FOR_SURVEY)
        result->unpruned = nav_mesh_ref(assembly->mesh);
    nav_baker_clear_filter(assembly->baker, filter);
    *filter = (NavIslandFilter){selection, result};
    assembly->mesh = result;
    return status == NAV_OK && !result ? NAV_ERROR_NO_MEMORY : status;
}

/* Gives the mesh the triangles that it was baked from. */
static NavStatus attach_collider(Assembly *assembly)
{
    NavBaker *baker = assembly->baker;
    NavCollider *collider = &assembly->mesh->collider;
    if (!nav_reserve(&assembly->mesh->pool, collider, baker->slots.count))
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavSlot *slot = baker->slots.items[i];
        if (slot->bins.count == 0)
            continue;
        if (!slot->collider) {
            nav_slot_sort_bins(slot);
            slot->collider = nav_collider_tile_create(slot->bins.items, slot->bins.count,
                                                      baker->settings.cell_size, &baker->pool.allocator);
        }
        if (!slot->collider)
            return NAV_ERROR_NO_MEMORY;
        collider->items[collider->count++] =
            (NavColliderEntry){nav_tile_key(slot->x, slot->z), nav_collider_tile_ref(slot->collider)};
    }
    return NAV_OK;
}

static NavStatus list_links(Assembly *assembly)
{
    NavBaker *baker = assembly->baker;
    for (size_t i = 0; i < baker->links.count; i++)
        if (!nav_push(&assembly->scratch, &assembly->links, baker->links.items[i]))
            return NAV_ERROR_NO_MEMORY;
    if (!nav_baker_generates_links(baker))
        return NAV_OK;
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_JOIN);
    return nav_baker_generate_links(baker, assembly->options, assembly->mesh, &assembly->scratch,
                                    &assembly->links);
}

static NavStatus attach_links(Assembly *assembly, const NavMesh *before)
{
    return nav_baker_attach_lifts(assembly->baker, assembly->mesh) &&
                   nav_mesh_attach_links(assembly->mesh, assembly->links.items, assembly->links.count, NULL,
                                         before)
               ? NAV_OK
               : NAV_ERROR_NO_MEMORY;
}

/* Each end of a generated link is on one island, and the far one is reached if the near one is. */
static void drop_unreached_links(Assembly *assembly, const bool *is_reached)
{
    const NavMesh *mesh = assembly->mesh;
    size_t kept = assembly->baker->links.count;
    for (size_t i = kept; i < assembly->links.count; i++) {
        const NavLink *link = &assembly->links.items[i];
        NavVec3 place = nav_world_to_lattice(link->start[0], mesh->settings.cell_size);
        NavPolygonRef polygon = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh));
        if (polygon && is_reached[nav_mesh_island(mesh, polygon)])
            assembly->links.items[kept++] = *link;
    }
    assembly->links.count = kept;
}

static NavStatus keep_reached_islands(Assembly *assembly, const NavMesh *before)
{
    NavBaker *baker = assembly->baker;
    bool *is_reached = nav_pool_allocate_zeroed(&baker->pool, assembly->mesh->island_count, sizeof(bool));
    if (!is_reached || !nav_baker_mark_reached(baker, assembly->mesh, is_reached)) {
        nav_pool_release(&baker->pool, is_reached);
        return NAV_ERROR_NO_MEMORY;
    }
    drop_unreached_links(assembly, is_reached);
    NavStatus status = keep_islands(assembly, &baker->reached, is_reached, reached_tile);
    if (status == NAV_OK)
        status = attach_collider(assembly);
    return status == NAV_OK ? attach_links(assembly, before) : status;
}

NavStatus nav_baker_assemble(NavBaker *baker, const NavBakeOptions *options, NavMesh **mesh)
{
    Assembly assembly = {baker, options, .scratch = {.allocator = baker->pool.allocator}};
    if (baker->anchors.count == 0)
        nav_baker_clear_filter(baker, &baker->reached);
    NavMesh *last_large = nav_mesh_ref(baker->large.result),
            *last_reached = nav_mesh_ref(baker->reached.result);
    NavStatus status = stitch_changes(&assembly);
    if (status == NAV_OK)
        status = keep_islands(&assembly, &baker->large, NULL, large_tile);
    if (status == NAV_OK)
        status = attach_collider(&assembly);
    if (status == NAV_OK)
        status = list_links(&assembly);
    if (status == NAV_OK)
        status = attach_links(&assembly, last_large);
    if (status == NAV_OK && baker->anchors.count > 0)
        status = keep_reached_islands(&assembly, last_reached);
    if (status == NAV_OK)
        *mesh = nav_mesh_ref(assembly.mesh);
    else if (status != NAV_ERROR_CANCELLED)
        nav_baker_forget_meshes(baker);
    nav_mesh_unref(last_large);
    nav_mesh_unref(last_reached);
    nav_pool_clear(&assembly.scratch);
    return status;
}
