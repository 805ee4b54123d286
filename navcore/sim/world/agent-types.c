#include "sim/world/agent-types.h"
#include "query/query.h"
#include "sim/world/doors.h"
#include "sim/world/lifts.h"
#include "sim/world/obstacles.h"

/* Has a type's agents find their place on the mesh, and check their paths, at the next tick. */
static void invalidate_type(NavSim *sim, NavAgentType *type)
{
    type->version++;
    nav_sim_wake_all(sim);
}

bool nav_sim_reserve_type(NavSim *sim, uint32_t type)
{
    NavSettings usual = nav_settings_defaults();
    if (!nav_reserve(&sim->pool, &sim->types, (size_t)type + 1))
        return false;
    while (sim->types.count <= type)
        sim->types.items[sim->types.count++] = (NavAgentType){usual.radius, usual.height, .version = 1};
    return true;
}

static void release_carving(NavSim *sim, NavCarving *carving)
{
    nav_mesh_unref(carving->mesh);
    nav_carver_destroy(carving->carver);
    nav_query_destroy(carving->query);
    nav_pool_release(&sim->pool, carving->ids.items);
    *carving = (NavCarving){0};
}

void nav_type_release(NavSim *sim, NavAgentType *type)
{
    nav_mesh_unref(type->baked);
    type->baked = NULL;
    release_carving(sim, &type->carved);
    release_carving(sim, &type->detours);
}

NavStatus nav_sim_set_mesh(NavSim *sim, uint32_t type, NavMesh *mesh, const NavSettings *settings,
                           NavError *error)
{
    if (type >= NAV_MAX_AGENT_TYPES)
        return nav_fail(error, NAV_ERROR_INVALID, "type must be below %d", NAV_MAX_AGENT_TYPES);
    NavSettings size = mesh ? mesh->settings : nav_settings_defaults();
    if (!mesh && settings) {
        if (nav_settings_check(settings, error) != NAV_OK)
            return NAV_ERROR_INVALID;
        nav_read_sized(&size, sizeof size, settings);
    }
    if (!nav_sim_reserve_type(sim, type) || !nav_sim_reserve_lifts(sim, mesh) ||
        !nav_sim_reserve_doors(sim, mesh))
        return nav_fail_memory(error);
    NavAgentType *entry = &sim->types.items[type];
    NavMesh *baked = mesh && mesh->baked ? mesh->baked : mesh;
    if (baked && baked == entry->baked)
        return NAV_OK;
    nav_mesh_ref(baked);
    nav_mesh_unref(entry->baked);
    entry->baked = baked;
    entry->radius = size.radius;
    entry->height = size.height;
    entry->can_crouch = nav_settings_least_height(&size) < size.height;
    nav_mesh_unref(entry->carved.mesh);
    entry->carved.mesh = nav_mesh_ref(baked);
    entry->carved.is_stale = entry->detours.is_stale = true;
    nav_sim_update_lifts(sim);
    nav_sim_sync_doors(sim, baked);
    sim->void_plans = sim->plans;
    invalidate_type(sim, entry);
    return NAV_OK;
}

NavMesh *nav_sim_mesh(const NavSim *sim, uint32_t type)
{
    return type < sim->types.count ? sim->types.items[type].carved.mesh : NULL;
}

void nav_sim_invalidate_carvings(NavSim *sim, bool is_carving)
{
    for (size_t i = 0; i < sim->types.count; i++) {
        sim->types.items[i].carved.is_stale |= is_carving;
        sim->types.items[i].detours.is_stale = true;
    }
    for (size_t i = 0; i < sim->agents.count; i++)
        if (sim->agents.items[i].path.detours)
            nav_agent_request_path(nav_sim_wake(sim, i), NAV_REPLAN_CHECK);
}

static bool is_cut_out(const NavSimObstacle *obstacle, bool is_for_detours)
{
    return obstacle && nav_obstacle_is_on(obstacle) &&
           (nav_stationary_carves(&obstacle->stationary) ||
            (is_for_detours && nav_is_stationary(&obstacle->stationary)));
}

/* The simulation times the obstacles itself, so the carver is told only what to cut, and holds no state that
 * a copy needs. */
