/* Fills in the inside of the polygons. The ends of break lines go in first, and edges are forced along those.
 * Then comes greedy insertion (Garland and Heckbert, 1995): each triangle takes the sample with the greatest
 * error in height, until all are within their slack. The samples are the middles of the cells, and points
 * along the creases. */
#include "bake/detail/detail-mesh.h"

#include <stdlib.h>
#include <string.h>

/* As a fraction of the radius: no sample goes in this near to a fixed edge. */
#define SAMPLE_MARGIN 0.04
#define NO_LINE UINT32_MAX

enum {
    BUCKETS_ACROSS = 24
};

/* Samples count from 1. */
typedef struct NavInnerSample {
    NavVertex at;
    uint32_t next;
    uint32_t line; /* the break line that it is an end of, or NO_LINE */
    bool is_last;  /* which end */
    bool is_used;
} NavInnerSample;

/* A triangle in units of cells and, for heights, in tile space. */
typedef struct Plane {
    NavVec3 corners[3]; /* in order of Z */
    double rise_x, rise_z;
} Plane;

static inline int32_t bucket_at(int32_t at)
{
    return at * BUCKETS_ACROSS / (NAV_TILE_UNITS + 1);
}

static bool add_sample(NavDetailBuilder *detail, const NavCell *cell, NavVec3 point, uint32_t line,
                       bool is_last)
{
    const NavHeightfield *field = detail->field;
    /* Each point belongs to one cell. */
    double x = point.x * field->per_metre - cell->x, z = point.z * field->per_metre - cell->z;
    if ((x < 0) | (x >= 1) | (z < 0) | (z >= 1))
        return true;
    NavVertex at = {nav_round(point.x * field->units), 0, nav_round(point.z * field->units)};
    uint32_t *bucket = &detail->buckets.items[bucket_at(at.z) * BUCKETS_ACROSS + bucket_at(at.x)];
    for (uint32_t i = *bucket; i && line == NO_LINE; i = detail->samples.items[i].next)
        if (detail->samples.items[i].at.x == at.x && detail->samples.items[i].at.z == at.z)
            return true;
    /* A crease may run on under a step. */
    if (cell->lines >> NAV_LINE_RISER & 1 && (line == NO_LINE || line & 1))
        point.y = nav_ground_height(field, cell, point.x, point.z);
    at.y = nav_lattice_height(field, point.y);
    if (!nav_push(detail->pool, &detail->samples, (NavInnerSample){at, *bucket, line, is_last, false}))
        return false;
    *bucket = (uint32_t)detail->samples.count - 1;
    return true;
}

static bool add_line_samples(NavDetailBuilder *detail, const NavCell *cell)
{
    const NavHeightfield *field = detail->field;
    for (uint32_t i = cell->others; i; i = field->attachments.items[i].next) {
        NavAttachment attachment = field->attachments.items[i];
        if (attachment.kind == NAV_LINE_AREA)
            continue;
        const NavLine *line = nav_attached_line(field, attachment);
        uint32_t id = nav_is_break_line(field, attachment) ? nav_break_line_id(attachment) : NO_LINE;
        if (!add_sample(detail, cell, line->a, id, false) || !add_sample(detail, cell, line->b, id, true) ||
            (id == NO_LINE && !add_sample(detail, cell, nav_mix(line->a, line->b, 0.5), id, false)))
            return false;
    }
    return true;
}

static bool load_samples(NavDetailBuilder *detail, const uint32_t *first, const uint32_t *end)
{
    const NavHeightfield *field = detail->field;
    size_t columns = (size_t)field->side * field->side;
    if (!nav_resize(detail->pool, &detail->buckets, (size_t)BUCKETS_ACROSS * BUCKETS_ACROSS) ||
        !nav_resize(detail->pool, &detail->samples, 1))
        return false;
    memset(detail->buckets.items, 0, nav_bytes(detail->buckets));
    if (detail->slacks.count != columns) {
        if (!nav_resize(detail->pool, &detail->heights, columns) ||
            !nav_resize(detail->pool, &detail->slacks, columns))
            return false;
        for (size_t i = 0; i < columns; i++) {
            detail->heights.items[i] = 0;
            detail->slacks.items[i] = INFINITY;
        }
    }
    for (const uint32_t *member = first; member < end; member++) {
        const NavCell *cell = &field->cells.items[*member];
        int32_t column = cell->z * field->side + cell->x;
        detail->heights.items[column] = cell->y;
        detail->slacks.items[column] = cell->is_bridged ? INFINITY : (float)nav_cell_slack(cell);
        if (nav_cell_has_breaks(cell) && !add_line_samples(detail, cell))
            return false;
    }
    return true;
}

