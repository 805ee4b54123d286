#ifndef NS_BASE_POLYGON_H
#define NS_BASE_POLYGON_H

#include "base/vec.h"

/* Returns the corners of count - 2 triangles, wound as the face is, that use each of its edges. The face may
 * be concave, slightly bent, or have holes joined to its outer ring by doubled edges. */
uint32_t *ns_polygon_triangulate(const NavVec3 *positions, const uint32_t *corners, uint32_t count);

#endif
