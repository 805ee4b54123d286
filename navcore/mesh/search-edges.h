/* A tile's edges and corners, laid out so that a search for paths reads little and works out nothing. */
#ifndef NAVCORE_MESH_SEARCH_EDGES_H
#define NAVCORE_MESH_SEARCH_EDGES_H

#include "base/memory.h"

#include <navcore/mesh.h>

#define NAV_NO_PIVOT UINT32_MAX

/* An edge, and the vertex at its start. */
typedef struct NavSearchEdge {
    double x, z; /* in lattice space */
    int32_t beyond;
    uint32_t next;
    uint32_t pivot;
    uint32_t pocket; /* that the edge is the only way into, or 0 */
} NavSearchEdge;

/* A vertex of the tile's outline that a shortest path may bend round. Its polygons lie counter-clockwise from
 * the edge that leaves it to the one that arrives. Either may be a seam, and then it has more beyond. */
typedef struct NavPivot {
    uint32_t leaving, arriving;
} NavPivot;

/* Fills in a tile's search_edges and pivots, and its polygons' pockets. False when memory runs out. */
bool nav_tile_place_stakes(NavTile *tile, NavPool *scratch);

#endif
