/* Settings as the stages of a bake use them. */
#ifndef NAVCORE_BAKE_SETTINGS_H
#define NAVCORE_BAKE_SETTINGS_H

#include "geom/lattice.h"

#include <navcore/settings.h>

/* The longest gap in a floor, in cells, that can be stepped over because something low fills it. */
#define NAV_MAX_FILLED_GAP 3.5

#define NAV_CRACK_METRES 0.02
#define NAV_TREAD_METRES 0.1

/* How the world is divided into cells and tiles. It is all that slices depend on. */
typedef struct NavTiling {
    double cell_size;
    int32_t padding; /* the cells baked round a tile, so that neighbours agree on their seam (Recast's border
                        size) */
} NavTiling;

/* Heights are in metres and plan distances in cells. */
typedef struct NavAgentLimits {
    double radius;
    double height;
    double step;
    double rise_per_cell; /* of the steepest floor */
    double min_normal_y;  /* the Y of that floor's unit normal */
    double crack;         /* narrower gaps are floor */
    double tread;         /* steps closer together than this add up */
    bool has_bounds;      /* ground that is in none of them is left out */
} NavAgentLimits;

/* The caller's settings at our struct's size, with the cell size worked out. */
NavSettings nav_settings_resolve(const NavSettings *settings);
NavTiling nav_tiling_for(const NavSettings *resolved);
NavAgentLimits nav_agent_limits_for(const NavSettings *resolved);

/* How far beyond a tile, in cells, geometry can affect it. */
static inline double nav_tiling_reach(NavTiling tiling)
{
    return tiling.padding + NAV_MAX_FILLED_GAP + 1;
}

/* The clearance at which the mesh ends, for a radius in cells. Boundary samples are points, so distances to
 * them run a little longer than to the wall. */
static inline double nav_erosion_radius(double radius)
{
    return radius + 0.12 / radius;
}

#endif
