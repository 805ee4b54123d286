/* Adds vertices to a region's polygons until they follow the ground: first on their edges, then inside. */
#ifndef NAVCORE_BAKE_HEIGHTS_H
#define NAVCORE_BAKE_HEIGHTS_H

#include "bake/region.h"
#include "geom/triangulation.h"

/* In cells: no vertex is added this near to an edge, or to the end of one, where it would make a sliver. */
#define NAV_EDGE_MARGIN 0.3

/* Beyond the last node: freeing it saves a test of whether to free another. */
enum {
    NAV_SPARE_PLACE = NAV_TILE_NODES * NAV_TILE_NODES
};

typedef struct NavHeightFitter {
    NavPool *pool;
    const NavKernels *kernels;
    const NavRegion *region;
    NavTriangulation *mesh;
    int32_t base; /* the height of one of the region's nodes */
    /* By place, the heights that the mesh may have, above `base`. Infinite where any will do. */
    NAV_ARRAY(float) lows, highs;
} NavHeightFitter;

bool nav_fit_heights(NavHeightFitter *fitter);
/* The first half of that. It frees the nodes beside each edge from their bounds. */
bool nav_fit_edge_heights(NavHeightFitter *fitter);

static inline void nav_fitter_free_place(NavHeightFitter *fitter, int32_t place)
{
    fitter->lows.items[place] = -INFINITY;
    fitter->highs.items[place] = INFINITY;
}

#endif
