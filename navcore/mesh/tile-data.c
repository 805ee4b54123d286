#include "mesh/tile-data.h"

#include "base/sort.h"

#include <string.h>

#define COPY(pool, from, to)                                                                                 \
    (nav_resize(pool, &(to), (from).count) &&                                                                \
     ((from).count == 0 || memcpy((to).items, (from).items, nav_bytes(from))))
#define EQUALS(a, b)                                                                                         \
    ((a).count == (b).count && ((a).count == 0 || memcmp((a).items, (b).items, nav_bytes(a)) == 0))

void nav_tile_data_reset(NavTileData *data, int32_t x, int32_t z)
{
    data->x = x;
    data->z = z;
    data->vertices.count = data->polygons.count = data->rings.count = data->triangles.count = 0;
    data->door_marks.count = 0;
}

bool nav_tile_data_copy(NavPool *pool, const NavTileData *data, NavTileData *copy)
{
    nav_tile_data_reset(copy, data->x, data->z);
    return COPY(pool, data->vertices, copy->vertices) && COPY(pool, data->polygons, copy->polygons) &&
           COPY(pool, data->rings, copy->rings) && COPY(pool, data->triangles, copy->triangles) &&
           COPY(pool, data->door_marks, copy->door_marks);
}

bool nav_tile_data_equals(const NavTileData *a, const NavTileData *b)
{
    return a->x == b->x && a->z == b->z && EQUALS(a->vertices, b->vertices) &&
           EQUALS(a->polygons, b->polygons) && EQUALS(a->rings, b->rings) &&
           EQUALS(a->triangles, b->triangles) && EQUALS(a->door_marks, b->door_marks);
}

bool nav_tile_data_close_polygon(NavPool *pool, NavTileData *data, uint32_t label)
{
    NavPolygonData last = {0};
    if (data->polygons.count > 0)
        last = data->polygons.items[data->polygons.count - 1];
    uint32_t ring = last.first_ring + last.ring_count, triangle = last.first_triangle + last.triangle_count;
    return nav_push(pool, &data->polygons,
                    (NavPolygonData){ring, (uint32_t)data->rings.count - ring, triangle,
                                     (uint32_t)data->triangles.count - triangle, .label = label});
}

bool nav_tile_data_add_door(NavPool *pool, NavTileData *data, uint64_t door)
{
    return nav_push(pool, &data->door_marks, (NavDoorMark){data->polygons.count - 1, door});
}

bool nav_tile_data_copy_doors(NavPool *pool, NavTileData *data, const NavTileData *source, size_t polygon)
{
    NavDoorMarks marks = nav_tile_data_doors(source, polygon);
    for (size_t i = 0; i < marks.count; i++)
        if (!nav_tile_data_add_door(pool, data, marks.items[i].door))
            return false;
    return true;
}

NavDoorMarks nav_tile_data_doors(const NavTileData *data, size_t polygon)
{
    const NavDoorMark *all = data->door_marks.items;
    size_t first, count = 0;
    NAV_LOWER_BOUND(first, data->door_marks.count, all[first].polygon < polygon);
    while (first + count < data->door_marks.count && all[first + count].polygon == polygon)
        count++;
    return (NavDoorMarks){count > 0 ? &all[first] : NULL, count};
}

bool nav_door_marks_have(NavDoorMarks marks, uint64_t door)
{
    for (size_t i = 0; i < marks.count; i++)
        if (marks.items[i].door == door)
            return true;
    return false;
}

bool nav_tile_data_reserve(NavPool *pool, NavTileData *data, size_t vertices, size_t rings, size_t triangles)
{
    return nav_reserve_more(pool, &data->vertices, vertices) && nav_reserve_more(pool, &data->rings, rings) &&
           nav_reserve_more(pool, &data->triangles, triangles);
}

bool nav_tile_data_copy_polygon(NavPool *pool, NavTileData *data, const NavTileData *source, size_t polygon,
                                uint32_t *renumbered)
{
    const NavPolygonData *copied = &source->polygons.items[polygon];
    const NavVertex *vertices = source->vertices.items;
    for (uint32_t place = 0; place < copied->ring_count; place++) {
        uint32_t entry = source->rings.items[copied->first_ring + place], i = nav_ring_index(entry);
        data->rings.items[data->rings.count++] =
            nav_tile_data_use_vertex(data, &renumbered[i], &vertices[i]) | (entry & NAV_RING_FLAGS);
    }
    for (uint32_t i = 0; i < copied->triangle_count; i++) {
        const uint32_t *from = source->triangles.items[copied->first_triangle + i].corners;
        uint32_t *to = data->triangles.items[data->triangles.count++].corners;
        for (int k = 0; k < 3; k++)
            to[k] = nav_tile_data_use_vertex(data, &renumbered[from[k]], &vertices[from[k]]);
    }
    return nav_tile_data_close_polygon(pool, data, copied->label) &&
           nav_tile_data_copy_doors(pool, data, source, polygon);
}
