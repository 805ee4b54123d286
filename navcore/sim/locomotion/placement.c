/* Puts an agent on the mesh: at the start, after a warp or a link, and when the mesh changes under it. */
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"

/* In metres: ground this near is where it already stands. */
#define SAME_PLACE 0.02
/* How far it may be moved out of something that has been built on it. */
#define FARTHEST_FROM_SOLID 8.0
#define FARTHEST_FROM_HOLE 256.0

typedef struct BorderSearch {
    NavWalkable walkable;
    NavSnapView *view;
    NavPoint beneath; /* on the mesh as baked, if the border must be in a straight walk from there */
    double distance;  /* in plan, to beat */
    NavPoint found;
} BorderSearch;

static bool is_on_own_storey(const BorderSearch *search, NavVec3 point)
{
    if (search->beneath.polygon)
        return nav_walkable_reaches(
            (NavWalkable){search->walkable.mesh->baked, .doors = search->walkable.doors}, search->beneath,
            point);
    return fabs(point.y - search->view->position.y) <= nav_storey_reach(search->walkable.mesh) &&
           nav_snap_view_sees(search->view, point);
}

static void try_border(BorderSearch *search, size_t index, uint32_t edge)
{
    const NavMesh *mesh = search->walkable.mesh;
    const NavTile *tile = mesh->tiles[index].tile;
    NavPolygonRef polygon = nav_make_polygon_ref(index, tile->edges[edge].polygon);
    NavVec2 at = nav_vec2_nearest_on_segment(
        nav_to_plan(search->view->position),
        nav_to_plan(nav_tile_to_world(tile, nav_tile_edge_start(tile, edge))),
        nav_to_plan(nav_tile_to_world(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)))));
    double distance = nav_vec2_length(nav_vec2_sub(at, nav_to_plan(search->view->position)));
    if (distance >= search->distance || !nav_walkable_has(search->walkable, polygon))
        return;
    NavDetailTriangle ground = nav_detail_triangle_at(mesh, polygon, at);
    NavVec3 point = nav_at_height(at, nav_detail_triangle_height(&ground, at));
    if (is_on_own_storey(search, point)) {
        search->distance = distance;
        search->found = (NavPoint){point, polygon};
    }
}

static void try_borders(BorderSearch *search)
{
    const NavMesh *mesh = search->walkable.mesh;
    NavVec3 place = nav_world_to_lattice(search->view->position, mesh->settings.cell_size);
    NavTileWalk walk =
        nav_walk_tiles(mesh, place, place, search->distance / mesh->settings.cell_size * NAV_CELL_UNITS);
    for (size_t index; nav_next_tile(&walk, &index);)
        for (uint32_t edge = 0; edge < mesh->tiles[index].tile->edge_count; edge++)
            if (nav_mesh_beyond(mesh, (NavEdgeRef){(uint32_t)index, (int32_t)edge}).edge == NAV_BORDER)
                try_border(search, index, edge);
}

/* The nearest border in plan that is on the same storey. The nearest in 3D may be the floor above. */
static NavPoint find_nearest_border(NavWalkable walkable, NavSnapView *view, NavPoint beneath,
                                    double farthest)
{
    BorderSearch search = {walkable, view, beneath, 0, {view->position, 0}};
    for (double reach = 0; !search.found.polygon && reach < farthest;) {
        search.distance = reach = nav_min(4 * reach + 1, farthest);
        try_borders(&search);
    }
    return search.found;
}

static NavPoint locate(NavWalkable walkable, NavSnapView *view)
{
    NavPoint point = nav_walkable_locate(walkable, view->position, nav_storey_reach(walkable.mesh));
    return point.polygon && nav_snap_view_sees(view, point.position) ? point : (NavPoint){view->position, 0};
}

static NavPoint step_out_of_hole(NavWalkable walkable, NavSnapView *view)
{
    NavPoint none = {view->position, 0};
    NavPoint beneath =
        walkable.mesh->baked ? locate((NavWalkable){.mesh = walkable.mesh->baked}, view) : none;
    return beneath.polygon ? find_nearest_border(walkable, view, beneath, FARTHEST_FROM_HOLE) : none;
}

