/* Raycasts along the mesh, in lattice space. */
#include "sim/world/walkable.h"

/* In metres: a walk that a border stops this near to its end has got there. */
#define NEAR_ENOUGH 0.01
/* In metres: a slide keeps this far inside its border, so that rounding cannot catch it again. */
#define SLIDE_MARGIN 2e-5

enum {
    MAX_SLIDES = 4
};

NavWalkHit nav_walkable_raycast(NavWalkable walkable, NavPoint from, NavVec2 to, const double *costs)
{
    const NavMesh *mesh = walkable.mesh;
    NavVec3 start = nav_point_inside(mesh, from), ends[2] = {0};
    NavVec3 end = nav_world_to_lattice(nav_at_height(to, 0), mesh->settings.cell_size);
    NavWalkHit hit = {.end = to, .polygon = from.polygon};
    double share = 0;
    for (size_t crossed = 0; crossed <= mesh->polygon_count; crossed++) {
        int32_t edge =
            nav_find_exit_edge(nav_tile_of(mesh, hit.polygon), (uint32_t)hit.polygon, start, end, ends);
        double inside = nav_plan_turn(ends[0], ends[1], start),
               outside = -nav_plan_turn(ends[0], ends[1], end);
        bool leaves = edge != NAV_BORDER && outside > 0;
        double reached = leaves ? nav_clamp(inside / (inside + outside), share, 1) : 1;
        if (costs)
            hit.cost += (reached - share) * costs[nav_area_of(mesh, hit.polygon)] *
                        nav_vec2_length(nav_vec2_sub(to, nav_to_plan(from.position)));
        share = reached;
        hit.is_blocked = leaves;
        NavEdgeRef beyond = {nav_tile_of_ref(hit.polygon), edge};
        if (!leaves || (beyond = nav_walkable_beyond(walkable, beyond)).edge == NAV_BORDER)
            break;
        hit.polygon = nav_mesh_polygon_of(mesh, beyond);
    }
    if (hit.is_blocked) {
        hit.end = nav_to_plan(nav_lattice_to_world(nav_mix(start, end, share), mesh->settings.cell_size));
        hit.normal = nav_vec2_normalize(nav_vec2_left(nav_plan_offset(ends[0], ends[1])));
    }
    return hit;
}

NavWalkHit nav_walkable_move_along(NavWalkable walkable, NavPoint from, NavVec2 to)
{
    NavWalkHit hit = nav_walkable_raycast(walkable, from, to, NULL), first = hit;
    NavVec2 direction = nav_vec2_sub(to, nav_to_plan(from.position));
    for (int slide = 0; slide < MAX_SLIDES && hit.is_blocked; slide++) {
        to = nav_vec2_add_scaled(to, hit.normal,
                                 nav_vec2_dot(nav_vec2_sub(hit.end, to), hit.normal) + SLIDE_MARGIN);
        if (nav_vec2_dot(nav_vec2_sub(to, hit.end), direction) <= 0)
            break;
        hit = nav_walkable_raycast(walkable, (NavPoint){nav_at_height(hit.end, 0), hit.polygon}, to, NULL);
    }
    hit.is_blocked = first.is_blocked;
    hit.normal = first.normal;
    return hit;
}

bool nav_walk_hit_reaches(NavWalkable walkable, const NavWalkHit *hit, NavVec3 point)
{
    if (nav_vec2_length(nav_vec2_sub(hit->end, nav_to_plan(point))) > NEAR_ENOUGH)
        return false;
    const NavPolygon *polygon = &nav_tile_of(walkable.mesh, hit->polygon)->polygons[(uint32_t)hit->polygon];
    double low = (double)polygon->low.y / NAV_HEIGHT_UNITS, high = (double)polygon->high.y / NAV_HEIGHT_UNITS;
    double reach = nav_storey_reach(walkable.mesh);
    if (point.y - low <= reach && high - point.y <= reach)
        return true;
    NavDetailTriangle ground = nav_detail_triangle_at(walkable.mesh, hit->polygon, hit->end);
    return fabs(nav_detail_triangle_height(&ground, hit->end) - point.y) <= reach;
}

bool nav_walkable_reaches(NavWalkable walkable, NavPoint from, NavVec3 to)
{
    NavWalkHit hit = nav_walkable_raycast(walkable, from, nav_to_plan(to), NULL);
    return nav_walk_hit_reaches(walkable, &hit, to);
}
