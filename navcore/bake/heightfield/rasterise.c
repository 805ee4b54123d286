/* Samples the faces at the middle of each column, and makes a cell of each floor that has headroom there and
 * is not inside a solid. Counting the tops and undersides of solids above a floor tells whether it is. */
#include "bake/heightfield/heightfield.h"

#include <stdlib.h>
#include <string.h>

/* Where a column meets a face. A column's hits are listed from the top down, and count from 1. */
typedef struct NavHit {
    float y;
    uint32_t next;
    uint32_t face : 29, is_floor : 1, is_closed : 1, looks_up : 1;
} NavHit;

enum {
    HEIGHT_BANDS = 256
};

/* A register of rows across a face. */
typedef struct Rows {
    NavWideInt first, end; /* the columns that it lies over */
    NavWide y, rise;       /* its height at the first, and its rise from each to the next */
    uint32_t bits;         /* of those that have some */
} Rows;

typedef bool (*AddRow)(NavHeightfield *field, uint32_t floor, int32_t z, const Rows *rows, uint32_t lane);

/* Two faces that share an edge get the same numbers for it, and a face owns only its lower sides in X and Z.
 * So a column meets exactly one of them, which counting a solid's tops and undersides needs. */
static inline void cut_rows(const NavHeightfield *field, const NavFace *face, int32_t first, Rows *rows)
{
    float spacing = (float)field->spacing;
    NavWide numbers = nav_lane_numbers() + (float)first, z = (numbers + 0.5F) * spacing;
    NavWide left = nav_wide(INFINITY), right = nav_wide(-INFINITY), left_y = nav_wide(0), right_y = left_y;
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int next = nav_next_corner(k), near = face->z[k] < face->z[next] ? k : next, far = k ^ next ^ near;
        NavWide t = (z - face->z[near]) / (face->z[far] - face->z[near]);
        NavWide x = face->x[near] + (face->x[far] - face->x[near]) * t,
                y = face->y[near] + (face->y[far] - face->y[near]) * t;
        NavMask is_cut = (z >= face->z[near]) & (z < face->z[far]), is_left = is_cut & (x < left),
                is_right = is_cut & (x > right);
        left = nav_select(is_left, x, left);
        left_y = nav_select(is_left, y, left_y);
        right = nav_select(is_right, x, right);
        right_y = nav_select(is_right, y, right_y);
    }
    NavWide start = nav_columns_before(field, left), end = nav_columns_before(field, right);
    NavWide slope = (right_y - left_y) / (right - left);
    rows->first = nav_wide_truncate(start);
    rows->end = nav_wide_truncate(end);
    rows->y = left_y + ((start + 0.5F) * spacing - left) * slope;
    rows->rise = slope * spacing;
    rows->bits = nav_bits((start < end) & (numbers < (float)field->side));
}

static inline bool rasterise(NavHeightfield *field, const NavFace *face, uint32_t floor, AddRow add_row)
{
    NavFloat4 z = nav_load4(face->z);
    int32_t last = nav_column_at(field, nav_greatest4(z));
    for (int32_t first = nav_column_at(field, nav_least4(z)); first <= last; first += NAV_LANES) {
        Rows rows;
        cut_rows(field, face, first, &rows);
        for (uint32_t bits = rows.bits; bits; bits &= bits - 1)
            if (!add_row(field, floor, first + (int32_t)nav_lowest_bit(bits), &rows, nav_lowest_bit(bits)))
                return false;
    }
    return true;
}

static inline bool add_hits(NavHeightfield *field, uint32_t index, int32_t z, const Rows *rows, uint32_t lane)
{
    if (!nav_reserve_more(field->pool, &field->hits, (size_t)field->side))
        return false;
    const NavFace *face = &field->faces->all.items[index];
    NavHit *hits = field->hits.items,
           hit = {0, 0, index, face->kind == NAV_FACE_FLOOR, face->is_closed, face->normal_y > 0};
    uint32_t *row = &field->columns.items[z * field->side], count = (uint32_t)field->hits.count;
    double y = nav_lane(rows->y, lane), rise = nav_lane(rows->rise, lane);
    for (uint32_t x = nav_lane(rows->first, lane), end = nav_lane(rows->end, lane); x < end; x++, y += rise) {
        uint32_t *link = &row[x];
        hit.y = (float)y;
        while (hits[*link].y > hit.y)
            link = &hits[*link].next;
        hit.next = *link;
        hits[ *link = count++] = hit;
    }
    field->hits.count = count;
    return true;
}

