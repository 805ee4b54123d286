/* Chooses the floors from which the boundary is found. An agent that stands in a cell also covers a point
 * some way from its middle along each axis. So a cell on a ledge or on a small prop, which has no ground
 * there, cannot have a mesh.
 *
 * The middle of a column may fall in a narrow gap, which counts as ground though it has no cell yet. */
#include "bake/heightfield/heightfield.h"

#include "geom/wide-vec2.h"

enum {
    MANY_FLOORS = 256
};

/* The shortest offset in plan from a point to the edges of each face. */
static inline NavWideVec2 offsets_to(const NavFaces *faces, const uint32_t *ids, NavVec2 point)
{
    NavWideFaces wide;
    nav_load_faces(faces, ids, &wide);
    NavWideVec2 least = {nav_wide(INFINITY), nav_wide(0)};
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        NavWideVec2 a = {wide.x[k], wide.z[k]}, b = {wide.x[nav_next_corner(k)], wide.z[nav_next_corner(k)]};
        NavWideVec2 offset =
            nav_wide_offset_from_edge(nav_wide_vec2_sub(nav_wide_vec2(point), a), nav_wide_vec2_sub(b, a));
        least =
            nav_wide_vec2_select(nav_wide_dot(offset, offset) < nav_wide_dot(least, least), offset, least);
    }
    return least;
}

/* Whether floors near a height lie close to opposite sides of a point. */
static bool is_in_gap(const NavHeightfield *field, NavVec3 point, double reach)
{
    NavFaces *faces = field->faces;
    double gap = field->limits->max_gap;
    NavVec3 margin = {gap, reach, gap};
    size_t count = nav_faces_find(faces, &(NavBounds){nav_subtract(point, margin), nav_add(point, margin)},
                                  NAV_FACE_FLOOR, NAV_FACE_FLOOR);
    /* Each of so many would ask again, so all are taken at once. */
    if (count > MANY_FLOORS) {
        for (size_t i = 0; i < count; i++)
            nav_boundary_reach(field->boundary, nav_found_face(faces, i));
        return true;
    }
    if (count < 2)
        return false;
    NavWideVec2 offsets[MANY_FLOORS / NAV_LANES];
    NavVec2 nearest = {0, 0};
    float least = INFINITY;
    for (size_t i = 0; i * NAV_LANES < count; i++) {
        offsets[i] = offsets_to(faces, faces->found.items + i * NAV_LANES, nav_to_plan(point));
        NavWide squared = nav_wide_dot(offsets[i], offsets[i]);
        float own = nav_least_lane(squared);
        uint32_t lane = nav_lowest_bit(nav_bits(squared == own));
        if (own < least) {
            least = own;
            nearest = (NavVec2){nav_lane(offsets[i].x, lane), nav_lane(offsets[i].z, lane)};
        }
    }
    uint32_t opposite = 0;
    for (size_t i = 0; i * NAV_LANES < count; i++)
        opposite |= nav_bits((nav_wide_dot(offsets[i], offsets[i]) <= (float)(gap * gap)) &
                             (nav_wide_dot(offsets[i], nav_wide_vec2(nearest)) <= 0));
    return opposite != 0;
}

/* Whether a point is outside a floor, but by no more than `gap` beyond the line of any edge. */
static inline bool is_just_outside(const NavFace *floor, NavVec3 point, float gap)
{
    NavFloat4 x = nav_load4(floor->x), z = nav_load4(floor->z);
    NavFloat4 way_x = nav_sub4(nav_rotate4(x), x), way_z = nav_sub4(nav_rotate4(z), z);
    NavFloat4 beyond = nav_combine4(way_z, nav_sub4(x, nav_splat4((float)point.x)), way_x,
                                    nav_sub4(nav_splat4((float)point.z), z));
    NavFloat4 limits = nav_mul4(nav_sqrt4(nav_combine4(way_x, way_x, way_z, way_z)), nav_splat4(gap));
    return (nav_above4(beyond, 0) != 0) & (nav_less4(limits, beyond) == 0);
}

static inline bool has_neighbour(const NavHeightfield *field, const NavCell *cell, int axis)
{
    for (int side = axis; side < NAV_SIDES; side += 2) {
        int32_t x = cell->x + nav_side_x(side), z = cell->z + nav_side_z(side);
        if (x < 0 || z < 0 || x >= field->side || z >= field->side ||
            nav_heightfield_follow(field, cell, x, z, 1.25F * field->layer_reach) != NAV_NO_CELL)
            return true;
    }
    double radius = field->limits->radius,
           reach = sqrt(radius * radius - field->spacing * field->spacing / 4);
    /* Where that is as far as the next middle, the lack of a cell there has answered already. */
    bool is_known = reach >= field->spacing;
    reach = nav_min(reach, field->spacing);
    NavVec3 middle = nav_cell_middle(field, cell);
    for (int side = axis; side < NAV_SIDES; side += 2) {
        double x = middle.x + nav_side_x(side) * reach, z = middle.z + nav_side_z(side) * reach;
        NavVec3 point = {x, nav_cell_height(field, cell, x, z), z};
        if ((!is_known && nav_column_ground(field->faces, &point, field->layer_reach)) ||
            is_in_gap(field, point, field->layer_reach))
            return true;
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
            if (!is_just_outside(floor, middle, (float)gap))
                continue;
            cell.y = (float)(middle.y = nav_floor_height(floor, middle.x, middle.z));
            const uint32_t *column = &field->columns.items[z * field->side + x];
            bool has_cell = false;
            for (uint32_t i = column[0]; i < column[1]; i++)
                has_cell |= field->cells.items[i].y > cell.y - 2 * NAV_HEIGHT_EPSILON &&
                            field->cells.items[i].y < cell.y + field->limits->height;
            if (has_cell || !is_in_gap(field, middle, field->layer_reach / 2) ||
                !has_neighbour(field, &cell, 0) || !has_neighbour(field, &cell, 1))
                continue;
            nav_boundary_reach(field->boundary, floor);
            return;
        }
    }
}

bool nav_heightfield_seed(NavHeightfield *field)
{
    const NavFaces *faces = field->faces;
    for (NavCell *cell = field->cells.items; cell < field->cells.items + field->cells.count; cell++) {
        if (cell->is_steep || field->boundary->marks.items[cell->floor] & NAV_FACE_REACHED)
            continue;
        if (has_neighbour(field, cell, 0) && has_neighbour(field, cell, 1))
            nav_boundary_reach(field->boundary, &faces->all.items[cell->floor]);
    }
    /* Searching for gaps overwrites `found`. */
    nav_find_faces_at_middles(field, NAV_FACE_FLOOR, field->limits->max_gap);
    field->order.count = 0;
    if (!nav_append(field->pool, &field->order, faces->found))
        return false;
    for (size_t i = 0; i < field->order.count; i++)
        if (!(field->boundary->marks.items[field->order.items[i] & NAV_ID_INDEX] & NAV_FACE_REACHED))
            seed_grating(field, nav_face_by_id(faces, field->order.items[i]));
    return true;
}

void nav_heightfield_erode_unreached(NavHeightfield *field)
{
    for (NavCell *cell = field->cells.items; cell < field->cells.items + field->cells.count; cell++)
        cell->is_eroded |= !(field->boundary->marks.items[cell->floor] & NAV_FACE_REACHED);
}
