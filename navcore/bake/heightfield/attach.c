/* Gives each cell the lines that can affect it. A line on another storey must not, however near it is in
 * plan. */
#include "bake/heightfield/heightfield.h"

#include "geom/wide-vec2.h"

#include <stdlib.h>

/* As a multiple of the layer reach: how far the risers round a cell may climb, with one step more. Those are
 * from a circle half as wide again as the cell. */
#define MAX_RISER_SPAN 2.2

enum {
    BANDS_A_STOREY = 16
};

/* The steepest way that is looked for between a cell and a line, as rise over run. Cells are fine only where
 * stairs are steep. */
static inline double steepest_climb(const NavHeightfield *field)
{
    return nav_max(2, field->layer_reach * field->per_metre);
}

/* Heights alone decide, except on stairs and slopes, where it follows the ground toward the point. Where
 * there is no ground to follow, a nearer barrier is in the way and the answer does not matter. */
bool nav_is_on_storey(const NavHeightfield *field, const NavCell *cell, NavVec3 point)
{
    const NavAgentLimits *limits = field->limits;
    double reach = field->layer_reach, by_height = fabs(cell->y - point.y);
    double by_plane = fabs(nav_cell_height(field, cell, point.x, point.z) - point.y);
    if (nav_max(by_height, by_plane) < limits->height / 4)
        return true;
    if (nav_min(by_height, by_plane) >
        reach + steepest_climb(field) *
                    nav_max(nav_plan_distance(nav_cell_middle(field, cell), point) - field->spacing / 2, 0))
        return false;
    int32_t x = nav_column_at(field, point.x), z = nav_column_at(field, point.z);
    for (;;) {
        bool is_near = abs(x - cell->x) <= 1 && abs(z - cell->z) <= 1,
             is_there = x == cell->x && z == cell->z;
        by_plane = fabs(nav_cell_height(field, cell, point.x, point.z) - point.y);
        bool is_level = nav_min(fabs(cell->y - point.y), by_plane) < reach;
        /* Low on a ramp, a point under its upper end is level with the cell, but far below its plane. */
        int32_t next =
            is_there || (is_near && is_level && by_plane < 1.5 * reach)
                ? NAV_NO_CELL
                : nav_heightfield_follow(field, cell, cell->x + (x > cell->x) - (x < cell->x),
                                         cell->z + (z > cell->z) - (z < cell->z), 2 * field->layer_reach);
        if (next == NAV_NO_CELL)
            return is_level;
        cell = &field->cells.items[next];
    }
}

/* The cells' numbers, an array for each. An eroded cell is infinitely high. */
typedef struct Cells {
    float *x, *y, *rise_x, *rise_z;
} Cells;

/* A line, and how far it reaches. A cell whose middle is within `inner` of it is wholly eroded. */
typedef struct Reach {
    NavAttachment attachment;
    const NavLine *line;
    NavWideVec2 a, way;
    float y, climb, lowest, highest, inner, outer;
    float behind; /* the cross product with `way` below which a cell is passed over */
} Reach;

/* It counts whether or not it seems to be on the cell's storey, since on steep stairs that is in doubt. */
static inline void note_riser(NavHeightfield *field, uint32_t cell, float above)
{
    float band = (above / field->boundary->floats.height + 1) * BANDS_A_STOREY;
    if (band >= 0 && band < 2 * BANDS_A_STOREY)
        field->riser_bands.items[cell] |= 1U << (int)band;
}