/* The lowest go first, so that a hit usually belongs at the head of its list. */
static bool rasterise_faces(NavHeightfield *field)
{
    NavFaces *faces = field->faces;
    uint32_t starts[HEIGHT_BANDS + 1] = {0};
    size_t count = nav_find_faces_at_middles(field, NAV_FACE_OTHER, faces->epsilon);
    if (!nav_reserve(field->pool, &field->order, 2 * count))
        return false;
    uint32_t *bands = field->order.items, *sorted = bands + count;
    for (size_t i = 0; i < count; i++) {
        double height = (nav_found_face(faces, i)->y[0] - faces->low[1]) * faces->scale[1] / INT16_MAX;
        bands[i] = (uint32_t)(nav_clamp(height, 0, 1) * (HEIGHT_BANDS - 1));
        starts[1 + bands[i]]++;
    }
    for (int band = 0; band < HEIGHT_BANDS; band++)
        starts[band + 1] += starts[band];
    for (size_t i = 0; i < count; i++)
        sorted[starts[bands[i]]++] = faces->found.items[i] & NAV_ID_INDEX;
    for (size_t i = 0; i < count; i++)
        if (!rasterise(field, &faces->all.items[sorted[i]], sorted[i], add_hits))
            return false;
    return true;
}

size_t nav_find_faces_at_middles(const NavHeightfield *field, NavFaceKind last, double margin)
{
    NavFaces *faces = field->faces;
    const NavBounds tile = {{0, -INFINITY, 0}, {faces->size, INFINITY, faces->size}};
    size_t count = nav_faces_find(faces, &tile, NAV_FACE_FLOOR, last), kept = 0;
    for (size_t i = 0; i < count; i += NAV_LANES) {
        NavWideInt ids = nav_wide_load_ints(faces->found.items + i);
        NavWideFaces wide;
        nav_load_faces(faces, faces->found.items + i, &wide);
        NavMask has_area = (wide.x[2] - wide.x[0]) * (wide.z[3] - wide.z[1]) !=
                           (wide.z[2] - wide.z[0]) * (wide.x[3] - wide.x[1]);
        uint32_t bits = nav_bits(has_area | nav_not(nav_have_flag(ids, NAV_ID_UPRIGHT)));
        for (int axis = 0; axis < 2; axis++)
            bits &= nav_bits(
                nav_columns_before(field, nav_wide_least(axis ? wide.z : wide.x) - (float)margin) <
                nav_columns_before(field, nav_wide_greatest(axis ? wide.z : wide.x) + (float)margin));
        nav_compress(faces->found.items + kept, &ids, bits);
        kept += nav_count_lanes(bits);
    }
    return faces->found.count = kept;
}

static inline void init_cell(NavHeightfield *field, int32_t x, int32_t z, float y, uint32_t index,
                             NavCell *cell)
{
    static const NavCell whole = {.neighbours = {NAV_NO_CELL, NAV_NO_CELL, NAV_NO_CELL, NAV_NO_CELL},
                                  .region = NAV_NO_REGION,
                                  .sides = (1 << NAV_SIDES) - 1};
    const NavFace *face = &field->faces->all.items[index];
    *cell = whole;
    cell->y = y;
    cell->rise_x = face->rise_x;
    cell->rise_z = face->rise_z;
    cell->floor = index;
    cell->x = (uint8_t)x;
    cell->z = (uint8_t)z;
    field->steepest = (float)nav_max(fabsf(face->rise_x) + fabsf(face->rise_z), field->steepest);
    cell->is_eroded = cell->is_steep = face->kind != NAV_FACE_FLOOR;
}