static bool is_planar(const NavHeightfield *field, const uint32_t *first, const uint32_t *end)
{
    for (const uint32_t *member = first; member < end; member++) {
        const NavCell *cell = &field->cells.items[*member];
        NavVec3 middle = nav_cell_middle(field, cell);
        if (nav_cell_has_breaks(cell) ||
            fabs(nav_cell_height(field, &field->cells.items[*first], middle.x, middle.z) - middle.y) >
                NAV_FLAT_SLACK / 2)
            return false;
    }
    return true;
}

static inline bool contains(const NavTriangulation *cdt, int32_t triangle, NavVertex vertex)
{
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (nav_turn(nav_half_start(cdt, edge), nav_half_end(cdt, edge), vertex) < 0)
            return false;
    return true;
}

static inline double squared_length(NavVertex a, NavVertex b)
{
    return (double)nav_dot_along(a, b, b);
}

/* Inserts a vertex that lies in a triangle, unless it is within `margin` of a corner or a fixed edge. Gives
 * the vertex, or the corner, or -1. */
static bool insert(NavDetailBuilder *detail, int32_t triangle, NavVertex at, double margin, int32_t *vertex)
{
    NavTriangulation *cdt = detail->cdt;
    margin *= detail->field->units;
    *vertex = (int32_t)cdt->vertices.count;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge);
        double off = (double)nav_turn(a, b, at);
        if (squared_length(a, at) < 4 * margin * margin) {
            *vertex = cdt->edges.items[edge].origin;
            return true;
        }
        if (cdt->edges.items[edge].flags & NAV_HALF_FIXED &&
            off * off < margin * margin * squared_length(a, b))
            *vertex = -1;
    }
    return *vertex < 0 || nav_triangulation_insert(cdt, triangle, at);
}

static Plane plane_of(const NavDetailBuilder *detail, int32_t triangle)
{
    NavVertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = nav_half_start(detail->cdt, 3 * triangle + i);
    int32_t a = corners[0].z, b = corners[1].z, c = corners[2].z;
    const int ranks[3] = {(b < a) + (c < a), (a <= b) + (c < b), (a <= c) + (b <= c)};
    double cells = (double)detail->field->side / NAV_TILE_UNITS;
    Plane plane;
    const NavVec3 *p = plane.corners;
    for (int i = 0; i < 3; i++)
        plane.corners[ranks[i]] =
            (NavVec3){corners[i].x * cells - 0.5,
                      corners[i].y * (1.0 / NAV_HEIGHT_UNITS) - detail->field->faces->origin.y,
                      corners[i].z * cells - 0.5};
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    plane.rise_x = -normal.x / normal.y;
    plane.rise_z = -normal.z / normal.y;
    return plane;
}

static inline double plane_height(const Plane *plane, double x, double z)
{
    return plane->corners[0].y + (x - plane->corners[0].x) * plane->rise_x +
           (z - plane->corners[0].z) * plane->rise_z;
}

static inline double drift_between(NavVec3 a, NavVec3 b)
{
    return a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
}

/* The column whose middle a triangle misses by most, if that is by more than `*most`; or -1. */
static int32_t find_worst_column(const NavDetailBuilder *detail, const Plane *plane, double *most)
{
    const NavVec3 *p = plane->corners;
    int32_t side = detail->field->side, worst = -1, last_row = nav_min_int(nav_floor(p[2].z), side - 1);
    if (nav_ceil(p[0].z) > last_row)
        return worst;
    double drifts[3] = {drift_between(p[0], p[1]), drift_between(p[1], p[2]), drift_between(p[0], p[2])};
    for (int32_t z = nav_max_int(nav_ceil(p[0].z), 0); z <= last_row; z++) {
        int half = z >= p[1].z;
        double one = p[half].x + (z - p[half].z) * drifts[half], other = p[0].x + (z - p[0].z) * drifts[2];
        int32_t x = nav_max_int(nav_ceil(nav_min(one, other)), 0),
                last = nav_min_int(nav_floor(nav_max(one, other)), side - 1);
        const float *heights = detail->heights.items + z * side, *slacks = detail->slacks.items + z * side;
        for (double y = plane_height(plane, x, z); x <= last; x++, y += plane->rise_x) {
            double excess = fabs(y - heights[x]) - slacks[x];
            if (excess > *most) {
                *most = excess;
                worst = z * side + x;
            }
        }
    }
    return worst;
}

