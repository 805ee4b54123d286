/* How large an input may be. Past one of these a call fails with NAV_ERROR_LIMIT; docs/limits.md lists
 * them. */
#ifndef NAVCORE_BASE_LIMITS_H
#define NAVCORE_BASE_LIMITS_H

#include <navcore/base.h>

#define NAV_MAX_OBSTACLE_SPEED 1e6

enum {
    NAV_MAX_GEOMETRY_ITEMS = 1 << 28, /* vertices, and triangles */
    NAV_MAX_TILES = 1 << 18,
    NAV_MAX_TILE_BINS = 1 << 22, /* objects, each counted in every tile that it reaches */
    /* The cost of a tile goes by the square of each of these. */
    NAV_MAX_LAYERS = 1024,         /* faces above one another */
    NAV_MAX_LINE_FACES = 1 << 16,  /* that one scanline of a tile crosses */
    NAV_MAX_TILE_OBSTACLES = 1024, /* that carve */
    NAV_MAX_LINK_TILES = 32,       /* how far a generated link may reach */
};

#endif
