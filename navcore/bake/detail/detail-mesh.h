/* The detail mesh: adds vertices to a region's polygons until they follow the ground, first on their edges
 * and then inside. */
#ifndef NAVCORE_BAKE_DETAIL_DETAIL_MESH_H
#define NAVCORE_BAKE_DETAIL_DETAIL_MESH_H

#include "bake/contour/region.h"
#include "geom/triangulation.h"

/* In cells: no vertex is added this near to an edge, or to the end of one, where it would make a sliver. */
#define NAV_EDGE_MARGIN 0.3

/* A dummy grid point. Writing to it in place of a real one saves a branch. */
enum {
    NAV_SPARE_POINT = NAV_TILE_NODES * NAV_TILE_NODES
};

typedef struct NavDetailBuilder {
    NavPool *pool;
    const NavKernels *kernels;
    const NavRegion *region;
    NavTriangulation *cdt;
    int32_t base; /* the height of one of the region's nodes */
    /* By grid point, the heights that the mesh may have, above `base`. Infinite where any will do. */
    NAV_ARRAY(float) lows, highs;
} NavDetailBuilder;

bool nav_build_detail_mesh(NavDetailBuilder *detail);
/* The first half of nav_build_detail_mesh(). The nodes beside each edge are ignored afterwards. */
bool nav_add_edge_detail(NavDetailBuilder *detail);

static inline void nav_detail_ignore_point(NavDetailBuilder *detail, int32_t point)
{
    detail->lows.items[point] = -INFINITY;
    detail->highs.items[point] = INFINITY;
}

#endif
