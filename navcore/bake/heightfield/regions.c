/* Connects neighbouring cells, and joins them into regions that do not overlap themselves in plan, so that
 * each can be triangulated in 2D.
 *
 * A region takes whole runs of cells along X, so two regions of one floor meet only on lines along X. */
#include "bake/heightfield/heightfield.h"

static inline bool do_touch(const NavCell *cell, const NavCell *other, int side)
{
    return cell->sides >> side & other->sides >> nav_opposite(side) & 1;
}

/* `column` is the cell's own, and `next` that of its neighbour on a side that faces along +X or +Z. */
static inline void connect(NavHeightfield *field, NavCell *cells, int32_t index, const uint32_t *column,
                           const uint32_t *next, int side)
{
    NavCell *cell = &cells[index];
    float half = (float)field->spacing / 2, least = 2 * field->layer_reach;
    float y = cell->y + half * (side == NAV_PLUS_X ? cell->rise_x : cell->rise_z);
    int32_t nearest = NAV_NO_CELL;
    for (uint32_t i = next[0]; i < next[1]; i++) {
        float distance =
            fabsf(y - cells[i].y + half * (side == NAV_PLUS_X ? cells[i].rise_x : cells[i].rise_z));
        nearest = distance < least ? (int32_t)i : nearest;
        least = distance < least ? distance : least;
    }
    NavCell *other = &cells[nearest == NAV_NO_CELL ? index : nearest];
    /* Where storeys are in doubt, two cells of a column may choose the same neighbour. */
    bool is_taken = other->neighbours[nav_opposite(side)] != NAV_NO_CELL;
    if ((other == cell) | other->is_eroded | is_taken | !do_touch(cell, other, side))
        return;
    if (column[1] - column[0] > 1 && fabsf(cell->y - other->y) > field->layer_reach / 4 &&
        nav_heightfield_follow(field, other, cell->x, cell->z, 2 * field->layer_reach) != index)
        return;
    uint32_t is_plain = ((cell->edge_count | other->edge_count) == 0) & (cell->area == other->area);
    uint32_t is_lone = column[1] - column[0] + next[1] - next[0] == 2;
    cell->neighbours[side] = nearest;
    other->neighbours[nav_opposite(side)] = index;
    cell->plain_sides |= (uint8_t)(is_plain << side);
    cell->lone_sides |= (uint8_t)(is_lone << side);
    other->plain_sides |= (uint8_t)(is_plain << nav_opposite(side));
    other->lone_sides |= (uint8_t)(is_lone << nav_opposite(side));
}

/* Whether the region has a cell in a column, other than the one that is known to be there. */
static inline bool has_other(const NavHeightfield *field, int32_t column, int32_t known)
{
    if (field->columns.items[column + 1] - field->columns.items[column] == 1)
        return false;
    int32_t found = nav_find_in_region(field, column);
    return found != NAV_NO_CELL && found != known;
}

/* Whether the region has, over, under or against a cell, one that is not of the same ground. */
static inline bool conflicts(const NavHeightfield *field, const NavCell *cell)
{
    int32_t column = cell->z * field->side + cell->x;
    if (has_other(field, column, NAV_NO_CELL))
        return true;
    /* Inside a run, the cells on either hand see to the rest. */
    if ((cell->neighbours[NAV_PLUS_X] | cell->neighbours[NAV_MINUS_X] | cell->neighbours[NAV_PLUS_Z] |
         cell->neighbours[NAV_MINUS_Z]) >= 0)
        return has_other(field, column + field->side, cell->neighbours[NAV_PLUS_Z]) ||
               has_other(field, column - field->side, cell->neighbours[NAV_MINUS_Z]);
    for (int side = 0; side < NAV_SIDES; side++) {
        int32_t x = cell->x + nav_side_x(side), z = cell->z + nav_side_z(side);
        if (x < 0 || z < 0 || x >= field->side || z >= field->side)
            continue;
        int32_t other = nav_find_in_region(field, z * field->side + x);
        if (other != NAV_NO_CELL && other != cell->neighbours[side] &&
            do_touch(cell, &field->cells.items[other], side))
            return true;
        /* Cells that meet only at a corner would share a vertex. */
        int beside = (side + 1) % NAV_SIDES;
        x += nav_side_x(beside);
        z += nav_side_z(beside);
        if (other != NAV_NO_CELL || x < 0 || z < 0 || x >= field->side || z >= field->side)
            continue;
        other = nav_find_in_region(field, z * field->side + x);
        if (other != NAV_NO_CELL && do_touch(cell, &field->cells.items[other], side) &&
            do_touch(cell, &field->cells.items[other], beside) &&
            nav_heightfield_follow(field, cell, x, z, 2 * field->layer_reach) != other)
            return true;
    }
    return false;
}

