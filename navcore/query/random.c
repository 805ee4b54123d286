/* Random points on the mesh, uniform by area in plan. */
#include "query/query.h"

/* Steele, Lea and Flood's SplitMix64, as a number from 0 up to 1. */
static double draw(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / (double)(UINT64_C(1) << 53);
}

static NavVec3 point_in_polygon(const NavTile *tile, uint32_t polygon, uint64_t *seed)
{
    int64_t left = (int64_t)(draw(seed) * (double)(tile->polygons[polygon].area - 1));
    uint32_t triangle = tile->data.polygons.items[polygon].first_triangle;
    while ((left -= nav_triangle_area(&tile->data, tile->data.triangles.items[triangle])) >= 0)
        triangle++;
    NavVec3 corners[3];
    nav_tile_triangle_corners(tile, triangle, corners);
    NavVec3 on_far_edge = nav_mix(corners[1], corners[2], draw(seed));
    return nav_lattice_to_world(nav_mix(corners[0], on_far_edge, sqrt(draw(seed))), tile->cell_size);
}

/* Adds up the polygons that qualify, in m², until the sum passes `limit`. `last` gets the last of them. */
static double add_up(const NavQueryFilter *filter, bool is_reached, double limit, NavPolygonRef *last)
{
    double sum = 0;
    for (size_t i = 0; i < filter->mesh->tile_count && sum <= limit; i++) {
        const NavTile *tile = filter->mesh->tiles[i].tile;
        for (uint32_t k = 0; k < tile->data.polygons.count && sum <= limit; k++) {
            NavPolygonRef polygon = nav_make_polygon_ref(i, k);
            if (is_reached ? nav_filter_has_reached(filter, polygon)
                           : nav_walkable_has(nav_filter_walkable(filter), polygon)) {
                sum += nav_square_metres(tile->polygons[k].area, tile->cell_size);
                *last = polygon;
            }
        }
    }
    return sum;
}

bool nav_query_random_point(NavQuery *query, const NavPoint *from, uint64_t *seed, NavPoint *point)
{
    NavQueryFilter *filter = &query->filter;
    if (from &&
        (!nav_query_reachable(query, *from, *from) || !nav_filter_flood(filter, &query->pool, from->polygon)))
        return false;
    NavPolygonRef chosen = 0;
    double total = from || filter->avoided || filter->is_shut_out || filter->off.count
                       ? add_up(filter, from != NULL, INFINITY, &chosen)
                       : filter->mesh->area;
    add_up(filter, from != NULL, draw(seed) * total, &chosen);
    if (chosen)
        *point =
            (NavPoint){point_in_polygon(nav_tile_of(filter->mesh, chosen), (uint32_t)chosen, seed), chosen};
    return chosen != 0;
}
