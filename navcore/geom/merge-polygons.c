/* Merges triangles into convex polygons (Hertel and Mehlhorn, 1983): removes each unconstrained edge, the
 * longest first, unless a corner would stop being convex. */
#include "geom/triangulation.h"

#include "base/sets.h"

/* The half-edges that are left, linked round each polygon. */
typedef struct Rings {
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

static bool stays_convex_at_start(const NavTriangulation *cdt, Rings rings, int32_t edge)
{
    int32_t onward = rings.next[cdt->edges.items[edge].twin];
    return nav_turn(nav_half_start(cdt, rings.previous[edge]), nav_half_start(cdt, edge),
                    nav_half_end(cdt, onward)) >= 0;
}

static void bypass_start(const NavTriangulation *cdt, Rings rings, int32_t edge)
{
    int32_t arriving = rings.previous[edge], onward = rings.next[cdt->edges.items[edge].twin];
    rings.next[arriving] = onward;
    rings.previous[onward] = arriving;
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
    Rings rings = {cdt->scratch.items, cdt->scratch.items + count};
    for (int32_t edge = 0; edge < (int32_t)count; edge++) {
        rings.next[edge] = nav_half_next(edge);
        rings.previous[edge] = nav_half_previous(edge);
    }
    nav_sets_init(cdt->sets.items, cdt->triangles.count);
    for (size_t i = 0; i < cdt->order.count; i++) {
        int32_t edge = (int32_t)cdt->order.items[i].index, twin = cdt->edges.items[edge].twin;
        if (stays_convex_at_start(cdt, rings, edge) && stays_convex_at_start(cdt, rings, twin)) {
            bypass_start(cdt, rings, edge);
            bypass_start(cdt, rings, twin);
            nav_sets_join(cdt->sets.items, (uint32_t)edge / 3, (uint32_t)twin / 3);
        } else {
            cdt->edges.items[edge].flags |= NAV_HALF_CONSTRAINED;
            cdt->edges.items[twin].flags |= NAV_HALF_CONSTRAINED;
        }
    }
    number_polygons(cdt);
    return true;
}
