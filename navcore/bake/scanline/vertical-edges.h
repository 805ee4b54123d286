/* The near-vertical edges of faces, in short pieces. They catch the corners and poles that fall between
 * scanlines. */
#ifndef NAVCORE_BAKE_SCANLINE_VERTICAL_EDGES_H
#define NAVCORE_BAKE_SCANLINE_VERTICAL_EDGES_H

#include "bake/scanline/faces.h"

/* A short upright piece of an edge. These catch corners and poles that fall between the lines. */
typedef struct NavVerticalEdge {
    double x, z, low, high;
    uint32_t bin;
} NavVerticalEdge;

typedef NAV_ARRAY(NavVerticalEdge) NavVerticalArray;

enum {
    NAV_VERTICAL_BUCKETS = 2048
};

typedef struct NavVerticalFinder {
    NavPool *pool;
    NavVerticalArray *verticals;
    double cell_size;
    uint32_t latest[NAV_VERTICAL_BUCKETS]; /* by a hash of the position, one more than the index of the latest
                                              edge there */
} NavVerticalFinder;

/* The face is in cell space. */
bool nav_add_vertical_edges(NavVerticalFinder *finder, const NavFace *face, bool is_closed);

#endif
