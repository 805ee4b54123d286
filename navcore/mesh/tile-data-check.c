/* Validates a tile's data: everything that queries assume about a tile. */
#include "mesh/tile-data.h"

#include <stdlib.h>

static bool is_in_tile(NavVertex vertex)
{
    int32_t highest = (int32_t)(NAV_MAX_HEIGHT + 1) * NAV_HEIGHT_UNITS;
    return vertex.x >= 0 && vertex.x <= NAV_TILE_UNITS && vertex.z >= 0 && vertex.z <= NAV_TILE_UNITS &&
           vertex.y >= -highest && vertex.y <= highest;
}

static const char *find_range_fault(const NavTileData *data)
{
    for (size_t i = 0; i < data->vertices.count; i++)
        if (!is_in_tile(data->vertices.items[i]))
            return "a vertex lies outside its tile";
    for (size_t i = 0; i < data->rings.count; i++)
        if (nav_ring_index(data->rings.items[i]) >= data->vertices.count)
            return "a polygon names a vertex that does not exist";
    for (size_t i = 0; i < data->triangles.count; i++) {
        for (int k = 0; k < 3; k++)
            if (data->triangles.items[i].corners[k] >= data->vertices.count)
                return "a triangle names a vertex that does not exist";
        if (nav_triangle_area(data, data->triangles.items[i]) <= 0)
            return "a triangle has no area or faces down";
    }
    return NULL;
}

static uint32_t next_corner(const NavTileData *data, const NavPolygonData *polygon, uint32_t place)
{
    do
        place++;
    while (!(nav_ring_entry(data, polygon, place) & NAV_RING_CORNER));
    return place;
}

static int64_t progress(NavVertex a, NavVertex b, NavVertex from, NavVertex to)
{
    return (int64_t)(b.x - a.x) * (to.x - from.x) + (int64_t)(b.z - a.z) * (to.z - from.z);
}

static bool is_straight(const NavTileData *data, const NavPolygonData *polygon, uint32_t from, uint32_t to)
{
    NavVertex a = nav_ring_vertex(data, polygon, from), b = nav_ring_vertex(data, polygon, to);
    for (uint32_t place = from; place < to; place++) {
        NavVertex here = nav_ring_vertex(data, polygon, place),
                  next = nav_ring_vertex(data, polygon, place + 1);
        if (progress(a, b, here, next) <= 0 || llabs(nav_turn(a, b, here)) > abs(b.x - a.x) + abs(b.z - a.z))
            return false;
    }
    return true;
}

static bool heads_up(NavVertex a, NavVertex b)
{
    return b.x > a.x || (b.x == a.x && b.z > a.z);
}

static const char *find_shape_fault(const NavTileData *data, const NavPolygonData *polygon)
{
    int reversals = 0;
    for (uint32_t from = 0; from < polygon->ring_count;) {
        uint32_t to = next_corner(data, polygon, from);
        if (!is_straight(data, polygon, from, to))
            return "a polygon has an edge that is bent or has no length";
        NavVertex a = nav_ring_vertex(data, polygon, from), b = nav_ring_vertex(data, polygon, to);
        NavVertex c = nav_ring_vertex(data, polygon, next_corner(data, polygon, to));
        int64_t turn = nav_turn(a, b, c);
        if (turn < 0 || (turn == 0 && progress(a, b, b, c) <= 0))
            return "a polygon is not convex";
        reversals += heads_up(a, b) != heads_up(b, c);
        from = to;
    }
    return reversals == 2 ? NULL : "a polygon winds round more than once";
}

static const char *find_polygon_fault(const NavTileData *data, const NavPolygonData *polygon)
{
    if (polygon->ring_count < 3 || !(nav_ring_entry(data, polygon, 0) & NAV_RING_CORNER))
        return "a polygon has too few corners";
    if (polygon->label > NAV_LABEL_TERRAIN || (polygon->label & NAV_LABEL_AREA) == NAV_AREA_NOT_WALKABLE)
        return "a polygon's area type is out of range";
    const char *fault = find_shape_fault(data, polygon);
    if (fault)
        return fault;
    int64_t area = 0;
    for (uint32_t i = 2; i < polygon->ring_count; i++)
        area += nav_turn(nav_ring_vertex(data, polygon, 0), nav_ring_vertex(data, polygon, i - 1),
                         nav_ring_vertex(data, polygon, i));
    for (uint32_t i = 0; i < polygon->triangle_count && area >= 0; i++)
        area -= nav_triangle_area(data, data->triangles.items[polygon->first_triangle + i]);
    return area == 0 && polygon->triangle_count > 0 ? NULL : "a polygon's triangles do not cover it";
}

const char *nav_tile_data_find_fault(const NavTileData *data)
{
    const char *fault = data->polygons.count ? find_range_fault(data) : "a tile is empty";
    for (size_t i = 0; i < data->polygons.count && !fault; i++)
        fault = find_polygon_fault(data, &data->polygons.items[i]);
    return fault;
}
