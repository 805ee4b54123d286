/* Generates off-mesh links: drops, jumps and vaults. It runs only if the agent or an object has a limit above
 * 0.
 *
 * For each tile (generator.c, corner-lanes.c), lanes look out from the mesh's borders. Along each lane:
 * - measure.c, section.c and landings.c find the ledge and the landings, with the gap and the rise as built;
 * - evaluate.c applies the limits and places the ends;
 * - walk.c rejects a crossing that saves too little over walking;
 * - sweep.c sweeps the agent's body along the trajectory.
 *
 * Vaults have lanes of their own, which vault-measure.c measures and vault.c tests against the limits.
 *
 * fit.c and ground-line.c merge the crossings into segment links. A tile keeps those until the settings
 * change, or a tile within reach does. linker.c then joins, thins and trims the segment links round those
 * that changed, and turns them into links.
 *
 * Its limits:
 * - A drop needs ground about three radii wide below it.
 * - Lanes are half a radius apart, so a gap in a thin railing may be missed if it is under 2.6 radii wide.
 * - A cliff steeper than 45° whose foot is within four radii of its top is no gap.
 * - Not Walkable ground level with its banks has no ledge, so no link crosses it.
 * - A lane tries its six nearest landings, and a corner its six nearest borders.
 * - Between lanes, something thin can reach into the body by up to a twentieth of the radius. */
#include "bake/job-queue.h"
#include "bake/links/generator.h"
#include "bake/preview.h"
#include "base/error.h"
#include "base/sort.h"

#include <string.h>

/* The fraction of a bake that is done once the triangles are indexed. */
#define PROGRESS_AFTER_INDEXING 0.6
/* In radii: the caps on measuring vaults are multiples of this. */
#define VAULT_CAP_STEP 4.0

typedef struct Job {
    NavSlot *slot;
    size_t tile;
    uint64_t ground,
        fingerprint; /* hashes of what its link cache depends on, and of what its segment links do */
} Job;

typedef struct Stage {
    NavBaker *baker;
    NavMesh *mesh;
    NavPool *scratch;
    NavLinkRules rules;
    NAV_ARRAY(Job) stale;
    NAV_ARRAY(NavSlot *) unindexed;
    bool *is_wanted; /* by slot: whether a stale tile needs its triangle grid */
    NavJobQueue indexers, generators;
    size_t first_job; /* of the jobs that `generators` is running */
} Stage;

static NavLinkLimits limits_of(const NavSettings *settings)
{
    return (NavLinkLimits){settings->drop_height, settings->jump_distance, settings->jump_height};
}

static NavLinkLimits greatest_limits(const NavBaker *baker)
{
    NavLinkLimits greatest = limits_of(&baker->settings);
    for (size_t i = 0; baker->link_rule_count > 0 && i < baker->placements.capacity; i++) {
        const NavPlacement *placement = baker->placements.entries[i].value;
        if (placement && !placement->starts_no_links)
            greatest = nav_link_limits_max(greatest, placement->link_limits);
    }
    return greatest;
}

bool nav_baker_generates_links(const NavBaker *baker)
{
    return baker->settings.vault_height > 0 || nav_link_limits_longest(greatest_limits(baker)) > 0;
}

static double vault_cap(const NavSettings *settings, double limit)
{
    double step = VAULT_CAP_STEP * settings->radius;
    return settings->vault_height > 0 ? step * ceil(limit / step) : 0;
}

static NavLinkRules rules_for(const NavBaker *baker)
{
    const NavSettings *settings = &baker->settings;
    NavAgentLimits limits = nav_agent_limits_for(settings);
    NavLinkLimits most = greatest_limits(baker);
    double depth_cap = vault_cap(settings, settings->vault_depth);
    double reach = nav_max(most.jump_distance, depth_cap) +
                   nav_max(NAV_EXTRA_RUN * settings->radius, nav_max(most.drop_height, most.jump_height));
    return (NavLinkRules){.settings = *settings,
                          .agent = limits_of(settings),
                          .greatest = most,
                          .vary_by_object = baker->link_rule_count > 0,
                          .can_crouch = nav_can_crouch(&limits),
                          .vault_height_cap = vault_cap(settings, settings->vault_height),
                          .vault_depth_cap = depth_cap,
                          .step = limits.step - NAV_LIMIT_TOLERANCE,
                          .max_gap = limits.max_gap,
                          .tread = limits.tread,
                          .min_normal_y = limits.min_normal_y,
                          .steepest =
                              sqrt(1 - limits.min_normal_y * limits.min_normal_y) / limits.min_normal_y,
                          .tile_reach = nav_ceil(reach / (NAV_TILE_CELLS * settings->cell_size))};
}

