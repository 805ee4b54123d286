/* A tile's half-edges, reflex vertices and dead ends, laid out so that a path search reads little memory and
 * computes nothing. */
#ifndef NAVCORE_MESH_SEARCH_EDGES_H
#define NAVCORE_MESH_SEARCH_EDGES_H

#include "base/memory.h"

#include <navcore/mesh.h>

#define NAV_NOT_REFLEX UINT32_MAX

/* A half-edge, and the vertex at its start. */
typedef struct NavSearchEdge {
    double x, z; /* in lattice space */
    int32_t beyond;
    uint32_t next;
    uint32_t reflex;
    uint32_t dead_end; /* the dead end that this edge is the only way into, or 0 */
} NavSearchEdge;

/* A vertex on the mesh's border that a shortest path may turn round (a corner, in Polyanya). Its polygons lie
 * counter-clockwise from the edge that leaves it to the one that arrives. Either may be a seam, and then it
 * has more polygons in the next tile. */
typedef struct NavReflexVertex {
    uint32_t leaving, arriving;
} NavReflexVertex;

/* Fills in a tile's search edges and reflex vertices, and its polygons' dead ends. False when memory runs
 * out. */
bool nav_tile_build_search_edges(NavTile *tile, NavPool *scratch);

#endif
