/* The triangle under an agent's feet. */
#include "sim/terrain.h"

/* 0 inside; else the square of how far a place is beyond the worst edge. */
static double squared_excess(const NavVertex corners[3], NavVec2 place, double limit)
{
    double worst = 0;
    for (int k = 0, before = 2; k < 3 && worst < limit; before = k++) {
        NavVec2 edge = {corners[k].x - corners[before].x, corners[k].z - corners[before].z};
        double left = nav_across(edge, (NavVec2){place.x - corners[k].x, place.z - corners[k].z});
        if (left < 0)
            worst = nav_max(worst, left * left / nav_along(edge, edge));
    }
    return worst;
}

static void corners_of(const NavTile *tile, uint32_t triangle, NavVertex corners[3])
{
    for (int k = 0; k < 3; k++)
        corners[k] = tile->draft.vertices.items[tile->draft.triangles.items[triangle].corners[k]];
}

NavFoothold nav_foothold_at(const NavMesh *mesh, NavPolygonRef polygon, NavVec2 at)
{
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavDraftPolygon *source = &tile->draft.polygons.items[(uint32_t)polygon];
    NavVec2 place = nav_toward(nav_tile_to_lattice(tile, (NavVertex){0, 0, 0}),
                               nav_world_to_lattice(nav_at_height(at, 0), tile->cell_size));
    NavVertex corners[3];
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < source->triangle_count && least > 0; i++) {
        corners_of(tile, source->first_triangle + i, corners);
        double excess = squared_excess(corners, place, least);
        if (excess < least) {
            least = excess;
            best = i;
        }
    }
    corners_of(tile, source->first_triangle + best, corners);
    return (NavFoothold){polygon,
                         {nav_tile_to_world(tile, corners[0]), nav_tile_to_world(tile, corners[1]),
                          nav_tile_to_world(tile, corners[2])}};
}

bool nav_foothold_holds(const NavFoothold *foothold, NavVec2 at)
{
    const NavVec3 *corners = foothold->triangle;
    NavVec3 point = nav_at_height(at, 0);
    return nav_plan_turn(corners[0], corners[1], point) > 0 &&
           nav_plan_turn(corners[1], corners[2], point) > 0 &&
           nav_plan_turn(corners[2], corners[0], point) > 0;
}

double nav_foothold_height(const NavFoothold *foothold, NavVec2 at)
{
    const NavVec3 *corners = foothold->triangle;
    NavVec3 point = nav_at_height(at, 0);
    double first = nav_max(nav_plan_turn(corners[1], corners[2], point), 0),
           second = nav_max(nav_plan_turn(corners[2], corners[0], point), 0),
           third = nav_max(nav_plan_turn(corners[0], corners[1], point), 0);
    return corners[0].y + (second * (corners[1].y - corners[0].y) + third * (corners[2].y - corners[0].y)) /
                              (first + second + third + 1e-300);
}
