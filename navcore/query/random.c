#include "query/query.h"

/* Steele, Lea and Flood's SplitMix64, as a number from 0 up to 1. */
static double draw(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / (double)(UINT64_C(1) << 53);
}

static NavVec3 point_in_component(const NavTile *tile, uint32_t component, uint64_t *seed, uint32_t *polygon)
{
    int64_t area = tile->component_areas[component], left = (int64_t)(draw(seed) * (double)(area - 1));
    for (*polygon = 0;
         tile->polygons[*polygon].component != component || left >= tile->polygons[*polygon].area; ++*polygon)
        left -= tile->polygons[*polygon].component == component ? tile->polygons[*polygon].area : 0;
    uint32_t triangle = tile->draft.polygons.items[*polygon].first_triangle;
    while ((left -= nav_triangle_area(&tile->draft, tile->draft.triangles.items[triangle])) >= 0)
        triangle++;
    NavVec3 corners[3];
    nav_tile_triangle_corners(tile, triangle, corners);
    NavVec3 on_far_edge = nav_mix(corners[1], corners[2], draw(seed));
    return nav_lattice_to_world(nav_mix(corners[0], on_far_edge, sqrt(draw(seed))), tile->cell_size);
}

bool nav_query_random_point(NavQuery *query, const NavPoint *from, uint64_t *seed, NavPoint *point)
{
    const NavMesh *mesh = query->mesh;
    if (mesh->tile_count == 0 || (from && !from->polygon))
        return false;
    size_t island = from ? nav_mesh_island(mesh, from->polygon) : NAV_ANY_ISLAND, chosen_tile = 0;
    double left = draw(seed) * (from ? mesh->island_areas[island] : mesh->area);
    uint32_t chosen = 0, polygon;
    for (size_t i = 0; i < mesh->tile_count && left >= 0; i++) {
        const NavTile *tile = mesh->tiles[i].tile;
        for (uint32_t component = 0; component < tile->component_count && left >= 0; component++) {
            if (from && nav_mesh_component_island(mesh, i, component) != island)
                continue;
            left -= nav_square_metres(tile->component_areas[component], tile->cell_size);
            chosen_tile = i;
            chosen = component;
        }
    }
    point->position = point_in_component(mesh->tiles[chosen_tile].tile, chosen, seed, &polygon);
    point->polygon = nav_make_polygon_ref(chosen_tile, polygon);
    return true;
}
