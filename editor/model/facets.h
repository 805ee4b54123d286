/* What drawing needs to know of a geometry, and takes a while to work out for a large one. */
#ifndef NS_MODEL_FACETS_H
#define NS_MODEL_FACETS_H

#include "model/geometry.h"

G_BEGIN_DECLS

enum {
    NS_CLUSTER_TRIANGLES = 1024
};

typedef struct NsFacets {
    /* The edges worth a line: creases and open borders, but not the diagonals of flat or gently curved faces.
     * Bit k of a triangle's byte is for the edge from corner k to the next. */
    guint8 *sharp_edges;
    const uint32_t *order; /* of the triangles, in which those of each cluster lie close together */
    NavBounds *clusters;   /* of each run of NS_CLUSTER_TRIANGLES in that order */
    guint cluster_count;
} NsFacets;

/* The geometry must outlive them. */
NsFacets *ns_facets_new(NsGeometry *geometry);
void ns_facets_free(NsFacets *facets);

NavVec3 ns_triangle_normal(const NsGeometry *geometry, uint32_t triangle);

G_END_DECLS

#endif
