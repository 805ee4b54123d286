#include "bake/baker.h"

#include "bake/lifts.h"
#include "base/error.h"

#define DEFAULT_CACHE_BUDGET ((size_t)256 << 20)

void nav_bake_options_init(NavBakeOptions *options, size_t size)
{
    NavBakeOptions defaults = {.cache_budget = DEFAULT_CACHE_BUDGET};
    nav_write_sized(options, size, &defaults, sizeof defaults);
}

NavStatus nav_baker_create(const NavAllocator *allocator, NavBaker **baker, NavError *error)
{
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    *baker = nav_pool_allocate_zeroed(&pool, 1, sizeof **baker);
    if (!*baker)
        return nav_fail_memory(error);
    (*baker)->pool = pool;
    (*baker)->linker.pool.allocator = pool.allocator;
    return NAV_OK;
}

void nav_baker_destroy(NavBaker *baker)
{
    if (!baker)
        return;
    nav_carver_destroy(baker->door_carver);
    nav_baker_clear_slots(baker);
    NAV_ASSERT(baker->bin_count == 0 && baker->cached_bytes == 0);
    for (size_t i = 0; i < baker->placements.capacity; i++) {
        NavPlacement *placement = baker->placements.entries[i].value;
        if (placement)
            nav_geometry_unref(placement->geometry);
    }
    nav_pool_clear(&baker->pool);
}

static void free_placement(NavBaker *baker, NavPlacement *placement)
{
    if (!placement)
        return;
    nav_baker_unbin(baker, placement);
    baker->link_rule_count -= nav_placement_has_link_rules(placement);
    baker->is_window_known &= placement->role != NAV_ROLE_BOUNDS;
    baker->bounds_count -= placement->role == NAV_ROLE_BOUNDS;
    nav_geometry_unref(placement->geometry);
    nav_pool_release(&baker->pool, placement);
}

NavStatus nav_baker_set_object(NavBaker *baker, uint64_t id, const NavObject *object, NavError *error)
{
    NavObject whole = nav_object_defaults();
    nav_read_sized(&whole, sizeof whole, object);
    NavPlacement wanted, *old = nav_map_get(&baker->placements, id);
    NavStatus status = nav_placement_init(&wanted, &whole, error);
    if (status != NAV_OK || (old && nav_placement_compare(old, &wanted) == 0))
        return status;

    NavPlacement *placement = nav_pool_allocate(&baker->pool, 1, sizeof *placement);
    if (!placement || !nav_push(&baker->pool, &baker->unbinned, id) ||
        !nav_map_set(&baker->pool, &baker->placements, id, placement)) {
        nav_pool_release(&baker->pool, placement);
        return nav_fail_memory(error);
    }
    *placement = wanted;
    placement->id = id;
    baker->link_rule_count += nav_placement_has_link_rules(placement);
    baker->is_window_known &= placement->role != NAV_ROLE_BOUNDS;
    baker->bounds_count += placement->role == NAV_ROLE_BOUNDS;
    nav_geometry_ref(placement->geometry);
    free_placement(baker, old);
    return NAV_OK;
}

void nav_baker_remove_object(NavBaker *baker, uint64_t id)
{
    free_placement(baker, nav_map_get(&baker->placements, id));
    nav_map_remove(&baker->placements, id);
}

static NavStatus explain(NavStatus status, NavError *error)
{
    if (status == NAV_OK || status == NAV_ERROR_LIMIT)
        return status;
    if (status == NAV_ERROR_NO_MEMORY)
        return nav_fail_memory(error);
    if (status == NAV_ERROR_CANCELLED)
        return nav_fail(error, status, "the bake was cancelled");
    return nav_fail(error, NAV_ERROR_INVALID,
                    "a tile could not be cut into polygons, which is a fault in navcore");
}

NavStatus nav_baker_bake(NavBaker *baker, const NavSettings *settings, const NavBakeOptions *options,
                         NavMesh **mesh, NavError *error)
{
    *mesh = NULL;
    NavStatus status = nav_settings_check(settings, error);
    if (status != NAV_OK)
        return status;
    NavSettings resolved = nav_settings_resolve(settings);
    NavBakeOptions whole = nav_bake_options_defaults();
    if (options)
        nav_read_sized(&whole, sizeof whole, options);

    baker->watch = (NavStopwatch){0};
    baker->tiles_built = 0;
    nav_stopwatch_start(&baker->watch);
    status = nav_baker_place_shafts(baker, &resolved, error);
    if (status == NAV_OK)
        status = nav_baker_update_slots(baker, &resolved, whole.workers, error);
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_SORT);
    if (status == NAV_OK)
        status = nav_baker_check_link_reach(baker, error);
    if (status != NAV_OK)
        return status;
    status = nav_baker_build_tiles(baker, &whole, error);
    nav_stopwatch_start(&baker->watch);
    if (status == NAV_OK)
        status = nav_baker_assemble(baker, &whole, mesh);
    if (status == NAV_OK)
        status = nav_baker_add_doors(baker, mesh, error);
    nav_stopwatch_lap(&baker->watch, NAV_STAGE_JOIN);
    return explain(status, error);
}

size_t nav_bake_stage_count(void)
{
    return NAV_STAGES;
}

const char *nav_bake_stage_name(size_t stage)
{
    static const char *const names[NAV_STAGES] = {"sort",      "faces",   "boundary", "floors",
                                                  "clearance", "regions", "contours", "polygons",
                                                  "heights",   "join",    "links"};
    return stage < NAV_STAGES ? names[stage] : NULL;
}

double nav_baker_stage_ms(const NavBaker *baker, size_t stage)
{
    return stage < NAV_STAGES ? baker->watch.ms[stage] : 0;
}

size_t nav_baker_tiles_built(const NavBaker *baker)
{
    return baker->tiles_built;
}
