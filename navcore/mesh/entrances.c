/* Finds the polygons that hold the ends of links. */
#include "mesh/locate.h"

enum {
    MAX_LANES = 4096
};

double nav_ends_width(const NavVec3 start[2], const NavVec3 end[2])
{
    return sqrt(nav_max(nav_distance_squared(start[0], start[1]), nav_distance_squared(end[0], end[1])));
}

int32_t nav_link_span_lanes(const NavMesh *mesh, const NavLinkSpan *span)
{
    return nav_ceil(nav_min(
        nav_ends_width(span->start, span->end) / (NAV_LANE_CELLS * mesh->settings.cell_size), MAX_LANES));
}

NavVec3 nav_entrance_landing(const NavMesh *mesh, const NavEntrance *entrance, double t)
{
    const NavLinkSpan *span = &mesh->links.spans.items[entrance->span];
    const NavVec3 *far = entrance->is_reversed ? span->start : span->end;
    return nav_mix(far[0], far[1], t);
}

/* Narrows `t_range` to the part of a line that is in a polygon or on its edge. False if none is. */
static bool clip(const NavTile *tile, const NavPolygon *polygon, const NavVec3 line[2], double t_range[2])
{
    NavVec3 a =
        nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + polygon->edge_count - 1));
    for (uint32_t i = 0; i < polygon->edge_count && t_range[0] <= t_range[1]; i++) {
        NavVec3 b = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + i));
        double tolerance = nav_length(b.x - a.x, b.z - a.z);
        double first = nav_plan_turn(a, b, line[0]) + tolerance,
               last = nav_plan_turn(a, b, line[1]) + tolerance;
        if (first < 0 && last < 0)
            return false;
        if (first < 0)
            t_range[0] = nav_max(t_range[0], first / (first - last));
        if (last < 0)
            t_range[1] = nav_min(t_range[1], first / (first - last));
        a = b;
    }
    return t_range[0] <= t_range[1];
}

bool nav_find_entrances(NavPool *pool, const NavMesh *mesh, size_t tile, NavEntrance whole,
                        NavEntranceArray *found)
{
    const NavTile *polygons = mesh->tiles[tile].tile;
    const NavLinkSpan *span = &mesh->links.spans.items[whole.span];
    const NavVec3 *near = whole.is_reversed ? span->end : span->start;
    const NavVec3 line[2] = {nav_world_to_lattice(near[0], polygons->cell_size),
                             nav_world_to_lattice(near[1], polygons->cell_size)};
    for (whole.polygon = 0; whole.polygon < polygons->data.polygons.count; whole.polygon++) {
        if (!nav_polygon_is_near(polygons, whole.polygon, line[0], line[1]))
            continue;
        NavEntrance entrance = whole;
        NavPolygonRef polygon = nav_make_polygon_ref(tile, entrance.polygon);
        if (!clip(polygons, &polygons->polygons[entrance.polygon], line, entrance.t_range))
            continue;
        NavVec3 middle = nav_mix(line[0], line[1], (entrance.t_range[0] + entrance.t_range[1]) / 2);
        double y;
        if (nav_polygon_height(mesh, polygon, middle, &y) > NAV_ON_EDGE ||
            fabs(y - middle.y) > nav_storey_reach(mesh))
            continue;
        for (int k = 0; k < 2; k++)
            entrance.places[k] =
                nav_place_inside(mesh, polygon, nav_mix(line[0], line[1], entrance.t_range[k]));
        if (!nav_push(pool, found, entrance))
            return false;
    }
    return true;
}

bool nav_group_entrances(NavPool *pool, const NavEntranceArray *found, size_t polygon_count,
                         NavEntrances *entrances)
{
    *entrances = (NavEntrances){0};
    if (found->count == 0)
        return true;
    NavEntrance *items = nav_pool_allocate(pool, found->count, sizeof *items);
    uint32_t *firsts = nav_pool_allocate_zeroed(pool, polygon_count + 1, sizeof *firsts);
    if (!items || !firsts)
        return false;
    for (size_t i = 0; i < found->count; i++)
        firsts[found->items[i].polygon]++;
    for (size_t i = 0; i < polygon_count; i++)
        firsts[i + 1] += firsts[i];
    for (size_t i = found->count; i-- > 0;)
        items[--firsts[found->items[i].polygon]] = found->items[i];
    *entrances = (NavEntrances){items, firsts};
    return true;
}
