/* Merges triangles into convex polygons (Hertel and Mehlhorn, 1983): removes each unconstrained edge, the
 * longest first, unless a corner would stop being convex. Then edges are traded for other diagonals, where
 * that leaves fatter polygons or fewer. */
#include "geom/triangulation.h"

#include "base/sets.h"

/* A polygon is a sliver if the square of its perimeter is over this many times its area. A square's is 16. */
#define SLIVER 48.0

/* The half-edges that are left, linked round each polygon. The rest have no next. */
typedef struct Rings {
    const NavTriangulation *cdt;
    int32_t *next, *previous;
} Rings;

static bool list_inner_edges(NavTriangulation *cdt)
{
    cdt->order.count = 0;
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++) {
        if (cdt->edges.items[edge].twin < edge || cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED ||
            !nav_half_is_inside(cdt, edge))
            continue;
        NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge);
        double x = b.x - a.x, z = b.z - a.z;
        if (!nav_push(cdt->pool, &cdt->order, (NavSortKey){-(x * x + z * z), (uint32_t)edge}))
            return false;
    }
    nav_sort_keys(cdt->order.items, cdt->order.count);
    return true;
}

static inline int32_t twin_of(Rings rings, int32_t edge)
{
    return rings.cdt->edges.items[edge].twin;
}

static inline bool is_convex(Rings rings, int32_t arriving, int32_t leaving)
{
    return nav_turn(nav_half_start(rings.cdt, arriving), nav_half_start(rings.cdt, leaving),
                    nav_half_end(rings.cdt, leaving)) >= 0;
}

static inline bool stays_convex_at_start(Rings rings, int32_t edge)
{
    return is_convex(rings, rings.previous[edge], rings.next[twin_of(rings, edge)]);
}

static inline void link(Rings rings, int32_t arriving, int32_t leaving)
{
    rings.next[arriving] = leaving;
    rings.previous[leaving] = arriving;
}

static void remove_edge(Rings rings, int32_t edge)
{
    int32_t twin = twin_of(rings, edge);
    link(rings, rings.previous[edge], rings.next[twin]);
    link(rings, rings.previous[twin], rings.next[edge]);
    rings.next[edge] = rings.next[twin] = NAV_NO_EDGE;
}

static void restore_edge(Rings rings, int32_t edge)
{
    const int32_t halves[2] = {edge, twin_of(rings, edge)};
    int32_t onward[2];
    for (int k = 0; k < 2; k++)
        for (onward[k] = nav_half_next(halves[k]); rings.next[onward[k]] == NAV_NO_EDGE;)
            onward[k] = nav_half_next(twin_of(rings, onward[k]));
    for (int k = 0; k < 2; k++) {
        link(rings, rings.previous[onward[k]], halves[!k]);
        link(rings, halves[k], onward[k]);
    }
}

static inline bool is_spare(Rings rings, int32_t edge)
{
    return !(rings.cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED) &&
           stays_convex_at_start(rings, edge) && stays_convex_at_start(rings, twin_of(rings, edge));
}

/* False if the edge stays. */
static bool remove_if_spare(Rings rings, int32_t edge)
{
    if (rings.next[edge] != NAV_NO_EDGE && is_spare(rings, edge))
        remove_edge(rings, edge);
    return rings.next[edge] == NAV_NO_EDGE;
}

/* How far the polygon on the left of an edge is a sliver, from 0 up to 1. */
static double measure_sliver(Rings rings, int32_t first)
{
    NavVertex origin = nav_half_start(rings.cdt, first);
    double area = 0, perimeter = 0;
    int32_t edge = first;
    do {
        NavVertex a = nav_half_start(rings.cdt, edge), b = nav_half_start(rings.cdt, edge = rings.next[edge]);
        area += (double)nav_turn(origin, a, b) / 2;
        perimeter += sqrt((double)nav_dot_along(a, b, b));
    } while (edge != first);
    double fatness = SLIVER * area / (perimeter * perimeter);
    return fatness < 1 ? 1 - fatness * fatness * fatness : 0;
}

