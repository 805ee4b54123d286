/* Triangulates contours: inserts their points, flips edges until each contour edge exists and constrains it,
 * and then flood-fills the inside. */
#include "geom/triangulation.h"

enum {
    FIRST_POINT = 3
}; /* the vertices before it are the enclosing triangle's */

/* Walks to the triangle that holds a point. Trying its edges in a varying order keeps it from circling. */
static int32_t locate(const NavTriangulation *cdt, int32_t triangle, NavVertex point)
{
    uint64_t shuffle = 1;
    for (int tried = 0, side = 0; tried < 3;) {
        int32_t edge = 3 * triangle + (side + tried++) % 3;
        if (nav_turn(nav_half_start(cdt, edge), nav_half_end(cdt, edge), point) < 0) {
            triangle = cdt->edges.items[edge].twin / 3;
            shuffle = nav_hash(shuffle, 1 + (uint64_t)edge);
            side = (int)(shuffle % 3);
            tried = 0;
        }
    }
    return triangle;
}

/* Gives the point's vertex, which is new unless one was there already. */
static bool insert_point(NavTriangulation *cdt, NavVertex point, int32_t *vertex)
{
    int32_t triangle = locate(cdt, cdt->leaving.items[cdt->vertices.count - 1] / 3, point);
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        *vertex = cdt->edges.items[edge].origin;
        if (nav_half_start(cdt, edge).x == point.x && nav_half_start(cdt, edge).z == point.z)
            return true;
    }
    *vertex = (int32_t)cdt->vertices.count;
    return nav_triangulation_insert(cdt, triangle, point);
}

/* Leaves the vertices of the borders' points in `scratch`. */
static NavStatus insert_points(NavTriangulation *cdt, const NavContours *contours, const NavContours *borders)
{
    for (int32_t i = 0, vertex; i < (int32_t)contours->points.count; i++) {
        if (!insert_point(cdt, contours->points.items[i].at, &vertex))
            return NAV_ERROR_NO_MEMORY;
        if (vertex != FIRST_POINT + i)
            return NAV_ERROR_INVALID;
    }
    if (!nav_reserve(cdt->pool, &cdt->scratch, borders->points.count))
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < borders->points.count; i++)
        if (!insert_point(cdt, borders->points.items[i].at, &cdt->scratch.items[i]))
            return NAV_ERROR_NO_MEMORY;
    cdt->corner_count = cdt->vertices.count;
    return NAV_OK;
}

/* The next edge counter-clockwise round the start of this one. */
static int32_t turn_left(const NavTriangulation *cdt, int32_t edge)
{
    return cdt->edges.items[nav_half_previous(edge)].twin;
}

/* The edge of a vertex from which turning left visits all its triangles. */
static int32_t first_edge_of(const NavTriangulation *cdt, int32_t vertex)
{
    int32_t first = cdt->leaving.items[vertex], edge = first;
    for (int32_t twin; cdt->has_border && (twin = cdt->edges.items[edge].twin) != NAV_NO_EDGE;)
        if ((edge = nav_half_next(twin)) == first)
            break;
    return edge;
}

/* `from` must not be a corner of the enclosing triangle. */
static int32_t find_edge(const NavTriangulation *cdt, int32_t from, int32_t to)
{
    int32_t first = first_edge_of(cdt, from), edge = first;
    while (cdt->edges.items[nav_half_next(edge)].origin != to) {
        edge = turn_left(cdt, edge);
        if (edge == first || edge == NAV_NO_EDGE)
            return NAV_NO_EDGE;
    }
    return edge;
}

/* A flip renumbers edges, so they are queued as pairs of vertices, the higher first. */
static bool queue_edge(NavTriangulation *cdt, int32_t edge)
{
    int32_t a = cdt->edges.items[edge].origin, b = cdt->edges.items[nav_half_next(edge)].origin;
    return nav_push(cdt->pool, &cdt->pending, nav_max_int(a, b)) &&
           nav_push(cdt->pool, &cdt->pending, nav_min_int(a, b));
}

