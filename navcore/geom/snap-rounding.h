/* Snap rounding (Hobby, 1999): puts segments on the lattice without making any two of them cross.
 *
 * Each end of a segment and each crossing of two makes a hot pixel, the unit square round the nearest lattice
 * point. Each segment is then rerouted through the centres of all the hot pixels that it meets. Segments may
 * coincide afterwards but never cross, so an exact triangulation of them cannot fail.
 *
 * Coordinates lie within one tile. The caller chooses which segments to test for crossings, and rerouting one
 * scans every hot pixel in its range of X, so the cost is quadratic at worst. */
#ifndef NAVCORE_GEOM_SNAP_ROUNDING_H
#define NAVCORE_GEOM_SNAP_ROUNDING_H

#include "base/sort.h"
#include "geom/lattice.h"

/* Start from a zeroed one with a pool. It keeps its memory from one use to the next. */
typedef struct NavSnapRounder {
    NavPool *pool;
    NAV_ARRAY(NavVertex) hot_pixels; /* sorted by X, then Z; the Y of each is its own index */
    NavSortKeyArray order;
} NavSnapRounder;

/* Call these in this order. They are false when memory runs out. */
void nav_rounder_reset(NavSnapRounder *rounder);
bool nav_rounder_add_vertex(NavSnapRounder *rounder, NavVertex vertex);
/* Adds a hot pixel wherever a segment crosses an edge of a polygon. */
bool nav_rounder_add_crossings(NavSnapRounder *rounder, NavVertex a, NavVertex b, const NavVertex *polygon,
                               uint32_t count);
/* Fills `hot_pixels`. */
bool nav_rounder_sort(NavSnapRounder *rounder);
/* Appends the indices of the hot pixels that a segment meets, from `a` up to but not including `b`. Both ends
 * must have been added. */
bool nav_rounder_reroute(NavSnapRounder *rounder, NavVertex a, NavVertex b, NavIndexArray *route);

#endif
