#ifndef NAVCORE_BAKE_POSTS_H
#define NAVCORE_BAKE_POSTS_H

#include "bake/faces.h"

/* A short upright piece of an edge. These catch corners and poles that fall between the lines. */
typedef struct NavPost {
    double x, z, low, high;
    uint32_t share;
} NavPost;

typedef NAV_ARRAY(NavPost) NavPostArray;

enum {
    NAV_POST_PLACES = 2048
};

typedef struct NavPostMaker {
    NavPool *pool;
    NavPostArray *posts;
    double cell_size;
    uint32_t latest[NAV_POST_PLACES]; /* by a hash of its place, one more than the latest post there */
} NavPostMaker;

/* The face is in grid space. */
bool nav_add_posts(NavPostMaker *maker, const NavFace *face, bool is_closed);

#endif
