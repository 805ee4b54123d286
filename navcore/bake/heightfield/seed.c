/* Chooses the floors from which the boundary is found. An agent that stands in a cell also covers the middle
 * of a neighbouring column along each axis. So a cell on a ledge or on a small prop, which lacks those
 * neighbours, cannot have a mesh.
 *
 * The middle of a column may fall in a narrow gap, which counts as ground though it has no cell yet. */
#include "bake/heightfield/heightfield.h"

enum {
    MANY_FLOORS = 256
};

/* The shortest offset in plan from a point to a floor's edges. */
static NavVec2 offset_to(const NavFace *floor, NavVec2 point)
{
    NavVec2 least = {INFINITY, 0};
    for (int k = 0; k < nav_face_corner_count(floor); k++) {
        NavVec2 a = nav_to_plan(nav_face_corner(floor, k)),
                b = nav_to_plan(nav_face_corner(floor, nav_next_corner(k)));
        NavVec2 offset = nav_vec2_sub(nav_vec2_nearest_on_segment(point, a, b), point);
        least = nav_vec2_dot(offset, offset) < nav_vec2_dot(least, least) ? offset : least;
    }
    return least;
}

/* Whether floors near a height lie close to opposite sides of a point. */
static bool is_in_gap(const NavHeightfield *field, NavVec3 point, double reach)
{
    double gap = field->limits->max_gap;
    NavVec3 margin = {gap, reach, gap};
    size_t count =
        nav_faces_find(field->faces, &(NavBounds){nav_subtract(point, margin), nav_add(point, margin)},
                       NAV_FACE_FLOOR, NAV_FACE_FLOOR);
    /* Each of so many would ask again, so all are taken at once. */
    if (count > MANY_FLOORS) {
        for (size_t i = 0; i < count; i++)
            nav_boundary_reach(field->boundary, nav_found_face(field->faces, i));
        return true;
    }
    NavVec2 nearest = {INFINITY, 0};
    for (int pass = 0; pass < 2 && count > 1; pass++) {
        for (size_t i = 0; i < count; i++) {
            NavVec2 offset = offset_to(nav_found_face(field->faces, i), nav_to_plan(point));
            double squared = nav_vec2_dot(offset, offset);
            if (pass == 0 && squared < nav_vec2_dot(nearest, nearest))
                nearest = offset;
            if (pass == 1 && squared <= gap * gap && nav_vec2_dot(offset, nearest) <= 0)
                return true;
        }
    }
    return false;
}

static inline bool has_neighbour(const NavHeightfield *field, const NavCell *cell, int axis)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int side = axis; side < NAV_SIDES; side += 2) {
            int32_t x = cell->x + nav_side_x(side), z = cell->z + nav_side_z(side);
            if (x < 0 || z < 0 || x >= field->side || z >= field->side)
                return true;
            if (pass == 0 &&
                nav_heightfield_follow(field, cell, x, z, 1.25F * field->layer_reach) != NAV_NO_CELL)
                return true;
            double middle_x = (x + 0.5) * field->spacing, middle_z = (z + 0.5) * field->spacing;
            if (pass == 1 &&
                is_in_gap(field,
                          (NavVec3){middle_x, nav_cell_height(field, cell, middle_x, middle_z), middle_z},
                          field->layer_reach))
                return true;
        }
    }
    return false;
}

/* The bars of a grating may miss the middle of every column. */
static void seed_grating(NavHeightfield *field, const NavFace *floor)
{
    NavBounds bounds = nav_face_bounds(floor);
    double gap = field->limits->max_gap;
    int32_t x = nav_ceil(nav_max((bounds.min.x - gap) * field->per_metre - 0.5, 0));
    int32_t z = nav_ceil(nav_max((bounds.min.z - gap) * field->per_metre - 0.5, 0));
    int32_t last_x = nav_min_int(nav_floor((bounds.max.x + gap) * field->per_metre - 0.5), field->side - 1);
    int32_t last_z = nav_min_int(nav_floor((bounds.max.z + gap) * field->per_metre - 0.5), field->side - 1);
    for (int32_t first_x = x; z <= last_z; z++) {
        for (x = first_x; x <= last_x; x++) {
            NavCell cell = {0, floor->rise_x, floor->rise_z, NAV_NO_FACE, .x = (uint8_t)x, .z = (uint8_t)z};
            NavVec3 middle = nav_cell_middle(field, &cell);
            cell.y = (float)(middle.y = nav_floor_height(floor, middle.x, middle.z));
            const uint32_t *column = &field->columns.items[z * field->side + x];
            bool has_cell = false;
            for (uint32_t i = column[0]; i < column[1]; i++)
                has_cell |= field->cells.items[i].y > cell.y - 2 * NAV_HEIGHT_EPSILON &&
                            field->cells.items[i].y < cell.y + field->limits->height;
            double y;
            if (has_cell || nav_face_height(floor, middle.x, middle.z, &y) ||
                nav_vec2_length(offset_to(floor, nav_to_plan(middle))) > gap ||
                !is_in_gap(field, middle, field->layer_reach / 2) || !has_neighbour(field, &cell, 0) ||
                !has_neighbour(field, &cell, 1))
                continue;
            nav_boundary_reach(field->boundary, floor);
            return;
        }
    }
}

void nav_heightfield_seed(NavHeightfield *field)
{
    const NavFaces *faces = field->faces;
    for (NavCell *cell = field->cells.items; cell < field->cells.items + field->cells.count; cell++) {
        if (cell->is_steep || field->boundary->marks.items[cell->floor] & NAV_FACE_REACHED)
            continue;
        cell->is_eroded = !has_neighbour(field, cell, 0) || !has_neighbour(field, cell, 1);
        if (!cell->is_eroded)
            nav_boundary_reach(field->boundary, &faces->all.items[cell->floor]);
    }
    for (size_t i = 0; i < faces->all.count; i++)
        if (faces->all.items[i].kind == NAV_FACE_FLOOR &&
            !(field->boundary->marks.items[i] & NAV_FACE_REACHED))
            seed_grating(field, &faces->all.items[i]);
}
