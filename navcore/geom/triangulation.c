/* The local operations: splits and flips. */
#include "geom/triangulation.h"

/* The circle test is in doubles. A flip must win by more than their rounding, or flips could go round. */
#define CIRCLE_MARGIN 1e-14

void nav_triangulation_mark_changed(NavTriangulation *mesh, int32_t triangle)
{
    NavTriangleState *states = mesh->triangles.items;
    if (states[triangle].is_changed)
        return;
    states[triangle].is_changed = true;
    states[triangle].next_changed = NAV_NO_TRIANGLE;
    if (mesh->first_changed == NAV_NO_TRIANGLE)
        mesh->first_changed = triangle;
    else
        states[mesh->last_changed].next_changed = triangle;
    mesh->last_changed = triangle;
}

int32_t nav_triangulation_take_changed(NavTriangulation *mesh)
{
    int32_t triangle = mesh->first_changed;
    if (triangle != NAV_NO_TRIANGLE) {
        mesh->triangles.items[triangle].is_changed = false;
        mesh->first_changed = mesh->triangles.items[triangle].next_changed;
    }
    return triangle;
}

static inline void put_edge(NavTriangulation *mesh, int32_t index, NavHalfEdge edge)
{
    mesh->edges.items[index] = edge;
    mesh->leaving.items[edge.origin] = index;
    if (edge.twin != NAV_NO_EDGE)
        mesh->edges.items[edge.twin].twin = index;
}

/* Makes room for a vertex and the two triangles that come with it. */
static bool add_vertex(NavTriangulation *mesh, NavVertex vertex)
{
    return nav_reserve_more(mesh->pool, &mesh->edges, 6) &&
           nav_reserve_more(mesh->pool, &mesh->triangles, 2) &&
           nav_push(mesh->pool, &mesh->leaving, NAV_NO_EDGE) && nav_push(mesh->pool, &mesh->vertices, vertex);
}

/* Gives the first edge of a new triangle, which is part of what was the triangle of `edge`. */
static int32_t add_triangle_from(NavTriangulation *mesh, int32_t edge)
{
    int32_t triangle = (int32_t)mesh->triangles.count++;
    const NavTriangleState *whole = &mesh->triangles.items[edge / 3];
    mesh->triangles.items[triangle] = (NavTriangleState){.polygon = whole->polygon, .area = whole->area};
    mesh->edges.count += 3;
    nav_triangulation_mark_changed(mesh, edge / 3);
    nav_triangulation_mark_changed(mesh, triangle);
    return 3 * triangle;
}

bool nav_triangulation_reset(NavTriangulation *mesh)
{
    enum {
        FAR = 8 * NAV_TILE_UNITS
    };
    const NavVertex corners[3] = {{-FAR, 0, -FAR}, {-FAR, 0, 3 * FAR}, {3 * FAR, 0, -FAR}};
    mesh->vertices.count = mesh->leaving.count = mesh->edges.count = mesh->triangles.count = 0;
    mesh->first_changed = NAV_NO_TRIANGLE;
    for (int32_t i = 0; i < 3; i++) {
        if (!add_vertex(mesh, corners[i]))
            return false;
        put_edge(mesh, i, (NavHalfEdge){i, NAV_NO_EDGE, 0});
    }
    mesh->edges.count = 3;
    return nav_push(mesh->pool, &mesh->triangles, (NavTriangleState){.polygon = NAV_OUTSIDE});
}

void nav_triangulation_flip(NavTriangulation *mesh, int32_t edge)
{
    const NavHalfEdge *edges = mesh->edges.items;
    int32_t twin = edges[edge].twin;
    NAV_ASSERT(twin != NAV_NO_EDGE && edges[twin].twin == edge && !(edges[edge].flags & NAV_HALF_FIXED));
    NavHalfEdge to_apex = edges[nav_half_next(edge)], from_apex = edges[nav_half_previous(edge)];
    NavHalfEdge to_far = edges[nav_half_next(twin)], from_far = edges[nav_half_previous(twin)];
    put_edge(mesh, edge, (NavHalfEdge){from_far.origin, twin, 0});
    put_edge(mesh, nav_half_next(edge), from_apex);
    put_edge(mesh, nav_half_previous(edge), to_far);
    put_edge(mesh, twin, (NavHalfEdge){from_apex.origin, edge, 0});
    put_edge(mesh, nav_half_next(twin), from_far);
    put_edge(mesh, nav_half_previous(twin), to_apex);
    nav_triangulation_mark_changed(mesh, edge / 3);
    nav_triangulation_mark_changed(mesh, twin / 3);
}

static inline bool should_flip(const NavTriangulation *mesh, int32_t edge)
{
    NavHalfEdge half = mesh->edges.items[edge];
    if (half.twin == NAV_NO_EDGE || half.flags & NAV_HALF_FIXED)
        return false;
    NavVertex far = nav_half_apex(mesh, half.twin), start = nav_half_start(mesh, edge);
    NavVertex end = nav_half_start(mesh, half.twin), apex = nav_half_apex(mesh, edge);
    /* The turns are exact: no coordinate has more than 26 bits. */
    double ax = start.x - far.x, az = start.z - far.z, bx = end.x - far.x, bz = end.z - far.z;
    double cx = apex.x - far.x, cz = apex.z - far.z;
    double a = (ax * ax + az * az) * (bz * cx - bx * cz), b = (bx * bx + bz * bz) * (cz * ax - cx * az);
    double c = (cx * cx + cz * cz) * (az * bx - ax * bz);
    return a + b + c > (fabs(a) + fabs(b) + fabs(c)) * CIRCLE_MARGIN;
}