static double measure_slivers(Rings rings, int32_t edge)
{
    return measure_sliver(rings, edge) + measure_sliver(rings, twin_of(rings, edge));
}

/* Takes out an edge that only its start needs, if another diagonal from there leaves fatter polygons, or
 * makes an edge at its far end spare. */
static void trade_edge(Rings rings, int32_t edge)
{
    int32_t arriving = rings.previous[edge], leaving = rings.next[twin_of(rings, edge)], best = edge;
    int32_t first = nav_half_next(arriving);
    if (first == edge && nav_half_next(twin_of(rings, edge)) == leaving)
        return;
    double least = measure_slivers(rings, edge);
    remove_edge(rings, edge);
    for (int32_t other = first; other != leaving; other = nav_half_next(twin_of(rings, other))) {
        if (other == edge || !is_convex(rings, arriving, other) ||
            !is_convex(rings, twin_of(rings, other), leaving))
            continue;
        restore_edge(rings, other);
        bool saves_one =
            is_spare(rings, rings.next[other]) || is_spare(rings, rings.previous[twin_of(rings, other)]);
        double cost = saves_one || least > 0 ? measure_slivers(rings, other) - saves_one : 0;
        remove_edge(rings, other);
        best = cost < least ? other : best;
        least = nav_min(cost, least);
    }
    restore_edge(rings, best);
    remove_if_spare(rings, rings.next[best]);
    remove_if_spare(rings, rings.previous[twin_of(rings, best)]);
}

static void trade_edges(Rings rings, const NavSortKeyArray *order)
{
    for (size_t i = 0; i < order->count; i++) {
        int32_t edge = (int32_t)order->items[i].index;
        if (remove_if_spare(rings, edge))
            continue;
        if (stays_convex_at_start(rings, edge))
            trade_edge(rings, twin_of(rings, edge));
        else if (stays_convex_at_start(rings, twin_of(rings, edge)))
            trade_edge(rings, edge);
    }
}

static void number_polygons(NavTriangulation *cdt)
{
    NavTriangleState *triangles = cdt->triangles.items;
    cdt->polygon_count = 0;
    for (uint32_t i = 0; i < cdt->triangles.count; i++) {
        uint32_t root = nav_sets_root(cdt->sets.items, i);
        if (triangles[i].polygon != NAV_OUTSIDE)
            triangles[i].polygon = root == i ? (int32_t)cdt->polygon_count++ : triangles[root].polygon;
    }
}

bool nav_triangulation_make_polygons(NavTriangulation *cdt)
{
    size_t count = cdt->edges.count;
    if (!nav_reserve(cdt->pool, &cdt->scratch, 2 * count) ||
        !nav_reserve(cdt->pool, &cdt->sets, cdt->triangles.count) || !list_inner_edges(cdt))
        return false;
    Rings rings = {cdt, cdt->scratch.items, cdt->scratch.items + count};
    for (int32_t edge = 0; edge < (int32_t)count; edge++)
        link(rings, edge, nav_half_next(edge));
    for (size_t i = 0; i < cdt->order.count; i++)
        remove_if_spare(rings, (int32_t)cdt->order.items[i].index);
    trade_edges(rings, &cdt->order);
    trade_edges(rings, &cdt->order);
    nav_sets_init(cdt->sets.items, cdt->triangles.count);
    for (size_t i = 0; i < cdt->order.count; i++) {
        int32_t edge = (int32_t)cdt->order.items[i].index, twin = twin_of(rings, edge);
        if (remove_if_spare(rings, edge)) {
            nav_sets_join(cdt->sets.items, (uint32_t)edge / 3, (uint32_t)twin / 3);
        } else {
            cdt->edges.items[edge].flags |= NAV_HALF_CONSTRAINED;
            cdt->edges.items[twin].flags |= NAV_HALF_CONSTRAINED;
        }
    }
    number_polygons(cdt);
    return true;
}
