/* The last stage of a bake. A tile keeps its ribbons until the rules change, or a tile within reach does. */
#include "bake/crew.h"
#include "bake/links/scout.h"
#include "bake/preview.h"
#include "base/error.h"
#include "base/sort.h"

#include <string.h>

/* The share of a bake that is done once the triangles are indexed. */
#define PROGRESS_AFTER_SCENERY 0.6

typedef struct Job {
    NavSlot *slot;
    size_t tile;
    uint64_t ground, fingerprint; /* hashes of what its notes depend on, and of what its ribbons do */
} Job;

typedef struct Generator {
    NavBaker *baker;
    NavMesh *mesh;
    NavPool *scratch;
    NavLinkRules rules;
    NAV_ARRAY(Job) stale;
    NAV_ARRAY(NavSlot *) unindexed;
    bool *is_wanted; /* by slot: whether a stale tile needs its triangle_grid */
    NavCrew indexers, scouts;
    size_t first_job; /* of those that the scouts are on */
} Generator;

static NavLinkLimits leaps_of(const NavSettings *settings)
{
    return (NavLinkLimits){settings->drop_height, settings->jump_distance, settings->jump_height};
}

static NavLinkLimits greatest_leaps(const NavBaker *baker)
{
    NavLinkLimits greatest = leaps_of(&baker->settings);
    for (size_t i = 0; baker->link_rule_count > 0 && i < baker->placements.capacity; i++) {
        const NavPlacement *placement = baker->placements.entries[i].value;
        if (placement && !placement->starts_no_links)
            greatest = nav_link_limits_max(greatest, placement->leaps);
    }
    return greatest;
}

bool nav_baker_generates_links(const NavBaker *baker)
{
    return nav_link_limits_longest(greatest_leaps(baker)) > 0;
}

static NavLinkRules rules_for(const NavBaker *baker)
{
    const NavSettings *settings = &baker->settings;
    NavAgentLimits limits = nav_agent_limits_for(settings);
    NavLinkLimits most = greatest_leaps(baker);
    double reach = most.jump_distance +
                   nav_max(NAV_EXTRA_RUN * settings->radius, nav_max(most.drop_height, most.jump_height));
    return (NavLinkRules){.settings = *settings,
                          .agent = leaps_of(settings),
                          .greatest = most,
                          .vary_by_object = baker->link_rule_count > 0,
                          .step = limits.step,
                          .least_upness = limits.least_upness,
                          .steepest = limits.rise_per_cell / settings->cell_size,
                          .tile_reach = nav_ceil(reach / (NAV_TILE_CELLS * settings->cell_size))};
}

NavStatus nav_baker_check_link_reach(const NavBaker *baker, NavError *error)
{
    if (rules_for(baker).tile_reach <= NAV_MAX_LINK_TILES)
        return NAV_OK;
    return nav_fail(error, NAV_ERROR_LIMIT,
                    "jump_distance plus the greater of drop_height and jump_height is over the limit of %d "
                    "cells, which is %.4g m at this cell size",
                    NAV_MAX_LINK_TILES * NAV_TILE_CELLS,
                    NAV_MAX_LINK_TILES * NAV_TILE_CELLS * baker->settings.cell_size);
}

/* Of all the rules but the limits on drops and jumps. */
static uint64_t hash_agent(const NavLinkRules *rules)
{
    const NavSettings *s = &rules->settings;
    const double values[] = {s->radius,    s->height,         s->max_slope,         s->step_height,
                             s->jump_apex, rules->tile_reach, rules->vary_by_object};
    uint64_t hash = 1;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        hash = nav_hash_number(hash, values[i]);
    return hash;
}

static uint64_t hash_leaps(uint64_t hash, NavLinkLimits leaps)
{
    return nav_hash_number(nav_hash_number(nav_hash_number(hash, leaps.drop_height), leaps.jump_distance),
                           leaps.jump_height);
}

/* The first slot at or after a place in the tiles' order, or their count. */
static size_t seek_slot(const NavBaker *baker, int32_t x, int32_t z)
{
    NavSlot *const *slots = baker->slots.items;
    size_t i;
    NAV_LOWER_BOUND(i, baker->slots.count, nav_tile_key(slots[i]->x, slots[i]->z) < nav_tile_key(x, z));
    return i;
}

/* Folds the revisions of the slots within reach into a hash, and marks them in `marks` unless that is NULL.
 */
static uint64_t visit_surroundings(const Generator *generator, const NavSlot *home, uint64_t hash,
                                   bool *marks)
{
    const NavBaker *baker = generator->baker;
    int32_t reach = generator->rules.tile_reach;
    for (int32_t z = home->z - reach; z <= home->z + reach; z++) {
        for (size_t i = seek_slot(baker, home->x - reach, z); i < baker->slots.count; i++) {
            const NavSlot *slot = baker->slots.items[i];
            if (slot->z != z || slot->x > home->x + reach)
                break;
            if (slot->shares.count > 0)
                hash = nav_hash(hash, slot->revision);
            if (marks)
                marks[i] = true;
        }
    }
    return hash;
}

