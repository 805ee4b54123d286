/* Triangles being rebuilt from pieces, which are welded and freed of T-junctions so that solids stay closed
 * and flat faces show no edges across them. */
#ifndef NS_MODEL_PATCHWORK_H
#define NS_MODEL_PATCHWORK_H

#include "base/transform.h"
#include "model/geometry.h"

G_BEGIN_DECLS

typedef struct NsPatchwork {
    const NsGeometry *source;
    double tolerance;
    GArray *points;  /* in a working space in metres; the source's vertices come first */
    GArray *kept;    /* indices of the source's triangles that stay whole */
    GArray *fans;    /* indices of the pieces' triangles */
    GArray *offered; /* the source's vertices that pieces may weld to */
} NsPatchwork;

void ns_patchwork_init(NsPatchwork *work, const NsGeometry *source, const NsTransform *to_work);
void ns_patchwork_clear(NsPatchwork *work);
/* Each of the source's triangles is either kept, or replaced by any number of pieces. */
void ns_patchwork_keep_triangle(NsPatchwork *work, uint32_t triangle);
void ns_patchwork_replace_triangle(NsPatchwork *work, uint32_t triangle);
/* A convex polygon. */
void ns_patchwork_add_piece(NsPatchwork *work, const NavVec3 *corners, guint count);
/* Points within `tolerance` metres become one, and a point that near an edge is on it. The source's own
 * vertices keep their exact positions. NULL if there are no triangles. */
NsGeometry *ns_patchwork_finish(NsPatchwork *work, double tolerance, const NsTransform *to_source);

static inline NavVec3 ns_patchwork_get_point(const NsPatchwork *work, uint32_t vertex)
{
    return g_array_index(work->points, NavVec3, vertex);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsPatchwork, ns_patchwork_clear)

G_END_DECLS

#endif
