/* Finds the edges worth a line: creases and open borders, but not the diagonals of flat or gently curved
 * faces. */
#ifndef NS_MODEL_SHARP_EDGES_H
#define NS_MODEL_SHARP_EDGES_H

#include "model/geometry.h"

NavVec3 ns_triangle_normal(const NsGeometry *geometry, uint32_t triangle);

/* A byte for each triangle, whose bit k is set if the edge from corner k to the next is sharp. Corners are
 * matched by position, since files split vertices wherever a normal or a texture changes. */
guint8 *ns_find_sharp_edges(const NsGeometry *geometry);

#endif
