/* Settings as the stages of a bake use them. */
#ifndef NAVCORE_BAKE_SETTINGS_H
#define NAVCORE_BAKE_SETTINGS_H

#include "geom/lattice.h"

#include <navcore/settings.h>

/* In metres: surfaces this close are one surface, and a value this far over a limit is at the limit. */
#define NAV_HEIGHT_EPSILON 0.001
#define NAV_LIMIT_TOLERANCE 0.002

/* As a fraction of the radius: how much farther than that from a boundary a simplified contour may lie. */
#define NAV_CONTOUR_TOLERANCE 0.25

/* How the world is divided into tiles, in metres. It is all that the sorting of triangles depends on. */
typedef struct NavTiling {
    double cell_size;
    double padding; /* how far beyond a tile geometry can affect it (Recast's border size) */
} NavTiling;

/* In metres. */
typedef struct NavAgentLimits {
    double radius;
    double height; /* the headroom that it needs, crouched if it can */
    double standing_height;
    double step;
    double min_normal_y; /* the Y of the steepest floor's unit normal */
    double max_gap;      /* a narrower gap in the floor is floor */
    double max_stride;   /* the widest bevel, ridge or gutter that it steps across */
    double tread;        /* steps closer together than this add up */
    bool has_bounds;     /* ground that is in none of them is left out */
} NavAgentLimits;

static inline bool nav_can_crouch(const NavAgentLimits *limits)
{
    return limits->height < limits->standing_height;
}

/* The caller's settings at our struct's size, with the cell size and the gap worked out. */
NavSettings nav_settings_resolve(const NavSettings *settings);
NavTiling nav_tiling_for(const NavSettings *resolved);
NavAgentLimits nav_agent_limits_for(const NavSettings *resolved);

#endif
