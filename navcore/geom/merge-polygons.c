/* Hertel and Mehlhorn's merge: each edge goes, the longest first, unless a corner would stop being convex. */
#include "geom/triangulation.h"

#include "base/sets.h"

/* The half-edges that are left, linked round each polygon. */
typedef struct Rings {
    int32_t *next, *previous;
} Rings;

static bool list_inner_edges(NavTriangulation *mesh)
{
    mesh->order.count = 0;
    for (int32_t edge = 0; edge < (int32_t)mesh->edges.count; edge++) {
        if (mesh->edges.items[edge].twin < edge || mesh->edges.items[edge].flags & NAV_HALF_FIXED ||
            !nav_half_is_inside(mesh, edge))
            continue;
        NavVertex a = nav_half_start(mesh, edge), b = nav_half_end(mesh, edge);
        double x = b.x - a.x, z = b.z - a.z;
        if (!nav_push(mesh->pool, &mesh->order, (NavSortKey){-(x * x + z * z), (uint32_t)edge}))
            return false;
    }
    nav_sort_keys(mesh->order.items, mesh->order.count);
    return true;
}

static bool stays_convex_at_start(const NavTriangulation *mesh, Rings rings, int32_t edge)
{
    int32_t onward = rings.next[mesh->edges.items[edge].twin];
    return nav_turn(nav_half_start(mesh, rings.previous[edge]), nav_half_start(mesh, edge),
                    nav_half_end(mesh, onward)) >= 0;
}

static void bypass_start(const NavTriangulation *mesh, Rings rings, int32_t edge)
{
    int32_t arriving = rings.previous[edge], onward = rings.next[mesh->edges.items[edge].twin];
    rings.next[arriving] = onward;
    rings.previous[onward] = arriving;
}

static void number_polygons(NavTriangulation *mesh)
{
    NavTriangleState *triangles = mesh->triangles.items;
    mesh->polygon_count = 0;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        uint32_t root = nav_sets_root(mesh->sets.items, i);
        if (triangles[i].polygon != NAV_OUTSIDE)
            triangles[i].polygon = root == i ? (int32_t)mesh->polygon_count++ : triangles[root].polygon;
    }
}

bool nav_triangulation_make_polygons(NavTriangulation *mesh)
{
    size_t count = mesh->edges.count;
    if (!nav_reserve(mesh->pool, &mesh->links, 2 * count) ||
        !nav_reserve(mesh->pool, &mesh->sets, mesh->triangles.count) || !list_inner_edges(mesh))
        return false;
    Rings rings = {mesh->links.items, mesh->links.items + count};
    for (int32_t edge = 0; edge < (int32_t)count; edge++) {
        rings.next[edge] = nav_half_next(edge);
        rings.previous[edge] = nav_half_previous(edge);
    }
    nav_sets_init(mesh->sets.items, mesh->triangles.count);
    for (size_t i = 0; i < mesh->order.count; i++) {
        int32_t edge = (int32_t)mesh->order.items[i].index, twin = mesh->edges.items[edge].twin;
        if (stays_convex_at_start(mesh, rings, edge) && stays_convex_at_start(mesh, rings, twin)) {
            bypass_start(mesh, rings, edge);
            bypass_start(mesh, rings, twin);
            nav_sets_join(mesh->sets.items, (uint32_t)edge / 3, (uint32_t)twin / 3);
        } else {
            mesh->edges.items[edge].flags |= NAV_HALF_FIXED;
            mesh->edges.items[twin].flags |= NAV_HALF_FIXED;
        }
    }
    number_polygons(mesh);
    return true;
}
