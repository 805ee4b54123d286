/* Gives each cell the lines that can affect it. A line on another storey must not, however near it is in
 * plan. */
#include "bake/heightfield/heightfield.h"

#include <stdlib.h>

/* The steepest way that is looked for between a cell and a line, as rise over run. */
#define MAX_CLIMB 2.0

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
        reach + MAX_CLIMB *
                    nav_max(nav_plan_distance(nav_cell_middle(field, cell), point) - field->spacing / 2, 0))
        return false;
    int32_t x = nav_column_at(field, point.x), z = nav_column_at(field, point.z);
    for (;;) {
        bool is_near = abs(x - cell->x) <= 1 && abs(z - cell->z) <= 1,
             is_there = x == cell->x && z == cell->z;
        bool is_level = nav_min(fabs(cell->y - point.y),
                                fabs(nav_cell_height(field, cell, point.x, point.z) - point.y)) < reach;
        int32_t next =
            is_there || (is_near && is_level)
                ? NAV_NO_CELL
                : nav_heightfield_follow(field, cell, cell->x + (x > cell->x) - (x < cell->x),
                                         cell->z + (z > cell->z) - (z < cell->z), 2 * field->layer_reach);
        if (next == NAV_NO_CELL)
            return is_level;
        cell = &field->cells.items[next];
    }
}

/* A cell whose middle is within `inner` of the line is wholly eroded. */
static bool attach(NavHeightfield *field, NavAttachment attachment, double inner, double outer)
{
    const NavLine *line = nav_attached_line(field, attachment);
    NavVec3 a = line->a, way = nav_subtract(line->b, line->a);
    double spacing = field->spacing, per_square = 1 / (way.x * way.x + way.z * way.z);
    double low_z = nav_min(a.z, line->b.z), high_z = nav_max(a.z, line->b.z),
           drift = way.z ? way.x / way.z : 0;
    /* Cells that are farther off in height would fail nav_is_on_storey() unless they were very steep. */
    double climb = field->layer_reach + nav_max(MAX_CLIMB, field->steepest) * outer;
    float lowest = (float)(nav_min(a.y, line->b.y) - climb),
          highest = (float)(nav_max(a.y, line->b.y) + climb);
    int32_t last_row = nav_column_at(field, high_z + outer - spacing / 2);
    for (int32_t z = nav_column_at(field, low_z - outer + spacing / 2); z <= last_row; z++) {
        double middle_z = (z + 0.5) * spacing, from = a.x, to = line->b.x;
        if (way.z != 0) {
            from = a.x + (nav_clamp(middle_z - outer, low_z, high_z) - a.z) * drift;
            to = a.x + (nav_clamp(middle_z + outer, low_z, high_z) - a.z) * drift;
        }
        const uint32_t *row = &field->columns.items[z * field->side];
        uint32_t first = row[nav_column_at(field, nav_min(from, to) - outer + spacing / 2)];
        uint32_t end = row[nav_column_at(field, nav_max(from, to) + outer - spacing / 2) + 1];
        if (!nav_reserve_more(field->pool, &field->attachments, end > first ? end - first : 0))
            return false;
        for (NavCell *cell = field->cells.items + first; cell < field->cells.items + end; cell++) {
            if (cell->is_eroded | (cell->y < lowest) | (cell->y > highest))
                continue;
            double x = (cell->x + 0.5) * spacing - a.x, depth = middle_z - a.z;
            double t = nav_clamp((x * way.x + depth * way.z) * per_square, 0, 1);
            double squared = (x - t * way.x) * (x - t * way.x) + (depth - t * way.z) * (depth - t * way.z);
            if (squared > outer * outer ||
                (cell->floor != line->floor && !nav_is_on_storey(field, cell, nav_mix(a, line->b, t))))
                continue;
            uint32_t *list = attachment.kind == NAV_LINE_BARRIER ? &cell->barriers : &cell->others;
            cell->is_eroded = squared < inner * inner;
            cell->lines |= (uint8_t)(1U << attachment.kind);
            attachment.next = *list;
            *list = (uint32_t)field->attachments.count;
            field->attachments.items[field->attachments.count++] = attachment;
        }
    }
    return true;
}

bool nav_heightfield_attach_lines(NavHeightfield *field)
{
    double radius = field->limits->radius, half_diagonal = field->spacing * 0.7072;
    field->steepest = 0;
    for (const NavCell *cell = field->cells.items; cell < field->cells.items + field->cells.count; cell++)
        field->steepest = (float)nav_max(field->steepest, fabsf(cell->rise_x) + fabsf(cell->rise_z));
    if (!nav_resize(field->pool, &field->attachments, 1))
        return false;
    for (uint32_t kind = 0; kind < NAV_LINE_KINDS; kind++) {
        bool erodes = kind == NAV_LINE_BARRIER;
        /* A contour may stray a little out of its cells. */
        double outer = half_diagonal + (erodes ? 1.002 : 0.05) * radius;
        for (uint32_t i = 0; i < field->boundary->lines[kind].count; i++)
            if (!attach(field, (NavAttachment){0, i, kind}, erodes ? radius - half_diagonal : 0, outer))
                return false;
    }
    return true;
}
