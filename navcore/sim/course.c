/* A path, made ready for walking. */
#include "carve/blocked-links.h"
#include "query/path.h"
#include "sim/world.h"

#include <string.h>

/* In its radii: how wide of a corner an agent aims, and how far its speed may carry it wide of the next leg.
 */
#define CORNER_CLEARANCE 0.08
#define SWING 0.5
#define LEAST_SWING 0.1 /* in metres */
/* In its radii: corners this near to one another are one turn. */
#define TURN_LENGTH 2.0
/* As NavBend.radius: it comes to a ladder at a stroll. */
#define LADDER_RADIUS 0.15

static double turning_radius(const NavWalker *walker, NavVec2 in, NavVec2 out)
{
    double sine = nav_vec2_cross(in, out), cosine = nav_vec2_dot(in, out);
    double sharpness = cosine < 0 ? 1 - cosine : sine * sine;
    return 2 * nav_max(SWING * walker->state.radius, LEAST_SWING) / nav_max(sharpness, 1e-12);
}

static NavVec2 way_after_turn(const NavWalker *walker, size_t corner)
{
    const NavBend *bends = walker->course.bends;
    size_t last = corner;
    while (bends[last].link < 0 && last + 2 < walker->course.corners.count &&
           bends[corner].run - bends[last + 1].run < TURN_LENGTH * walker->state.radius)
        last++;
    return bends[last].out;
}

static void measure_bend(NavWalker *walker, size_t corner)
{
    NavCourse *course = &walker->course;
    const NavVec3 *corners = course->corners.items;
    NavBend *bend = &course->bends[corner], *next = bend + 1;
    double leg = nav_distance(corners[corner], corners[corner + 1]);
    bend->aim = nav_to_plan(corners[corner]);
    bend->out = nav_vec2_normalize(nav_plan_offset(corners[corner], corners[corner + 1]));
    bend->rest = next->rest + leg;
    bend->run = next->run + (bend->link >= 0 ? leg : nav_plan_distance(corners[corner], corners[corner + 1]));
    NavVec2 in =
        corner > 0 ? nav_vec2_normalize(nav_plan_offset(corners[corner - 1], corners[corner])) : bend->out;
    bend->radius = turning_radius(walker, in, way_after_turn(walker, corner));
    if (bend->link >= 0) {
        if (course->links.items[bend->link].link.motion == NAV_MOTION_CLIMB)
            bend->radius = LADDER_RADIUS;
        return;
    }
    bend->radius = nav_min(bend->radius, next->radius + 2 * NAV_BRAKING_SHARE * (bend->run - next->run));
    bend->side = nav_vec2_cross(in, bend->out);
    if (walker->settings.graph == NAV_GRAPH_MESH)
        bend->aim = nav_vec2_add_scaled(bend->aim, nav_vec2_normalize(nav_vec2_sub(in, bend->out)),
                                        CORNER_CLEARANCE * walker->state.radius);
}

void nav_course_measure(NavWalker *walker)
{
    NavCourse *course = &walker->course;
    size_t last = course->corners.count - 1;
    NavVec3 end = course->corners.items[last];
    for (size_t i = 0; i <= last; i++)
        course->bends[i] = (NavBend){.aim = nav_to_plan(end), .radius = INFINITY, .link = -1};
    for (size_t i = 0; i < course->links.count; i++)
        course->bends[course->links.items[i].corner].link = (int32_t)i;
    if (walker->goal.passes_through)
        course->bends[last].radius =
            turning_radius(walker, nav_vec2_normalize(nav_plan_offset(course->corners.items[last - 1], end)),
                           nav_vec2_normalize(nav_plan_offset(end, walker->goal.onward)));
    for (size_t i = last; i-- > 0;)
        measure_bend(walker, i);
    nav_course_head_for(course, course->next);
}

/* A grid's path runs between the middles of nodes. This joins it to the agent, the mesh and the goal. */
static void fit_to_ground(const NavSim *sim, NavWalker *walker)
{
    NavCourse *course = &walker->course;
    NavVec3 *corners = course->corners.items;
    NavTerrain terrain = nav_sim_terrain(sim, walker);
    double node_size = sim->grid->settings.node_size;
    size_t last = course->corners.count - 1;
    NavPoint goal = nav_terrain_nearest(terrain, walker->goal.point, NAV_SNAP_DISTANCE);
    if (goal.polygon && nav_plan_distance(goal.position, corners[last]) < node_size &&
        nav_terrain_leads_to(terrain, goal, corners[last])) {
        NavVec2 turn = nav_vec2_nearest_on_segment(nav_to_plan(goal.position), nav_to_plan(corners[last - 1]),
                                                   nav_to_plan(corners[last]));
        corners[last] = nav_at_height(turn, corners[last].y);
        corners[course->corners.count++] = goal.position;
    }
    for (size_t i = 0; i <= last; i++)
        corners[i] = nav_terrain_nearest(terrain, corners[i], node_size).position;
    if (!nav_terrain_leads_to(terrain, nav_walker_point(walker), corners[1]))
        course->next = 0;
}