static NavStatus queue_crossed_edges(NavTriangulation *cdt, int32_t from, int32_t to)
{
    NavVertex a = cdt->vertices.items[from], b = cdt->vertices.items[to];
    int32_t first = first_edge_of(cdt, from), edge = first;
    while (nav_turn(a, b, nav_half_end(cdt, edge)) >= 0 || nav_turn(a, b, nav_half_apex(cdt, edge)) <= 0) {
        edge = turn_left(cdt, edge);
        if (edge == first || edge == NAV_NO_EDGE)
            return NAV_ERROR_INVALID;
    }
    cdt->pending.count = 0;
    for (edge = nav_half_next(edge);;) {
        if (cdt->edges.items[edge].flags & NAV_HALF_FIXED)
            return NAV_ERROR_INVALID;
        if (!queue_edge(cdt, edge))
            return NAV_ERROR_NO_MEMORY;
        int32_t twin = cdt->edges.items[edge].twin;
        if (cdt->edges.items[nav_half_previous(twin)].origin == to)
            return NAV_OK;
        int64_t side = nav_turn(a, b, nav_half_apex(cdt, twin));
        if (side == 0)
            return NAV_ERROR_INVALID;
        edge = side > 0 ? nav_half_next(twin) : nav_half_previous(twin);
    }
}

/* Sloan's method: some crossed edge can always flip, and in the end none crosses. */
static NavStatus flip_crossed_edges(NavTriangulation *cdt, NavVertex a, NavVertex b)
{
    for (size_t i = 0; i < cdt->pending.count; i += 2) {
        int32_t edge = find_edge(cdt, cdt->pending.items[i], cdt->pending.items[i + 1]);
        /* Where contours touch, a vertex has triangles that cannot be reached from one another. */
        if (edge == NAV_NO_EDGE)
            return NAV_ERROR_INVALID;
        NavVertex apex = nav_half_apex(cdt, edge), far = nav_half_apex(cdt, cdt->edges.items[edge].twin);
        if (nav_straddles(apex, far, nav_half_start(cdt, edge), nav_half_end(cdt, edge))) {
            nav_triangulation_flip(cdt, edge);
            if (!nav_straddles(a, b, apex, far))
                continue;
        }
        if (!queue_edge(cdt, edge))
            return NAV_ERROR_NO_MEMORY;
    }
    return NAV_OK;
}

static NavStatus force_edge(NavTriangulation *cdt, int32_t from, int32_t to, int32_t *edge)
{
    if ((*edge = find_edge(cdt, from, to)) != NAV_NO_EDGE)
        return NAV_OK;
    NavStatus status = queue_crossed_edges(cdt, from, to);
    if (status == NAV_OK)
        status = flip_crossed_edges(cdt, cdt->vertices.items[from], cdt->vertices.items[to]);
    if (status == NAV_OK && (*edge = find_edge(cdt, from, to)) == NAV_NO_EDGE)
        status = NAV_ERROR_INVALID;
    return status;
}

/* Whether an edge passes so near its apex that the triangle could turn over in an engine's floats. */
static bool is_hairline(const NavTriangulation *cdt, int32_t edge)
{
    NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge), apex = nav_half_apex(cdt, edge);
    double area = (double)nav_turn(a, b, apex), squared = (double)nav_dot_along(a, b, b);
    return area * area < 16 * squared && nav_dot_along(a, b, apex) > 0 && nav_dot_along(b, a, apex) > 0;
}

NavStatus nav_triangulation_add_break_line(NavTriangulation *cdt, int32_t from, int32_t to)
{
    int32_t edge;
    NavStatus status = force_edge(cdt, from, to, &edge);
    if (status == NAV_OK && cdt->edges.items[edge].twin != NAV_NO_EDGE && !is_hairline(cdt, edge) &&
        !is_hairline(cdt, cdt->edges.items[edge].twin)) {
        cdt->edges.items[edge].flags |= NAV_HALF_BREAK;
        cdt->edges.items[cdt->edges.items[edge].twin].flags |= NAV_HALF_BREAK;
    }
    return status;
}

static uint32_t flags_for_area(uint32_t area)
{
    return NAV_HALF_CONSTRAINED | NAV_HALF_HAS_AREA | area << NAV_HALF_AREA_SHIFT;
}

