#include "bake/heightfield/heightfield.h"

#include <stdlib.h>

bool nav_heightfield_reset(NavHeightfield *field, const NavSlices *slices)
{
    field->side = slices->side;
    field->padding = (slices->side - NAV_TILE_CELLS - 1) / 2;
    field->erosion_radius = nav_erosion_radius(field->limits->radius);
    /* A cell beyond the edge, or nearly. The last cell of the padding only serves those before it. */
    field->reach = (float)nav_min(field->erosion_radius + 1, field->padding - 1);
    field->boundary.count = field->gap_nodes.count = field->area_changes.count = 0;
    field->nodes.count = 0;
    field->areas = 0;
    memset(field->has_storeys, 0, sizeof field->has_storeys);
    if (!nav_resize(field->pool, &field->columns, (size_t)field->side * field->side + NAV_SIMD_WIDTH) ||
        !nav_nodes_reserve_more(field->pool, &field->nodes, 1))
        return false;
    memset(field->columns.items, 0xFF, field->columns.count * sizeof(int32_t));
    nav_nodes_add_sentinel(&field->nodes);
    return true;
}

int32_t nav_heightfield_find_node(const NavHeightfield *field, int32_t x, int32_t z, int32_t y, int32_t reach,
                                  bool skips_z_runs)
{
    const NavNodes *nodes = &field->nodes;
    int32_t nearest = NAV_NO_NODE, least = reach;
    if (x < 0 || z < 0 || x >= field->side || z >= field->side)
        return nearest;
    for (int32_t i = *nav_heightfield_column(field, x, z); i >= 0; i = nodes->next_in_column[i]) {
        int32_t distance = abs(nodes->y[i] - y);
        nav_margins_record_climb(field->margins, (double)(distance - reach) / NAV_HEIGHT_UNITS, 1);
        if (distance <= least && !(skips_z_runs && nav_is_on_z_run(nodes, i))) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

int32_t nav_heightfield_add_node(NavHeightfield *field, int32_t x, int32_t z, int32_t y)
{
    NavNodes *nodes = &field->nodes;
    int32_t node = nav_nodes_add_sentinel(nodes), *column = nav_heightfield_column(field, x, z);
    nodes->y[node] = y;
    nodes->x[node] = (uint8_t)x;
    nodes->z[node] = (uint8_t)z;
    field->has_storeys[z] = true;
    nodes->next_in_column[node] = *column;
    *column = node;
    nav_nodes_add_sentinel(nodes);
    return node;
}

bool nav_heightfield_place_area_changes(NavHeightfield *field)
{
    if (!nav_heightfield_has_many_areas(field))
        return true;
    size_t count = 2 * (size_t)field->nodes.count;
    if (!nav_reserve(field->pool, &field->area_steps, count))
        return false;
    memset(field->area_steps.items, NAV_CONTOUR_STEPS / 2, count);
    for (size_t i = 0; i < field->area_changes.count; i++) {
        NavAreaChange change = field->area_changes.items[i];
        field->area_steps.items[2 * change.node + change.axis] = change.steps;
    }
    return true;
}