/* With no plane, any end of a break line will do. */
static NavInnerSample *find_worst_sample(const NavDetailBuilder *detail, int32_t triangle, const Plane *plane,
                                         double most)
{
    const NavHeightfield *field = detail->field;
    NavVertex a = nav_half_start(detail->cdt, 3 * triangle),
              b = nav_half_start(detail->cdt, 3 * triangle + 1),
              c = nav_half_start(detail->cdt, 3 * triangle + 2);
    int32_t low = nav_min_int(a.x, nav_min_int(b.x, c.x)), high = nav_max_int(a.x, nav_max_int(b.x, c.x));
    int32_t first_row = bucket_at(nav_min_int(a.z, nav_min_int(b.z, c.z)));
    int32_t last_row = bucket_at(nav_max_int(a.z, nav_max_int(b.z, c.z)));
    double cells = (double)field->side / NAV_TILE_UNITS;
    NavInnerSample *worst = NULL;
    for (int32_t row = first_row, column = bucket_at(low); row <= last_row;
         column = column < bucket_at(high) ? column + 1 : (row++, bucket_at(low))) {
        for (uint32_t *link = &detail->buckets.items[row * BUCKETS_ACROSS + column]; *link;) {
            NavInnerSample *sample = &detail->samples.items[*link];
            if (sample->is_used) {
                *link = sample->next;
                continue;
            }
            link = &sample->next;
            if ((nav_turn(a, b, sample->at) | nav_turn(b, c, sample->at) | nav_turn(c, a, sample->at)) < 0 ||
                (sample->line == NO_LINE) == !plane)
                continue;
            if (!plane)
                return sample;
            double y = plane_height(plane, sample->at.x * cells - 0.5, sample->at.z * cells - 0.5) +
                       field->faces->origin.y;
            double excess = fabs(y - (double)sample->at.y / NAV_HEIGHT_UNITS) - NAV_SLOPE_SLACK;
            if (excess > most) {
                most = excess;
                worst = sample;
            }
        }
    }
    return worst;
}

static bool add_break_end(NavDetailBuilder *detail, int32_t triangle)
{
    NavInnerSample *sample = find_worst_sample(detail, triangle, NULL, 0);
    int32_t vertex;
    if (!sample)
        return true;
    sample->is_used = true;
    nav_triangulation_mark_changed(detail->cdt, triangle);
    return insert(detail, triangle, sample->at, nav_vertex_spacing(detail->field) / 2, &vertex) &&
           (vertex < 0 || nav_push(detail->pool, &detail->break_points,
                                   (NavBreakPoint){sample->line, vertex, sample->is_last}));
}

/* The long edge of a thin triangle can pass between two rows of samples, and through a hill unnoticed. */
static bool refine_sliver(NavDetailBuilder *detail, int32_t triangle)
{
    NavTriangulation *cdt = detail->cdt;
    const NavHeightfield *field = detail->field;
    int32_t edge = 3 * triangle, vertex;
    NavVertex corners[3] = {nav_half_start(cdt, edge), nav_half_start(cdt, edge + 1),
                            nav_half_start(cdt, edge + 2)};
    double squares[3] = {squared_length(corners[0], corners[1]), squared_length(corners[1], corners[2]),
                         squared_length(corners[2], corners[0])};
    double most = nav_max(squares[0], nav_max(squares[1], squares[2])), cell = field->spacing * field->units;
    double area = (double)nav_turn(corners[0], corners[1], corners[2]);
    if ((most < 4 * cell * cell) | (area * area > cell * cell * most))
        return true;
    while (squares[edge % 3] < most)
        edge++;
    if (cdt->edges.items[edge].flags & NAV_HALF_FIXED)
        return true;
    NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge);
    NavVertex middle = {(a.x + b.x) / 2, 0, (a.z + b.z) / 2};
    double x = middle.x / field->units, z = middle.z / field->units,
           y = nav_lerp(a.y, b.y, 0.5) / NAV_HEIGHT_UNITS - field->faces->origin.y;
    const NavCell *under = nav_region_cell(field, (NavVec3){x, y, z});
    double slack = nav_cell_slack(under) + NAV_FLAT_SLACK;
    if (fabs(nav_cell_height(field, under, x, z) - y) < slack)
        return true;
    double ground = nav_ground_height(field, under, x, z);
    middle.y = nav_lattice_height(field, ground);
    if (nav_turn(a, b, middle) < 0)
        triangle = cdt->edges.items[edge].twin / 3;
    if (fabs(ground - y) < slack || !contains(cdt, triangle, middle))
        return true;
    return insert(detail, triangle, middle, SAMPLE_MARGIN * field->limits->radius, &vertex);
}

