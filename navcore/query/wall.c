/* The nearest wall, as Detour's findDistanceToWall(). Edges are crossed in order of their distance, so the
 * polygons visited cover a growing disc, and the first border that comes up is the nearest. */
#include "query/query.h"

#include "base/error.h"
#include "base/heap.h"

#include <navcore/surface.h>

static inline bool is_nearer(NavNearEdge a, NavNearEdge b)
{
    return a.distance < b.distance;
}

NAV_DEFINE_HEAP(near_edges, NavNearEdge, is_nearer)

static void get_ends(const NavMesh *mesh, NavEdgeRef edge, NavVec3 ends[2])
{
    const NavTile *tile = mesh->tiles[edge.tile].tile;
    ends[0] = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
    ends[1] =
        nav_tile_to_lattice(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, (uint32_t)edge.edge)));
}

static NavVec3 nearest_on(const NavVec3 ends[2], NavVec3 place)
{
    return nav_mix(ends[0], ends[1], nav_plan_nearest_t(ends[0], ends[1], place));
}

static bool visit(NavQuery *query, NavPolygonRef polygon, NavVec3 place, double reach)
{
    NavWallSearch *search = &query->wall_search;
    const NavPolygon *shape = &nav_tile_of(query->mesh, polygon)->polygons[(uint32_t)polygon];
    if (nav_map_get(&search->is_visited, polygon))
        return true;
    if (!nav_push(&query->pool, &search->visited, polygon) ||
        !nav_map_set(&query->pool, &search->is_visited, polygon, search) ||
        !nav_reserve_more(&query->pool, &search->open, shape->edge_count))
        return false;
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        NavEdgeRef edge = {nav_tile_of_ref(polygon), (int32_t)(shape->first_edge + i)};
        NavVec3 ends[2];
        get_ends(query->mesh, edge, ends);
        NavNearEdge near = {nav_plan_distance(place, nearest_on(ends, place)), edge};
        if (near.distance <= reach)
            near_edges_insert(search->open.items, search->open.count++, near);
    }
    return true;
}

static NavWall wall_at(const NavMesh *mesh, NavNearEdge near, NavVec3 place)
{
    NavVec3 ends[2];
    get_ends(mesh, near.edge, ends);
    NavVec3 nearest = nearest_on(ends, place);
    NavVec2 back = near.distance > NAV_ON_EDGE ? nav_plan_offset(nearest, place)
                                               : nav_vec2_left(nav_plan_offset(ends[0], ends[1]));
    return (NavWall){nav_point_on(mesh, nav_mesh_polygon_of(mesh, near.edge), nearest),
                     nav_at_height(nav_vec2_normalize(back), 0),
                     near.distance * mesh->settings.cell_size / NAV_CELL_UNITS};
}

NavStatus nav_query_nearest_wall(NavQuery *query, NavPoint from, double max_distance, NavWall *wall,
                                 NavError *error)
{
    if (!from.polygon || !nav_is_finite(from.position) || !(max_distance >= 0))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "the nearest wall needs a point on the mesh and a distance of 0 or more");
    const NavMesh *mesh = query->mesh;
    NavWallSearch *search = &query->wall_search;
    NavVec3 place = nav_world_to_lattice(from.position, mesh->settings.cell_size);
    double reach = max_distance / mesh->settings.cell_size * NAV_CELL_UNITS;
    *wall = (NavWall){.point.position = from.position, .distance = max_distance};
    search->open.count = 0;
    bool has_memory = visit(query, from.polygon, place, reach);
    while (has_memory && search->open.count > 0 && !wall->point.polygon) {
        NavNearEdge near = near_edges_remove_first(search->open.items, search->open.count--);
        NavEdgeRef beyond = nav_walkable_beyond(nav_filter_walkable(&query->filter), near.edge);
        if (beyond.edge == NAV_BORDER)
            *wall = wall_at(mesh, near, place);
        else
            has_memory = visit(query, nav_mesh_polygon_of(mesh, beyond), place, reach);
    }
    while (search->visited.count > 0)
        nav_map_remove(&search->is_visited, search->visited.items[--search->visited.count]);
    return has_memory ? NAV_OK : nav_fail_memory(error);
}
