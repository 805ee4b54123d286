#include "model/facets.h"

#include "base/tables.h"
#include "model/bvh.h"

#define SMOOTH_COSINE 0.9 /* about 25 degrees */
#define NONE UINT32_MAX

NavVec3 ns_triangle_normal(const NsGeometry *geometry, uint32_t triangle)
{
    return ns_vec3_normalize(ns_triangle_cross(ns_geometry_get_corner(geometry, triangle, 0),
                                               ns_geometry_get_corner(geometry, triangle, 1),
                                               ns_geometry_get_corner(geometry, triangle, 2)));
}

/* For each vertex, the first one at its position. */
static uint32_t *weld(const NsGeometry *geometry)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(ns_position_hash, ns_position_equal);
    uint32_t *welded = g_new0(uint32_t, geometry->vertex_count);
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        const NavVec3 *position = &geometry->positions[vertex];
        const NavVec3 *first = g_hash_table_lookup(seen, position);
        if (!first)
            g_hash_table_add(seen, (gpointer)position);
        welded[vertex] = first ? (uint32_t)(first - geometry->positions) : vertex;
    }
    return welded;
}

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* Corners are matched by position, since files split vertices wherever a normal or a texture changes. */
static guint8 *find_sharp_edges(const NsGeometry *geometry)
{
    guint8 *sharp = g_malloc(geometry->triangle_count + 1);
    memset(sharp, 7, geometry->triangle_count);
    g_autofree uint32_t *welded = weld(geometry);

    /* Edges wait for their twins in an open-addressed table, named by the corner that they start from. */
    uint32_t corner_count = 3 * geometry->triangle_count;
    size_t size = (size_t)1 << g_bit_storage(corner_count + corner_count / 4);
    g_autofree uint32_t *waiting = g_new(uint32_t, size);
    memset(waiting, 0xff, size * sizeof *waiting);

    for (uint32_t edge = 0; edge < corner_count; edge++) {
        uint32_t from = welded[geometry->indices[edge]], to = welded[geometry->indices[next_corner(edge)]];
        guint64 key = (guint64)MIN(from, to) << 32 | MAX(from, to);
        size_t slot = ((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32) & (size - 1);
        bool paired = false;
        for (; waiting[slot] != NONE; slot = (slot + 1) & (size - 1)) {
            uint32_t other = waiting[slot];
            uint32_t other_from = welded[geometry->indices[other]];
            uint32_t other_to = welded[geometry->indices[next_corner(other)]];
            if (MIN(other_from, other_to) != MIN(from, to) || MAX(other_from, other_to) != MAX(from, to))
                continue;
            if (ns_vec3_dot(ns_triangle_normal(geometry, edge / 3), ns_triangle_normal(geometry, other / 3)) >
                SMOOTH_COSINE) {
                sharp[edge / 3] &= ~(1U << edge % 3);
                sharp[other / 3] &= ~(1U << other % 3);
                paired = true;
                break;
            }
        }
        if (!paired)
            waiting[slot] = edge;
    }
    return sharp;
}

static NavBounds bound_cluster(const NsGeometry *geometry, const uint32_t *order, guint cluster)
{
    NavBounds bounds = ns_bounds_empty();
    size_t first = (size_t)cluster * NS_CLUSTER_TRIANGLES;
    for (size_t i = first; i < MIN(first + NS_CLUSTER_TRIANGLES, geometry->triangle_count); i++)
        for (int corner = 0; corner < 3; corner++)
            bounds = ns_bounds_add(bounds, ns_geometry_get_corner(geometry, order[i], corner));
    return bounds;
}

NsFacets *ns_facets_new(NsGeometry *geometry)
{
    guint count = (geometry->triangle_count + NS_CLUSTER_TRIANGLES - 1) / NS_CLUSTER_TRIANGLES;
    NsFacets *facets = g_new(NsFacets, 1);
    *facets = (NsFacets){find_sharp_edges(geometry), ns_bvh_get_order(ns_geometry_get_bvh(geometry)),
                         g_new(NavBounds, count), count};
    for (guint i = 0; i < count; i++)
        facets->clusters[i] = bound_cluster(geometry, facets->order, i);
    return facets;
}

void ns_facets_free(NsFacets *facets)
{
    g_free(facets->sharp_edges);
    g_free(facets->clusters);
    g_free(facets);
}
