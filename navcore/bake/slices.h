/* The first stage: a tile's faces, in the order in which the lines of the grid come to them, both ways.
 *
 * Slices hold facts and no verdicts, so they serve any slope, step and height. All of it is in the world's
 * grid space and unclipped, so that two tiles work out the very same numbers where they overlap. */
#ifndef NAVCORE_BAKE_SLICES_H
#define NAVCORE_BAKE_SLICES_H

#include "bake/posts.h"

/* The most nodes along a tile and its apron, at the smallest cell size. */
enum {
    NAV_MAX_SIDE = NAV_TILE_CELLS + 32
};

typedef struct NavSlices {
    int32_t first_node[2]; /* the X and Z of the apron's corner */
    int32_t side;          /* in nodes */

    NAV_ARRAY(NavFace) faces;
    NavPostArray posts;
    NavIndexArray order;                  /* the faces by the first line along X that crosses them, then Z */
    uint32_t starts[2][NAV_MAX_SIDE + 1]; /* where each line's faces start in that */
    NAV_ARRAY(uint8_t) first_lines;       /* scratch */
} NavSlices;

/* For each corner of a face, the first line at or beyond it. So a line through a face's lowest corner crosses
 * it, and one through its highest does not. */
typedef struct NavLineSpan {
    int32_t lines[NAV_FACE_CORNERS];
    int32_t first, end; /* of those that the tile has */
} NavLineSpan;

/* `shares` are one tile's, in the order of nav_placement_compare(). The faces keep that order. */
bool nav_slice_tile(NavPool *pool, NavGrid grid, const NavTileBin *const *shares, size_t share_count,
                    NavSlices *slices);

/* Only the two lines through a place in grid space, which becomes the origin of the slices. */
bool nav_slice_spot(NavPool *pool, NavGrid grid, const NavTileBin *const *shares, size_t share_count,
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

static inline NavLineSpan nav_face_lines(const NavSlices *slices, const NavFace *face, int axis)
{
    NavLineSpan span;
    int32_t *lines = span.lines, first = slices->first_node[!axis];
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        lines[k] = nav_ceil(nav_across(face->corners[k], axis));
    int32_t least = nav_min_int(nav_min_int(lines[0], lines[1]), nav_min_int(lines[2], lines[3]));
    int32_t most = nav_max_int(nav_max_int(lines[0], lines[1]), nav_max_int(lines[2], lines[3]));
    span.first = nav_max_int(least, first);
    span.end = nav_min_int(most, first + slices->side);
    return span;
}

#endif
