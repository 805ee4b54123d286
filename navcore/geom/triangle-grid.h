/* The spatial index of source geometry: a uniform grid of buckets in plan over one tile's triangles, for
 * casting rays, measuring ledges and sweeping bodies. It lasts as long as its tile, and costs about 1,000
 * instructions a triangle. The bake's own grid (bake/faces/) costs a third of that, but holds floats and is
 * thrown away. */
#ifndef NAVCORE_GEOM_TRIANGLE_GRID_H
#define NAVCORE_GEOM_TRIANGLE_GRID_H

#include "geom/placement.h"

typedef struct NavSourceTriangle {
    NavVec3 corners[3]; /* in world space */
    double normal_y;    /* the Y of its unit normal */
    const NavPlacement *placement;
} NavSourceTriangle;

/* Both ends are included. */
typedef struct NavBucketRange {
    uint8_t first[2], last[2];
} NavBucketRange;

/* A triangle in one bucket, with its range of heights, so that most can be skipped without being read. */
typedef struct NavBucketEntry {
    float low, high;
    uint32_t face;
} NavBucketEntry;

/* A bucket's entries are grouped by whether their triangles are also in the previous bucket along X, along Z
 * or both. That lets a query over several buckets list each triangle once. */
typedef enum NavBucketPart {
    NAV_BUCKET_FROM_BOTH,
    NAV_BUCKET_FROM_X,
    NAV_BUCKET_OWN,
    NAV_BUCKET_FROM_Z,
    NAV_BUCKET_PARTS
} NavBucketPart;

typedef struct NavTriangleGrid {
    NavPool pool;
    NavVec3 corner; /* of the tile */
    int side;       /* in buckets */
    double buckets_per_metre;
    NavSourceTriangle *faces;
    size_t face_count;
    NavBucketEntry *entries;
    size_t *firsts; /* the first entry of each part of each bucket, by Z, then X; and then the count */
} NavTriangleGrid;

/* `bins` are one tile's, and there is at least one. NULL when memory runs out. */
NavTriangleGrid *nav_triangle_grid_create(const NavTileBin *const *bins, size_t bin_count, double cell_size,
                                          const NavAllocator *allocator);
void nav_triangle_grid_destroy(NavTriangleGrid *self);
/* One of a bin's triangles. False if it has no area, or belongs to a volume or to bounds. */
bool nav_tile_bin_get_face(const NavTileBin *bin, size_t index, NavSourceTriangle *face);
/* False if the box misses the tile. */
bool nav_triangle_grid_find_buckets(const NavTriangleGrid *self, const NavBounds *box,
                                    NavBucketRange *buckets);

#endif
