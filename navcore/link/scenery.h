/* A tile's source triangles, indexed in plan for measuring ledges, sweeping bodies and casting rays. */
#ifndef NAVCORE_LINK_SCENERY_H
#define NAVCORE_LINK_SCENERY_H

#include "bake/placement.h"

typedef struct NavSceneryFace {
    NavVec3 corners[3]; /* in world space */
    double upness;      /* the Y of its unit normal */
    const NavPlacement *placement;
} NavSceneryFace;

/* Both ends are included. */
typedef struct NavBinRange {
    uint8_t first[2], last[2];
} NavBinRange;

/* A face in one bin, with its heights, to pass over it without looking at it. */
typedef struct NavSceneryEntry {
    float low, high;
    uint32_t face;
} NavSceneryEntry;

/* A bin's entries are in this order, by whether their faces are also in the bins before it along each axis.
 */
typedef enum NavBinPart {
    NAV_BIN_FROM_BOTH,
    NAV_BIN_FROM_X,
    NAV_BIN_OWN,
    NAV_BIN_FROM_Z,
    NAV_BIN_PARTS
} NavBinPart;

typedef struct NavScenery {
    NavPool pool;
    NavVec3 corner; /* of the tile */
    int side;       /* in bins */
    double bins_per_metre;
    NavSceneryFace *faces;
    size_t face_count;
    NavSceneryEntry *entries;
    size_t *firsts; /* for each part of each bin by Z, then X, and then the count */
} NavScenery;

/* `shares` are one tile's, and there is at least one. NULL when memory runs out. */
NavScenery *nav_scenery_create(const NavShare *const *shares, size_t share_count, double cell_size,
                               const NavAllocator *allocator);
void nav_scenery_destroy(NavScenery *scenery);
/* One of a share's triangles. False if it has no area, or belongs to a volume or to bounds. */
bool nav_scenery_get_face(const NavShare *share, size_t index, NavSceneryFace *face);
/* False if the box misses the tile. */
bool nav_scenery_find_bins(const NavScenery *scenery, const NavBounds *box, NavBinRange *bins);

#endif
