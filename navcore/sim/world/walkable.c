/* Raycasts along the mesh, in lattice space. */
#include "sim/world/walkable.h"

/* In metres: a walk that a border stops this near to its end has got there. */
#define NEAR_ENOUGH 0.01
/* In metres: a slide keeps this far inside its border, so that rounding cannot catch it again. */
#define SLIDE_MARGIN 2e-5

enum {
    MAX_SLIDES = 4
};

/* The edge by which a line leaves a polygon. A corner on the line counts as right of it. */
static int32_t find_exit_edge(const NavTile *tile, uint32_t index, NavVec3 from, NavVec3 to, NavVec3 ends[2])
{
    const NavPolygon *polygon = &tile->polygons[index];
    uint32_t edge = polygon->first_edge + polygon->edge_count - 1;
    ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
    bool was_left = nav_plan_turn(from, to, ends[1]) > 0;
    for (uint32_t next = polygon->first_edge; next < polygon->first_edge + polygon->edge_count;
         edge = next++) {
        ends[0] = ends[1];
        ends[1] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, next));
        bool is_left = nav_plan_turn(from, to, ends[1]) > 0;
        if (is_left && !was_left)
            return (int32_t)edge;
        was_left = is_left;
    }
    return NAV_BORDER;
}

static NavPolygonRef polygon_beyond(NavWalkable walkable, NavPolygonRef polygon, int32_t edge)
{
    NavEdgeRef beyond = nav_mesh_beyond(walkable.mesh, (NavEdgeRef){nav_tile_of_ref(polygon), edge});
    if (beyond.edge == NAV_BORDER)
        return 0;
    NavPolygonRef next = nav_mesh_polygon_of(walkable.mesh, beyond);
    return walkable.avoided && walkable.avoided >> nav_area_of(walkable.mesh, next) & 1 ? 0 : next;
}

NavWalkHit nav_walkable_raycast(NavWalkable walkable, NavPoint from, NavVec2 to, const double *costs)
{
    const NavMesh *mesh = walkable.mesh;
    NavVec3 start = nav_point_inside(mesh, from), ends[2] = {0};
    NavVec3 end = nav_world_to_lattice(nav_at_height(to, 0), mesh->settings.cell_size);
    NavWalkHit hit = {.end = to, .polygon = from.polygon};
    double share = 0;
    for (size_t crossed = 0; crossed <= mesh->polygon_count; crossed++) {
        int32_t edge =
            find_exit_edge(nav_tile_of(mesh, hit.polygon), (uint32_t)hit.polygon, start, end, ends);
        double inside = nav_plan_turn(ends[0], ends[1], start),
               outside = -nav_plan_turn(ends[0], ends[1], end);
        bool leaves = edge != NAV_BORDER && outside > 0;
        double reached = leaves ? nav_clamp(inside / (inside + outside), share, 1) : 1;
        if (costs)
            hit.cost += (reached - share) * costs[nav_area_of(mesh, hit.polygon)] *
                        nav_vec2_length(nav_vec2_sub(to, nav_to_plan(from.position)));
        share = reached;
        NavPolygonRef next = leaves ? polygon_beyond(walkable, hit.polygon, edge) : 0;
        hit.is_blocked = leaves;
        if (!next)
            break;
        hit.polygon = next;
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

NavPoint nav_walkable_locate(NavWalkable walkable, NavVec3 position, double reach)
{
    NavVec3 place = nav_world_to_lattice(position, walkable.mesh->settings.cell_size);
    NavPolygonRef polygon = nav_mesh_locate(walkable.mesh, &place, reach, walkable.avoided);
    return (NavPoint){{position.x, place.y, position.z}, polygon};
}

NavPoint nav_walkable_nearest(NavWalkable walkable, NavVec3 position, double reach)
{
    NavRules rules = {.mesh = walkable.mesh, .avoided = walkable.avoided};
    NavPoint nearest = {position, 0};
    nav_find_nearest(&rules, position, reach, false, &nearest);
    return nearest;
}
