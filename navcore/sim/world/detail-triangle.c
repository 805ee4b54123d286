/* Finds the triangle of the detail mesh under an agent, and its height there. */
#include "sim/world/walkable.h"

#define NO_TRIANGLE UINT32_MAX

enum {
    MAX_SHIFTS = 4
};

static NavVec2 place_in(const NavTile *tile, NavVec2 at)
{
    return nav_plan_offset(nav_tile_to_lattice(tile, (NavVertex){0, 0, 0}),
                           nav_world_to_lattice(nav_at_height(at, 0), tile->cell_size));
}

static NavVertex corner_of(const NavTile *tile, uint32_t triangle, int corner)
{
    return tile->data.vertices.items[tile->data.triangles.items[triangle].corners[corner]];
}

static double left_of(NavVertex a, NavVertex b, NavVec2 place)
{
    return nav_vec2_cross((NavVec2){b.x - a.x, b.z - a.z}, (NavVec2){place.x - a.x, place.z - a.z});
}

static NavDetailTriangle make_triangle(const NavTile *tile, NavPolygonRef polygon, uint32_t triangle)
{
    return (NavDetailTriangle){polygon,
                               triangle,
                               {nav_tile_to_world(tile, corner_of(tile, triangle, 0)),
                                nav_tile_to_world(tile, corner_of(tile, triangle, 1)),
                                nav_tile_to_world(tile, corner_of(tile, triangle, 2))}};
}

/* For a place that rounding has left just outside every triangle. */
static uint32_t find_nearest(const NavTile *tile, const NavPolygonData *source, NavVec2 place)
{
    uint32_t best = source->first_triangle;
    double least = INFINITY;
    for (uint32_t i = source->first_triangle; i < source->first_triangle + source->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            NavVertex a = corner_of(tile, i, k), b = corner_of(tile, i, (k + 1) % 3);
            NavVec2 offset = nav_vec2_sub(
                place, nav_vec2_nearest_on_segment(place, (NavVec2){a.x, a.z}, (NavVec2){b.x, b.z}));
            if (nav_vec2_dot(offset, offset) < least) {
                least = nav_vec2_dot(offset, offset);
                best = i;
            }
        }
    }
    return best;
}

NavDetailTriangle nav_detail_triangle_at(const NavMesh *mesh, NavPolygonRef polygon, NavVec2 at)
{
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    NavVec2 place = place_in(tile, at);
    for (uint32_t i = source->first_triangle; i < source->first_triangle + source->triangle_count; i++) {
        NavVertex a = corner_of(tile, i, 0), b = corner_of(tile, i, 1), c = corner_of(tile, i, 2);
        if (nav_min(nav_min(left_of(a, b, place), left_of(b, c, place)), left_of(c, a, place)) >= 0)
            return make_triangle(tile, polygon, i);
    }
    return make_triangle(tile, polygon, find_nearest(tile, source, place));
}

static uint32_t find_with_edge(const NavTile *tile, const NavPolygonData *source, uint32_t from, uint32_t to)
{
    for (uint32_t i = source->first_triangle; i < source->first_triangle + source->triangle_count; i++) {
        const uint32_t *corners = tile->data.triangles.items[i].corners;
        if (((corners[0] == from) & (corners[1] == to)) | ((corners[1] == from) & (corners[2] == to)) |
            ((corners[2] == from) & (corners[0] == to)))
            return i;
    }
    return NO_TRIANGLE;
}

bool nav_detail_triangle_move(const NavMesh *mesh, NavDetailTriangle *ground, NavVec2 at)
{
    const NavTile *tile = nav_tile_of(mesh, ground->polygon);
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)ground->polygon];
    NavVec2 place = place_in(tile, at);
    uint32_t triangle = ground->index;
    for (int shift = 0; shift <= MAX_SHIFTS && triangle != NO_TRIANGLE; shift++) {
        int edge = 0;
        while (edge < 3 &&
               left_of(corner_of(tile, triangle, edge), corner_of(tile, triangle, (edge + 1) % 3), place) > 0)
            edge++;
        if (edge == 3) {
            *ground = make_triangle(tile, ground->polygon, triangle);
            return true;
        }
        const uint32_t *corners = tile->data.triangles.items[triangle].corners;
        triangle = find_with_edge(tile, source, corners[(edge + 1) % 3], corners[edge]);
    }
    return false;
}

bool nav_detail_triangle_contains(const NavDetailTriangle *ground, NavVec2 at)
{
    const NavVec3 *corners = ground->triangle;
    NavVec3 point = nav_at_height(at, 0);
    return nav_plan_turn(corners[0], corners[1], point) > 0 &&
           nav_plan_turn(corners[1], corners[2], point) > 0 &&
           nav_plan_turn(corners[2], corners[0], point) > 0;
}

double nav_detail_triangle_height(const NavDetailTriangle *ground, NavVec2 at)
{
    const NavVec3 *corners = ground->triangle;
    NavVec3 point = nav_at_height(at, 0);
    double first = nav_max(nav_plan_turn(corners[1], corners[2], point), 0),
           second = nav_max(nav_plan_turn(corners[2], corners[0], point), 0),
           third = nav_max(nav_plan_turn(corners[0], corners[1], point), 0);
    return corners[0].y + (second * (corners[1].y - corners[0].y) + third * (corners[2].y - corners[0].y)) /
                              (first + second + third + 1e-300);
}
