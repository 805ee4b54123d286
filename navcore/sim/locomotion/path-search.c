/* Runs a path query with an agent's graph, costs and links. To get round an obstacle that stands still and
 * does not carve, it searches a second mesh with that cut out. An agent on the grid graph takes its path from
 * the grid, but still stands on the mesh. */
#include "sim/locomotion/path.h"
#include "sim/world/agent-types.h"
#include "sim/world/doors.h"

/* So that it leaves an avoided area that it was put on by the shortest way. */
#define AVOIDED_AREA_COST 1000.0
#define ANY_DISTANCE 1e8

NavFilter nav_agent_filter(const NavSim *sim, const NavSimAgent *agent)
{
    NavFilter filter = sim->filter;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    filter.avoided = walkable.avoided;
    /* Elsewhere, agents of any speed can share a query's filter. */
    if (walkable.mesh && walkable.mesh->has_crouch_ground)
        filter.speed = agent->goal.is_set ? agent->goal.speed : agent->settings.speed;
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        if (agent->settings.costs[area] > 0)
            filter.costs[area] = agent->settings.costs[area];
        if (agent->escaping_area >> area & 1)
            filter.costs[area] = AVOIDED_AREA_COST;
    }
    return filter;
}

static NavCarving *carving_of(const NavSim *sim, const NavSimAgent *agent)
{
    NavAgentType *type = &sim->types.items[agent->settings.type];
    return agent->path.detours && sim->obstacles.count > 0 ? &type->detours : &type->carved;
}

static NavStatus prepare_query(NavSim *sim, const NavSimAgent *agent, NavQuery **query, NavError *error)
{
    NavCarving *carving = carving_of(sim, agent);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[agent->settings.type], carving, error);
    if (status == NAV_OK && !carving->query)
        status = nav_query_create(carving->mesh, &sim->pool.allocator, &carving->query, error);
    if (status != NAV_OK)
        return status;
    *query = carving->query;
    if ((*query)->mesh != carving->mesh)
        nav_query_set_mesh(*query, carving->mesh);
    NavFilter filter = nav_agent_filter(sim, agent);
    if (!nav_filters_agree(&filter, &(*query)->filter.given, UINT32_MAX))
        status = nav_query_set_filter(*query, &filter, error);
    if (status == NAV_OK)
        status = nav_sim_prepare_doors(sim, agent, *query, &carving->door_version, error);
    for (size_t i = 0; i < sim->switches.count && status == NAV_OK; i++)
        status =
            nav_query_switch_link(*query, sim->switches.items[i].id, sim->switches.items[i].is_on, error);
    return status;
}

static NavStatus make_straight_path(NavPath *path, NavVec3 from, NavVec3 to, NavError *error)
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

NavStatus nav_agent_find_path(NavSim *sim, const NavSimAgent *agent, NavVec3 from, NavVec3 goal,
                              uint32_t busy_ladder_count, NavPath *path, NavError *error)
{
    if (nav_agent_is_on_lane(agent))
        return make_straight_path(path, from, goal, error);
    nav_path_clear(path);
    if (nav_agent_has(agent, NAV_AGENT_OFF_MESH) || !nav_sim_walkable(sim, agent).mesh)
        return NAV_OK;
    NavQuery *query;
    NavStatus status = prepare_query(sim, agent, &query, error);
    if (status != NAV_OK)
        return status;
    for (uint32_t i = 0; i < busy_ladder_count && status == NAV_OK; i++)
        status = nav_query_switch_link(query, agent->path.busy_ladders[i], false, error);
    const NavGridGraph *grid = agent->settings.graph == NAV_GRAPH_GRID ? sim->grid : NULL;
    if (status == NAV_OK)
        status = find_path_toward(query, grid, from, goal, path, error);
    for (uint32_t i = 0; i < busy_ladder_count; i++)
        nav_query_reset_link(query, agent->path.busy_ladders[i]);
    return status;
}

NavStatus nav_sim_calculate_path(NavSim *sim, uint64_t id, NavVec3 destination, NavPath *path,
                                 NavError *error)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    NavStatus status = nav_path_begin(path, destination, destination, 0, error);
    if (status != NAV_OK || !agent)
        return status;
    NavVec3 from = nav_agent_ground_position(agent);
    return nav_agent_find_path(sim, agent, from, destination, 0, path, error);
}

NavStatus nav_agent_check_path(NavSim *sim, const NavSimAgent *agent, double *cost, NavError *error)
{
    NavCarving *carving = carving_of(sim, agent);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[agent->settings.type], carving, error);
    if (status != NAV_OK || !carving->mesh || agent->settings.graph != NAV_GRAPH_MESH)
        return status;
    NavFilter filter = nav_agent_filter(sim, agent);
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    walkable.mesh = carving->mesh;
    *cost = nav_agent_path_cost(sim, agent, walkable, &filter);
    return NAV_OK;
}
