#include "model/facets.h"

#include "model/bvh.h"
#include "model/sharp-edges.h"

static NavBounds bound_cluster(const NsGeometry *geometry, const uint32_t *order, guint cluster)
{
    NavBounds bounds = ns_bounds_empty();
    size_t first = (size_t)cluster * NS_CLUSTER_TRIANGLES;
    for (size_t i = first; i < MIN(first + NS_CLUSTER_TRIANGLES, geometry->triangle_count); i++)
        for (int corner = 0; corner < 3; corner++)
            bounds =
                ns_bounds_add(bounds, geometry->positions[geometry->indices[3 * (size_t)order[i] + corner]]);
    return bounds;
}

NsFacets *ns_facets_new(NsGeometry *geometry)
{
    guint count = (geometry->triangle_count + NS_CLUSTER_TRIANGLES - 1) / NS_CLUSTER_TRIANGLES;
    NsFacets *facets = g_new(NsFacets, 1);
    *facets = (NsFacets){ns_find_sharp_edges(geometry), ns_bvh_get_order(ns_geometry_get_bvh(geometry)),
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