static bool refine(NavDetailBuilder *detail, int32_t triangle)
{
    const NavHeightfield *field = detail->field;
    Plane plane = plane_of(detail, triangle);
    double most = 0;
    int32_t column = find_worst_column(detail, &plane, &most), vertex;
    NavInnerSample *sample =
        detail->samples.count > 1 ? find_worst_sample(detail, triangle, &plane, most) : NULL;
    if (!sample && column < 0)
        return refine_sliver(detail, triangle);
    NavVertex at;
    if (sample) {
        at = sample->at;
        sample->is_used = true;
    } else {
        NavVec3 middle = nav_cell_middle(field, &field->cells.items[field->map.items[column]]);
        at = (NavVertex){nav_round(middle.x * field->units), nav_lattice_height(field, middle.y),
                         nav_round(middle.z * field->units)};
        detail->slacks.items[column] = INFINITY;
    }
    nav_triangulation_mark_changed(detail->cdt, triangle);
    return !contains(detail->cdt, triangle, at) ||
           insert(detail, triangle, at, SAMPLE_MARGIN * field->limits->radius, &vertex);
}

static bool visit_changed(NavDetailBuilder *detail, bool (*visit)(NavDetailBuilder *, int32_t))
{
    NavTriangulation *cdt = detail->cdt;
    for (int32_t triangle = 0; triangle < (int32_t)cdt->triangles.count; triangle++)
        nav_triangulation_mark_changed(cdt, triangle);
    for (int32_t triangle; (triangle = nav_triangulation_take_changed(cdt)) != NAV_NO_TRIANGLE;)
        if (nav_half_is_inside(cdt, 3 * triangle) && !visit(detail, triangle))
            return false;
    return true;
}

static int compare_break_points(const void *one, const void *other)
{
    const NavBreakPoint *a = one, *b = other;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->t != b->t ? (a->t > b->t) - (a->t < b->t) : a->vertex - b->vertex;
}

/* A stretch that leaves the mesh, or crosses another, is left out. */
static bool add_break_lines(NavDetailBuilder *detail)
{
    const NavBreakPoint *points = detail->break_points.items;
    if (detail->break_points.count < 2)
        return true;
    qsort(detail->break_points.items, detail->break_points.count, sizeof *points, compare_break_points);
    for (size_t i = 1; i < detail->break_points.count; i++)
        if (points[i].line == points[i - 1].line && points[i].vertex != points[i - 1].vertex &&
            nav_triangulation_add_break_line(detail->cdt, points[i - 1].vertex, points[i].vertex) ==
                NAV_ERROR_NO_MEMORY)
            return false;
    return nav_triangulation_relax(detail->cdt);
}

bool nav_build_detail_mesh(NavDetailBuilder *detail, size_t region)
{
    const NavHeightfield *field = detail->field;
    const uint32_t *first = field->members.items + (region ? field->region_ends.items[region - 1] : 0);
    const uint32_t *end = field->members.items + field->region_ends.items[region];
    if (is_planar(field, first, end))
        return true;
    detail->break_points.count = 0;
    if (!nav_add_edge_detail(detail) || !load_samples(detail, first, end) ||
        (detail->samples.count > 1 && !visit_changed(detail, add_break_end)) || !add_break_lines(detail) ||
        !visit_changed(detail, refine))
        return false;
    for (const uint32_t *member = first; member < end; member++)
        detail->slacks.items[field->cells.items[*member].z * field->side + field->cells.items[*member].x] =
            INFINITY;
    return true;
}
