/* Samples the faces at the middle of each column, and makes a cell of each floor that has headroom there and
 * is not inside a solid. Counting the tops and undersides of solids above a floor tells whether it is. */
#include "bake/heightfield/heightfield.h"

#include <stdlib.h>
#include <string.h>

/* As a fraction of the radius. Each point of a cell is then within a radius of its middle, and of the middle
 * of the next cell along each axis. */
#define MAX_SPACING 0.89

/* Where a column meets a face. A column's hits are listed from the top down, and count from 1. */
typedef struct NavHit {
    float y;
    uint32_t next;
    uint32_t face : 29, is_floor : 1, is_closed : 1, looks_up : 1;
} NavHit;

/* The columns whose middles are from `low` up to but not including `high`. */
typedef struct Columns {
    int32_t first, end;
} Columns;

static inline Columns columns_between(const NavHeightfield *field, double low, double high)
{
    return (Columns){nav_ceil(nav_clamp(low * field->per_metre - 0.5, 0, field->side)),
                     nav_ceil(nav_clamp(high * field->per_metre - 0.5, 0, field->side))};
}

static inline Columns columns_round(const NavHeightfield *field, const float *values)
{
    double rounding = field->faces->epsilon;
    return columns_between(field, nav_least4(nav_load4(values)) - rounding,
                           nav_greatest4(nav_load4(values)) + rounding);
}

/* The columns of a row that a face lies over, its height at the first, and its rise from each to the next. */
static inline bool cut_row(const NavHeightfield *field, const NavFace *face, int32_t z, Columns *columns,
                           double *y, double *rise)
{
    NavFaceRow row;
    if (!nav_face_row(face, (float)((z + 0.5) * field->spacing), &row))
        return false;
    *columns = columns_between(field, row.x[0], row.x[1]);
    double slope = (row.y[1] - row.y[0]) / (row.x[1] - row.x[0]);
    *y = row.y[0] + ((columns->first + 0.5) * field->spacing - row.x[0]) * slope;
    *rise = slope * field->spacing;
    return columns->first < columns->end;
}

static bool rasterise(NavHeightfield *field, uint32_t index)
{
    const NavFace *face = &field->faces->all.items[index];
    NavHit hit = {0, 0, index, face->kind == NAV_FACE_FLOOR, face->is_closed, face->normal_y > 0};
    Columns rows = columns_round(field, face->z), columns;
    double y, rise;
    for (int32_t z = rows.first; z < rows.end; z++) {
        if (!cut_row(field, face, z, &columns, &y, &rise))
            continue;
        if (!nav_reserve_more(field->pool, &field->hits, (size_t)field->side))
            return false;
        NavHit *hits = field->hits.items;
        uint32_t *row = &field->columns.items[z * field->side], count = (uint32_t)field->hits.count;
        for (int32_t x = columns.first; x < columns.end; x++, y += rise) {
            uint32_t *link = &row[x];
            hit.y = (float)y;
            while (hits[*link].y > hit.y)
                link = &hits[*link].next;
            hit.next = *link;
            hits[ *link = count++] = hit;
        }
        field->hits.count = count;
    }
    return true;
}

/* The lowest go first, so that a hit usually belongs at the head of its list. */
static bool rasterise_faces(NavHeightfield *field)
{
    const NavFaces *faces = field->faces;
    uint32_t starts[NAV_HEIGHT_BANDS + 1] = {0};
    field->order.count = 0;
    if (!nav_reserve(field->pool, &field->order, 2 * faces->all.count))
        return false;
    for (uint32_t i = 0; i < faces->all.count; i++) {
        const NavFace *face = &faces->all.items[i];
        if (face->kind >= NAV_FACE_VOLUME || face->normal_y == 0)
            continue;
        Columns columns = columns_round(field, face->x), rows = columns_round(field, face->z);
        field->order.items[field->order.count] = i;
        field->order.count += (columns.first < columns.end) & (rows.first < rows.end);
    }
    size_t count = field->order.count;
    uint32_t *unsorted = field->order.items, *sorted = unsorted + count;
    for (size_t i = 0; i < count; i++)
        starts[1 + nav_face_height_band(faces, unsorted[i])]++;
    for (int band = 0; band < NAV_HEIGHT_BANDS; band++)
        starts[band + 1] += starts[band];
    for (size_t i = 0; i < count; i++)
        sorted[starts[nav_face_height_band(faces, unsorted[i])]++] = unsorted[i];
    for (size_t i = 0; i < count; i++)
        if (!rasterise(field, sorted[i]))
            return false;
    return true;
}