/* `top` is the first of the hits from there down to the ground that have no ceiling between them and it. */
static bool is_in_shell(NavHeightfield *field, const NavHit *top, const NavCell *cell)
{
    NavFaces *faces = field->faces;
    const NavFace *floor = &faces->all.items[cell->floor];
    for (const NavHit *hit = top; hit->y > cell->y + NAV_HEIGHT_EPSILON; hit = &field->hits.items[hit->next])
        if (!hit->is_closed && nav_is_sunk(faces, &faces->all.items[hit->face], floor, cell->y))
            return nav_column_shell(faces, floor, nav_cell_middle(field, cell));
    return false;
}

static NavStatus add_column(NavHeightfield *field, int32_t x, int32_t z)
{
    const NavHit *hits = field->hits.items;
    uint32_t *column = &field->columns.items[z * field->side + x], next = *column;
    float height = (float)field->limits->height, ceiling = INFINITY;
    int winding = 0, layers = 0;
    const NavHit *back =
        NULL; /* the first face that bounds no solid, since the latest such that looks down */
    *column = (uint32_t)field->cells.count;
    while (next) {
        const NavHit *ground = &hits[next];
        float lowest = ground->y - (float)NAV_HEIGHT_EPSILON;
        bool has_room = winding <= 0 && ceiling - ground->y >= height;
        const NavHit *top = back;
        /* Of faces that coincide, the first floor is the ground. */
        do {
            const NavHit *hit = &hits[next];
            if (hit->is_floor && (!ground->is_floor || hit->face < ground->face))
                ground = hit;
            winding += hit->is_closed * (2 * hit->looks_up - 1);
            back = hit->is_closed ? back : !hit->looks_up ? NULL : back ? back : hit;
            layers++;
            ceiling = hit->y;
            next = hit->next;
        } while (hits[next].y >= lowest);
        if (!has_room || !ground->looks_up)
            continue;
        if (!nav_reserve_more(field->pool, &field->cells, 1))
            return NAV_ERROR_NO_MEMORY;
        NavCell *cell = &field->cells.items[field->cells.count];
        init_cell(field, x, z, ground->y, ground->face, cell);
        field->cells.count += !top || !is_in_shell(field, top, cell);
    }
    return layers > NAV_MAX_LAYERS ? NAV_ERROR_LIMIT : NAV_OK;
}

NavStatus nav_heightfield_rasterise(NavHeightfield *field, double spacing)
{
    field->side =
        nav_ceil(nav_clamp(field->faces->size / (spacing * field->limits->radius), 1, NAV_MAX_COLUMNS));
    field->spacing = field->faces->size / field->side;
    field->per_metre = 1 / field->spacing;
    field->units = NAV_TILE_UNITS / field->faces->size;
    for (int32_t i = 0; i <= field->side; i++)
        field->column_starts[i] = i * NAV_TILE_UNITS / field->side;
    double half = field->limits->height / 2, step = field->limits->step + NAV_LIMIT_TOLERANCE;
    field->layer_reach = (float)nav_max(half, step);
    nav_margin_record(&field->boundary->margins->step, nav_max(half - step, 0));
    field->cells.count = 0;
    field->steepest = 0;
    size_t count = (size_t)field->side * field->side;
    if (!nav_resize(field->pool, &field->columns, count + 1) || !nav_resize(field->pool, &field->hits, 1))
        return NAV_ERROR_NO_MEMORY;
    field->hits.items[0] = (NavHit){.y = -INFINITY};
    memset(field->columns.items, 0, nav_bytes(field->columns));
    NavStatus status = rasterise_faces(field) ? NAV_OK : NAV_ERROR_NO_MEMORY;
    for (int32_t z = 0; z < field->side; z++)
        for (int32_t x = 0; x < field->side && status == NAV_OK; x++)
            status = add_column(field, x, z);
    field->columns.items[count] = (uint32_t)field->cells.count;
    return status;
}

/* A bridge takes the place of the bevel that it leads over, or of the bottom of its gap. */
static bool bridge_column(NavHeightfield *field, NavCell bridged)
{
    const uint32_t *column = &field->columns.items[bridged.z * field->side + bridged.x];
    bridged.is_bridged = true;
    for (NavCell *cell = field->cells.items + column[0]; cell < field->cells.items + column[1]; cell++) {
        if (fabsf(cell->y - bridged.y) >= field->limits->height)
            continue;
        if (cell->is_steep ? cell->y < bridged.y + field->layer_reach
                           : cell->y < bridged.y - 2 * NAV_HEIGHT_EPSILON)
            *cell = bridged;
        return true;
    }
    return nav_push(field->pool, &field->added, bridged);
}

