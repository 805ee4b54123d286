/* Sites are the numbered positions in a tile through which a traced contour can pass. */
#ifndef NAVCORE_BAKE_CONTOUR_SITES_H
#define NAVCORE_BAKE_CONTOUR_SITES_H

#include "bake/contour/builder.h"

/* Each grid point has five sites: its node, one on each cell edge that leaves it, and the middles of two
 * walls in its cell. */
enum {
    NAV_AT_NODE,
    NAV_ALONG_X,
    NAV_ALONG_Z,
    NAV_ON_WALL, /* plus 1 for a wall that starts on edge 2 or 3 */
    NAV_SITES_PER_POINT = NAV_ON_WALL + 2,
    NAV_SITES = NAV_TILE_NODES * NAV_TILE_NODES * NAV_SITES_PER_POINT,
};

/* Corner and edge numbers wrap round the cell. */
static inline int32_t nav_corner_point(int32_t cell, int corner)
{
    static const int32_t points[4] = {0, NAV_TILE_NODES, NAV_TILE_NODES + 1, 1};
    return cell + points[corner & 3];
}

static inline uint32_t nav_corner_site(int32_t cell, int corner)
{
    return (uint32_t)nav_corner_point(cell, corner) * NAV_SITES_PER_POINT + NAV_AT_NODE;
}

/* Edge k of a cell runs from its corner k to the next. */
static inline uint32_t nav_crossing_site(int32_t cell, int edge)
{
    static const int32_t points[4] = {0, NAV_TILE_NODES, 1, 0};
    return (uint32_t)(cell + points[edge & 3]) * NAV_SITES_PER_POINT + (edge & 1 ? NAV_ALONG_X : NAV_ALONG_Z);
}

static inline bool nav_is_corner_open(int mask, int corner)
{
    return mask >> (corner & 3) & 1;
}

/* A wall that starts on an edge ends on the one that this gives. */
static inline int nav_wall_end(int mask, int edge)
{
    do
        edge++;
    while (!nav_is_corner_open(mask, edge + 1));
    return edge;
}

static inline uint8_t nav_corner_area(const NavRegion *region, int32_t cell, int corner)
{
    return region->field->nodes.area[region->nodes.items[nav_corner_point(cell, corner)]];
}

/* Where the area changes along the wall that starts on an edge: its middle or, if it is very short, its
 * start. */
uint32_t nav_wall_junction_site(const NavRegion *region, int32_t cell, int edge);
NavVertex nav_site_vertex(const NavRegion *region, uint32_t site);

#endif
