/* Triangles being rebuilt from pieces, which are welded and freed of T-junctions so that flat faces show no
 * edges across them. */
#ifndef NS_MODEL_PATCHWORK_H
#define NS_MODEL_PATCHWORK_H

#include "base/transform.h"
#include "model/geometry.h"

G_BEGIN_DECLS

typedef struct NsPatchwork {
    GArray *points; /* in a working space in metres; the source's vertices come first */
    GArray *indices;
    GHashTable *welded; /* the pieces' vertices, by rounded position */
} NsPatchwork;

/* Takes over `points`. */
void ns_patchwork_init(NsPatchwork *work, GArray *points);
void ns_patchwork_clear(NsPatchwork *work);
/* Lets pieces weld to a vertex of the source. Call it before adding those pieces. */
void ns_patchwork_offer_vertex(NsPatchwork *work, uint32_t vertex);
/* A convex polygon. */
void ns_patchwork_add_piece(NsPatchwork *work, const NavVec3 *corners, guint count);
/* The source's own vertices keep their exact positions unless they were moved. NULL if there are no
 * triangles. */
NsGeometry *ns_patchwork_finish(NsPatchwork *work, const NsGeometry *source, const NsTransform *to_source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsPatchwork, ns_patchwork_clear)

G_END_DECLS

#endif