/* Round a new vertex, only the edges that face it can need a flip. */
static bool flip_pending(NavTriangulation *mesh, bool faces_new_vertex)
{
    while (mesh->pending.count > 0) {
        int32_t edge = mesh->pending.items[--mesh->pending.count];
        if (!should_flip(mesh, edge))
            continue;
        if (!nav_reserve_more(mesh->pool, &mesh->pending, 4))
            return false;
        int32_t twin = mesh->edges.items[edge].twin;
        nav_triangulation_flip(mesh, edge);
        int32_t *pending = mesh->pending.items + mesh->pending.count;
        pending[0] = nav_half_previous(edge);
        pending[1] = nav_half_next(twin);
        pending[2] = nav_half_next(edge);
        pending[3] = nav_half_previous(twin);
        mesh->pending.count += faces_new_vertex ? 2 : 4;
    }
    return true;
}

bool nav_triangulation_relax(NavTriangulation *mesh)
{
    mesh->pending.count = 0;
    for (int32_t edge = 0; edge < (int32_t)mesh->edges.count; edge++)
        if (mesh->edges.items[edge].twin > edge && nav_half_is_inside(mesh, edge) &&
            !nav_push(mesh->pool, &mesh->pending, edge))
            return false;
    return flip_pending(mesh, false);
}

/* Splits one side of an edge at the newest vertex. Gives the edge's second half, which has no twin yet. */
static int32_t split_side(NavTriangulation *mesh, int32_t edge)
{
    int32_t vertex = (int32_t)mesh->vertices.count - 1, added = add_triangle_from(mesh, edge);
    const NavHalfEdge *edges = mesh->edges.items;
    int32_t next = nav_half_next(edge), apex = edges[nav_half_previous(edge)].origin;
    put_edge(mesh, added, (NavHalfEdge){vertex, NAV_NO_EDGE, edges[edge].flags});
    put_edge(mesh, added + 1, edges[next]);
    put_edge(mesh, added + 2, (NavHalfEdge){apex, next, 0});
    put_edge(mesh, next, (NavHalfEdge){vertex, added + 2, 0});
    return added;
}

int32_t nav_triangulation_split_edge(NavTriangulation *mesh, int32_t edge, NavVertex vertex)
{
    if (!add_vertex(mesh, vertex))
        return NAV_NO_EDGE;
    NavHalfEdge *edges = mesh->edges.items;
    int32_t twin = edges[edge].twin, half = split_side(mesh, edge);
    if (twin != NAV_NO_EDGE) {
        int32_t twin_half = split_side(mesh, twin);
        edges[edge].twin = twin_half;
        edges[twin_half].twin = edge;
        edges[twin].twin = half;
        edges[half].twin = twin;
    }
    return half;
}

static bool insert_on_edge(NavTriangulation *mesh, int32_t edge, NavVertex vertex)
{
    int32_t twin = mesh->edges.items[edge].twin, half = nav_triangulation_split_edge(mesh, edge, vertex);
    if (half == NAV_NO_EDGE)
        return false;
    int32_t *pending = mesh->pending.items;
    pending[0] = nav_half_previous(edge);
    pending[1] = nav_half_next(half);
    mesh->pending.count = 2;
    if (twin != NAV_NO_EDGE) {
        pending[2] = nav_half_previous(twin);
        pending[3] = nav_half_next(mesh->edges.items[edge].twin);
        mesh->pending.count = 4;
    }
    return flip_pending(mesh, true);
}

bool nav_triangulation_insert(NavTriangulation *mesh, int32_t triangle, NavVertex vertex)
{
    int32_t first = 3 * triangle;
    mesh->pending.count = 0;
    if (!nav_reserve(mesh->pool, &mesh->pending, 4))
        return false;
    for (int32_t edge = first; edge < first + 3; edge++)
        if (nav_turn(nav_half_start(mesh, edge), nav_half_end(mesh, edge), vertex) == 0)
            return insert_on_edge(mesh, edge, vertex);

    if (!add_vertex(mesh, vertex))
        return false;
    int32_t middle = (int32_t)mesh->vertices.count - 1;
    const NavHalfEdge *old = &mesh->edges.items[first];
    const NavHalfEdge sides[3] = {old[0], old[1], old[2]};
    int32_t parts[3] = {first, add_triangle_from(mesh, first), 0};
    parts[2] = add_triangle_from(mesh, first);
    for (int i = 0; i < 3; i++) {
        put_edge(mesh, parts[i], sides[i]);
        put_edge(mesh, parts[i] + 1, (NavHalfEdge){sides[(i + 1) % 3].origin, parts[(i + 1) % 3] + 2, 0});
        put_edge(mesh, parts[i] + 2, (NavHalfEdge){middle, parts[(i + 2) % 3] + 1, 0});
        mesh->pending.items[mesh->pending.count++] = parts[i];
    }
    return flip_pending(mesh, true);
}
