/* Raycasts along the mesh, in lattice space. */
#include "query/slide.h"

#include "query/query.h"

#include <navcore/surface.h>

/* In metres: a slide keeps this far inside its border, so that rounding cannot catch it again. */
#define SLIDE_MARGIN 2e-5

enum {
    MAX_SLIDES = 64 /* a game's move may be long, and a round wall has many edges */
};

NavWalkHit nav_walkable_raycast(NavWalkable walkable, NavPoint from, NavVec2 to, const NavFilter *filter)
{
    const NavMesh *mesh = walkable.mesh;
    NavVec3 start = nav_point_inside(mesh, from), ends[2] = {0};
    NavVec3 end = nav_world_to_lattice(nav_at_height(to, 0), mesh->settings.cell_size);
    NavWalkHit hit = {.end = to, .polygon = from.polygon};
    double share = 0;
    NavEdgeRef last = {0, NAV_BORDER};
    for (size_t crossed = 0; crossed <= mesh->polygon_count; crossed++) {
        int32_t edge =
            nav_find_exit_edge(nav_tile_of(mesh, hit.polygon), (uint32_t)hit.polygon, start, end, ends);
        double inside = nav_plan_turn(ends[0], ends[1], start),
               outside = -nav_plan_turn(ends[0], ends[1], end);
        bool leaves = edge != NAV_BORDER && outside > 0;
        double reached = leaves ? nav_clamp(inside / (inside + outside), share, 1) : 1;
        if (filter)
            hit.cost += (reached - share) * nav_ground_cost(mesh, filter, nav_label_of(mesh, hit.polygon)) *
                        nav_vec2_length(nav_vec2_sub(to, nav_to_plan(from.position)));
        share = reached;
        hit.is_blocked = leaves;
        last = (NavEdgeRef){nav_tile_of_ref(hit.polygon), edge};
        NavEdgeRef beyond;
        if (!leaves || (beyond = nav_walkable_beyond(walkable, last)).edge == NAV_BORDER)
            break;
        hit.polygon = nav_mesh_polygon_of(mesh, beyond);
    }
    if (hit.is_blocked) {
        hit.end = nav_to_plan(nav_lattice_to_world(nav_mix(start, end, share), mesh->settings.cell_size));
        hit.normal = nav_vec2_normalize(nav_vec2_left(nav_plan_offset(ends[0], ends[1])));
        NavEdgeRef beyond = walkable.doors ? nav_mesh_beyond(mesh, last) : (NavEdgeRef){0, NAV_BORDER};
        if (beyond.edge != NAV_BORDER && nav_doors_at(mesh, nav_mesh_polygon_of(mesh, beyond)).count > 0) {
            hit.barrier = nav_mesh_polygon_of(mesh, beyond);
            hit.barrier_at = hit.end;
        }
    }
    return hit;
}

NavWalkHit nav_walkable_slide(NavWalkable walkable, NavPoint from, NavVec2 to, int max_slides)
{
    NavWalkHit hit = nav_walkable_raycast(walkable, from, to, NULL), first = hit;
    NavVec2 direction = nav_vec2_sub(to, nav_to_plan(from.position));
    for (int slide = 0; slide < max_slides && hit.is_blocked; slide++) {
        to = nav_vec2_add_scaled(to, hit.normal,
                                 nav_vec2_dot(nav_vec2_sub(hit.end, to), hit.normal) + SLIDE_MARGIN);
        if (nav_vec2_dot(nav_vec2_sub(to, hit.end), direction) <= 0)
            break;
        hit = nav_walkable_raycast(walkable, (NavPoint){nav_at_height(hit.end, 0), hit.polygon}, to, NULL);
        if (!first.barrier) {
            first.barrier = hit.barrier;
            first.barrier_at = hit.barrier_at;
        }
    }
    hit.barrier = first.barrier;
    hit.barrier_at = first.barrier_at;
    hit.is_blocked = first.is_blocked;
    hit.normal = first.normal;
    return hit;
}

bool nav_query_move_along(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end)
{
    *end = start;
    NavVec2 way = nav_plan_offset(start.position, target);
    if (!start.polygon || !isfinite(nav_vec2_length(way)))
        return false;
    NavVec2 to =
        nav_vec2_add_scaled(nav_to_plan(start.position), nav_vec2_limit(way, 4 * NAV_MAX_PLAN_COORDINATE), 1);
    NavWalkHit hit = nav_walkable_slide(nav_filter_walkable(&query->filter), start, to, MAX_SLIDES);
    *end = nav_point_on(query->mesh, hit.polygon,
                        nav_world_to_lattice(nav_at_height(hit.end, 0), query->mesh->settings.cell_size));
    return hit.is_blocked;
}
