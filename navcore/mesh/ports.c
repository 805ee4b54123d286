#include "mesh/place.h"

enum {
    MAX_LANES = 4096
};

double nav_ends_width(const NavVec3 start[2], const NavVec3 end[2])
{
    return sqrt(nav_max(nav_distance_squared(start[0], start[1]), nav_distance_squared(end[0], end[1])));
}

int32_t nav_span_lanes(const NavMesh *mesh, const NavLinkSpan *span)
{
    return nav_ceil(nav_min(
        nav_ends_width(span->start, span->end) / (NAV_LANE_CELLS * mesh->settings.cell_size), MAX_LANES));
}

NavVec3 nav_port_landing(const NavMesh *mesh, const NavPort *port, double share)
{
    const NavLinkSpan *span = &mesh->links.spans.items[port->span];
    const NavVec3 *far = port->is_reversed ? span->start : span->end;
    return nav_mix(far[0], far[1], share);
}

/* Narrows `shares` to the part of a line that is in a polygon or on its edge. False if none is. */
static bool clip(const NavTile *tile, const NavPolygon *polygon, const NavVec3 line[2], double shares[2])
{
    NavVec3 a =
        nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + polygon->edge_count - 1));
    for (uint32_t i = 0; i < polygon->edge_count && shares[0] <= shares[1]; i++) {
        NavVec3 b = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + i));
        double grace = nav_length(b.x - a.x, b.z - a.z);
        double first = nav_plan_turn(a, b, line[0]) + grace, last = nav_plan_turn(a, b, line[1]) + grace;
        if (first < 0 && last < 0)
            return false;
        if (first < 0)
            shares[0] = nav_max(shares[0], first / (first - last));
        if (last < 0)
            shares[1] = nav_min(shares[1], first / (first - last));
        a = b;
    }
    return shares[0] <= shares[1];
}

bool nav_find_ports(NavPool *pool, const NavMesh *mesh, size_t tile, NavPort whole, NavPortArray *found)
{
    const NavTile *polygons = mesh->tiles[tile].tile;
    const NavLinkSpan *span = &mesh->links.spans.items[whole.span];
    const NavVec3 *near = whole.is_reversed ? span->end : span->start;
    const NavVec3 line[2] = {nav_world_to_lattice(near[0], polygons->cell_size),
                             nav_world_to_lattice(near[1], polygons->cell_size)};
    for (whole.polygon = 0; whole.polygon < polygons->draft.polygons.count; whole.polygon++) {
        if (!nav_polygon_is_near(polygons, whole.polygon, line[0], line[1]))
            continue;
        NavPort port = whole;
        NavPolygonRef polygon = nav_make_polygon_ref(tile, port.polygon);
        if (!clip(polygons, &polygons->polygons[port.polygon], line, port.shares))
            continue;
        NavVec3 middle = nav_mix(line[0], line[1], (port.shares[0] + port.shares[1]) / 2);
        double y;
        if (nav_polygon_height(mesh, polygon, middle, &y) > NAV_ON_EDGE ||
            fabs(y - middle.y) > nav_storey_reach(mesh))
            continue;
        for (int k = 0; k < 2; k++)
            port.places[k] = nav_place_inside(mesh, polygon, nav_mix(line[0], line[1], port.shares[k]));
        if (!nav_push(pool, found, port))
            return false;
    }
    return true;
}

bool nav_group_ports(NavPool *pool, const NavPortArray *found, size_t polygon_count, NavPorts *ports)
{
    *ports = (NavPorts){0};
    if (found->count == 0)
        return true;
    NavPort *items = nav_pool_allocate(pool, found->count, sizeof *items);
    uint32_t *firsts = nav_pool_allocate_zeroed(pool, polygon_count + 1, sizeof *firsts);
    if (!items || !firsts)
        return false;
    for (size_t i = 0; i < found->count; i++)
        firsts[found->items[i].polygon]++;
    for (size_t i = 0; i < polygon_count; i++)
        firsts[i + 1] += firsts[i];
    for (size_t i = found->count; i-- > 0;)
        items[--firsts[found->items[i].polygon]] = found->items[i];
    *ports = (NavPorts){items, firsts};
    return true;
}