/* What the arrays held is lost. */
static bool make_room(NavSim *sim, NavCourse *course, size_t corners, size_t links)
{
    size_t size = corners * (sizeof(NavVec3) + sizeof(NavBend)) + links * sizeof(NavPathLink);
    if (!course->corners.items || size > course->size) {
        void *larger = nav_stock_take(&sim->stock, &sim->pool, &size);
        if (!larger)
            return false;
        nav_stock_give_back(&sim->stock, course->corners.items, course->size);
        course->corners.items = larger;
        course->size = size;
    }
    course->bends = (NavBend *)(course->corners.items + corners);
    course->links.items = (NavPathLink *)(course->bends + corners);
    return true;
}

bool nav_course_detach(NavSim *sim, NavCourse *course)
{
    NavCourse source = *course;
    course->corners.items = NULL;
    course->bends = NULL;
    course->links.items = NULL;
    course->size = 0;
    if (source.corners.count == 0)
        return true;
    if (!make_room(sim, course, source.corners.count, source.links.count))
        return false;
    memcpy(course->corners.items, source.corners.items, source.corners.count * sizeof(NavVec3));
    memcpy(course->bends, source.bends, source.corners.count * sizeof(NavBend));
    memcpy(course->links.items, source.links.items, source.links.count * sizeof(NavPathLink));
    return true;
}

bool nav_course_take(NavSim *sim, NavWalker *walker, const NavPath *path)
{
    NavCourse *course = &walker->course;
    size_t count = path->corners.count;
    course->corners.count = course->next = course->next_link = 0;
    course->hugs = course->has_strayed = false;
    bool is_on_grid = walker->settings.graph == NAV_GRAPH_GRID && sim->grid;
    if (!make_room(sim, course, count + is_on_grid, path->links.count))
        return false;
    memcpy(course->corners.items, path->corners.items, count * sizeof(NavVec3));
    course->corners.count = count;
    course->links.count = path->links.count;
    for (size_t i = 0; i < path->links.count; i++)
        course->links.items[i] = path->links.items[i];
    course->next = path->links.count == 0 || path->links.items[0].corner > 0;
    if (is_on_grid)
        fit_to_ground(sim, walker);
    nav_course_measure(walker);
    return true;
}

static bool is_same_place(const NavVec3 one[2], const NavVec3 other[2])
{
    return nav_distance_squared(one[0], other[0]) + nav_distance_squared(one[1], other[1]) < 1e-6;
}

static double price_link(const NavSim *sim, NavTerrain terrain, const NavFilter *filter, const NavLink *known,
                         const NavVec3 ends[2])
{
    for (size_t i = 0; i < nav_mesh_link_count(terrain.mesh); i++) {
        const NavLink *link = nav_mesh_link(terrain.mesh, i);
        if (link->id != known->id)
            continue;
        bool is_open = is_same_place(link->start, known->start) && is_same_place(link->end, known->end) &&
                       link->flags == known->flags && link->motion == known->motion &&
                       link->apex == known->apex && !nav_mesh_link_faults(terrain.mesh, i) &&
                       !nav_mesh_blocks_crossing(terrain.mesh, link, ends[0], ends[1]) &&
                       nav_sim_link_is_on(sim, link) &&
                       !((filter->avoided | 1U << NAV_AREA_NOT_WALKABLE) >> link->area & 1);
        if (is_open)
            return link->cost >= 0 ? link->cost : filter->costs[link->area] * nav_distance(ends[0], ends[1]);
    }
    return INFINITY;
}

double nav_course_price(const NavSim *sim, const NavWalker *walker, NavTerrain terrain,
                        const NavFilter *filter)
{
    const NavCourse *course = &walker->course;
    double cost = 0, storey = nav_storey_reach(terrain.mesh);
    NavPoint at = nav_terrain_locate(terrain, walker->state.position, storey);
    for (size_t i = course->next; i < course->corners.count && at.polygon; i++) {
        const NavBend *bend = &course->bends[i];
        NavVec3 aim = nav_at_height(bend->aim, course->corners.items[i].y);
        NavStretch stretch = nav_terrain_stretch(terrain, at, bend->aim, filter->costs);
        if (!nav_stretch_reaches(terrain, &stretch, aim))
            return INFINITY;
        cost += stretch.cost;
        at = (NavPoint){aim, stretch.polygon};
        if (bend->link >= 0) {
            cost += price_link(sim, terrain, filter, &course->links.items[bend->link].link,
                               &course->corners.items[i]);
            at = nav_terrain_nearest(terrain, course->corners.items[++i], 0.05);
        }
    }
    return at.polygon ? cost : INFINITY;
}
