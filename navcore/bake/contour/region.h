/* Splits a tile's floors into regions that do not overlap themselves in plan, so that each fits in a 2D
 * array.
 *
 * A cell belongs to a region if any of its corners is open. Regions are made of whole runs of such cells
 * along X, so two regions of one floor meet only on lines along X, where both see the same edge. */
#ifndef NAVCORE_BAKE_CONTOUR_REGION_H
#define NAVCORE_BAKE_CONTOUR_REGION_H

#include "bake/heightfield/heightfield.h"

/* A cell's open corners, counter-clockwise from above. Near is the lower Z, and left the lower X. */
enum {
    NAV_NEAR_LEFT = 1 << 0,
    NAV_FAR_LEFT = 1 << 1,
    NAV_FAR_RIGHT = 1 << 2,
    NAV_NEAR_RIGHT = 1 << 3,
    NAV_ALL_CORNERS = 15,
};

typedef struct NavCellRun {
    int32_t near, far; /* the first of length + 1 nodes on either side */
    int32_t x, z, length;
    bool is_taken;
} NavCellRun;

typedef struct NavRegion {
    NavPool *pool;
    const NavHeightfield *field;

    NavIndexArray members;         /* the region's runs */
    NAV_ARRAY(int32_t) nodes;      /* by nav_point_index(), or NAV_NO_NODE */
    NAV_ARRAY(uint8_t) open_masks; /* by a cell's near left corner; 0 outside the region */

    NAV_ARRAY(NavCellRun) runs;     /* of the whole tile */
    NAV_ARRAY(int32_t) run_of_cell; /* by its near left node */
    size_t next_seed;
} NavRegion;

/* The ground at a place, and the heights that the mesh may have there. */
typedef struct NavGround {
    double y, low, high;
} NavGround;

/* Prepares the heightfield's regions for nav_region_next(). */
bool nav_region_start(NavRegion *region);
/* False when there are no more. */
bool nav_region_next(NavRegion *region);

/* The region's node nearest to a place in the tile, or NAV_NO_NODE. */
int32_t nav_region_node_near(const NavRegion *region, int32_t x, int32_t z);
/* Interpolates between `node`, which is the nearest to the position, and its neighbours. */
NavGround nav_region_ground(const NavRegion *region, int32_t node, int32_t x, int32_t z);

static inline int32_t nav_point_index(int32_t x, int32_t z)
{
    return z * NAV_TILE_NODES + x;
}

#endif
