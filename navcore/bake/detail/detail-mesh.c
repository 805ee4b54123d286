/* Fills in the inside of the polygons. The ends of break lines go in first, and edges are forced along those.
 * Then comes greedy insertion (Garland and Heckbert, 1995): each triangle takes the sample with the greatest
 * error in height, until all are within their slack. */
#include "bake/detail/detail-mesh.h"

/* As a fraction of the radius: no sample goes in this near to a fixed edge. */
#define SAMPLE_MARGIN 0.04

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

/* Uses up the sample that a triangle misses by most, if there is one. Gives it, and the vertex as insert()
 * does. */
static bool insert_worst(NavDetailBuilder *detail, NavSamples *samples, int32_t triangle, double margin,
                         int32_t *sample, int32_t *vertex)
{
    NavTriangulation *cdt = detail->cdt;
    const NavVertex corners[3] = {nav_half_start(cdt, 3 * triangle), nav_half_start(cdt, 3 * triangle + 1),
                                  nav_half_start(cdt, 3 * triangle + 2)};
    *vertex = -1;
    if ((*sample = nav_find_worst_sample(samples, detail->field, corners)) == NAV_NO_SAMPLE)
        return true;
    NavVertex at = {(int32_t)samples->x.items[*sample],
                    nav_lattice_height(detail->field, samples->y.items[*sample]),
                    (int32_t)samples->z.items[*sample]};
    samples->slacks.items[*sample] = INFINITY;
    nav_triangulation_mark_changed(cdt, triangle);
    for (int32_t k = 0; k < 3; k++) {
        if (nav_turn(corners[k], corners[(k + 1) % 3], at) >= 0)
            continue;
        int32_t twin = cdt->edges.items[3 * triangle + k].twin;
        return twin == NAV_NO_EDGE || !nav_half_is_inside(cdt, twin) || !contains(cdt, twin / 3, at) ||
               insert(detail, twin / 3, at, margin, vertex);
    }
    return insert(detail, triangle, at, margin, vertex);
}

static bool add_break_end(NavDetailBuilder *detail, int32_t triangle)
{
    int32_t sample, vertex;
    if (!insert_worst(detail, &detail->ends, triangle, nav_vertex_spacing(detail->field) / 2, &sample,
                      &vertex))
        return false;
    const uint32_t *ends = detail->ends.ends.items;
    return vertex < 0 || nav_push(detail->pool, &detail->break_points,
                                  (NavBreakPoint){ends[sample] / 2, vertex, ends[sample] % 2});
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
    int32_t sample, vertex;
    return insert_worst(detail, &detail->samples, triangle, SAMPLE_MARGIN * detail->field->limits->radius,
                        &sample, &vertex) &&
           (sample != NAV_NO_SAMPLE || refine_sliver(detail, triangle));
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

/* A stretch that leaves the mesh, or crosses another, is left out. */
static bool add_break_lines(NavDetailBuilder *detail)
{
    const NavBreakPoint *points = detail->break_points.items;
    size_t count = detail->break_points.count;
    if (count < 2)
        return true;
    if (!nav_reserve(detail->pool, &detail->order, count))
        return false;
    NavSortKey *order = detail->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (NavSortKey){points[i].line + points[i].t / 2, i};
    nav_sort_keys(order, count);
    for (size_t i = 1; i < count; i++) {
        const NavBreakPoint *from = &points[order[i - 1].index], *to = &points[order[i].index];
        if (from->line == to->line && from->vertex != to->vertex &&
            nav_triangulation_add_break_line(detail->cdt, from->vertex, to->vertex) == NAV_ERROR_NO_MEMORY)
            return false;
    }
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
    return nav_add_edge_detail(detail) && nav_load_samples(detail, first, end) &&
           (detail->ends.count == 0 || visit_changed(detail, add_break_end)) && add_break_lines(detail) &&
           visit_changed(detail, refine);
}
