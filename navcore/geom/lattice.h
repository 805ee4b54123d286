/* The integer coordinates of a mesh. They make its predicates exact and its bytes repeatable, and distance
 * from the origin costs no precision.
 *
 * Y is up. There are three spaces, which differ only in plan (X and Z):
 * - world space, in metres;
 * - cell space, in cells;
 * - lattice space, in cell units. A NavVertex is a lattice point relative to its tile. */
#ifndef NAVCORE_GEOM_LATTICE_H
#define NAVCORE_GEOM_LATTICE_H

#include "base/limits.h"
#include "base/numbers.h"

enum {
    NAV_TILE_CELLS = 128,
    NAV_CELL_UNITS = 8192,
    NAV_TILE_UNITS = NAV_TILE_CELLS * NAV_CELL_UNITS,
    NAV_HEIGHT_UNITS = 10000, /* in a metre */
};

/* The lattice is shifted by these fractions of a cell, so that seams miss walls built on round numbers. */
#define NAV_LATTICE_SHIFT_X (21.0 / 64)
#define NAV_LATTICE_SHIFT_Z (27.0 / 64)

/* X and Z are in cell units from the tile's corner; Y is in height units from the world's origin. */
typedef struct NavVertex {
    int32_t x, y, z;
} NavVertex;

/* As nav_plan_turn(), exactly. */
static inline int64_t nav_turn(NavVertex a, NavVertex b, NavVertex c)
{
    return (int64_t)(b.z - a.z) * (c.x - a.x) - (int64_t)(b.x - a.x) * (c.z - a.z);
}

/* Whether two points lie strictly on opposite sides of the line through `a` and `b`. */
static inline bool nav_straddles(NavVertex a, NavVertex b, NavVertex one, NavVertex other)
{
    int64_t first = nav_turn(a, b, one), second = nav_turn(a, b, other);
    return (first > 0 && second < 0) || (first < 0 && second > 0);
}

/* A sort key that orders the points of a tile by X, then Z. nav_ranked_point() is its inverse. */
static inline double nav_plan_rank(int32_t x, int32_t z)
{
    return 2.0 * NAV_TILE_UNITS * x + z;
}

static inline NavVertex nav_ranked_point(double rank)
{
    int64_t whole = (int64_t)rank, row = 2 * (int64_t)NAV_TILE_UNITS;
    return (NavVertex){(int32_t)(whole / row), 0, (int32_t)(whole % row)};
}

/* The dot product in plan of b - a and point - a: the distance along that line, times its length. */
static inline int64_t nav_dot_along(NavVertex a, NavVertex b, NavVertex point)
{
    return (int64_t)(b.x - a.x) * (point.x - a.x) + (int64_t)(b.z - a.z) * (point.z - a.z);
}

static inline bool nav_boxes_touch(NavVertex low, NavVertex high, NavVertex other_low, NavVertex other_high)
{
    return low.x <= other_high.x && high.x >= other_low.x && low.z <= other_high.z && high.z >= other_low.z;
}

static inline bool nav_same_vertex(NavVertex a, NavVertex b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline NavVec3 nav_lattice_to_world(NavVec3 p, double cell_size)
{
    return (NavVec3){(p.x / NAV_CELL_UNITS + NAV_LATTICE_SHIFT_X) * cell_size, p.y,
                     (p.z / NAV_CELL_UNITS + NAV_LATTICE_SHIFT_Z) * cell_size};
}

static inline NavVec3 nav_world_to_lattice(NavVec3 p, double cell_size)
{
    return (NavVec3){(p.x / cell_size - NAV_LATTICE_SHIFT_X) * NAV_CELL_UNITS, p.y,
                     (p.z / cell_size - NAV_LATTICE_SHIFT_Z) * NAV_CELL_UNITS};
}

/* Orders tiles by Z, then X. */
static inline uint64_t nav_tile_key(int32_t x, int32_t z)
{
    return (uint64_t)((uint32_t)z ^ 0x80000000U) << 32 | ((uint32_t)x ^ 0x80000000U);
}

/* The four sides of a tile or a cell. Flipping bit 1 gives the opposite one, and bit 0 is the axis. */
typedef enum NavSide {
    NAV_PLUS_X,
    NAV_PLUS_Z,
    NAV_MINUS_X,
    NAV_MINUS_Z,
    NAV_SIDES
} NavSide;

static inline int nav_opposite(int side)
{
    return side ^ 2;
}

static inline int nav_side_x(int side)
{
    return (side == NAV_PLUS_X) - (side == NAV_MINUS_X);
}

static inline int nav_side_z(int side)
{
    return (side == NAV_PLUS_Z) - (side == NAV_MINUS_Z);
}

#endif
