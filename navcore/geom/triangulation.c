/* The local operations on a triangulation: splits and flips. */
#include "geom/triangulation.h"

/* The in-circle test is in doubles. A flip must win by more than their rounding, or flips could cycle. */
#define CIRCLE_MARGIN 1e-14

void nav_triangulation_mark_changed(NavTriangulation *cdt, int32_t triangle)
{
    NavTriangleState *states = cdt->triangles.items;
    if (states[triangle].is_changed)
        return;
    states[triangle].is_changed = true;
    states[triangle].next_changed = NAV_NO_TRIANGLE;
    if (cdt->first_changed == NAV_NO_TRIANGLE)
        cdt->first_changed = triangle;
    else
        states[cdt->last_changed].next_changed = triangle;
    cdt->last_changed = triangle;
}

int32_t nav_triangulation_take_changed(NavTriangulation *cdt)
{
    int32_t triangle = cdt->first_changed;
    if (triangle != NAV_NO_TRIANGLE) {
        cdt->triangles.items[triangle].is_changed = false;
        cdt->first_changed = cdt->triangles.items[triangle].next_changed;
    }
    return triangle;
}

static inline void put_edge(NavTriangulation *cdt, int32_t index, NavHalfEdge edge)
{
    cdt->edges.items[index] = edge;
    cdt->leaving.items[edge.origin] = index;
    if (edge.twin != NAV_NO_EDGE)
        cdt->edges.items[edge.twin].twin = index;
}

/* Makes room for a vertex and the two triangles that come with it. */
static bool add_vertex(NavTriangulation *cdt, NavVertex vertex)
{
    return nav_reserve_more(cdt->pool, &cdt->edges, 6) && nav_reserve_more(cdt->pool, &cdt->triangles, 2) &&
           nav_push(cdt->pool, &cdt->leaving, NAV_NO_EDGE) && nav_push(cdt->pool, &cdt->vertices, vertex);
}

/* Gives the first edge of a new triangle, which is part of what was the triangle of `edge`. */
static int32_t add_triangle_from(NavTriangulation *cdt, int32_t edge)
{
    int32_t triangle = (int32_t)cdt->triangles.count++;
    const NavTriangleState *whole = &cdt->triangles.items[edge / 3];
    cdt->triangles.items[triangle] = (NavTriangleState){.polygon = whole->polygon, .area = whole->area};
    cdt->edges.count += 3;
    nav_triangulation_mark_changed(cdt, edge / 3);
    nav_triangulation_mark_changed(cdt, triangle);
    return 3 * triangle;
}

bool nav_triangulation_reset(NavTriangulation *cdt)
{
    enum {
        FAR = 8 * NAV_TILE_UNITS
    };
    const NavVertex corners[3] = {{-FAR, 0, -FAR}, {-FAR, 0, 3 * FAR}, {3 * FAR, 0, -FAR}};
    cdt->vertices.count = cdt->leaving.count = cdt->edges.count = cdt->triangles.count = 0;
    cdt->first_changed = NAV_NO_TRIANGLE;
    cdt->has_border = false;
    for (int32_t i = 0; i < 3; i++) {
        if (!add_vertex(cdt, corners[i]))
            return false;
        put_edge(cdt, i, (NavHalfEdge){i, NAV_NO_EDGE, 0});
    }
    cdt->edges.count = 3;
    return nav_push(cdt->pool, &cdt->triangles, (NavTriangleState){.polygon = NAV_OUTSIDE});
}

void nav_triangulation_flip(NavTriangulation *cdt, int32_t edge)
{
    const NavHalfEdge *edges = cdt->edges.items;
    int32_t twin = edges[edge].twin;
    NAV_ASSERT(twin != NAV_NO_EDGE && edges[twin].twin == edge && !(edges[edge].flags & NAV_HALF_FIXED));
    NavHalfEdge to_apex = edges[nav_half_next(edge)], from_apex = edges[nav_half_previous(edge)];
    NavHalfEdge to_far = edges[nav_half_next(twin)], from_far = edges[nav_half_previous(twin)];
    put_edge(cdt, edge, (NavHalfEdge){from_far.origin, twin, 0});
    put_edge(cdt, nav_half_next(edge), from_apex);
    put_edge(cdt, nav_half_previous(edge), to_far);
    put_edge(cdt, twin, (NavHalfEdge){from_apex.origin, edge, 0});
    put_edge(cdt, nav_half_next(twin), from_far);
    put_edge(cdt, nav_half_previous(twin), to_apex);
    nav_triangulation_mark_changed(cdt, edge / 3);
    nav_triangulation_mark_changed(cdt, twin / 3);
}

static inline bool should_flip(const NavTriangulation *cdt, int32_t edge)
{
    NavHalfEdge half = cdt->edges.items[edge];
    if (half.twin == NAV_NO_EDGE || half.flags & NAV_HALF_FIXED)
        return false;
    NavVertex far = nav_half_apex(cdt, half.twin), start = nav_half_start(cdt, edge);
    NavVertex end = nav_half_start(cdt, half.twin), apex = nav_half_apex(cdt, edge);
    /* The turns are exact: no coordinate has more than 26 bits. */
    double ax = start.x - far.x, az = start.z - far.z, bx = end.x - far.x, bz = end.z - far.z;
    double cx = apex.x - far.x, cz = apex.z - far.z;
    double a = (ax * ax + az * az) * (bz * cx - bx * cz), b = (bx * bx + bz * bz) * (cz * ax - cx * az);
    double c = (cx * cx + cz * cz) * (az * bx - ax * bz);
    return a + b + c > (fabs(a) + fabs(b) + fabs(c)) * CIRCLE_MARGIN;
}