static NavStatus constrain_edge(NavTriangulation *cdt, int32_t from, int32_t to, NavContourPoint start)
{
    int32_t edge;
    NavStatus status = force_edge(cdt, from, to, &edge);
    if (status != NAV_OK)
        return status;
    NavHalfEdge *half = &cdt->edges.items[edge];
    if (half->flags)
        return NAV_ERROR_INVALID;
    bool is_border = start.kind == NAV_EDGE_AREA;
    half->flags = flags_for_area(start.area) | (is_border ? 0 : NAV_HALF_CONTOUR) |
                  (start.kind == NAV_EDGE_PORTAL ? NAV_HALF_PORTAL : 0);
    cdt->edges.items[half->twin].flags = is_border ? flags_for_area(start.area_beyond) : NAV_HALF_CONSTRAINED;
    return NAV_OK;
}

static NavStatus constrain_contours(NavTriangulation *cdt, const NavContours *contours)
{
    int32_t first = 0;
    for (size_t loop = 0; loop < contours->ends.count; loop++) {
        int32_t end = (int32_t)contours->ends.items[loop];
        if (end - first < 3)
            return NAV_ERROR_INVALID;
        for (int32_t i = first; i < end; i++) {
            int32_t next = i + 1 < end ? i + 1 : first;
            NavStatus status =
                constrain_edge(cdt, FIRST_POINT + i, FIRST_POINT + next, contours->points.items[i]);
            if (status != NAV_OK)
                return status;
        }
        first = end;
    }
    return NAV_OK;
}

static NavStatus constrain_borders(NavTriangulation *cdt, const NavContours *borders)
{
    NavStatus status = NAV_OK;
    for (uint32_t line = 0, first = 0; line < borders->ends.count; first = borders->ends.items[line++])
        for (uint32_t i = first; i + 1 < borders->ends.items[line] && status == NAV_OK; i++)
            status = constrain_edge(cdt, cdt->scratch.items[i], cdt->scratch.items[i + 1],
                                    borders->points.items[i]);
    return status;
}

/* False if the edge's triangle already has another area. */
static bool take_inside(NavTriangulation *cdt, int32_t edge, uint8_t area)
{
    NavTriangleState *triangle = &cdt->triangles.items[edge / 3];
    if (triangle->polygon == NAV_OUTSIDE) {
        triangle->polygon = 0;
        triangle->area = area;
        cdt->pending.items[cdt->pending.count++] = edge / 3;
    }
    return triangle->area == area;
}

/* Flood-fills from every half-edge that has an area. Reaching the right side of a contour means that the
 * input is invalid. */
static NavStatus find_inside(NavTriangulation *cdt)
{
    cdt->pending.count = 0;
    if (!nav_reserve(cdt->pool, &cdt->pending, cdt->triangles.count))
        return NAV_ERROR_NO_MEMORY;
    NavHalfEdge *edges = cdt->edges.items;
    cdt->has_border = true;
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++)
        if (edges[edge].flags & NAV_HALF_HAS_AREA &&
            !take_inside(cdt, edge, (uint8_t)(edges[edge].flags >> NAV_HALF_AREA_SHIFT)))
            return NAV_ERROR_INVALID;
    while (cdt->pending.count > 0) {
        int32_t triangle = cdt->pending.items[--cdt->pending.count];
        for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            cdt->leaving.items[edges[edge].origin] = edge;
            if (edges[edge].flags & NAV_HALF_CONTOUR)
                edges[edge].twin = NAV_NO_EDGE;
            if (edges[edge].flags & NAV_HALF_HAS_AREA)
                continue;
            if (edges[edge].flags & NAV_HALF_CONSTRAINED || edges[edge].twin == NAV_NO_EDGE ||
                !take_inside(cdt, edges[edge].twin, cdt->triangles.items[triangle].area))
                return NAV_ERROR_INVALID;
        }
    }
    return NAV_OK;
}

NavStatus nav_triangulate(NavTriangulation *cdt, const NavContours *contours, const NavContours *borders)
{
    NavStatus status =
        nav_triangulation_reset(cdt) ? insert_points(cdt, contours, borders) : NAV_ERROR_NO_MEMORY;
    if (status == NAV_OK)
        status = constrain_contours(cdt, contours);
    if (status == NAV_OK)
        status = constrain_borders(cdt, borders);
    if (status == NAV_OK)
        status = find_inside(cdt);
    if (status == NAV_OK && !nav_triangulation_relax(cdt))
        status = NAV_ERROR_NO_MEMORY;
    return status;
}