static bool bridge_row(NavHeightfield *field, uint32_t floor, int32_t z, const Rows *rows, uint32_t lane)
{
    float y = nav_lane(rows->y, lane);
    for (uint32_t x = nav_lane(rows->first, lane); x < nav_lane(rows->end, lane); x++) {
        NavCell cell;
        init_cell(field, (int32_t)x, z, y, floor, &cell);
        if (!bridge_column(field, cell))
            return false;
        y += nav_lane(rows->rise, lane);
    }
    return true;
}

/* It reaches beyond its ends, to cover the place where two gaps cross. Beyond a ledge, that must not make a
 * cell with a corner that is a radius from it. */
static bool rasterise_bridge(NavHeightfield *field, const NavBridge *bridge)
{
    double gap = field->limits->max_gap, length = nav_plan_distance(bridge->line.a, bridge->line.b);
    double beyond =
        nav_clamp(field->limits->radius - field->spacing * NAV_HALF_DIAGONAL, gap / 2, gap) / length;
    NavVec3 a = nav_mix(bridge->line.a, bridge->line.b, -beyond),
            b = nav_mix(bridge->line.a, bridge->line.b, 1 + beyond);
    NavVec2 right = nav_vec2_left(nav_vec2_normalize(nav_plan_offset(b, a)));
    NavVec3 across = nav_at_height(nav_vec2_scale(right, bridge->width), bridge->rise);
    const NavVec3 corners[] = {b, a, nav_add(a, across), nav_add(b, across)};
    NavFace face;
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        face.x[k] = (float)corners[k].x;
        face.y[k] = (float)corners[k].y;
        face.z[k] = (float)corners[k].z;
    }
    return rasterise(field, &face, bridge->line.floor, bridge_row);
}

static int compare_cells(const void *one, const void *other)
{
    const NavCell *a = one, *b = other;
    if (a->z != b->z || a->x != b->x)
        return (a->z - b->z) * (UINT8_MAX + 1) + a->x - b->x;
    return a->y != b->y ? (a->y < b->y) - (a->y > b->y) : (a->floor > b->floor) - (a->floor < b->floor);
}

/* So that the same one of a floor's cells comes first, whichever qsort() this is. */
static int compare_with_rises(const void *one, const void *other)
{
    const NavCell *a = one, *b = other;
    int by_place = compare_cells(a, b), by_x = (a->rise_x > b->rise_x) - (a->rise_x < b->rise_x);
    if (by_place != 0 || by_x != 0)
        return by_place != 0 ? by_place : by_x;
    return (a->rise_z > b->rise_z) - (a->rise_z < b->rise_z);
}

/* Merges the added cells into the rest, from the back. Several bridges may have given the same one. */
static bool insert_added(NavHeightfield *field)
{
    NavCell *added = field->added.items;
    size_t count = 1, old = field->cells.count;
    qsort(added, field->added.count, sizeof *added, compare_with_rises);
    for (size_t i = 1; i < field->added.count; i++)
        if (added[i].x != added[count - 1].x || added[i].z != added[count - 1].z ||
            added[count - 1].y - added[i].y >= field->limits->height)
            added[count++] = added[i];
    if (!nav_resize(field->pool, &field->cells, old + count))
        return false;
    for (size_t column = 0, before = 0; column < field->columns.count; column++) {
        while (before < count && (size_t)added[before].z * field->side + added[before].x < column)
            before++;
        field->columns.items[column] += (uint32_t)before;
    }
    for (NavCell *cells = field->cells.items; count > 0;) {
        NavCell *place = &cells[old + count - 1];
        *place =
            old > 0 && compare_cells(&cells[old - 1], &added[count - 1]) > 0 ? cells[--old] : added[--count];
    }
    return true;
}

bool nav_heightfield_add_bridges(NavHeightfield *field)
{
    field->added.count = 0;
    for (size_t i = 0; i < field->boundary->bridges.count; i++)
        if (!rasterise_bridge(field, &field->boundary->bridges.items[i]))
            return false;
    return field->added.count == 0 || insert_added(field);
}
