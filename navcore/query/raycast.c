/* Walks a straight line in plan from polygon to polygon, until it ends or meets a border. */
#include "query/query.h"

bool nav_cast_ray(NavWalkable walkable, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal)
{
    const NavMesh *mesh = walkable.mesh;
    *end = start;
    if (!start.polygon || !nav_is_finite(target))
        return false;
    NavVec3 from = nav_point_inside(mesh, start), to = nav_world_to_lattice(target, mesh->settings.cell_size);
    NavPolygonRef polygon = start.polygon;
    /* A straight line meets each convex polygon once. */
    for (size_t crossed = 0; crossed < mesh->polygon_count; crossed++) {
        NavVec3 ends[2];
        int32_t edge = nav_find_exit_edge(nav_tile_of(mesh, polygon), (uint32_t)polygon, from, to, ends);
        if (edge == NAV_BORDER)
            return false;
        double length = nav_plan_distance(ends[0], ends[1]);
        double short_by = nav_plan_turn(ends[0], ends[1], to);
        NavEdgeRef beyond = nav_walkable_beyond(walkable, (NavEdgeRef){nav_tile_of_ref(polygon), edge});
        if (short_by < 0 && beyond.edge != NAV_BORDER) {
            polygon = nav_mesh_polygon_of(mesh, beyond);
            continue;
        }
        double right = -nav_plan_turn(from, to, ends[0]), left = nav_plan_turn(from, to, ends[1]);
        NavVec3 hit = nav_mix(ends[0], ends[1], right / (right + left));
        /* A target on the border is reached, though rounding may have put it just outside. */
        double y;
        if (short_by >= 0 ||
            (short_by >= -NAV_ON_EDGE * length && nav_polygon_height(mesh, polygon, to, &y) <= NAV_ON_EDGE)) {
            *end = nav_point_on(mesh, polygon, to);
            return false;
        }
        *end = nav_point_on(mesh, polygon, hit);
        if (normal)
            *normal = (NavVec3){(ends[1].z - ends[0].z) / length, 0, (ends[0].x - ends[1].x) / length};
        return true;
    }
    return false;
}

bool nav_query_raycast(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal)
{
    return nav_cast_ray(nav_filter_walkable(&query->filter), start, target, end, normal);
}
