#include "query/query.h"

#include "base/error.h"

NavStatus nav_query_create(NavMesh *mesh, const NavAllocator *allocator, NavQuery **query, NavError *error)
{
    *query = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "a query needs a mesh");
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    NavQuery *made = nav_pool_allocate_zeroed(&pool, 1, sizeof *made);
    if (!made)
        return nav_fail_memory(error);
    made->pool = pool;
    made->mesh = nav_mesh_ref(mesh);
    made->search.pool = &made->pool;
    *query = made;
    return NAV_OK;
}

void nav_query_destroy(NavQuery *query)
{
    if (!query)
        return;
    nav_mesh_unref(query->mesh);
    nav_pool_clear(&query->pool);
}

void nav_query_set_mesh(NavQuery *query, NavMesh *mesh)
{
    NavMesh *old = query->mesh;
    query->mesh = nav_mesh_ref(mesh);
    nav_mesh_unref(old);
}

bool nav_query_reachable(NavQuery *query, NavPoint from, NavPoint to)
{
    return from.polygon && to.polygon &&
           nav_mesh_island(query->mesh, from.polygon) == nav_mesh_island(query->mesh, to.polygon);
}

static bool is_strictly_inside(const NavTile *tile, const NavPolygon *polygon, NavVec3 place)
{
    NavVec3 a =
        nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + polygon->edge_count - 1));
    for (uint32_t i = 0; i < polygon->edge_count; i++) {
        NavVec3 b = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + i));
        if (nav_plan_turn(a, b, place) <= 0.01 * (fabs(b.x - a.x) + fabs(b.z - a.z)))
            return false;
        a = b;
    }
    return true;
}

NavVec3 nav_point_inside(const NavMesh *mesh, NavPoint point)
{
    const NavTile *tile = nav_tile_of(mesh, point.polygon);
    const NavPolygon *polygon = &tile->polygons[(uint32_t)point.polygon];
    NavVec3 place = nav_world_to_lattice(point.position, tile->cell_size), middle = {0, 0, 0};
    if (is_strictly_inside(tile, polygon, place))
        return place;
    for (uint32_t i = 0; i < polygon->edge_count; i++)
        middle =
            nav_mix(middle, nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + i)),
                    1.0 / (i + 1));
    for (int halvings = 24; halvings > 0; halvings--) {
        NavVec3 moved = nav_mix(place, middle, 1.0 / (1 << halvings));
        if (is_strictly_inside(tile, polygon, moved))
            return moved;
    }
    return middle;
}

double nav_polygon_height(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place, double *y)
{
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavDraftPolygon *source = &tile->draft.polygons.items[(uint32_t)polygon];
    double least = INFINITY;
    *y = 0;
    for (uint32_t i = 0; i < source->triangle_count && least > 0; i++) {
        NavVec3 p[3];
        nav_tile_triangle_corners(tile, source->first_triangle + i, p);
        double outside = 0, total = 0, sum = 0;
        for (int k = 0; k < 3 && outside < least; k++) {
            NavVec3 a = p[(k + 1) % 3], b = p[(k + 2) % 3];
            double weight = nav_plan_turn(a, b, place);
            if (weight < 0)
                outside = nav_max(outside, -weight / nav_length(b.x - a.x, b.z - a.z));
            total += nav_max(weight, 0);
            sum += nav_max(weight, 0) * (p[k].y - p[0].y);
        }
        if (outside < least) {
            least = outside;
            *y = p[0].y + sum / total;
        }
    }
    return least;
}
