/* Prepares a path for walking: where to aim at each corner, and the speed that each allows. */
#include "sim/locomotion/path.h"
#include "carve/blocked-links.h"
#include "mesh/lifts.h"
#include "sim/locomotion/pace.h"
#include "sim/world/agent-types.h"

#include <string.h>

/* In its radii: how wide of a corner an agent aims. */
#define CORNER_CLEARANCE 0.08
#define SAME_LANDINGS 0.05 /* in metres */

static NavVec2 direction_after_turn(const NavSimAgent *agent, size_t corner)
{
    const NavPathTurn *turns = agent->path.turns;
    size_t last = corner;
    while (turns[last].link < 0 && last + 2 < agent->path.corners.count &&
           turns[corner].run - turns[last + 1].run < NAV_TURN_LENGTH * agent->state.radius)
        last++;
    return turns[last].out;
}

static void measure_turn(NavSimAgent *agent, size_t corner)
{
    NavAgentPath *path = &agent->path;
    const NavVec3 *corners = path->corners.items;
    NavPathTurn *turn = &path->turns[corner], *next = turn + 1;
    double leg = nav_distance(corners[corner], corners[corner + 1]);
    turn->aim = nav_to_plan(corners[corner]);
    turn->out = nav_vec2_normalize(nav_plan_offset(corners[corner], corners[corner + 1]));
    turn->distance_left = next->distance_left + leg;
    turn->run = next->run + (turn->link >= 0 ? leg : nav_plan_distance(corners[corner], corners[corner + 1]));
    NavVec2 in =
        corner > 0 ? nav_vec2_normalize(nav_plan_offset(corners[corner - 1], corners[corner])) : turn->out;
    turn->radius = nav_turning_radius(agent->state.radius, in, direction_after_turn(agent, corner));
    if (turn->link >= 0) {
        if (path->links.items[turn->link].link.motion == NAV_MOTION_CLIMB)
            turn->radius = NAV_LADDER_RADIUS;
        return;
    }
    turn->radius = nav_min(turn->radius, next->radius + 2 * NAV_BRAKING_SHARE * (turn->run - next->run));
    if (agent->settings.graph == NAV_GRAPH_MESH)
        turn->aim = nav_vec2_add_scaled(turn->aim, nav_vec2_normalize(nav_vec2_sub(in, turn->out)),
                                        CORNER_CLEARANCE * agent->state.radius);
}

void nav_agent_measure_path(NavSimAgent *agent)
{
    NavAgentPath *path = &agent->path;
    NAV_ASSERT(path->corners.count >= 2);
    path->knows_lobby = false;
    size_t last = path->corners.count - 1;
    NavVec3 end = path->corners.items[last];
    for (size_t i = 0; i <= last; i++)
        path->turns[i] = (NavPathTurn){.aim = nav_to_plan(end), .radius = INFINITY, .link = -1};
    for (size_t i = 0; i < path->links.count; i++)
        path->turns[path->links.items[i].corner].link = (int32_t)i;
    if (agent->goal.passes_through)
        path->turns[last].radius = nav_turning_radius(
            agent->state.radius, nav_vec2_normalize(nav_plan_offset(path->corners.items[last - 1], end)),
            nav_vec2_normalize(nav_plan_offset(end, agent->goal.onward)));
    for (size_t i = last; i-- > 0;)
        measure_turn(agent, i);
    nav_agent_path_head_for(path, path->next);
}

/* A grid's path runs between the middles of nodes. This joins it to the agent, the mesh and the goal. */
static void fit_to_ground(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentPath *path = &agent->path;
    NavVec3 *corners = path->corners.items;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    double node_size = sim->grid->settings.node_size;
    size_t last = path->corners.count - 1;
    NavPoint goal = nav_walkable_nearest(walkable, agent->goal.point, NAV_SNAP_DISTANCE);
    if (goal.polygon && nav_plan_distance(goal.position, corners[last]) < node_size &&
        nav_walkable_reaches(walkable, goal, corners[last])) {
        NavVec2 nearest = nav_vec2_nearest_on_segment(
            nav_to_plan(goal.position), nav_to_plan(corners[last - 1]), nav_to_plan(corners[last]));
        corners[last] = nav_at_height(nearest, corners[last].y);
        corners[path->corners.count++] = goal.position;
    }
    for (size_t i = 0; i <= last; i++)
        corners[i] = nav_walkable_nearest(walkable, corners[i], node_size).position;
    if (!nav_walkable_reaches(walkable, nav_agent_point(agent), corners[1]))
        path->next = 0;
}

/* What the arrays held is lost. */
static bool make_room(NavSim *sim, NavAgentPath *path, size_t corners, size_t links)
{
    size_t size = corners * (sizeof(NavVec3) + sizeof(NavPathTurn)) + links * sizeof(NavPathLink);
    if (!path->corners.items || size > path->size) {
        void *larger = nav_slab_allocate(&sim->path_memory, &sim->pool, &size);
        if (!larger)
            return false;
        nav_slab_release(&sim->path_memory, path->corners.items, path->size);
        path->corners.items = larger;
        path->size = size;
    }
    path->turns = (NavPathTurn *)(path->corners.items + corners);
    path->links.items = (NavPathLink *)(path->turns + corners);
    return true;
}