/* Round a new vertex, only the edges that face it can need a flip. */
static bool flip_pending(NavTriangulation *cdt, bool faces_new_vertex)
{
    while (cdt->pending.count > 0) {
        int32_t edge = cdt->pending.items[--cdt->pending.count];
        if (!should_flip(cdt, edge))
            continue;
        if (!nav_reserve_more(cdt->pool, &cdt->pending, 4))
            return false;
        int32_t twin = cdt->edges.items[edge].twin;
        nav_triangulation_flip(cdt, edge);
        int32_t *pending = cdt->pending.items + cdt->pending.count;
        pending[0] = nav_half_previous(edge);
        pending[1] = nav_half_next(twin);
        pending[2] = nav_half_next(edge);
        pending[3] = nav_half_previous(twin);
        cdt->pending.count += faces_new_vertex ? 2 : 4;
    }
    return true;
}

bool nav_triangulation_relax(NavTriangulation *cdt)
{
    cdt->pending.count = 0;
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++)
        if (cdt->edges.items[edge].twin > edge && nav_half_is_inside(cdt, edge) &&
            !nav_push(cdt->pool, &cdt->pending, edge))
            return false;
    return flip_pending(cdt, false);
}

/* Splits one side of an edge at the newest vertex. Gives the edge's second half, which has no twin yet. */
static int32_t split_side(NavTriangulation *cdt, int32_t edge)
{
    int32_t vertex = (int32_t)cdt->vertices.count - 1, added = add_triangle_from(cdt, edge);
    const NavHalfEdge *edges = cdt->edges.items;
    int32_t next = nav_half_next(edge), apex = edges[nav_half_previous(edge)].origin;
    put_edge(cdt, added, (NavHalfEdge){vertex, NAV_NO_EDGE, edges[edge].flags});
    put_edge(cdt, added + 1, edges[next]);
    put_edge(cdt, added + 2, (NavHalfEdge){apex, next, 0});
    put_edge(cdt, next, (NavHalfEdge){vertex, added + 2, 0});
    return added;
}

int32_t nav_triangulation_split_edge(NavTriangulation *cdt, int32_t edge, NavVertex vertex)
{
    if (!add_vertex(cdt, vertex))
        return NAV_NO_EDGE;
    NavHalfEdge *edges = cdt->edges.items;
    int32_t twin = edges[edge].twin, half = split_side(cdt, edge);
    if (twin != NAV_NO_EDGE) {
        int32_t twin_half = split_side(cdt, twin);
        edges[edge].twin = twin_half;
        edges[twin_half].twin = edge;
        edges[twin].twin = half;
        edges[half].twin = twin;
    }
    return half;
}

static bool insert_on_edge(NavTriangulation *cdt, int32_t edge, NavVertex vertex)
{
    int32_t twin = cdt->edges.items[edge].twin, half = nav_triangulation_split_edge(cdt, edge, vertex);
    if (half == NAV_NO_EDGE)
        return false;
    int32_t *pending = cdt->pending.items;
    pending[0] = nav_half_previous(edge);
    pending[1] = nav_half_next(half);
    cdt->pending.count = 2;
    if (twin != NAV_NO_EDGE) {
        pending[2] = nav_half_previous(twin);
        pending[3] = nav_half_next(cdt->edges.items[edge].twin);
        cdt->pending.count = 4;
    }
    return flip_pending(cdt, true);
}

bool nav_triangulation_insert(NavTriangulation *cdt, int32_t triangle, NavVertex vertex)
{
    int32_t first = 3 * triangle;
    cdt->pending.count = 0;
    if (!nav_reserve(cdt->pool, &cdt->pending, 4))
        return false;
    for (int32_t edge = first; edge < first + 3; edge++)
        if (nav_turn(nav_half_start(cdt, edge), nav_half_end(cdt, edge), vertex) == 0)
            return insert_on_edge(cdt, edge, vertex);

    if (!add_vertex(cdt, vertex))
        return false;
    int32_t middle = (int32_t)cdt->vertices.count - 1;
    const NavHalfEdge *old = &cdt->edges.items[first];
    const NavHalfEdge sides[3] = {old[0], old[1], old[2]};
    int32_t parts[3] = {first, add_triangle_from(cdt, first), 0};
    parts[2] = add_triangle_from(cdt, first);
    for (int i = 0; i < 3; i++) {
        put_edge(cdt, parts[i], sides[i]);
        put_edge(cdt, parts[i] + 1, (NavHalfEdge){sides[(i + 1) % 3].origin, parts[(i + 1) % 3] + 2, 0});
        put_edge(cdt, parts[i] + 2, (NavHalfEdge){middle, parts[(i + 2) % 3] + 1, 0});
        cdt->pending.items[cdt->pending.count++] = parts[i];
    }
    return flip_pending(cdt, true);
}
