/* Drops the slivers that a cut leaves where it runs along an edge. They have no room for height detail, their
 * own or a neighbour's. */
#include "carve/cut-tile.h"

static bool is_on_boundary(NavVertex a, NavVertex b)
{
    return (a.x == b.x && a.x % NAV_TILE_UNITS == 0) || (a.z == b.z && a.z % NAV_TILE_UNITS == 0);
}

static bool is_border(const NavCutContext *context, int32_t edge)
{
    const NavTriangulation *remains = &context->remains;
    return remains->edges.items[edge].twin == NAV_NO_EDGE && !nav_kept_edge_beyond(context, edge) &&
           !is_on_boundary(nav_half_start(remains, edge), nav_half_end(remains, edge));
}

/* Whether a triangle is a sliver with a border all along it, so that dropping it opens no crack. */
static bool is_loose_sliver(const NavCutContext *context, int32_t triangle, double width)
{
    const NavTriangulation *remains = &context->remains;
    int32_t first = 3 * triangle;
    double lengths[3], longest = 0, bordered = 0;
    for (int32_t k = 0; k < 3; k++) {
        NavVertex a = nav_half_start(remains, first + k), b = nav_half_end(remains, first + k);
        lengths[k] = nav_length(b.x - a.x, b.z - a.z);
        longest = nav_max(longest, lengths[k]);
    }
    if ((double)nav_turn(nav_half_start(remains, first), nav_half_end(remains, first),
                         nav_half_apex(remains, first)) > width * longest)
        return false;
    for (int32_t k = 0; k < 3; k++)
        bordered += is_border(context, first + k) ? lengths[k] : 0;
    return bordered > 0 && bordered >= longest - width;
}

static void drop(NavCutContext *context, int32_t triangle)
{
    NavHalfEdge *edges = context->remains.edges.items;
    context->remains.triangles.items[triangle].polygon = NAV_OUTSIDE;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        int32_t twin = edges[edge].twin;
        edges[edge] = (NavHalfEdge){edges[edge].origin, NAV_NO_EDGE, 0};
        if (twin != NAV_NO_EDGE) {
            edges[twin] = (NavHalfEdge){edges[twin].origin, NAV_NO_EDGE, NAV_HALF_CONSTRAINED};
            nav_triangulation_mark_changed(&context->remains, twin / 3);
        }
    }
}

static bool has_new_vertex(const NavCutContext *context, int32_t triangle)
{
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (context->origins.items[context->remains.edges.items[edge].origin] == NAV_NO_INDEX)
            return true;
    return false;
}

void nav_drop_slivers(NavCutContext *context)
{
    NavTriangulation *remains = &context->remains;
    double width = 2 * nav_weld_reach(context->tile->cell_size);
    for (int32_t i = 0; i < (int32_t)remains->triangles.count; i++)
        if (nav_half_is_inside(remains, 3 * i) && has_new_vertex(context, i))
            nav_triangulation_mark_changed(remains, i);
    for (int32_t i; (i = nav_triangulation_take_changed(remains)) != NAV_NO_TRIANGLE;)
        if (is_loose_sliver(context, i, width))
            drop(context, i);
}