static NavPoint find_place(NavWalkable walkable, NavVec3 position, bool was_on_mesh)
{
    NavPoint none = {position, 0};
    NavSnapView view = {
        .mesh = walkable.mesh, .position = position, .doors = walkable.doors, .leaves_solids = was_on_mesh};
    NavPoint point = locate(walkable, &view);
    if (!point.polygon)
        point = nav_walkable_nearest(walkable, position, SAME_PLACE);
    if (!point.polygon && walkable.avoided)
        point = locate((NavWalkable){walkable.mesh, .doors = walkable.doors}, &view);
    /* A door has been locked on it. */
    if (!point.polygon && walkable.doors && locate((NavWalkable){.mesh = walkable.mesh}, &view).polygon)
        point = nav_walkable_nearest_seen((NavWalkable){walkable.mesh, .doors = walkable.doors}, &view,
                                          FARTHEST_FROM_SOLID);
    if (!point.polygon)
        point = step_out_of_hole(walkable, &view);
    if (!point.polygon)
        point = find_nearest_border(walkable, &view, none, NAV_SNAP_DISTANCE);
    if (!point.polygon && was_on_mesh && walkable.mesh->baked)
        point = find_nearest_border(walkable, &view, none, FARTHEST_FROM_SOLID);
    if (!point.polygon)
        point = nav_walkable_nearest_seen(walkable, &view, NAV_SNAP_DISTANCE);
    if (!point.polygon && was_on_mesh)
        point = find_nearest_border(walkable, &view, none, FARTHEST_FROM_SOLID);
    return point;
}

/* A new mesh may number its polygons otherwise, so the old reference is only a guess. */
static bool is_still_on_polygon(NavWalkable walkable, NavSimAgent *agent)
{
    NavPolygonRef polygon = agent->ground.polygon;
    NavVec2 at = nav_to_plan(agent->state.position);
    if (!polygon || nav_tile_of_ref(polygon) >= walkable.mesh->tile_count ||
        (uint32_t)polygon >= nav_tile_of(walkable.mesh, polygon)->data.polygons.count ||
        !nav_walkable_has(walkable, polygon))
        return false;
    agent->ground = nav_detail_triangle_at(walkable.mesh, polygon, at);
    return nav_detail_triangle_contains(&agent->ground, at) &&
           fabs(nav_detail_triangle_height(&agent->ground, at) - agent->state.position.y) < 1e-9;
}

static void snap_to_mesh(NavWalkable walkable, NavSimAgent *agent)
{
    NavPoint point = find_place(walkable, agent->state.position, agent->ground.polygon != 0);
    agent->ground.polygon = 0;
    if (!point.polygon)
        return;
    if (nav_plan_distance(point.position, agent->state.position) > SAME_PLACE)
        agent->path.has_strayed = true;
    agent->ground = nav_detail_triangle_at(walkable.mesh, point.polygon, nav_to_plan(point.position));
    agent->state.position = point.position;
    agent->state.position.y = nav_detail_triangle_height(&agent->ground, nav_to_plan(point.position));
    agent->escaping_area = walkable.avoided & 1U << nav_area_of(walkable.mesh, point.polygon);
}

void nav_agent_place(const NavSim *sim, NavSimAgent *agent)
{
    const NavAgentType *type = &sim->types.items[agent->settings.type];
    if (agent->type_version == type->version || nav_agent_is_on_link(agent))
        return;
    agent->type_version = type->version;
    agent->state.radius = type->radius;
    bool is_new = agent->state.standing_height == 0;
    agent->state.standing_height = type->height;
    agent->escaping_area = 0;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    if (!walkable.mesh)
        agent->ground.polygon = 0;
    else if (!is_still_on_polygon(walkable, agent))
        snap_to_mesh(walkable, agent);
    nav_agent_update_stance(sim, agent);
    if (is_new)
        agent->state.crouch = agent->crouch_speed > 0;
    bool is_off = !agent->ground.polygon && !nav_agent_is_on_lane(agent);
    nav_agent_set_flag(agent, NAV_AGENT_OFF_MESH, is_off);
    if (is_off) {
        agent->state.velocity = (NavVec3){0, 0, 0};
        agent->state.path_status = NAV_PATH_INVALID;
        nav_agent_clear_path(agent);
        agent->traversal = (NavTraversal){0};
    }
    if (walkable.mesh)
        nav_agent_request_path(agent, agent->path.corners.count > 0 ? NAV_REPLAN_CHECK : NAV_REPLAN_NEW_GOAL);
}

void nav_agent_warp(const NavSim *sim, NavSimAgent *agent, NavVec3 position)
{
    nav_agent_leave_plan(agent);
    agent->avoidance.is_stuck = false;
    agent->state.position = position;
    agent->state.velocity = (NavVec3){0, 0, 0};
    agent->ground.polygon = 0;
    agent->traversal = (NavTraversal){0};
    nav_agent_clear_path(agent);
    agent->goal.has_arrived = agent->goal.is_crowded_out = false;
    agent->type_version = 0;
    nav_agent_set_flag(agent, NAV_AGENT_AT_LINK | NAV_AGENT_ARRIVED | NAV_AGENT_BLOCKED, false);
    nav_agent_request_path(agent, NAV_REPLAN_NEW_GOAL);
    nav_agent_place(sim, agent);
    agent->avoidance.home = agent->state.position;
}
