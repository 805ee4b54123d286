/* Outlines to triangles: insert the points, flip the outlines' edges into being, and drop what is outside. */
#include "geom/triangulation.h"

enum {
    FIRST_POINT = 3
}; /* the vertices before it are the enclosing triangle's */

/* Walks to the triangle that holds a point. Trying its edges in a varying order keeps it from circling. */
static int32_t locate(const NavTriangulation *mesh, int32_t triangle, NavVertex point)
{
    uint64_t shuffle = 1;
    for (int tried = 0, side = 0; tried < 3;) {
        int32_t edge = 3 * triangle + (side + tried++) % 3;
        if (nav_turn(nav_half_start(mesh, edge), nav_half_end(mesh, edge), point) < 0) {
            triangle = mesh->edges.items[edge].twin / 3;
            shuffle = nav_hash(shuffle, 1 + (uint64_t)edge);
            side = (int)(shuffle % 3);
            tried = 0;
        }
    }
    return triangle;
}

/* Gives the point's vertex, which is new unless one was there already. */
static bool insert_point(NavTriangulation *mesh, NavVertex point, int32_t *vertex)
{
    int32_t triangle = locate(mesh, mesh->leaving.items[mesh->vertices.count - 1] / 3, point);
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        *vertex = mesh->edges.items[edge].origin;
        if (nav_half_start(mesh, edge).x == point.x && nav_half_start(mesh, edge).z == point.z)
            return true;
    }
    *vertex = (int32_t)mesh->vertices.count;
    return nav_triangulation_insert(mesh, triangle, point);
}

/* Leaves the vertices of the borders' points in `links`. */
static NavStatus insert_points(NavTriangulation *mesh, const NavContours *outlines,
                               const NavContours *borders)
{
    for (int32_t i = 0, vertex; i < (int32_t)outlines->points.count; i++) {
        if (!insert_point(mesh, outlines->points.items[i].at, &vertex))
            return NAV_ERROR_NO_MEMORY;
        if (vertex != FIRST_POINT + i)
            return NAV_ERROR_INVALID;
    }
    if (!nav_reserve(mesh->pool, &mesh->links, borders->points.count))
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < borders->points.count; i++)
        if (!insert_point(mesh, borders->points.items[i].at, &mesh->links.items[i]))
            return NAV_ERROR_NO_MEMORY;
    mesh->corner_count = mesh->vertices.count;
    return NAV_OK;
}

/* The next edge counter-clockwise round the start of this one. */
static int32_t turn_left(const NavTriangulation *mesh, int32_t edge)
{
    return mesh->edges.items[nav_half_previous(edge)].twin;
}

/* `from` must be one of the outlines' points, which have triangles all round them. */
static int32_t find_edge(const NavTriangulation *mesh, int32_t from, int32_t to)
{
    int32_t first = mesh->leaving.items[from], edge = first;
    while (mesh->edges.items[nav_half_next(edge)].origin != to) {
        edge = turn_left(mesh, edge);
        if (edge == first)
            return NAV_NO_EDGE;
    }
    return edge;
}

/* Edges move when they flip, so they wait by their vertices, the higher first. */
static bool queue_edge(NavTriangulation *mesh, int32_t edge)
{
    int32_t a = mesh->edges.items[edge].origin, b = mesh->edges.items[nav_half_next(edge)].origin;
    return nav_push(mesh->pool, &mesh->pending, nav_max_int(a, b)) &&
           nav_push(mesh->pool, &mesh->pending, nav_min_int(a, b));
}

static NavStatus queue_crossed_edges(NavTriangulation *mesh, int32_t from, int32_t to)
{
    NavVertex a = mesh->vertices.items[from], b = mesh->vertices.items[to];
    int32_t first = mesh->leaving.items[from], edge = first;
    while (nav_turn(a, b, nav_half_end(mesh, edge)) >= 0 || nav_turn(a, b, nav_half_apex(mesh, edge)) <= 0) {
        edge = turn_left(mesh, edge);
        if (edge == first)
            return NAV_ERROR_INVALID;
    }
    mesh->pending.count = 0;
    for (edge = nav_half_next(edge);;) {
        if (mesh->edges.items[edge].flags & NAV_HALF_FIXED)
            return NAV_ERROR_INVALID;
        if (!queue_edge(mesh, edge))
            return NAV_ERROR_NO_MEMORY;
        int32_t twin = mesh->edges.items[edge].twin;
        if (mesh->edges.items[nav_half_previous(twin)].origin == to)
            return NAV_OK;
        int64_t side = nav_turn(a, b, nav_half_apex(mesh, twin));
        if (side == 0)
            return NAV_ERROR_INVALID;
        edge = side > 0 ? nav_half_next(twin) : nav_half_previous(twin);
    }
}

/* Sloan's method: some crossed edge can always flip, and in the end none crosses. */
static bool flip_crossed_edges(NavTriangulation *mesh, NavVertex a, NavVertex b)
{
    for (size_t i = 0; i < mesh->pending.count; i += 2) {
        int32_t edge = find_edge(mesh, mesh->pending.items[i], mesh->pending.items[i + 1]);
        NAV_ASSERT(edge != NAV_NO_EDGE);
        NavVertex apex = nav_half_apex(mesh, edge), far = nav_half_apex(mesh, mesh->edges.items[edge].twin);
        if (nav_straddles(apex, far, nav_half_start(mesh, edge), nav_half_end(mesh, edge))) {
            nav_triangulation_flip(mesh, edge);
            if (!nav_straddles(a, b, apex, far))
                continue;
        }
        if (!queue_edge(mesh, edge))
            return false;
    }
    return true;
}