NavStatus nav_baker_check_link_reach(const NavBaker *baker, NavError *error)
{
    NavLinkRules rules = rules_for(baker);
    if (rules.tile_reach <= NAV_MAX_LINK_TILES)
        return NAV_OK;
    return nav_fail(error, NAV_ERROR_LIMIT,
                    "%s plus the greater of drop_height and jump_height is over the limit of %d "
                    "cells, which is %.4g m at this cell size",
                    rules.vault_depth_cap > rules.greatest.jump_distance ? "vault_depth" : "jump_distance",
                    NAV_MAX_LINK_TILES * NAV_TILE_CELLS,
                    NAV_MAX_LINK_TILES * NAV_TILE_CELLS * baker->settings.cell_size);
}

/* A hash of all the rules but the limits on links. */
static uint64_t hash_agent(const NavLinkRules *rules)
{
    const NavSettings *s = &rules->settings;
    const double values[] = {s->radius,
                             s->height,
                             s->max_slope,
                             s->step_height,
                             s->jump_apex,
                             rules->max_gap,
                             rules->tile_reach,
                             rules->vary_by_object,
                             nav_settings_least_height(s),
                             rules->vault_height_cap,
                             rules->vault_depth_cap};
    uint64_t hash = 1;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        hash = nav_hash_number(hash, values[i]);
    return hash;
}

static uint64_t hash_limits(uint64_t hash, NavLinkLimits candidates)
{
    return nav_hash_number(
        nav_hash_number(nav_hash_number(hash, candidates.drop_height), candidates.jump_distance),
        candidates.jump_height);
}

/* The first slot at or after a place in the tiles' order, or their count. */
static size_t seek_slot(const NavBaker *baker, int32_t x, int32_t z)
{
    NavSlot *const *slots = baker->slots.items;
    size_t i;
    NAV_LOWER_BOUND(i, baker->slots.count, nav_tile_key(slots[i]->x, slots[i]->z) < nav_tile_key(x, z));
    return i;
}

/* Folds the revisions of the slots within reach into a hash, and marks them in `marks` unless that is
 * NULL. */
static uint64_t visit_surroundings(const Stage *stage, const NavSlot *home, uint64_t hash, bool *marks)
{
    const NavBaker *baker = stage->baker;
    int32_t reach = stage->rules.tile_reach;
    for (int32_t z = home->z - reach; z <= home->z + reach; z++) {
        for (size_t i = seek_slot(baker, home->x - reach, z); i < baker->slots.count; i++) {
            const NavSlot *slot = baker->slots.items[i];
            if (slot->z != z || slot->x > home->x + reach)
                break;
            if (slot->bins.count > 0)
                hash = nav_hash(hash, slot->revision);
            if (marks)
                marks[i] = true;
        }
    }
    return hash;
}

static bool list_jobs(Stage *stage)
{
    NavBaker *baker = stage->baker;
    const NavLinkRules *rules = &stage->rules;
    uint64_t agent = hash_agent(rules),
             candidates = hash_limits(hash_limits(1, rules->agent), rules->greatest);
    candidates = nav_hash_number(nav_hash_number(candidates, rules->settings.vault_height),
                                 rules->settings.vault_depth);
    stage->is_wanted = nav_pool_allocate_zeroed(stage->scratch, baker->slots.count, sizeof(bool));
    if (!stage->is_wanted)
        return false;
    for (size_t tile = 0; tile < stage->mesh->tile_count; tile++) {
        NavSlot *slot = nav_map_get(&baker->slots_by_key, stage->mesh->tiles[tile].key);
        uint64_t ground = visit_surroundings(stage, slot, agent, NULL);
        Job job = {slot, tile, ground, nav_hash(ground, candidates)};
        if (job.fingerprint == slot->segment_links_fingerprint)
            continue;
        visit_surroundings(stage, slot, 0, stage->is_wanted);
        if (!nav_push(stage->scratch, &stage->stale, job))
            return false;
    }
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavSlot *slot = baker->slots.items[i];
        if (stage->is_wanted[i] && slot->collider && !slot->collider->index &&
            !nav_push(stage->scratch, &stage->unindexed, slot))
            return false;
    }
    return true;
}

