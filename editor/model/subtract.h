/* Takes a box out of triangles. */
#ifndef NS_MODEL_SUBTRACT_H
#define NS_MODEL_SUBTRACT_H

#include "base/transform.h"
#include "model/geometry.h"

G_BEGIN_DECLS

/* The box reaches `half` each way from the origin of the space that `to_box` leads to, which is in metres.
 * Solids get new faces along the cut, and stay closed. Returns a reference: to `geometry` itself if the box
 * misses it, or NULL if nothing is left. */
NsGeometry *ns_geometry_subtract_box(NsGeometry *geometry, const NsTransform *to_box, NavVec3 half);

G_END_DECLS

#endif