static bool list_jobs(Generator *generator)
{
    NavBaker *baker = generator->baker;
    const NavLinkRules *rules = &generator->rules;
    uint64_t agent = hash_agent(rules), leaps = hash_leaps(hash_leaps(1, rules->agent), rules->greatest);
    generator->is_wanted = nav_pool_allocate_zeroed(generator->scratch, baker->slots.count, sizeof(bool));
    if (!generator->is_wanted)
        return false;
    for (size_t tile = 0; tile < generator->mesh->tile_count; tile++) {
        NavSlot *slot = nav_map_get(&baker->slots_by_key, generator->mesh->tiles[tile].key);
        uint64_t ground = visit_surroundings(generator, slot, agent, NULL);
        Job job = {slot, tile, ground, nav_hash(ground, leaps)};
        if (job.fingerprint == slot->ribbons_fingerprint)
            continue;
        visit_surroundings(generator, slot, 0, generator->is_wanted);
        if (!nav_push(generator->scratch, &generator->stale, job))
            return false;
    }
    for (size_t i = 0; i < baker->slots.count; i++) {
        NavSlot *slot = baker->slots.items[i];
        if (generator->is_wanted[i] && slot->collider && !slot->collider->index &&
            !nav_push(generator->scratch, &generator->unindexed, slot))
            return false;
    }
    return true;
}

static void index_slots(void *context, uint32_t worker)
{
    Generator *generator = context;
    NavStopwatch *watch = &generator->indexers.watches[worker];
    nav_stopwatch_start(watch);
    for (size_t job; nav_crew_take_job(&generator->indexers, &job);) {
        NavSlot *slot = generator->unindexed.items[job];
        nav_crew_end_job(&generator->indexers,
                         nav_collider_tile_index(slot->collider) ? NAV_OK : NAV_ERROR_NO_MEMORY);
    }
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
}

/* Notes name polygons by their tiles' places in the mesh, which a far edit can move. */
static uint64_t hash_places(const Generator *generator, const Job *job)
{
    int32_t reach = generator->rules.tile_reach;
    uint64_t hash = job->ground;
    for (int32_t z = job->slot->z - reach; z <= job->slot->z + reach; z++)
        hash = nav_hash(hash, nav_mesh_seek_tile(generator->mesh, job->slot->x - reach, z));
    return hash;
}

/* Takes the slot's notes if they still hold, or else starts new ones. */
static NavNotebook *open_notes(Generator *generator, const Job *job)
{
    uint64_t fingerprint = hash_places(generator, job);
    NavNotebook *notes = nav_baker_take_notes(generator->baker, job->slot);
    if (notes && notes->fingerprint == fingerprint)
        return notes;
    nav_notebook_destroy(notes);
    return nav_notebook_create(&generator->scratch->allocator, fingerprint);
}

static void close_notes(Generator *generator, NavSlot *slot, NavNotebook *notes, bool are_sound)
{
    size_t size = nav_notebook_size(notes);
    if (atomic_fetch_add(&generator->baker->cached_bytes, size) + size <=
            generator->scouts.options->cache_budget &&
        are_sound) {
        slot->notes = notes;
    } else {
        atomic_fetch_sub(&generator->baker->cached_bytes, size);
        nav_notebook_destroy(notes);
    }
}

static bool scout_slot(Generator *generator, NavScout *scout, const Job *job)
{
    scout->home = job->slot;
    scout->notes = open_notes(generator, job);
    if (!scout->notes)
        return false;
    nav_scout_tile(scout, job->tile);
    close_notes(generator, job->slot, scout->notes, !scout->has_failed);
    size_t count = scout->ribbons.count;
    NavRibbon *ribbons =
        scout->has_failed ? NULL : nav_allocate(&scout->pool.allocator, count, sizeof *ribbons);
    if (!ribbons)
        return false;
    if (count > 0)
        memcpy(ribbons, scout->ribbons.items, count * sizeof *ribbons);
    nav_release(&scout->pool.allocator, job->slot->ribbons);
    job->slot->ribbons = ribbons;
    job->slot->ribbon_count = count;
    job->slot->ribbons_fingerprint = job->fingerprint;
    return true;
}

static void scout_slots(void *context, uint32_t worker)
{
    Generator *generator = context;
    NavStopwatch *watch = &generator->scouts.watches[worker];
    nav_stopwatch_start(watch);
    NavScout scout = {{.allocator = generator->scratch->allocator},
                      generator->baker,
                      &generator->rules,
                      .mesh = generator->mesh};
    for (size_t job; nav_crew_take_job(&generator->scouts, &job);) {
        bool is_ready = scout.query || nav_query_create(generator->mesh, &scout.pool.allocator, &scout.query,
                                                        NULL) == NAV_OK;
        nav_crew_end_job(
            &generator->scouts,
            is_ready && scout_slot(generator, &scout, &generator->stale.items[generator->first_job + job])
                ? NAV_OK
                : NAV_ERROR_NO_MEMORY);
    }
    nav_query_destroy(scout.query);
    nav_pool_clear(&scout.pool);
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
}