static void index_slots(void *context, uint32_t worker)
{
    Stage *stage = context;
    NavStopwatch *watch = &stage->indexers.watches[worker];
    nav_stopwatch_start(watch);
    for (size_t job; nav_job_queue_take(&stage->indexers, &job);) {
        NavSlot *slot = stage->unindexed.items[job];
        nav_job_queue_finish(&stage->indexers,
                             nav_collider_tile_index(slot->collider) ? NAV_OK : NAV_ERROR_NO_MEMORY);
    }
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
}

/* The link cache names polygons by their tiles' indices in the mesh, which a distant edit can change. */
static uint64_t hash_places(const Stage *stage, const Job *job)
{
    int32_t reach = stage->rules.tile_reach;
    uint64_t hash = job->ground;
    for (int32_t z = job->slot->z - reach; z <= job->slot->z + reach; z++)
        hash = nav_hash(hash, nav_mesh_seek_tile(stage->mesh, job->slot->x - reach, z));
    return hash;
}

/* Takes the slot's link cache if it is still valid, or else starts a new one. */
static NavLinkCache *take_cache(Stage *stage, const Job *job)
{
    uint64_t fingerprint = hash_places(stage, job);
    NavLinkCache *cache = nav_baker_take_link_cache(stage->baker, job->slot);
    if (cache && cache->fingerprint == fingerprint)
        return cache;
    nav_link_cache_destroy(cache);
    return nav_link_cache_create(&stage->scratch->allocator, fingerprint);
}

static void return_cache(Stage *stage, NavSlot *slot, NavLinkCache *cache, bool are_sound)
{
    size_t size = nav_link_cache_size(cache);
    if (atomic_fetch_add(&stage->baker->cached_bytes, size) + size <=
            stage->generators.options->cache_budget &&
        are_sound) {
        slot->link_cache = cache;
    } else {
        atomic_fetch_sub(&stage->baker->cached_bytes, size);
        nav_link_cache_destroy(cache);
    }
}

static bool generate_slot(Stage *stage, NavLinkGenerator *generator, const Job *job)
{
    generator->home = job->slot;
    generator->cache = take_cache(stage, job);
    if (!generator->cache)
        return false;
    nav_generate_tile_links(generator, job->tile);
    return_cache(stage, job->slot, generator->cache, !generator->has_failed);
    size_t count = generator->segment_links.count;
    NavSegmentLink *segment_links =
        generator->has_failed ? NULL : nav_allocate(&generator->pool.allocator, count, sizeof *segment_links);
    if (!segment_links)
        return false;
    if (count > 0)
        memcpy(segment_links, generator->segment_links.items, count * sizeof *segment_links);
    NavBounds box = nav_tile_square(stage->mesh->tiles[job->tile].tile);
    for (size_t i = 0; i < count; i++)
        nav_bounds_add_segment_link(&box, &segment_links[i]);
    uint64_t hash = nav_hash_segment_links(nav_hash(hash_agent(&stage->rules), job->slot->revision),
                                           segment_links, count);
    nav_release(&generator->pool.allocator, job->slot->segment_links.items);
    job->slot->segment_links = (NavTileSegmentLinks){segment_links, count, box, hash};
    job->slot->segment_links_fingerprint = job->fingerprint;
    return true;
}

static void generate_slots(void *context, uint32_t worker)
{
    Stage *stage = context;
    NavStopwatch *watch = &stage->generators.watches[worker];
    nav_stopwatch_start(watch);
    NavLinkGenerator generator = {
        {.allocator = stage->scratch->allocator}, stage->baker, &stage->rules, .mesh = stage->mesh};
    for (size_t job; nav_job_queue_take(&stage->generators, &job);) {
        bool is_ready = generator.query || nav_query_create(stage->mesh, &generator.pool.allocator,
                                                            &generator.query, NULL) == NAV_OK;
        nav_job_queue_finish(
            &stage->generators,
            is_ready && generate_slot(stage, &generator, &stage->stale.items[stage->first_job + job])
                ? NAV_OK
                : NAV_ERROR_NO_MEMORY);
    }
    nav_query_destroy(generator.query);
    nav_pool_clear(&generator.pool);
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
}

