/* The link generator's queries on the mesh: following borders, stepping, and finding a lane's landings. */
#include "bake/links/generator.h"

/* In radii: how far short of a border a step stops. */
#define STOP_SHORT 0.1

typedef struct Search {
    const NavMesh *mesh;
    const NavLane *lane;
    NavLaneBox extent;
    NavLanding *landings;
    size_t count;
} Search;

NavEdgeRef nav_next_border(const NavMesh *mesh, NavEdgeRef border)
{
    NAV_ASSERT(nav_mesh_beyond(mesh, border).edge == NAV_BORDER);
    for (NavEdgeRef edge = border;;) {
        edge.edge = (int32_t)nav_tile_next_edge(mesh->tiles[edge.tile].tile, (uint32_t)edge.edge);
        NavEdgeRef beyond = nav_mesh_beyond(mesh, edge);
        if (beyond.edge == NAV_BORDER)
            return edge;
        edge = beyond;
    }
}

NavPoint nav_point_on(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 position)
{
    nav_polygon_height(mesh, polygon, nav_world_to_lattice(position, mesh->settings.cell_size), &position.y);
    return (NavPoint){position, polygon};
}

bool nav_step_toward(NavLinkGenerator *generator, NavPoint *point, NavVec3 target)
{
    NavPoint from = *point;
    if (!nav_query_raycast(generator->query, from, target, point, NULL))
        return true;
    double distance = nav_plan_distance(from.position, point->position);
    double short_by = STOP_SHORT * generator->rules->settings.radius;
    target = nav_mix(from.position, point->position, distance > 2 * short_by ? 1 - short_by / distance : 0.5);
    nav_query_raycast(generator->query, from, target, point, NULL);
    return false;
}

static double squared_distance(const Search *search, const NavLanding *landing)
{
    return nav_distance_squared(search->lane->origin.position, landing->point.position);
}

static void keep_if_near(Search *search, NavLanding landing)
{
    size_t place = search->count;
    search->count += search->count < NAV_MAX_LANDINGS;
    for (; place > 0 &&
           squared_distance(search, &landing) < squared_distance(search, &search->landings[place - 1]);
         place--)
        if (place < NAV_MAX_LANDINGS)
            search->landings[place] = search->landings[place - 1];
    if (place < NAV_MAX_LANDINGS)
        search->landings[place] = landing;
}

static void try_polygon(Search *search, uint32_t tile_index, uint32_t index)
{
    const NavTile *tile = search->mesh->tiles[tile_index].tile;
    uint32_t first = tile->polygons[index].first_edge, last = first + tile->polygons[index].edge_count - 1;
    double enters = INFINITY, leaves = -INFINITY;
    NavEdgeRef entrance = {tile_index, NAV_BORDER};
    NavVec3 b = nav_to_lane(search->lane, nav_tile_to_world(tile, nav_tile_edge_start(tile, first)));
    for (uint32_t edge = last + 1; edge-- > first;) {
        NavVec3 a = nav_to_lane(search->lane, nav_tile_to_world(tile, nav_tile_edge_start(tile, edge)));
        if (a.z <= 0 && b.z > 0) {
            enters = nav_lerp(a.x, b.x, a.z / (a.z - b.z));
            entrance.edge = (int32_t)edge;
        } else if (a.z > 0 && b.z <= 0) {
            leaves = nav_lerp(a.x, b.x, a.z / (a.z - b.z));
        }
        b = a;
    }
    const NavLaneBox *extent = &search->extent;
    if (enters > extent->to || leaves <= extent->from ||
        (enters > extent->from && nav_mesh_beyond(search->mesh, entrance).edge != NAV_BORDER))
        return;
    double at = nav_max(enters, extent->from);
    NavPoint point =
        nav_point_on(search->mesh, nav_make_polygon_ref(tile_index, index), nav_lane_point(search->lane, at));
    if (point.position.y >= extent->low && point.position.y <= extent->high)
        keep_if_near(search, (NavLanding){point, at});
}

size_t nav_find_landings(const NavLinkGenerator *generator, const NavLane *lane, NavLaneBox extent,
                         NavLanding landings[NAV_MAX_LANDINGS])
{
    const NavMesh *mesh = generator->mesh;
    Search search = {mesh, lane, extent, landings, 0};
    NavVec3 near = nav_world_to_lattice(nav_lane_point(lane, extent.from), mesh->settings.cell_size);
    NavVec3 far = nav_world_to_lattice(nav_lane_point(lane, extent.to), mesh->settings.cell_size);
    NavTileWalk walk = nav_walk_tiles(mesh, near, far, 0);
    for (size_t index; nav_next_tile(&walk, &index);) {
        NavPolygonWalk polygons =
            nav_walk_polygons(mesh->tiles[index].tile, near, far, extent.low, extent.high);
        for (uint32_t i; nav_next_polygon(&polygons, &i);)
            try_polygon(&search, (uint32_t)index, i);
    }
    return search.count;
}
