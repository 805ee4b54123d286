/* A plot is a box in plan, in whole cells of one tile, packed so that one subtraction tests it. */
#ifndef NAVCORE_MESH_QUANTISED_BOXES_H
#define NAVCORE_MESH_QUANTISED_BOXES_H

#include "base/blocks.h"
#include "geom/lattice.h"

#include <navcore/mesh.h>

/* From its lowest byte: the first X and Z, and how far the last X and Z are from the tile's last cell. */
typedef uint32_t NavQuantisedBox;

enum {
    NAV_LAST_CELL = NAV_TILE_CELLS - 1
};

#define NAV_PLOT_GUARDS 0x80808080U

/* Gives a tile a plot for each polygon and each triangle. False when memory runs out. */
bool nav_tile_mark_plots(NavTile *tile);

static inline uint32_t nav_cell_at(double units)
{
    return (uint32_t)(int32_t)nav_clamp(units / NAV_CELL_UNITS, 0, NAV_LAST_CELL);
}

/* What nav_plot_is_in() takes, for a box whose corners are in cell units from the tile's. */
static inline uint32_t nav_box_query(double low_x, double low_z, double high_x, double high_z)
{
    return NAV_PLOT_GUARDS | nav_cell_at(high_x) | nav_cell_at(high_z) << 8 |
           (NAV_LAST_CELL - nav_cell_at(low_x)) << 16 | (NAV_LAST_CELL - nav_cell_at(low_z)) << 24;
}

/* Never false for a plot that touches the box. */
static inline bool nav_plot_is_in(NavQuantisedBox plot, uint32_t sieve)
{
    return ((sieve - plot) & NAV_PLOT_GUARDS) == NAV_PLOT_GUARDS;
}

/* The first from `index` on that is, or `end`. */
static inline uint32_t nav_next_box(const NavQuantisedBox *plots, uint32_t index, uint32_t end,
                                    uint32_t sieve)
{
    while (index < end && !nav_plot_is_in(plots[index], sieve))
        index++;
    return index;
}

#endif
