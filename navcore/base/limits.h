/* How large an input may be. Past one of these a call fails with NAV_ERROR_LIMIT; docs/reference/limits.md
 * lists them. */
#ifndef NAVCORE_BASE_LIMITS_H
#define NAVCORE_BASE_LIMITS_H

#include <math.h>
#include <navcore/base.h>

#define NAV_MAX_OBSTACLE_SPEED 1e6

enum {
    NAV_MAX_GEOMETRY_ITEMS = 1 << 28, /* vertices, and triangles */
    NAV_MAX_TILES = 1 << 18,
    NAV_MAX_TILE_BINS = 1 << 22, /* objects, each counted in every tile that it reaches */
    /* The cost of a tile goes by the square of each of these. */
    NAV_MAX_LAYERS = 1024,           /* faces above one another */
    NAV_MAX_CROWDED_FACES = 1 << 16, /* within a stride of one edge */
    NAV_MAX_TILE_OBSTACLES = 1024,   /* that carve */
    NAV_MAX_LINK_TILES = 32,         /* how far a generated link may reach */
};

static inline bool nav_is_area_cost(double cost)
{
    return cost >= 1 && cost <= NAV_MAX_AREA_COST;
}

/* With room to spare round the farthest that geometry may lie. */
static inline bool nav_is_in_world(NavVec3 point)
{
    return fabs(point.x) <= 2 * NAV_MAX_PLAN_COORDINATE && fabs(point.z) <= 2 * NAV_MAX_PLAN_COORDINATE &&
           fabs(point.y) <= 2 * NAV_MAX_HEIGHT;
}

#endif