/* For a register of the cells of one row. */
static inline void attach_cells(NavHeightfield *field, const Cells *cells, const Reach *reach, float z,
                                uint32_t first, uint32_t end)
{
    NavWideVec2 offset = {nav_wide_load(cells->x + first) - reach->a.x, z - reach->a.z};
    NavWide t = nav_wide_nearest_t(offset, reach->way), y = nav_wide_load(cells->y + first);
    NavMask is_facing = nav_wide_cross(reach->way, offset) >= reach->behind;
    offset = (NavWideVec2){offset.x - reach->way.x * t, offset.z - reach->way.z * t};
    NavWide squared = nav_wide_dot(offset, offset), above = y - (reach->y + reach->climb * t);
    NavWide tilt = nav_wide_dot(offset, nav_wide_vec2_load(cells->rise_x + first, cells->rise_z + first));
    uint32_t bits = nav_bits((squared <= reach->outer * reach->outer) & (y >= reach->lowest) &
                             (y <= reach->highest) & is_facing) &
                    nav_first_lanes(end - first);
    for (uint32_t near = reach->attachment.kind == NAV_LINE_RISER ? bits : 0; near; near &= near - 1)
        note_riser(field, first + nav_lowest_bit(near), nav_lane(above, nav_lowest_bit(near)));
    uint32_t level = nav_bits(nav_wide_max(nav_wide_abs(above), nav_wide_abs(above - tilt)) <
                              field->boundary->floats.height / 4);
    for (uint32_t unsure = bits & ~level; unsure; unsure &= unsure - 1) {
        uint32_t lane = nav_lowest_bit(unsure);
        const NavCell *cell = &field->cells.items[first + lane];
        if (cell->floor != reach->line->floor &&
            !nav_is_on_storey(field, cell, nav_mix(reach->line->a, reach->line->b, nav_lane(t, lane))))
            bits ^= 1U << lane;
    }
    NavMask is_inner = squared < reach->inner * reach->inner;
    NavAttachment *attachments = field->attachments.items;
    uint32_t count = (uint32_t)field->attachments.count, inner = nav_bits(is_inner);
    for (; bits; bits &= bits - 1, count++) {
        uint32_t lane = nav_lowest_bit(bits);
        NavCell *cell = &field->cells.items[first + lane];
        uint32_t *list = reach->attachment.kind == NAV_LINE_BARRIER    ? &cell->barriers
                         : reach->attachment.kind == NAV_LINE_STANDING ? &cell->standing
                                                                       : &cell->others;
        cell->is_eroded = inner >> lane & 1;
        cells->y[first + lane] = cell->is_eroded ? INFINITY : cell->y;
        cell->lines |= (uint8_t)(1U << reach->attachment.kind);
        attachments[count] = reach->attachment;
        attachments[count].next = *list;
        *list = count;
    }
    field->attachments.count = count;
}

static bool attach(NavHeightfield *field, const Cells *cells, NavAttachment attachment, double inner,
                   double outer)
{
    const NavLine *line = nav_attached_line(field, attachment);
    NavVec3 a = line->a, b = line->b, way = nav_subtract(b, a);
    /* Cells that are farther off in height would fail nav_is_on_storey() unless they were very steep. */
    double climb = field->layer_reach + nav_max(steepest_climb(field), field->steepest) * outer,
           margin = outer - field->spacing / 2;
    /* Ground that is wholly behind a wall is bounded by a nearer one that faces it. It may be the foot of
     * steep stairs, under which the headroom ends within a radius. */
    double behind = line->is_walled ? -0.501 * field->spacing * (fabs(way.x) + fabs(way.z)) : -INFINITY;
    const Reach reach = {attachment,
                         line,
                         nav_wide_vec2(nav_to_plan(a)),
                         nav_wide_vec2(nav_to_plan(way)),
                         (float)a.y,
                         (float)way.y,
                         (float)(nav_min(a.y, b.y) - climb),
                         (float)(nav_max(a.y, b.y) + climb),
                         (float)inner,
                         (float)outer,
                         (float)behind};
    double low_z = nav_min(a.z, b.z), high_z = nav_max(a.z, b.z);
    int32_t left = nav_column_at(field, nav_min(a.x, b.x) - margin),
            right = nav_column_at(field, nav_max(a.x, b.x) + margin);
    int32_t last_row = nav_column_at(field, high_z + margin);
    bool is_diagonal = right - left >= NAV_MAX_LANES && high_z - low_z > outer;
    for (int32_t z = nav_column_at(field, low_z - margin); z <= last_row; z++) {
        double middle = (z + 0.5) * field->spacing;
        if (is_diagonal) {
            double from = a.x + (nav_clamp(middle - outer, low_z, high_z) - a.z) * (way.x / way.z);
            double to = a.x + (nav_clamp(middle + outer, low_z, high_z) - a.z) * (way.x / way.z);
            left = nav_column_at(field, nav_min(from, to) - margin);
            right = nav_column_at(field, nav_max(from, to) + margin);
        }
        const uint32_t *row = &field->columns.items[z * field->side];
        uint32_t first = row[left], end = row[right + 1];
        if (!nav_reserve_more(field->pool, &field->attachments, end > first ? end - first : 0))
            return false;
        for (; first < end; first += NAV_LANES)
            attach_cells(field, cells, &reach, (float)middle, first, end);
    }
    return true;
}

