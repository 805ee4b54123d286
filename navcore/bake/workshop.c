#include "bake/workshop.h"

void nav_workshop_init(NavWorkshop *shop, const NavAllocator *allocator, const NavAgentLimits *limits,
                       const NavKernels *kernels)
{
    NavPool *pool = &shop->pool;
    *shop = (NavWorkshop){
        .pool = {.allocator = *allocator},
        .failure = NAV_ERROR_NO_MEMORY,
        .profile = {.pool = pool, .kernels = kernels, .limits = limits, .margins = &shop->margins},
        .field = {.pool = pool, .limits = limits, .margins = &shop->margins},
        .region = {.pool = pool, .field = &shop->field},
        .outliner = {.pool = pool, .region = &shop->region},
        .triangulation = {.pool = pool},
        .fitter = {.pool = pool, .kernels = kernels, .region = &shop->region, .mesh = &shop->triangulation},
        .drafter = {.pool = pool},
    };
    nav_stopwatch_start(&shop->watch);
}

static bool may_go_on(NavWorkshop *shop)
{
    NavCrowding crowding = nav_profile_judge_crowding(&shop->profile);
    if (crowding == NAV_LINE_LIGHT)
        return true;
    NavStatus status = crowding != NAV_LINE_HEAVY ? NAV_ERROR_LIMIT
                       : shop->crew               ? nav_crew_poll(shop->crew)
                                                  : NAV_OK;
    if (status != NAV_OK)
        shop->failure = status;
    return status == NAV_OK;
}

bool nav_workshop_find_chains(NavWorkshop *shop, const NavSlices *slices, int axis, int32_t line)
{
    NAV_ASSERT(line == 0 ||
               (shop->profile.axis == axis && shop->profile.line + 1 == slices->first_node[!axis] + line));
    NavProfile *profile = &shop->profile;
    if (!(line == 0 ? nav_profile_load_line(profile, slices, axis, line)
                    : nav_profile_load_next_line(profile)))
        return false;
    if (!may_go_on(shop))
        return false;
    if (profile->floor_count == 0) {
        profile->chains.count = 0;
        return true;
    }
    return profile->is_repeated || (nav_profile_find_footings(profile) && nav_profile_find_chains(profile));
}

static bool lay_lines(NavWorkshop *shop, const NavSlices *slices, int axis)
{
    for (int32_t line = 0; line < slices->side; line++)
        if (!nav_workshop_find_chains(shop, slices, axis, line) ||
            !nav_field_add_chains(&shop->field, &shop->profile, line))
            return false;
    return true;
}

bool nav_workshop_find_floors(NavWorkshop *shop, const NavSlices *slices)
{
    return nav_field_reset(&shop->field, slices) && lay_lines(shop, slices, 0) &&
           lay_lines(shop, slices, 1) && nav_field_mend_gaps(&shop->field) &&
           nav_field_place_area_changes(&shop->field);
}

/* Simplified outlines can cross where the region is very narrow. The traced ones never do. */
static NavStatus triangulate_region(NavWorkshop *shop)
{
    static const double loosenesses[] = {1, 0.9, 0.3, 0.05, 0};
    NavStatus status = nav_outliner_trace(&shop->outliner) ? NAV_ERROR_INVALID : NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < sizeof loosenesses / sizeof *loosenesses && status == NAV_ERROR_INVALID; i++) {
        if (!nav_outliner_simplify(&shop->outliner, loosenesses[i]))
            return NAV_ERROR_NO_MEMORY;
        nav_stopwatch_lap(&shop->watch, NAV_STAGE_OUTLINES);
        status =
            nav_triangulate(&shop->triangulation, &shop->outliner.simple, &shop->outliner.simple_borders);
    }
    return status;
}

static NavStatus draft_region(NavWorkshop *shop)
{
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_REGIONS);
    NavStatus status = triangulate_region(shop);
    if (status != NAV_OK)
        return status;
    if (!nav_triangulation_make_polygons(&shop->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_POLYGONS);
    if (!nav_fit_heights(&shop->fitter) || !nav_drafter_add(&shop->drafter, &shop->triangulation))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_HEIGHTS);
    return NAV_OK;
}

static NavStatus draft_plain_tile(NavWorkshop *shop)
{
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_FLOORS);
    NavStatus status =
        nav_triangulate(&shop->triangulation, &shop->outliner.simple, &shop->outliner.simple_borders);
    if (status == NAV_OK && !(nav_triangulation_make_polygons(&shop->triangulation) &&
                              nav_drafter_add(&shop->drafter, &shop->triangulation)))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_POLYGONS);
    return status;
}

NavStatus nav_workshop_draft_tile(NavWorkshop *shop, const NavSlices *slices, int32_t tile_x, int32_t tile_z)
{
    nav_drafter_start(&shop->drafter, tile_x, tile_z);
    shop->margins = nav_margins_widest();
    bool is_plain;
    if (!nav_workshop_outline_plain_tile(shop, slices, &is_plain))
        return NAV_ERROR_NO_MEMORY;
    if (is_plain)
        return draft_plain_tile(shop);
    if (!nav_workshop_find_floors(shop, slices))
        return shop->failure;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_FLOORS);
    if (!nav_field_measure_clearance(&shop->field, slices))
        return NAV_ERROR_NO_MEMORY;
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_CLEARANCE);
    NavStatus status = nav_region_start(&shop->region) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    while (status == NAV_OK && nav_region_next(&shop->region))
        status = draft_region(shop);
    nav_stopwatch_lap(&shop->watch, NAV_STAGE_REGIONS);
    return status;
}
