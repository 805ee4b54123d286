/* The spatial index of a tile: a box in plan for each polygon and each detail triangle, quantised to cells
 * and packed into four bytes so that one subtraction tests it. A linear scan of them takes the place of
 * Detour's BV tree.
 *
 * Every load and every carving builds them, at about 80 instructions a triangle. geom/triangle-grid.h would
 * take about 1,000, and copy each triangle. */
#ifndef NAVCORE_MESH_QUANTISED_BOXES_H
#define NAVCORE_MESH_QUANTISED_BOXES_H

#include "geom/lattice.h"

#include <navcore/mesh.h>

/* From its lowest byte: the first X and Z, and how far the last X and Z are from the tile's last cell. */
typedef uint32_t NavQuantisedBox;

enum {
    NAV_LAST_CELL = NAV_TILE_CELLS - 1,
    NAV_SIMD_WIDTH = 8, /* boxes in a loop that the compiler turns into SIMD code */
};

#define NAV_BOX_GUARD_BITS 0x80808080U

static inline uint32_t nav_cell_at(double units)
{
    return (uint32_t)(int32_t)nav_clamp(units / NAV_CELL_UNITS, 0, NAV_LAST_CELL);
}

/* Packs a query for nav_box_overlaps(), from corners in cell units relative to the tile. */
static inline uint32_t nav_box_query(double low_x, double low_z, double high_x, double high_z)
{
    return NAV_BOX_GUARD_BITS | nav_cell_at(high_x) | nav_cell_at(high_z) << 8 |
           (NAV_LAST_CELL - nav_cell_at(low_x)) << 16 | (NAV_LAST_CELL - nav_cell_at(low_z)) << 24;
}

/* Conservative: never false for a box that touches the query. */
static inline bool nav_box_overlaps(NavQuantisedBox box, uint32_t box_query)
{
    return ((box_query - box) & NAV_BOX_GUARD_BITS) == NAV_BOX_GUARD_BITS;
}

/* The first box from `index` on that overlaps the query, or `end`. */
static inline uint32_t nav_next_box(const NavQuantisedBox *boxes, uint32_t index, uint32_t end,
                                    uint32_t box_query)
{
    while (index < end && !nav_box_overlaps(boxes[index], box_query))
        index++;
    return index;
}

#endif
