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

static void find_near_line(const NavMesh *mesh, const NavEntrance *whole, NavVec3 line[2])
{
    const NavLinkSpan *span = &mesh->links.spans.items[whole->span];
    for (int k = 0; k < 2; k++)
        line[k] =
            nav_world_to_lattice((whole->is_reversed ? span->end : span->start)[k], mesh->settings.cell_size);
}

/* Moves `whole` on to the next polygon of a tile that holds some of its line, and gives that part. */
static bool find_next_part(const NavMesh *mesh, size_t index, const NavVec3 line[2], NavEntrance *whole,
                           NavEntrance *part)
{
    const NavTile *tile = mesh->tiles[index].tile;
    uint32_t end = (uint32_t)tile->data.polygons.count,
             box_query = nav_tile_box_query(tile, nav_mix(line[0], line[1], whole->t_range[0]),
                                            nav_mix(line[0], line[1], whole->t_range[1]), NAV_ON_EDGE);
    while ((whole->polygon = nav_next_box(tile->polygon_boxes, whole->polygon, end, box_query)) < end) {
        *part = *whole;
        NavPolygonRef polygon = nav_make_polygon_ref(index, whole->polygon++);
        if (!nav_polygon_is_level_with(&tile->polygons[part->polygon], line[0].y, line[1].y,
                                       nav_storey_reach(mesh)) ||
            !nav_polygon_is_near(tile, part->polygon, line[0], line[1]) ||
            !clip(tile, &tile->polygons[part->polygon], line, part->t_range))
            continue;
        NavVec3 middle = nav_mix(line[0], line[1], (part->t_range[0] + part->t_range[1]) / 2);
        double y;
        if (nav_polygon_height(mesh, polygon, middle, &y) > NAV_ON_EDGE ||
            fabs(y - middle.y) > nav_storey_reach(mesh))
            continue;
        for (int k = 0; k < 2; k++)
            part->places[k] = nav_place_inside(mesh, polygon, nav_mix(line[0], line[1], part->t_range[k]));
        return true;
    }
    return false;
}

bool nav_find_entrances(NavPool *pool, const NavMesh *mesh, size_t tile, NavEntrance whole,
                        NavEntranceArray *found)
{
    NavVec3 line[2];
    find_near_line(mesh, &whole, line);
    whole.polygon = 0;
    for (NavEntrance part; find_next_part(mesh, tile, line, &whole, &part);)
        if (!nav_push(pool, found, part))
            return false;
    return true;
}

NavLandingWalk nav_walk_landings(const NavMesh *mesh, const NavEntrance *entrance)
{
    NavLandingWalk walk = {.whole = *entrance, .tile = SIZE_MAX};
    walk.whole.is_reversed = !entrance->is_reversed;
    find_near_line(mesh, &walk.whole, walk.line);
    walk.tiles = nav_walk_tiles(mesh, nav_mix(walk.line[0], walk.line[1], entrance->t_range[0]),
                                nav_mix(walk.line[0], walk.line[1], entrance->t_range[1]), 0);
    return walk;
}

NavPolygonRef nav_next_landing(NavLandingWalk *walk, NavEntrance *landing)
{
    while (walk->tile == SIZE_MAX ||
           !find_next_part(walk->tiles.mesh, walk->tile, walk->line, &walk->whole, landing)) {
        if (!nav_next_tile(&walk->tiles, &walk->tile))
            return 0;
        walk->whole.polygon = 0;
    }
    return nav_make_polygon_ref(walk->tile, landing->polygon);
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
