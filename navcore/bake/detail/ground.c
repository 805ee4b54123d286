/* The height of a region's ground. */
#include "bake/detail/detail-mesh.h"

/* As a fraction of the way to a cell's middle. */
#define OUT_OF_CRACK 0.01

const NavCell *nav_region_cell(const NavHeightfield *field, NavVec3 near)
{
    int32_t column = nav_column_at(field, near.x), row = nav_column_at(field, near.z);
    int32_t own = nav_find_in_region(field, row * field->side + column);
    if (own != NAV_NO_CELL && fabs(nav_cell_height(field, &field->cells.items[own], near.x, near.z) -
                                   near.y) <= 1.5 * field->layer_reach)
        return &field->cells.items[own];
    const NavCell *nearest = NULL;
    double least = INFINITY;
    for (int32_t reach = 0; (least > field->layer_reach && reach <= 1) || (!nearest && reach < field->side);
         reach++) {
        for (int32_t z = nav_max_int(row - reach, 0); z <= nav_min_int(row + reach, field->side - 1); z++) {
            for (int32_t x = nav_max_int(column - reach, 0);
                 x <= nav_min_int(column + reach, field->side - 1); x++) {
                int32_t index = nav_find_in_region(field, z * field->side + x);
                if (index == NAV_NO_CELL)
                    continue;
                const NavCell *cell = &field->cells.items[index];
                double rise = fabs(nav_cell_height(field, cell, near.x, near.z) - near.y);
                double distance =
                    reach == 0 ? 0
                               : nav_plan_distance(nav_cell_middle(field, cell), near) / field->spacing - 0.5;
                /* On steep stairs the right cell may be well over a step away in height. */
                double score =
                    rise > 1.5 * field->layer_reach ? rise * 2 : nav_max(distance, 0) * field->layer_reach;
                if (score < least) {
                    least = score;
                    nearest = cell;
                }
            }
        }
    }
    NAV_ASSERT(nearest);
    return nearest;
}

/* False, with the plane's height, if no ground is near that. */
static bool find_ground(const NavHeightfield *field, const NavCell *cell, double x, double z, double *y)
{
    double plane = *y = nav_cell_height(field, cell, x, z), on_floor;
    if (field->side == 1 || (!nav_cell_has_breaks(cell) &&
                             nav_face_height(&field->faces->all.items[cell->floor], x, z, &on_floor)))
        return true;
    double level = nav_cell_has_breaks(cell) ? nav_min(plane, cell->y) : plane;
    NavVec3 point = {x, plane, z};
    const NavFace *ground = nav_column_ground(field->faces, &point, field->layer_reach);
    /* The point may be in a crack between two faces. And a steep plane overshoots the top of its slope. */
    if (!ground || ground->is_upright) {
        point = nav_mix((NavVec3){x, 0, z}, nav_cell_middle(field, cell), OUT_OF_CRACK);
        point.y = level;
        if (!nav_column_ground(field->faces, &point, field->layer_reach))
            return false;
    }
    /* With no step or crease near, only a slight bend or the bottom of a gap can be lower than the cell's
     * plane. */
    double depth = cell->lines >> NAV_LINE_RISER & 1 ? INFINITY
                   : nav_cell_has_breaks(cell)       ? field->spacing
                                                     : 0.1 * field->spacing;
    *y = point.y < level - depth ? plane : point.y;
    return true;
}

double nav_ground_height(const NavHeightfield *field, const NavCell *cell, double x, double z)
{
    double y, own_y;
    if (find_ground(field, cell, x, z, &y))
        return y;
    /* On stairs as steep as a ladder, nav_region_cell() may have chosen a neighbour. */
    NavVec3 middle = nav_cell_middle(field, cell);
    bool is_outside =
        nav_max(fabs(x - middle.x), fabs(z - middle.z)) > field->spacing / 2 + 0.1 * field->limits->radius;
    int32_t own =
        is_outside
            ? nav_find_in_region(field, nav_column_at(field, z) * field->side + nav_column_at(field, x))
            : NAV_NO_CELL;
    return own != NAV_NO_CELL && find_ground(field, &field->cells.items[own], x, z, &own_y) ? own_y : y;
}
