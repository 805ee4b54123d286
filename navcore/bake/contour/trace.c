/* Traces contours by cancelling what neighbouring pieces have in common. What is left of a piece's edges is
 * wall. Everything is in integers, so the contours always close. */
#include "bake/contour/contour.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

typedef struct Tracer {
    NavContourBuilder *builder;
    const NavHeightfield *field;
    const NavCell *cell;
    int32_t x[2], z[2]; /* of the cell */
} Tracer;

static inline uint32_t *find_entry(const NavContourBuilder *builder, int32_t x, int32_t z, int32_t region)
{
    uint32_t *table = builder->table.items;
    uint64_t mask = builder->table.count - 1;
    uint64_t place = nav_hash(0, (uint64_t)region << 42 | (uint64_t)x << 21 | (uint64_t)z) & mask;
    for (; table[place] != NONE; place = (place + 1) & mask) {
        const NavContourVertex *vertex = &builder->vertices.items[table[place]];
        if (vertex->x == x && vertex->z == z && vertex->region == region)
            break;
    }
    return &table[place];
}

/* Makes room for an edge, its two vertices and their twins. */
static bool make_room(NavContourBuilder *builder)
{
    if (!nav_reserve_more(builder->pool, &builder->edges, 1) ||
        !nav_reserve_more(builder->pool, &builder->vertices, 4))
        return false;
    if (2 * (builder->vertices.count + 4) <= builder->table.count)
        return true;
    size_t size = builder->table.count ? 4 * builder->table.count : 64;
    while (size < builder->field->edges.count)
        size *= 2;
    if (!nav_resize(builder->pool, &builder->table, size))
        return false;
    memset(builder->table.items, 0xFF, nav_bytes(builder->table));
    for (uint32_t i = 0; i < builder->vertices.count; i++) {
        const NavContourVertex *vertex = &builder->vertices.items[i];
        *find_entry(builder, vertex->x, vertex->z, vertex->region) = i;
    }
    return true;
}

static inline uint32_t find_vertex(NavContourBuilder *builder, int32_t x, int32_t z, int32_t region)
{
    uint32_t *entry = find_entry(builder, x, z, region);
    if (*entry == NONE) {
        *entry = (uint32_t)builder->vertices.count++;
        builder->vertices.items[*entry] = (NavContourVertex){x, z, region, .twin = NAV_NO_VERTEX};
    }
    return *entry;
}

/* `beyond` is the region on the other side of a portal. */
static bool add_edge(const Tracer *tracer, NavPieceEdge line, NavEdgeKind kind, uint8_t area_beyond,
                     int32_t beyond)
{
    NavContourBuilder *builder = tracer->builder;
    if (!make_room(builder))
        return false;
    uint32_t ends[2], index = (uint32_t)builder->edges.count++;
    for (int end = 0; end < 2; end++) {
        ends[end] = find_vertex(builder, line.x[end], line.z[end], tracer->cell->region);
        builder->vertices.items[ends[end]].rough_y = tracer->cell->y;
        if (kind == NAV_EDGE_PORTAL)
            builder->vertices.items[ends[end]].twin = find_vertex(builder, line.x[end], line.z[end], beyond);
    }
    NavContourVertex *from = &builder->vertices.items[ends[0]], *to = &builder->vertices.items[ends[1]];
    from->leaving = to->arriving = index;
    from->departures++;
    to->arrivals++;
    builder->edges.items[index] =
        (NavContourEdge){ends[0], ends[1], (uint8_t)kind, line.area, area_beyond, false, false};
    return true;
}

static inline bool add_wall(const Tracer *tracer, NavPieceEdge line)
{
    return add_edge(tracer, line, NAV_EDGE_WALL, 0, NAV_NO_REGION);
}

/* For a line that a piece of `other` lies against. */
static inline bool add_shared(const Tracer *tracer, NavPieceEdge line, const NavCell *other, uint8_t area)
{
    if (other->region != tracer->cell->region)
        return add_edge(tracer, line, NAV_EDGE_PORTAL, area, other->region);
    return line.area >= area || add_edge(tracer, line, NAV_EDGE_AREA, area, NAV_NO_REGION);
}

/* Part of a line along an axis. `from` and `to` are places along that, times the line's direction. */
static inline NavPieceEdge part_of(const NavPieceEdge *line, int32_t sign, int32_t from, int32_t to)
{
    NavPieceEdge part = *line;
    int32_t *along = line->line & 1 ? part.x : part.z;
    along[0] = from * sign;
    along[1] = to * sign;
    return part;
}