static bool add_ribbons(NavPool *pool, NavRibbonArray *ribbons, const NavSlot *slot)
{
    for (size_t i = 0; i < slot->ribbon_count; i++)
        if (!nav_push(pool, ribbons, slot->ribbons[i]))
            return false;
    return true;
}

/* Returns how many jobs the caller wants first, which are now at the front. */
static size_t put_urgent_first(Generator *generator, const NavPreview *preview)
{
    Job *jobs = generator->stale.items;
    size_t urgent = 0;
    for (size_t i = 0; preview->rank && preview->linked && i < generator->stale.count; i++) {
        if (preview->rank(preview->user, nav_slot_column(generator->baker, jobs[i].slot)) < 0) {
            Job job = jobs[i];
            jobs[i] = jobs[urgent];
            jobs[urgent++] = job;
        }
    }
    return urgent;
}

static bool show_links(Generator *generator, const NavPreview *preview, size_t count)
{
    NavPool pool = {.allocator = generator->scratch->allocator};
    NavRibbonArray ribbons = {0};
    NavLinkArray links = {0};
    NavBounds *columns = nav_pool_allocate(&pool, count, sizeof *columns);
    size_t manual = generator->baker->links.count;
    bool has_memory = columns && nav_reserve(&pool, &links, manual + 1);
    for (size_t i = 0; has_memory && i < manual; i++)
        links.items[links.count++] = generator->baker->links.items[i];
    for (size_t i = 0; has_memory && i < count; i++) {
        columns[i] = nav_slot_column(generator->baker, generator->stale.items[i].slot);
        has_memory = add_ribbons(&pool, &ribbons, generator->stale.items[i].slot);
    }
    has_memory = has_memory && nav_link_ribbons(&pool, generator->mesh, &ribbons, &links);
    if (has_memory)
        preview->linked(preview->user, columns, count, links.items + manual, links.count - manual);
    nav_pool_clear(&pool);
    return has_memory;
}

static NavStatus scout_jobs(Generator *generator, const NavBakeOptions *options, size_t first, size_t end)
{
    double step = (1 - PROGRESS_AFTER_SCENERY) / nav_max((double)generator->stale.count, 1);
    generator->first_job = first;
    generator->scouts = (NavCrew){
        options, end - first,
        .progress = {PROGRESS_AFTER_SCENERY + step * (double)first,
                     end < generator->stale.count ? PROGRESS_AFTER_SCENERY + step * (double)end : 1}};
    return nav_crew_run(&generator->scouts, generator->scratch, scout_slots, generator,
                        &generator->baker->watch);
}

static NavStatus scout_all(Generator *generator, const NavBakeOptions *options)
{
    size_t urgent = put_urgent_first(generator, &options->preview), count = generator->stale.count;
    if (urgent == 0 || urgent == count)
        return scout_jobs(generator, options, 0, count);
    NavStatus status = scout_jobs(generator, options, 0, urgent);
    if (status == NAV_OK && !show_links(generator, &options->preview, urgent))
        status = NAV_ERROR_NO_MEMORY;
    return status == NAV_OK ? scout_jobs(generator, options, urgent, count) : status;
}

static NavStatus run_jobs(Generator *generator)
{
    NavStopwatch *watch = &generator->baker->watch;
    generator->indexers.job_count = generator->unindexed.count;
    nav_stopwatch_lap(watch, NAV_STAGE_LINKS);
    NavStatus status = nav_crew_run(&generator->indexers, generator->scratch, index_slots, generator, watch);
    if (status == NAV_OK)
        status = scout_all(generator, generator->indexers.options);
    nav_stopwatch_start(watch);
    return status;
}

static bool collect_links(Generator *generator, NavLinkArray *links)
{
    NavRibbonArray ribbons = {0};
    for (size_t tile = 0; tile < generator->mesh->tile_count; tile++) {
        const NavSlot *slot = nav_map_get(&generator->baker->slots_by_key, generator->mesh->tiles[tile].key);
        if (!add_ribbons(generator->scratch, &ribbons, slot))
            return false;
    }
    return nav_link_ribbons(generator->scratch, generator->mesh, &ribbons, links);
}

NavStatus nav_baker_generate_links(NavBaker *baker, const NavBakeOptions *options, NavMesh *mesh,
                                   NavPool *scratch, NavLinkArray *links)
{
    Generator generator = {
        baker, mesh, scratch, rules_for(baker),
        .indexers = {options, .progress = {NAV_PROGRESS_BEFORE_LINKS, PROGRESS_AFTER_SCENERY}}};
    NavStatus status = list_jobs(&generator) ? run_jobs(&generator) : NAV_ERROR_NO_MEMORY;
    if (status == NAV_OK && !collect_links(&generator, links))
        status = NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_LINKS);
    return status;
}
