/* Holds the pieces' triangles to the edges of the baked detail mesh. Delaunay edges alone would cut across a
 * riser, which is a centimetre wide and metres long. */
#include "carve/cut-tile.h"

/* `marks` gives each baked vertex's index in the remains. */
static bool index_vertices(NavCutContext *context)
{
    NavTriangulation *remains = &context->remains;
    if (!nav_fill_indices(context, &context->marks, context->tile->data.vertices.count))
        return false;
    remains->has_border = true;
    for (int32_t edge = 0; edge < (int32_t)remains->edges.count; edge++) {
        int32_t vertex = remains->edges.items[edge].origin;
        if (!nav_half_is_inside(remains, edge))
            continue;
        remains->leaving.items[vertex] = edge;
        if (context->origins.items[vertex] != NAV_NO_INDEX)
            context->marks.items[context->origins.items[vertex]] = (uint32_t)vertex;
    }
    return true;
}

/* A line that would leave its piece, or that lacks an end, is left to refinement. */
static bool join(NavCutContext *context, uint32_t from, uint32_t to)
{
    return from == NAV_NO_INDEX || to == NAV_NO_INDEX ||
           nav_triangulation_add_break_line(&context->remains, (int32_t)from, (int32_t)to) !=
               NAV_ERROR_NO_MEMORY;
}

static bool join_whole_edges(NavCutContext *context, const NavPolygonData *polygon)
{
    const NavTriangle *triangles = &context->tile->data.triangles.items[polygon->first_triangle];
    for (uint32_t k = 0; k < 3 * polygon->triangle_count; k++) {
        uint32_t from = triangles[k / 3].corners[k % 3], to = triangles[k / 3].corners[(k + 1) % 3];
        if (from < to && !join(context, context->marks.items[from], context->marks.items[to]))
            return false;
    }
    return true;
}

static const NavEdgeCrossing *crossing_at(const NavCutContext *context, size_t place)
{
    return &context->crossings.items[context->order.items[place].index];
}

static bool share_edge(const NavCutContext *context, size_t place)
{
    if (place == 0 || place == context->order.count)
        return false;
    NavBakedEdge one = crossing_at(context, place - 1)->edge, other = crossing_at(context, place)->edge;
    return one.from == other.from && one.to == other.to;
}

/* The parts of the baked edges that the pieces' own edges cross. */
static bool join_cut_edges(NavCutContext *context)
{
    const uint32_t *vertices = context->marks.items;
    double vertex_count = (double)context->tile->data.vertices.count;
    if (!nav_resize(context->pool, &context->order, context->crossings.count))
        return false;
    for (uint32_t i = 0; i < context->crossings.count; i++) {
        NavBakedEdge edge = context->crossings.items[i].edge;
        context->order.items[i] = (NavSortKey){2 * (edge.from * vertex_count + edge.to) + edge.t, i};
    }
    nav_sort_keys(context->order.items, context->order.count);
    for (size_t i = 0; i < context->order.count; i++) {
        const NavEdgeCrossing *crossing = crossing_at(context, i);
        uint32_t before =
            share_edge(context, i) ? crossing_at(context, i - 1)->vertex : vertices[crossing->edge.from];
        if (!join(context, crossing->vertex, before) ||
            (!share_edge(context, i + 1) && !join(context, crossing->vertex, vertices[crossing->edge.to])))
            return false;
    }
    return true;
}

bool nav_add_break_lines(NavCutContext *context)
{
    const NavTile *tile = context->tile;
    if (!index_vertices(context))
        return false;
    for (uint32_t i = 0; i < tile->data.polygons.count; i++)
        if (context->states.items[i] == NAV_POLYGON_REBUILT && !nav_is_level(tile, i) &&
            !join_whole_edges(context, &tile->data.polygons.items[i]))
            return false;
    return join_cut_edges(context) && nav_triangulation_relax(&context->remains);
}
