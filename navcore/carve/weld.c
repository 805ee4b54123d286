/* Welds corners that nearly coincide. They would make a needle of a piece, with no room for height detail. */
#include "carve/cut-tile.h"

static bool has_vertex(const NavHalfEdge *triangle, int32_t vertex)
{
    return triangle[0].origin == vertex || triangle[1].origin == vertex || triangle[2].origin == vertex;
}

/* Whether an edge between two vertices would outlast a weld that takes `gone` away. */
static bool keeps_edge(const NavTriangulation *remains, int32_t from, int32_t to, int32_t gone)
{
    const NavHalfEdge *edges = remains->edges.items;
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++)
        if (edges[edge].origin == from && edges[nav_half_next(edge)].origin == to &&
            edges[nav_half_previous(edge)].origin != gone && nav_half_is_inside(remains, edge))
            return true;
    return false;
}

static bool is_weld_valid(const NavTriangulation *remains, int32_t from, int32_t to)
{
    const NavHalfEdge *edges = remains->edges.items;
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
        if (edges[edge].origin != from || !nav_half_is_inside(remains, edge) ||
            has_vertex(&edges[edge - edge % 3], to))
            continue;
        if (nav_turn(remains->vertices.items[to], nav_half_end(remains, edge),
                     nav_half_apex(remains, edge)) <= 0 ||
            keeps_edge(remains, to, edges[nav_half_next(edge)].origin, from) ||
            keeps_edge(remains, edges[nav_half_previous(edge)].origin, to, from))
            return false;
    }
    return true;
}

static bool leaves_boundary(int32_t from, int32_t to)
{
    return from % NAV_TILE_UNITS == 0 && from != to;
}

/* A vertex that has taken in another stays where it is, so that moves do not add up. */
static void try_weld(NavCutContext *context, int32_t from, int32_t to)
{
    NavTriangulation *remains = &context->remains;
    NavVertex a = remains->vertices.items[from], b = remains->vertices.items[to];
    if (context->origins.items[from] != NAV_NO_INDEX || context->marks.items[from] != NAV_NO_INDEX ||
        leaves_boundary(a.x, b.x) || leaves_boundary(a.z, b.z) || !is_weld_valid(remains, from, to))
        return;
    context->marks.items[to] = (uint32_t)from;
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
        if (remains->edges.items[edge].origin != from)
            continue;
        if (has_vertex(&remains->edges.items[edge - edge % 3], to))
            remains->triangles.items[edge / 3].polygon = NAV_OUTSIDE;
        remains->edges.items[edge].origin = to;
    }
}

bool nav_weld_corners(NavCutContext *context)
{
    NavTriangulation *remains = &context->remains;
    double reach = nav_weld_reach(context->tile->cell_size);
    if (!nav_fill_indices(context, &context->marks, remains->vertices.count))
        return false;
    /* Baked vertices cannot move, so they take in their neighbours first. */
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
            NavVertex a = nav_half_start(remains, edge), b = nav_half_end(remains, edge);
            if ((double)nav_dot_along(a, b, b) > reach * reach)
                continue;
            const int32_t ends[2] = {remains->edges.items[edge].origin,
                                     remains->edges.items[nav_half_next(edge)].origin};
            for (int k = 0; k < 2 && nav_half_is_inside(remains, edge); k++)
                if (pass == 1 || context->origins.items[ends[k]] != NAV_NO_INDEX)
                    try_weld(context, ends[1 - k], ends[k]);
        }
    }
    return true;
}
