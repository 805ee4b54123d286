#include "mesh/tile.h"

static NavQuantisedBox box_between(NavVertex low, NavVertex high)
{
    uint32_t cells[] = {(uint32_t)low.x, (uint32_t)low.z, (uint32_t)high.x, (uint32_t)high.z};
    for (int k = 0; k < 4; k++)
        cells[k] = (cells[k] - (cells[k] == NAV_TILE_UNITS)) / NAV_CELL_UNITS;
    return cells[0] | cells[1] << 8 | (NAV_LAST_CELL - cells[2]) << 16 | (NAV_LAST_CELL - cells[3]) << 24;
}

bool nav_tile_build_boxes(NavTile *tile)
{
    const NavTileData *data = &tile->data;
    size_t count = data->polygons.count + data->triangles.count + NAV_SIMD_WIDTH;
    tile->polygon_boxes = nav_pool_allocate_zeroed(&tile->pool, count, sizeof(NavQuantisedBox));
    if (!tile->polygon_boxes)
        return false;
    tile->triangle_boxes = tile->polygon_boxes + data->polygons.count;
    for (size_t i = 0; i < data->polygons.count; i++)
        tile->polygon_boxes[i] = box_between(tile->polygons[i].low, tile->polygons[i].high);
    for (size_t i = 0; i < data->triangles.count; i++) {
        const uint32_t *corners = data->triangles.items[i].corners;
        NavVertex a = data->vertices.items[corners[0]], b = data->vertices.items[corners[1]],
                  c = data->vertices.items[corners[2]];
        tile->triangle_boxes[i] = box_between(
            (NavVertex){nav_min_int(a.x, nav_min_int(b.x, c.x)), 0, nav_min_int(a.z, nav_min_int(b.z, c.z))},
            (NavVertex){nav_max_int(a.x, nav_max_int(b.x, c.x)), 0, nav_max_int(a.z, nav_max_int(b.z, c.z))});
    }
    return true;
}