/* Goes along a line that runs along an axis, from one edge of `other` that lies against it to the next. */
static inline bool match_along_axis(const Tracer *tracer, const NavPieceEdge *line, const NavCell *other)
{
    const NavPieceEdge *edges = tracer->field->edges.items + other->first_edge;
    const uint32_t *lines = tracer->builder->lines.items + other->first_edge;
    bool is_along_x = line->line & 1, is_one_region = other->region == tracer->cell->region;
    const int32_t *along = is_along_x ? line->x : line->z;
    int32_t sign = along[1] > along[0] ? 1 : -1, end = along[1] * sign;
    for (int32_t reached = along[0] * sign; reached < end;) {
        int32_t from = end, to = end;
        uint8_t area = 0;
        for (uint32_t i = 0; i < other->edge_count; i += NAV_LANES) {
            uint32_t bits = nav_bits(nav_wide_load_ints(lines + i) == (line->line ^ 2)) &
                            nav_first_lanes(other->edge_count - i);
            for (; bits; bits &= bits - 1) {
                const NavPieceEdge *edge = &edges[i + nav_lowest_bit(bits)];
                const int32_t *theirs = is_along_x ? edge->x : edge->z;
                int32_t start = nav_max_int(theirs[1] * sign, reached), stop = theirs[0] * sign;
                bool is_next = (start < stop) & (start < from);
                from = is_next ? start : from;
                to = is_next ? nav_min_int(stop, end) : to;
                area = is_next ? edge->area : area;
            }
        }
        bool is_plain = is_one_region & (line->area >= area);
        if ((from > reached && !add_wall(tracer, part_of(line, sign, reached, from))) ||
            ((from < to) & !is_plain && !add_shared(tracer, part_of(line, sign, from, to), other, area)))
            return false;
        reached = to;
    }
    return true;
}

/* For a line that lies on one side of the cell. */
static bool trace_side(const Tracer *tracer, NavPieceEdge line, int side)
{
    const NavCell *cell = tracer->cell;
    if (cell->neighbours[side] == NAV_NO_CELL) {
        int32_t across = side & 1 ? line.z[0] : line.x[0];
        return add_edge(tracer, line, across % NAV_TILE_UNITS ? NAV_EDGE_WALL : NAV_EDGE_SEAM, 0,
                        NAV_NO_REGION);
    }
    const NavCell *other = &tracer->field->cells.items[cell->neighbours[side]];
    return other->edge_count ? match_along_axis(tracer, &line, other)
                             : add_shared(tracer, line, other, other->area);
}

static bool trace_edge(const Tracer *tracer, NavPieceEdge line)
{
    const NavCell *cell = tracer->cell;
    if (line.line != NAV_SLANTED) {
        int side = (int)(line.line % NAV_SIDES);
        bool is_on_side =
            (int32_t)(line.line / NAV_SIDES) == (side & 1 ? tracer->z : tracer->x)[side < NAV_MINUS_X];
        return is_on_side ? trace_side(tracer, line, side) : match_along_axis(tracer, &line, cell);
    }
    const NavPieceEdge *edges = tracer->field->edges.items + cell->first_edge;
    for (uint32_t i = 0; cell->lines & (1 << NAV_LINE_AREA | 1 << NAV_LINE_STANDING) && i < cell->edge_count;
         i++)
        if (edges[i].x[0] == line.x[1] && edges[i].z[0] == line.z[1] && edges[i].x[1] == line.x[0] &&
            edges[i].z[1] == line.z[0])
            return add_shared(tracer, line, cell, edges[i].area);
    return add_wall(tracer, line);
}

static bool trace_cell(NavContourBuilder *builder, const NavCell *cell)
{
    const NavHeightfield *field = builder->field;
    int sides = cell->edge_count ? 0 : ~cell->plain_sides;
    const Tracer tracer = {builder,
                           field,
                           cell,
                           {nav_column_start(field, cell->x), nav_column_start(field, cell->x + 1)},
                           {nav_column_start(field, cell->z), nav_column_start(field, cell->z + 1)}};
    const int32_t *x = tracer.x, *z = tracer.z;
    for (int side = 0; side < NAV_SIDES; side++) {
        int far = side < NAV_MINUS_X;
        NavPieceEdge line = {
            {x[far], x[far]}, {z[far], z[!far]}, (uint32_t)(x[far] * NAV_SIDES + side), cell->area};
        if (side & 1)
            line = (NavPieceEdge){
                {x[!far], x[far]}, {z[far], z[far]}, (uint32_t)(z[far] * NAV_SIDES + side), cell->area};
        if (sides >> side & 1 && !trace_side(&tracer, line, side))
            return false;
    }
    for (uint32_t i = 0; i < cell->edge_count; i++)
        if (!trace_edge(&tracer, field->edges.items[cell->first_edge + i]))
            return false;
    return true;
}

bool nav_trace_contours(NavContourBuilder *builder)
{
    const NavHeightfield *field = builder->field;
    builder->vertices.count = builder->edges.count = builder->region_ends.count = builder->table.count = 0;
    if (!nav_reserve(builder->pool, &builder->lines, field->edges.count + NAV_MAX_LANES))
        return false;
    for (size_t i = 0; i < field->edges.count; i++)
        builder->lines.items[i] = field->edges.items[i].line;
    nav_wide_store_ints(builder->lines.items + field->edges.count, (NavWideInt){0});
    for (size_t region = 0, i = 0; region < field->region_ends.count; region++) {
        for (; i < field->region_ends.items[region]; i++) {
            const NavCell *cell = &field->cells.items[field->members.items[i]];
            if (cell->plain_sides != (1 << NAV_SIDES) - 1 && !trace_cell(builder, cell))
                return false;
        }
        if (!nav_push(builder->pool, &builder->region_ends, (uint32_t)builder->edges.count))
            return false;
    }
    return true;
}
