/* A mesh as the pieces that can be walked without a link. Unlike islands, carving and avoided areas part
 * them. */
#ifndef NS_CHECK_PATCHES_H
#define NS_CHECK_PATCHES_H

#include <navcore/query.h>

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsPatch {
    NavPoint point; /* in its first polygon */
    double area;    /* m² in plan */
    GArray *polygons;
} NsPatch;

/* An array of NsPatch. `avoided` has a bit for each area to leave out. */
GArray *ns_list_patches(const NavMesh *mesh, uint32_t avoided);
/* Appends two NavVec3 for each edge of the mesh's border round it. */
void ns_patch_trace_rim(const NsPatch *patch, const NavMesh *mesh, GArray *rim);

G_END_DECLS

#endif
