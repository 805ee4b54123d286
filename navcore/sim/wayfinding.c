/* Searches on an agent's behalf, with its graph, its costs and the links that it may take. */
#include "query/path.h"
#include "sim/world.h"

/* So that it leaves an avoided area that it was put on by the shortest way. */
#define TRESPASS_COST 1000.0
#define ANY_DISTANCE 1e8

static NavFilter filter_of(const NavSim *sim, const NavWalker *walker)
{
    NavFilter filter = sim->filter;
    filter.avoided = nav_sim_terrain(sim, walker).avoided;
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        if (walker->settings.costs[area] > 0)
            filter.costs[area] = walker->settings.costs[area];
        if (walker->trespass >> area & 1)
            filter.costs[area] = TRESPASS_COST;
    }
    return filter;
}

static NavCarving *carving_of(const NavSim *sim, const NavWalker *walker)
{
    NavAgentType *type = &sim->types.items[walker->settings.type];
    return walker->course.detours && sim->props.count > 0 ? &type->detours : &type->walked;
}

static NavStatus ready_query(NavSim *sim, const NavWalker *walker, NavQuery **query, NavError *error)
{
    NavCarving *carving = carving_of(sim, walker);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[walker->settings.type], carving, error);
    if (status == NAV_OK && !carving->query)
        status = nav_query_create(carving->mesh, &sim->pool.allocator, &carving->query, error);
    if (status != NAV_OK)
        return status;
    *query = carving->query;
    if ((*query)->mesh != carving->mesh)
        nav_query_set_mesh(*query, carving->mesh);
    NavFilter filter = filter_of(sim, walker);
    if (!nav_same_filter(&filter, &(*query)->rules.filter))
        status = nav_query_set_filter(*query, &filter, error);
    for (size_t i = 0; i < sim->switches.count && status == NAV_OK; i++)
        status =
            nav_query_switch_link(*query, sim->switches.items[i].id, sim->switches.items[i].is_on, error);
    return status;
}

static NavStatus draw_lane(NavPath *path, NavVec3 from, NavVec3 to, NavError *error)
{
    nav_path_clear(path);
    for (int end = 0; end < 2; end++)
        if (!nav_push(&path->pool, &path->corners, end ? to : from) ||
            !nav_push(&path->pool, &path->ground, end ? to : from))
            return nav_fail_memory(error);
    path->cost = nav_plan_distance(from, to);
    nav_path_finish(path, true);
    return NAV_OK;
}

static NavStatus find_path(NavQuery *query, const NavGridGraph *grid, NavVec3 from, NavVec3 to,
                           double snap_distance, NavPath *path, NavError *error)
{
    return grid ? nav_query_grid_path(query, grid, from, to, snap_distance, path, error)
                : nav_query_path(query, from, to, snap_distance, path, error);
}

/* If an end does not snap, the path runs between the nearest points instead, and may not reach the goal. */
static NavStatus find_path_toward(NavQuery *query, const NavGridGraph *grid, NavVec3 from, NavVec3 goal,
                                  NavPath *path, NavError *error)
{
    NavStatus status = find_path(query, grid, from, goal, NAV_SNAP_DISTANCE, path, error);
    if (status != NAV_OK || path->status != NAV_PATH_INVALID)
        return status;
    NavPoint start, end;
    bool is_goal_snapped = nav_query_snap(query, goal, NAV_SNAP_DISTANCE, &end);
    if ((!is_goal_snapped && !nav_query_nearest(query, goal, ANY_DISTANCE, &end)) ||
        (!nav_query_snap(query, from, NAV_SNAP_DISTANCE, &start) &&
         !nav_query_nearest(query, from, ANY_DISTANCE, &start)))
        return NAV_OK;
    status = find_path(query, grid, start.position, end.position, ANY_DISTANCE, path, error);
    double near = NAV_SNAP_DISTANCE + (grid ? grid->settings.node_size : 0);
    if (path->status == NAV_PATH_COMPLETE &&
        (!is_goal_snapped || nav_distance(path->corners.items[path->corners.count - 1], goal) > near))
        path->status = NAV_PATH_PARTIAL;
    return status;
}

NavStatus nav_walker_search(NavSim *sim, const NavWalker *walker, NavVec3 from, NavVec3 goal,
                            uint32_t shunned_count, NavPath *path, NavError *error)
{
    if (nav_walker_is_on_lane(walker))
        return draw_lane(path, from, goal, error);
    nav_path_clear(path);
    if (nav_walker_has(walker, NAV_AGENT_OFF_MESH) || !nav_sim_terrain(sim, walker).mesh)
        return NAV_OK;
    NavQuery *query;
    NavStatus status = ready_query(sim, walker, &query, error);
    if (status != NAV_OK)
        return status;
    for (uint32_t i = 0; i < shunned_count && status == NAV_OK; i++)
        status = nav_query_switch_link(query, walker->course.shunned[i], false, error);
    const NavGridGraph *grid = walker->settings.graph == NAV_GRAPH_GRID ? sim->grid : NULL;
    if (status == NAV_OK)
        status = find_path_toward(query, grid, from, goal, path, error);
    for (uint32_t i = 0; i < shunned_count; i++)
        nav_query_reset_link(query, walker->course.shunned[i]);
    return status;
}

NavStatus nav_sim_calculate_path(NavSim *sim, uint64_t id, NavVec3 destination, NavPath *path,
                                 NavError *error)
{
    const NavWalker *walker = nav_find(&sim->walkers, id);
    NavStatus status = nav_path_begin(path, destination, destination, 0, error);
    if (status != NAV_OK || !walker)
        return status;
    NavVec3 from = nav_walker_is_on_link(walker) ? walker->state.link_to : walker->state.position;
    return nav_walker_search(sim, walker, from, destination, 0, path, error);
}

NavStatus nav_walker_price_course(NavSim *sim, const NavWalker *walker, double *price, NavError *error)
{
    NavCarving *carving = carving_of(sim, walker);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[walker->settings.type], carving, error);
    if (status != NAV_OK || !carving->mesh || walker->settings.graph != NAV_GRAPH_MESH)
        return status;
    NavFilter filter = filter_of(sim, walker);
    *price = nav_course_price(sim, walker, (NavTerrain){carving->mesh, filter.avoided}, &filter);
    return NAV_OK;
}
