/* A tile's slices are its faces, sorted by the first scanline that crosses each, along both axes: a
 * rasteriser's edge table.
 *
 * They do not depend on slope, step or height, so they are cached and sliders reuse them. They are in the
 * world's cell space and unclipped, so that two tiles compute exactly the same numbers where they overlap. */
#ifndef NAVCORE_BAKE_SCANLINE_SLICES_H
#define NAVCORE_BAKE_SCANLINE_SLICES_H

#include "bake/scanline/vertical-edges.h"

/* The most nodes along a tile and its padding, at the smallest cell size. */
enum {
    NAV_MAX_SIDE = NAV_TILE_CELLS + 32
};

typedef struct NavSlices {
    int32_t first_node[2]; /* the X and Z of the padding's corner */
    int32_t side;          /* in nodes */

    NAV_ARRAY(NavFace) faces;
    NavVerticalArray verticals;
    NavIndexArray order;                  /* the faces by the first line along X that crosses them, then Z */
    uint32_t starts[2][NAV_MAX_SIDE + 1]; /* where each line's faces start in that */
    NAV_ARRAY(uint8_t) first_lines;       /* scratch */
} NavSlices;

/* For each corner of a face, the first line at or beyond it. So a line through a face's lowest corner crosses
 * it, and one through its highest does not. */
typedef struct NavLineRange {
    int32_t lines[NAV_FACE_CORNERS];
    int32_t first, end; /* of those that the tile has */
} NavLineRange;

/* `bins` are one tile's, in the order of nav_placement_compare(). The faces keep that order. */
bool nav_slice_tile(NavPool *pool, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
                    NavSlices *slices);

/* Only the two lines through a place in cell space, which becomes the origin of the slices. */
bool nav_slice_point(NavPool *pool, NavTiling tiling, const NavTileBin *const *bins, size_t bin_count,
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

static inline NavLineRange nav_face_lines(const NavSlices *slices, const NavFace *face, int axis)
{
    NavLineRange range;
    int32_t *lines = range.lines, first = slices->first_node[!axis];
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        lines[k] = nav_ceil(nav_across(face->corners[k], axis));
    int32_t least = nav_min_int(nav_min_int(lines[0], lines[1]), nav_min_int(lines[2], lines[3]));
    int32_t most = nav_max_int(nav_max_int(lines[0], lines[1]), nav_max_int(lines[2], lines[3]));
    range.first = nav_max_int(least, first);
    range.end = nav_min_int(most, first + slices->side);
    return range;
}

#endif
