/* Writes the polygons of a tile's regions into one draft, and welds the vertices where regions meet. */
#ifndef NAVCORE_BAKE_DRAFTER_H
#define NAVCORE_BAKE_DRAFTER_H

#include "geom/triangulation.h"
#include "mesh/draft.h"

typedef struct NavDrafter {
    NavPool *pool;
    NavDraft draft;
    NavIndexArray on_portals; /* vertices of the draft */
    NavIndexArray renumbered; /* the draft's index for each vertex of the current region */
    NAV_ARRAY(int32_t) first_triangles, next_triangles;
} NavDrafter;

void nav_drafter_start(NavDrafter *drafter, int32_t tile_x, int32_t tile_z);
bool nav_drafter_add(NavDrafter *drafter, const NavTriangulation *cdt);

#endif
