/* Settings as the stages of a bake use them. */
#ifndef NAVCORE_BAKE_SETTINGS_H
#define NAVCORE_BAKE_SETTINGS_H

#include "geom/lattice.h"

#include <navcore/settings.h>

/* The longest gap in a floor, in cells, that can be stepped over because something low fills it. */
#define NAV_MAX_BRIDGE 3.5

#define NAV_CRACK_METRES 0.02
#define NAV_TREAD_METRES 0.1

/* What slicing depends on. */
typedef struct NavGrid {
    double cell_size;
    int32_t apron; /* the cells round a tile that are baked with it, so that neighbours agree on their seam */
} NavGrid;

/* Heights are in metres and plan distances in cells. */
typedef struct NavAgentLimits {
    double radius;
    double height;
    double step;
    double rise_per_cell; /* of the steepest floor */
    double least_upness;  /* the Y of that floor's unit normal */
    double crack;         /* narrower gaps are floor */
    double tread;         /* steps closer together than this add up */
    bool has_bounds;      /* ground that is in none of them is left out */
} NavAgentLimits;

/* The caller's settings at our struct's size, with the cell size worked out. */
NavSettings nav_settings_resolve(const NavSettings *settings);
NavGrid nav_grid_for(const NavSettings *resolved);
NavAgentLimits nav_agent_limits_for(const NavSettings *resolved);

/* How far beyond a tile, in cells, geometry can affect it. */
static inline double nav_grid_reach(NavGrid grid)
{
    return grid.apron + NAV_MAX_BRIDGE + 1;
}

/* The clearance at which the mesh ends, for a radius in cells. Barriers are points, so distances to them run
 * a little long. */
static inline double nav_edge_clearance(double radius)
{
    return radius + 0.12 / radius;
}

#endif
