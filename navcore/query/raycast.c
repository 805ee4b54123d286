/* Walks a straight line in plan from polygon to polygon, until it ends or meets a border. */
#include "query/query.h"

/* An edge by which a line leaves a polygon. */
typedef struct Exit {
    int32_t edge;
    NavVec3 from, to;
} Exit;

/* A corner exactly on the line counts as right of it, in every polygon that has the corner. */
static Exit find_exit(const NavMesh *mesh, NavPolygonRef ref, NavVec3 from, NavVec3 to)
{
    const NavTile *tile = nav_tile_of(mesh, ref);
    const NavPolygon *polygon = &tile->polygons[(uint32_t)ref];
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        NavVec3 a = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, edge));
        NavVec3 b = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)));
        if (nav_plan_turn(from, to, a) <= 0 && nav_plan_turn(from, to, b) > 0)
            return (Exit){(int32_t)edge, a, b};
    }
    return (Exit){.edge = NAV_BORDER};
}

static NavPoint point_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place)
{
    nav_polygon_height(mesh, polygon, place, &place.y);
    return (NavPoint){nav_lattice_to_world(place, mesh->settings.cell_size), polygon};
}

bool nav_cast_ray(const NavRules *rules, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal)
{
    const NavMesh *mesh = rules->mesh;
    *end = start;
    if (!start.polygon || !nav_is_finite(target))
        return false;
    NavVec3 from = nav_point_inside(mesh, start), to = nav_world_to_lattice(target, mesh->settings.cell_size);
    NavPolygonRef polygon = start.polygon;
    /* A straight line meets each convex polygon once. */
    for (size_t crossed = 0; crossed < mesh->polygon_count; crossed++) {
        Exit exit = find_exit(mesh, polygon, from, to);
        if (exit.edge == NAV_BORDER)
            return false;
        double length = nav_length(exit.to.x - exit.from.x, exit.to.z - exit.from.z);
        double short_by = nav_plan_turn(exit.from, exit.to, to);
        NavEdgeRef beyond = nav_rules_beyond(rules, (NavEdgeRef){nav_tile_of_ref(polygon), exit.edge});
        if (short_by < 0 && beyond.edge != NAV_BORDER) {
            polygon = nav_mesh_polygon_of(mesh, beyond);
            continue;
        }
        double right = -nav_plan_turn(from, to, exit.from), left = nav_plan_turn(from, to, exit.to);
        NavVec3 hit = nav_mix(exit.from, exit.to, right / (right + left));
        /* A target on the border is reached, though rounding may have put it just outside. */
        double y;
        if (short_by >= 0 ||
            (short_by >= -NAV_ON_EDGE * length && nav_polygon_height(mesh, polygon, to, &y) <= NAV_ON_EDGE)) {
            *end = point_on(mesh, polygon, to);
            return false;
        }
        *end = point_on(mesh, polygon, hit);
        if (normal)
            *normal = (NavVec3){(exit.to.z - exit.from.z) / length, 0, (exit.from.x - exit.to.x) / length};
        return true;
    }
    return false;
}

bool nav_query_raycast(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal)
{
    return nav_cast_ray(&query->rules, start, target, end, normal);
}