static inline void init_cell(const NavHeightfield *field, int32_t x, int32_t z, float y, uint32_t index, NavCell *cell)
{
    static const NavCell whole = {
        .neighbours = {NAV_NO_CELL, NAV_NO_CELL, NAV_NO_CELL, NAV_NO_CELL}, .region = NAV_NO_REGION, .sides = (1 << NAV_SIDES) - 1};
    const NavFace *face = &field->faces->all.items[index];
    *cell = whole;
    cell->y = y;
    cell->rise_x = face->rise_x;
    cell->rise_z = face->rise_z;
    cell->floor = index;
    cell->x = (uint8_t)x;
    cell->z = (uint8_t)z;
    cell->is_eroded = cell->is_steep = face->kind != NAV_FACE_FLOOR;
}

static NavStatus add_column(NavHeightfield *field, int32_t x, int32_t z)
{
    const NavHit *hits = field->hits.items;
    uint32_t *column = &field->columns.items[z * field->side + x], next = *column;
    float height = (float)field->limits->height, ceiling = INFINITY;
    int winding = 0, layers = 0;
    bool is_under_back = false; /* of the nearest face that bounds no solid */
    *column = (uint32_t)field->cells.count;
    while (next) {
        const NavHit *ground = &hits[next];
        float lowest = ground->y - (float)NAV_HEIGHT_EPSILON;
        bool has_room = winding <= 0 && ceiling - ground->y >= height;
        bool may_be_in_shell = is_under_back;
        /* Of faces that coincide, the first floor is the ground. */
        do {
            const NavHit *hit = &hits[next];
            if (hit->is_floor && (!ground->is_floor || hit->face < ground->face))
                ground = hit;
            winding += hit->is_closed * (2 * hit->looks_up - 1);
            is_under_back = hit->is_closed ? is_under_back : hit->looks_up;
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
        field->cells.count += !may_be_in_shell || !nav_column_shell(field->faces, &field->faces->all.items[cell->floor],
                                                                    nav_cell_middle(field, cell));
    }
    return layers > NAV_MAX_LAYERS ? NAV_ERROR_LIMIT : NAV_OK;
}

NavStatus nav_heightfield_rasterise(NavHeightfield *field, bool is_planar)
{
    field->side = is_planar ? 1 : nav_ceil(field->faces->size / (MAX_SPACING * field->limits->radius));
    NAV_ASSERT(field->side <= UINT8_MAX);
    field->spacing = field->faces->size / field->side;
    field->per_metre = 1 / field->spacing;
    field->units = NAV_TILE_UNITS / field->faces->size;
    double half = field->limits->height / 2, step = field->limits->step + NAV_LIMIT_TOLERANCE;
    field->layer_reach = (float)nav_max(half, step);
    nav_margin_record(&field->boundary->margins->step, nav_max(half - step, 0));
    field->cells.count = 0;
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

static bool rasterise_bridge(NavHeightfield *field, const NavBridge *bridge)
{
    NavVec2 right = nav_vec2_left(nav_vec2_normalize(nav_plan_offset(bridge->line.b, bridge->line.a)));
    NavVec3 across = nav_at_height(nav_vec2_scale(right, bridge->width), bridge->rise);
    const NavVec3 corners[] = {bridge->line.b, bridge->line.a, nav_add(bridge->line.a, across),
                               nav_add(bridge->line.b, across)};
    NavFace face;
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        face.x[k] = (float)corners[k].x;
        face.y[k] = (float)corners[k].y;
        face.z[k] = (float)corners[k].z;
    }
    Columns rows = columns_round(field, face.z), columns;
    double y, rise;
    for (int32_t z = rows.first; z < rows.end; z++)
        if (cut_row(field, &face, z, &columns, &y, &rise))
            for (int32_t x = columns.first; x < columns.end; x++, y += rise) {
                NavCell cell;
                init_cell(field, x, z, (float)y, bridge->line.floor, &cell);
                if (!bridge_column(field, cell))
                    return false;
            }
    return true;
}

static int compare_cells(const void *one, const void *other)
{
    const NavCell *a = one, *b = other;
    if (a->z != b->z || a->x != b->x)
        return (a->z - b->z) * (UINT8_MAX + 1) + a->x - b->x;
    return a->y != b->y ? (a->y < b->y) - (a->y > b->y) : (a->floor > b->floor) - (a->floor < b->floor);
}

/* Merges the added cells into the rest, from the back. Several bridges may have given the same one. */
static bool insert_added(NavHeightfield *field)
{
    NavCell *added = field->added.items;
    size_t count = 1, old = field->cells.count;
    qsort(added, field->added.count, sizeof *added, compare_cells);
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