/* Returns how many jobs the caller wants first, which are now at the front. */
static size_t put_urgent_first(Stage *stage, const NavPreview *preview)
{
    Job *jobs = stage->stale.items;
    size_t urgent = 0;
    for (size_t i = 0; preview->rank && preview->linked && i < stage->stale.count; i++) {
        if (preview->rank(preview->user, nav_slot_column(stage->baker, jobs[i].slot)) < 0) {
            Job job = jobs[i];
            jobs[i] = jobs[urgent];
            jobs[urgent++] = job;
        }
    }
    return urgent;
}

static bool show_links(Stage *stage, const NavPreview *preview, size_t count)
{
    NavPool pool = {.allocator = stage->scratch->allocator};
    NavLinker linker = {.pool = pool};
    NavTileSegmentLinks *segment_links =
        nav_pool_allocate_zeroed(&pool, stage->mesh->tile_count, sizeof *segment_links);
    NavLinkArray links = {0};
    NavBounds *columns = nav_pool_allocate(&pool, count, sizeof *columns);
    size_t manual = stage->baker->links.count;
    bool has_memory = segment_links && columns && nav_reserve(&pool, &links, 1) &&
                      nav_append(&pool, &links, stage->baker->links);
    for (size_t i = 0; has_memory && i < count; i++) {
        columns[i] = nav_slot_column(stage->baker, stage->stale.items[i].slot);
        segment_links[stage->stale.items[i].tile] = stage->stale.items[i].slot->segment_links;
    }
    has_memory = has_memory && nav_link_segment_links(&linker, stage->mesh, segment_links, &pool, &links);
    if (has_memory)
        preview->linked(preview->user, columns, count, links.items + manual, links.count - manual);
    nav_linker_clear(&linker);
    nav_pool_clear(&pool);
    return has_memory;
}

static NavStatus run_generators(Stage *stage, const NavBakeOptions *options, size_t first, size_t end)
{
    double step = (1 - PROGRESS_AFTER_INDEXING) / nav_max((double)stage->stale.count, 1);
    stage->first_job = first;
    stage->generators = (NavJobQueue){
        options, end - first,
        .progress = {PROGRESS_AFTER_INDEXING + step * (double)first,
                     end < stage->stale.count ? PROGRESS_AFTER_INDEXING + step * (double)end : 1}};
    return nav_job_queue_run(&stage->generators, stage->scratch, generate_slots, stage, &stage->baker->watch);
}

static NavStatus generate_all(Stage *stage, const NavBakeOptions *options)
{
    size_t urgent = put_urgent_first(stage, &options->preview), count = stage->stale.count;
    if (urgent == 0 || urgent == count)
        return run_generators(stage, options, 0, count);
    NavStatus status = run_generators(stage, options, 0, urgent);
    if (status == NAV_OK && !show_links(stage, &options->preview, urgent))
        status = NAV_ERROR_NO_MEMORY;
    return status == NAV_OK ? run_generators(stage, options, urgent, count) : status;
}

static NavStatus run_jobs(Stage *stage)
{
    NavStopwatch *watch = &stage->baker->watch;
    stage->indexers.job_count = stage->unindexed.count;
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
    NavStatus status = nav_job_queue_run(&stage->indexers, stage->scratch, index_slots, stage, watch);
    if (status == NAV_OK)
        status = generate_all(stage, stage->indexers.options);
    nav_stopwatch_start(watch);
    return status;
}

static bool collect_links(Stage *stage, NavLinkArray *links)
{
    NavTileSegmentLinks *segment_links =
        nav_pool_allocate(stage->scratch, stage->mesh->tile_count, sizeof *segment_links);
    for (size_t tile = 0; segment_links && tile < stage->mesh->tile_count; tile++) {
        const NavSlot *slot = nav_map_get(&stage->baker->slots_by_key, stage->mesh->tiles[tile].key);
        segment_links[tile] = slot->segment_links;
    }
    return segment_links &&
           nav_link_segment_links(&stage->baker->linker, stage->mesh, segment_links, stage->scratch, links);
}

NavStatus nav_baker_generate_links(NavBaker *baker, const NavBakeOptions *options, NavMesh *mesh,
                                   NavPool *scratch, NavLinkArray *links)
{
    Stage stage = {baker, mesh, scratch, rules_for(baker),
                   .indexers = {options, .progress = {NAV_PROGRESS_BEFORE_LINKS, PROGRESS_AFTER_INDEXING}}};
    NavStatus status = list_jobs(&stage) ? run_jobs(&stage) : NAV_ERROR_NO_MEMORY;
    if (status == NAV_OK && !collect_links(&stage, links))
        status = NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_LINKS);
    return status;
}
