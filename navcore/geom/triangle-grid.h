/* A tile's source triangles, indexed in plan for measuring ledges, sweeping bodies and casting rays. */
#ifndef NAVCORE_GEOM_TRIANGLE_GRID_H
#define NAVCORE_GEOM_TRIANGLE_GRID_H

#include "geom/placement.h"

typedef struct NavGridFace {
    NavVec3 corners[3]; /* in world space */
    double upness;      /* the Y of its unit normal */
    const NavPlacement *placement;
} NavGridFace;

/* Both ends are included. */
typedef struct NavCellRange {
    uint8_t first[2], last[2];
} NavCellRange;

/* A face in one bin, with its heights, to pass over it without looking at it. */
typedef struct NavGridEntry {
    float low, high;
    uint32_t face;
} NavGridEntry;

/* A bin's entries are in this order, by whether their faces are also in the bins before it along each axis.
 */
typedef enum NavCellPart {
    NAV_CELL_FROM_BOTH,
    NAV_CELL_FROM_X,
    NAV_CELL_OWN,
    NAV_CELL_FROM_Z,
    NAV_CELL_PARTS
} NavCellPart;

typedef struct NavTriangleGrid {
    NavPool pool;
    NavVec3 corner; /* of the tile */
    int side;       /* in bins */
    double cells_per_metre;
    NavGridFace *faces;
    size_t face_count;
    NavGridEntry *entries;
    size_t *firsts; /* for each part of each bin by Z, then X, and then the count */
} NavTriangleGrid;

/* `shares` are one tile's, and there is at least one. NULL when memory runs out. */
NavTriangleGrid *nav_triangle_grid_create(const NavTileBin *const *shares, size_t share_count,
                                          double cell_size, const NavAllocator *allocator);
void nav_triangle_grid_destroy(NavTriangleGrid *triangle_grid);
/* One of a share's triangles. False if it has no area, or belongs to a volume or to bounds. */
bool nav_tile_bin_get_face(const NavTileBin *share, size_t index, NavGridFace *face);
/* False if the box misses the tile. */
bool nav_triangle_grid_find_cells(const NavTriangleGrid *triangle_grid, const NavBounds *box,
                                  NavCellRange *bins);

#endif