/* Gives the current region the run that a cell is in, if it can have it. */
static void take_run(NavHeightfield *field, int32_t first, bool is_seed)
{
    NavCell *cells = field->cells.items;
    while (cells[first].neighbours[NAV_MINUS_X] != NAV_NO_CELL)
        first = cells[first].neighbours[NAV_MINUS_X];
    for (int32_t i = first; !is_seed && i != NAV_NO_CELL; i = cells[i].neighbours[NAV_PLUS_X])
        if (cells[i].lone_sides != (1 << NAV_SIDES) - 1 && conflicts(field, &cells[i]))
            return;
    for (int32_t i = first; i != NAV_NO_CELL; i = cells[i].neighbours[NAV_PLUS_X]) {
        cells[i].region = field->region;
        field->members.items[field->members.count++] = (uint32_t)i;
    }
}

static void grow_region(NavHeightfield *field, int32_t seed)
{
    NavCell *cells = field->cells.items;
    size_t next = field->members.count;
    field->region = (int32_t)field->region_ends.count;
    take_run(field, seed, true);
    for (; next < field->members.count; next++) {
        NavCell *cell = &cells[field->members.items[next]];
        int32_t left = cell->neighbours[NAV_MINUS_X];
        for (int side = NAV_PLUS_Z; side < NAV_SIDES; side += 2) {
            int32_t other = cell->neighbours[side];
            if (other == NAV_NO_CELL || cells[other].region == cell->region)
                continue;
            if (cells[other].region != NAV_NO_REGION) {
                cell->plain_sides &= (uint8_t) ~(1U << side);
                cells[other].plain_sides &= (uint8_t) ~(1U << nav_opposite(side));
                continue;
            }
            /* The cell before has offered that run already. */
            int32_t before = cells[other].neighbours[NAV_MINUS_X];
            if (left == NAV_NO_CELL || before == NAV_NO_CELL || cells[left].neighbours[side] != before)
                take_run(field, other, false);
        }
    }
}

bool nav_heightfield_find_regions(NavHeightfield *field)
{
    int32_t count = (int32_t)field->cells.count;
    field->members.count = field->region_ends.count = 0;
    if (!nav_reserve(field->pool, &field->members, field->cells.count))
        return false;
    NavCell *cells = field->cells.items;
    const uint32_t *columns = field->columns.items;
    for (int32_t i = 0, side = field->side; i < count; i++) {
        int32_t x = cells[i].x, z = cells[i].z;
        const uint32_t *column = &columns[z * side + x];
        if (!cells[i].is_eroded && x + 1 < side)
            connect(field, cells, i, column, column + 1, NAV_PLUS_X);
        if (!cells[i].is_eroded && z + 1 < side)
            connect(field, cells, i, column, column + side, NAV_PLUS_Z);
    }
    for (int32_t i = 0; i < count; i++) {
        if (field->cells.items[i].is_eroded || field->cells.items[i].region != NAV_NO_REGION)
            continue;
        grow_region(field, i);
        if (!nav_push(field->pool, &field->region_ends, (uint32_t)field->members.count))
            return false;
    }
    return true;
}