static uint32_t flags_for_area(uint32_t area)
{
    return NAV_HALF_FIXED | NAV_HALF_HAS_AREA | area << NAV_HALF_AREA_SHIFT;
}

static NavStatus fix_edge(NavTriangulation *mesh, int32_t from, int32_t to, NavContourPoint start)
{
    int32_t edge = find_edge(mesh, from, to);
    if (edge == NAV_NO_EDGE) {
        NavStatus status = queue_crossed_edges(mesh, from, to);
        if (status != NAV_OK)
            return status;
        if (!flip_crossed_edges(mesh, mesh->vertices.items[from], mesh->vertices.items[to]))
            return NAV_ERROR_NO_MEMORY;
        edge = find_edge(mesh, from, to);
    }
    NAV_ASSERT(edge != NAV_NO_EDGE);
    NavHalfEdge *half = &mesh->edges.items[edge];
    if (half->flags)
        return NAV_ERROR_INVALID;
    bool is_border = start.kind == NAV_EDGE_BORDER;
    half->flags = flags_for_area(start.area) | (is_border ? 0 : NAV_HALF_CONTOUR) |
                  (start.kind == NAV_EDGE_PORTAL ? NAV_HALF_PORTAL : 0);
    mesh->edges.items[half->twin].flags = is_border ? flags_for_area(start.area_beyond) : NAV_HALF_FIXED;
    return NAV_OK;
}

static NavStatus fix_outlines(NavTriangulation *mesh, const NavContours *outlines)
{
    int32_t first = 0;
    for (size_t loop = 0; loop < outlines->ends.count; loop++) {
        int32_t end = (int32_t)outlines->ends.items[loop];
        if (end - first < 3)
            return NAV_ERROR_INVALID;
        for (int32_t i = first; i < end; i++) {
            int32_t next = i + 1 < end ? i + 1 : first;
            NavStatus status = fix_edge(mesh, FIRST_POINT + i, FIRST_POINT + next, outlines->points.items[i]);
            if (status != NAV_OK)
                return status;
        }
        first = end;
    }
    return NAV_OK;
}

static NavStatus fix_borders(NavTriangulation *mesh, const NavContours *borders)
{
    NavStatus status = NAV_OK;
    for (uint32_t line = 0, first = 0; line < borders->ends.count; first = borders->ends.items[line++])
        for (uint32_t i = first; i + 1 < borders->ends.items[line] && status == NAV_OK; i++)
            status = fix_edge(mesh, mesh->links.items[i], mesh->links.items[i + 1], borders->points.items[i]);
    return status;
}

/* False if the edge's triangle already has another area. */
static bool take_inside(NavTriangulation *mesh, int32_t edge, uint8_t area)
{
    NavTriangleState *triangle = &mesh->triangles.items[edge / 3];
    if (triangle->polygon == NAV_OUTSIDE) {
        triangle->polygon = 0;
        triangle->area = area;
        mesh->pending.items[mesh->pending.count++] = edge / 3;
    }
    return triangle->area == area;
}

/* Floods from every side that has an area. It must never come to the right of an outline. */
static NavStatus find_inside(NavTriangulation *mesh)
{
    mesh->pending.count = 0;
    if (!nav_reserve(mesh->pool, &mesh->pending, mesh->triangles.count))
        return NAV_ERROR_NO_MEMORY;
    NavHalfEdge *edges = mesh->edges.items;
    for (int32_t edge = 0; edge < (int32_t)mesh->edges.count; edge++)
        if (edges[edge].flags & NAV_HALF_HAS_AREA &&
            !take_inside(mesh, edge, (uint8_t)(edges[edge].flags >> NAV_HALF_AREA_SHIFT)))
            return NAV_ERROR_INVALID;
    while (mesh->pending.count > 0) {
        int32_t triangle = mesh->pending.items[--mesh->pending.count];
        for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            if (edges[edge].flags & NAV_HALF_CONTOUR)
                edges[edge].twin = NAV_NO_EDGE;
            if (edges[edge].flags & NAV_HALF_HAS_AREA)
                continue;
            if (edges[edge].flags & NAV_HALF_FIXED || edges[edge].twin == NAV_NO_EDGE ||
                !take_inside(mesh, edges[edge].twin, mesh->triangles.items[triangle].area))
                return NAV_ERROR_INVALID;
        }
    }
    return NAV_OK;
}

NavStatus nav_triangulate(NavTriangulation *mesh, const NavContours *outlines, const NavContours *borders)
{
    NavStatus status =
        nav_triangulation_reset(mesh) ? insert_points(mesh, outlines, borders) : NAV_ERROR_NO_MEMORY;
    if (status == NAV_OK)
        status = fix_outlines(mesh, outlines);
    if (status == NAV_OK)
        status = fix_borders(mesh, borders);
    if (status == NAV_OK)
        status = find_inside(mesh);
    if (status == NAV_OK && !nav_triangulation_relax(mesh))
        status = NAV_ERROR_NO_MEMORY;
    return status;
}