bool nav_agent_path_detach(NavSim *sim, NavAgentPath *path)
{
    NavAgentPath source = *path;
    path->corners.items = NULL;
    path->turns = NULL;
    path->links.items = NULL;
    path->size = 0;
    if (source.corners.count == 0)
        return true;
    if (!make_room(sim, path, source.corners.count, source.links.count))
        return false;
    memcpy(path->corners.items, source.corners.items, source.corners.count * sizeof(NavVec3));
    memcpy(path->turns, source.turns, source.corners.count * sizeof(NavPathTurn));
    memcpy(path->links.items, source.links.items, source.links.count * sizeof(NavPathLink));
    return true;
}

bool nav_agent_set_path(NavSim *sim, NavSimAgent *agent, const NavPath *found)
{
    NavAgentPath *path = &agent->path;
    size_t count = found->corners.count;
    path->corners.count = path->next = path->next_link = 0;
    path->touches_border = path->has_strayed = false;
    bool is_on_grid = agent->settings.graph == NAV_GRAPH_GRID && sim->grid;
    if (!make_room(sim, path, count + is_on_grid, found->links.count))
        return false;
    memcpy(path->corners.items, found->corners.items, count * sizeof(NavVec3));
    path->corners.count = count;
    path->links.count = found->links.count;
    for (size_t i = 0; i < found->links.count; i++)
        path->links.items[i] = found->links.items[i];
    path->next = found->links.count == 0 || found->links.items[0].corner > 0;
    if (is_on_grid)
        fit_to_ground(sim, agent);
    nav_agent_measure_path(agent);
    return true;
}

static bool is_same_place(const NavVec3 one[2], const NavVec3 other[2])
{
    return nav_distance_squared(one[0], other[0]) + nav_distance_squared(one[1], other[1]) < 1e-6;
}

/* A lift's landings may move while its stops stay. */
static bool has_same_landings(const NavMesh *mesh, const NavLink *link, const NavVec3 ends[2])
{
    if (link->kind != NAV_LINK_LIFT)
        return true;
    NavLinkSpan span = nav_mesh_lift_span(mesh, link);
    return nav_plan_distance(span.start[0], ends[0]) + nav_plan_distance(span.end[0], ends[1]) <
           SAME_LANDINGS;
}

static double link_cost(const NavSim *sim, NavWalkable walkable, const NavFilter *filter,
                        const NavLink *known, const NavVec3 ends[2])
{
    for (size_t i = 0; i < nav_mesh_link_count(walkable.mesh); i++) {
        const NavLink *link = nav_mesh_link(walkable.mesh, i);
        if (link->id != known->id)
            continue;
        bool is_open =
            is_same_place(link->start, known->start) && is_same_place(link->end, known->end) &&
            link->flags == known->flags && link->motion == known->motion && link->apex == known->apex &&
            has_same_landings(walkable.mesh, link, ends) && !nav_mesh_link_faults(walkable.mesh, i) &&
            !nav_mesh_blocks_crossing(walkable.mesh, link, ends[0], ends[1]) &&
            nav_sim_link_is_on(sim, link) && nav_access_allows_link(walkable.doors, walkable.mesh, link) &&
            !((filter->avoided | 1U << NAV_AREA_NOT_WALKABLE) >> link->area & 1);
        if (is_open)
            return link->cost >= 0 ? link->cost : filter->costs[link->area] * nav_distance(ends[0], ends[1]);
    }
    return INFINITY;
}

double nav_agent_path_cost(const NavSim *sim, const NavSimAgent *agent, NavWalkable walkable,
                           const NavFilter *filter)
{
    const NavAgentPath *path = &agent->path;
    double cost = 0, storey = nav_storey_reach(walkable.mesh);
    NavPoint at = nav_walkable_locate(walkable, agent->state.position, storey);
    for (size_t i = path->next; i < path->corners.count && at.polygon; i++) {
        const NavPathTurn *turn = &path->turns[i];
        NavVec3 aim = nav_at_height(turn->aim, path->corners.items[i].y);
        NavWalkHit hit = nav_walkable_raycast(walkable, at, turn->aim, filter);
        if (!nav_walk_hit_reaches(walkable, &hit, aim))
            return INFINITY;
        cost += hit.cost;
        at = (NavPoint){aim, hit.polygon};
        if (turn->link >= 0) {
            cost += link_cost(sim, walkable, filter, &path->links.items[turn->link].link,
                              &path->corners.items[i]);
            at = nav_walkable_nearest(walkable, path->corners.items[++i], 0.05);
        }
    }
    return at.polygon ? cost : INFINITY;
}