static NavStatus sync_carver(NavSim *sim, NavCarving *carving, bool is_for_detours, NavError *error)
{
    if (!nav_reserve(&sim->pool, &carving->ids, sim->obstacles.count))
        return nav_fail_memory(error);
    for (size_t i = 0; i < carving->ids.count; i++)
        if (!is_cut_out(nav_find(&sim->obstacles, carving->ids.items[i]), is_for_detours))
            nav_carver_remove_obstacle(carving->carver, carving->ids.items[i]);
    carving->ids.count = 0;
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->obstacles.count; i++) {
        const NavSimObstacle *obstacle = &sim->obstacles.items[i];
        if (!is_cut_out(obstacle, is_for_detours))
            continue;
        NavObstacle cut = obstacle->stationary.anchor;
        cut.flags = NAV_OBSTACLE_CARVES;
        cut.move_threshold = 0;
        carving->ids.items[carving->ids.count++] = obstacle->id;
        if (status == NAV_OK)
            status = nav_carver_set_obstacle(carving->carver, obstacle->id, &cut, error);
    }
    return status;
}

static NavStatus cut_mesh(NavSim *sim, NavAgentType *type, NavCarving *carving, NavMesh **mesh,
                          NavError *error)
{
    NavStatus status = NAV_OK;
    if (!carving->carver)
        status = nav_carver_create(&sim->pool.allocator, &carving->carver, error);
    if (status == NAV_OK)
        status = sync_carver(sim, carving, carving == &type->detours, error);
    return status == NAV_OK ? nav_carver_carve(carving->carver, type->baked, mesh, error) : status;
}

NavStatus nav_sim_carve(NavSim *sim, NavAgentType *type, NavCarving *carving, NavError *error)
{
    if (!carving->is_stale)
        return NAV_OK;
    NavMesh *mesh = NULL;
    NavStatus status = type->baked ? cut_mesh(sim, type, carving, &mesh, error) : NAV_OK;
    if (status != NAV_OK)
        return status;
    nav_mesh_unref(carving->mesh);
    carving->mesh = mesh;
    carving->is_stale = false;
    if (carving == &type->carved)
        invalidate_type(sim, type);
    return NAV_OK;
}

void nav_sim_invalidate_types(NavSim *sim)
{
    sim->void_plans = sim->plans;
    for (size_t i = 0; i < sim->types.count; i++)
        invalidate_type(sim, &sim->types.items[i]);
}

void nav_sim_set_grid(NavSim *sim, NavGridGraph *grid)
{
    if (grid == sim->grid)
        return;
    nav_grid_graph_unref(sim->grid);
    sim->grid = nav_grid_graph_ref(grid);
    sim->grid_ignores_obstacles = grid && !grid->settings.obstacles_block;
    nav_sim_invalidate_types(sim);
}

NavStatus nav_sim_set_filter(NavSim *sim, const NavFilter *filter, NavError *error)
{
    NavFilter whole;
    NavStatus status = nav_filter_read(&whole, filter, error);
    if (status != NAV_OK)
        return status;
    if (!nav_filters_agree(&whole, &sim->filter, UINT32_MAX))
        nav_sim_invalidate_types(sim);
    sim->filter = whole;
    return NAV_OK;
}

NavStatus nav_sim_switch_link(NavSim *sim, uint64_t link, bool is_on, NavError *error)
{
    NavLinkSwitch *known = nav_find(&sim->switches, link);
    if (known && known->is_on == is_on)
        return NAV_OK;
    if (!known && !nav_reserve_more(&sim->pool, &sim->switches, 1))
        return nav_fail_memory(error);
    known = known ? known : nav_insert(&sim->switches, link);
    known->is_on = is_on;
    nav_sim_invalidate_types(sim);
    return NAV_OK;
}

bool nav_sim_link_is_on(const NavSim *sim, const NavLink *link)
{
    const NavLinkSwitch *known = nav_find(&sim->switches, link->id);
    if (!known && link->kind == NAV_LINK_LIFT)
        known = nav_find(&sim->switches, nav_link_ride(link).lift);
    return known ? known->is_on : !(link->flags & NAV_LINK_OFF);
}
