/* The first stage: a tile's triangles, cut along each line of the grid, both ways.
 *
 * Slices hold facts and no verdicts, so they serve any slope, step and height. All of it is in the world's
 * grid space and unclipped, so that two tiles work out the very same numbers where they overlap. */
#ifndef NAVCORE_BAKE_SLICES_H
#define NAVCORE_BAKE_SLICES_H

#include "bake/placement.h"

typedef struct NavFace {
    NavVec3 corners[3];
    double upness;  /* the Y of its unit normal */
    int8_t winding; /* +1 on top of a solid, -1 under one, otherwise 0 */
    uint8_t area;
    uint8_t role;   /* NavObjectRole */
    uint32_t share; /* which of those that were sliced it is from */
} NavFace;

/* Where a face crosses a line: `at` runs along the line, and at[0] <= at[1]. */
typedef struct NavSegment {
    double at[2], y[2];
    uint32_t face;
    uint8_t edges[2]; /* the face's edge at each end, named by the corner opposite */
} NavSegment;

/* A short upright piece of an edge. These catch corners and poles that fall between the lines. */
typedef struct NavPost {
    double x, z, low, high;
    uint32_t share;
} NavPost;

typedef struct NavLine {
    size_t first, count;
} NavLine;

typedef struct NavSlices {
    int32_t first_node[2]; /* the X and Z of the apron's corner */
    int32_t side;          /* in nodes */
    NAV_ARRAY(NavFace) faces;
    NAV_ARRAY(NavSegment) segments;
    NAV_ARRAY(NavPost) posts;
    NAV_ARRAY(NavLine) lines; /* those along X, then those along Z */
} NavSlices;

/* `shares` are one tile's, in the order of nav_placement_compare(). A line's segments keep that order. */
bool nav_slice_tile(NavPool *pool, NavGrid grid, const NavShare *const *shares, size_t share_count,
                    NavSlices *slices);

/* Only the two lines through a place in grid space, which becomes the origin of the slices. */
bool nav_slice_spot(NavPool *pool, NavGrid grid, const NavShare *const *shares, size_t share_count,
                    NavVec3 place, NavSlices *slices);

size_t nav_slices_size(const NavSlices *slices);
/* Copies into one block of nav_slices_size() bytes. */
NavSlices *nav_slices_copy(const NavSlices *slices, const NavAllocator *allocator);

/* Lines of axis 0 run along X, and those of axis 1 along Z. */
static inline double nav_along(NavVec3 p, int axis)
{
    return axis ? p.z : p.x;
}

static inline double nav_across(NavVec3 p, int axis)
{
    return axis ? p.x : p.z;
}

#endif
