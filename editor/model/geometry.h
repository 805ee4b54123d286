/* Triangles in their own space, shared by every instance that places them. */
#ifndef NS_MODEL_GEOMETRY_H
#define NS_MODEL_GEOMETRY_H

#include <navcore/geometry.h>

#include "base/transform.h"

G_BEGIN_DECLS

/* Immutable and atomically reference-counted, so a renderer that holds a reference can key its buffers on the
 * pointer. There are no normals: faces are flat. */
typedef struct NsGeometry {
    const NavVec3 *positions;
    const uint32_t *indices; /* three a triangle, counter-clockwise from outside */
    uint32_t vertex_count;
    uint32_t triangle_count;
    NavBounds bounds;
} NsGeometry;

/* Borrows the arrays, and calls release(owner) when it is done with them. */
NsGeometry *ns_geometry_new(const NavVec3 *positions, uint32_t vertex_count, const uint32_t *indices,
                            uint32_t triangle_count, gpointer owner, GDestroyNotify release);
/* Copies the triangles, and only the vertices that they use. */
NsGeometry *ns_geometry_new_compact(const NavVec3 *positions, uint32_t vertex_count, const uint32_t *indices,
                                    uint32_t triangle_count);
NsGeometry *ns_geometry_ref(NsGeometry *geometry);
void ns_geometry_unref(NsGeometry *geometry);

/* It reaches `half` each way from the origin of the space that `to_box` leads to, which is in metres. */
typedef struct NsCutBox {
    NsTransform to_box;
    NavVec3 half;
} NsCutBox;

/* Takes boxes out of the triangles. Solids get new faces along the cuts, and stay closed. Returns a
 * reference: to `geometry` itself if the boxes miss it, or NULL if nothing is left. */
NsGeometry *ns_geometry_subtract_boxes(NsGeometry *geometry, const NsCutBox *boxes, gsize count);

/* These three are made on first use, on whichever thread asks, which takes a while for a large mesh. The
 * geometry owns them. */
NavGeometry *ns_geometry_get_for_bake(NsGeometry *geometry, GError **error);
const struct NsBvh *ns_geometry_get_bvh(NsGeometry *geometry);
const struct NsFacets *ns_geometry_get_facets(NsGeometry *geometry);
/* Makes what picking and drawing need. For a worker thread. */
void ns_geometry_prepare(NsGeometry *geometry);

static inline NavVec3 ns_geometry_get_corner(const NsGeometry *geometry, uint32_t triangle, int corner)
{
    return geometry->positions[geometry->indices[3 * (size_t)triangle + corner]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsGeometry, ns_geometry_unref)

G_END_DECLS

#endif