static Cells list_cells(NavHeightfield *field, size_t stride)
{
    float *numbers = field->numbers.items;
    const Cells cells = {numbers, numbers + stride, numbers + 2 * stride, numbers + 3 * stride};
    for (size_t k = 1; k <= 4; k++)
        memset(numbers + k * stride - NAV_MAX_LANES, 0, NAV_MAX_LANES * sizeof *numbers);
    for (size_t i = 0; i < field->cells.count; i++) {
        const NavCell *cell = &field->cells.items[i];
        cells.x[i] = ((float)cell->x + 0.5F) * (float)field->spacing;
        cells.y[i] = cell->is_eroded ? INFINITY : cell->y;
        cells.rise_x[i] = cell->rise_x;
        cells.rise_z[i] = cell->rise_z;
    }
    return cells;
}

bool nav_heightfield_attach_lines(NavHeightfield *field)
{
    double radius = field->limits->radius, half_diagonal = field->spacing * NAV_HALF_DIAGONAL;
    size_t stride = field->cells.count + NAV_MAX_LANES;
    if (!nav_resize(field->pool, &field->attachments, 1) ||
        !nav_reserve(field->pool, &field->numbers, 4 * stride) ||
        !nav_resize(field->pool, &field->riser_bands, stride))
        return false;
    memset(field->riser_bands.items, 0, nav_bytes(field->riser_bands));
    const Cells cells = list_cells(field, stride);
    for (uint32_t kind = 0; kind < NAV_LINE_KINDS; kind++) {
        bool erodes = kind == NAV_LINE_BARRIER;
        /* A contour may stray a little out of its cells. */
        double outer =
            half_diagonal + (erodes || kind == NAV_LINE_STANDING ? NAV_BARRIER_REACH : 0.05) * radius;
        for (uint32_t i = 0; i < field->boundary->lines[kind].count; i++)
            if (!attach(field, &cells, (NavAttachment){0, i, kind}, erodes ? radius - half_diagonal : 0,
                        outer))
                return false;
    }
    return true;
}

bool nav_heightfield_has_steep_stairs(const NavHeightfield *field)
{
    const NavFloatLimits *limits = &field->boundary->floats;
    double band = limits->height / BANDS_A_STOREY;
    uint32_t step = (uint32_t)nav_round(nav_min(limits->high_step, limits->height) / band);
    for (size_t i = 0; field->boundary->lines[NAV_LINE_RISER].count > 0 && i < field->cells.count; i++) {
        uint32_t first = 0, latest = 0;
        for (uint32_t bits = field->riser_bands.items[i], all = bits; bits; bits &= bits - 1) {
            uint32_t next = nav_lowest_bit(bits);
            first = bits == all || next - latest > step ? next : first;
            latest = next;
            if ((latest - first + step) * band > MAX_RISER_SPAN * field->layer_reach)
                return true;
        }
    }
    return false;
}
