/* Where an obstacle leaves an agent's feet no room: an outline in plan, and limits in height. */
#ifndef NAVCORE_CARVE_CUTTER_H
#define NAVCORE_CARVE_CUTTER_H

#include "geom/shape.h"
#include "mesh/place.h"

#include <navcore/obstacle.h>

/* In lattice space. */
typedef struct NavCutter {
    NAV_ARRAY(NavVec3) outline; /* empty if it cuts nothing */
    NavBounds bounds;           /* in plan */
    NavHalfSpace limits[4];     /* level below and above, and then along a tilted obstacle */
    size_t limit_count;
    uint64_t hash; /* of all that, which orders cutters and tells when one has changed */
} NavCutter;

/* In cell units, and under a millimetre: how far a corner of a cut may move to become one with another. */
static inline double nav_weld_reach(double cell_size)
{
    return nav_min(32, 0.00075 / cell_size * NAV_CELL_UNITS);
}

/* Makes a zeroed or used cutter that of an obstacle on a baked mesh. */
bool nav_cutter_fit(NavPool *pool, NavCutter *cutter, const NavObstacle *resolved, const NavMesh *mesh);

bool nav_cutter_is_near(const NavCutter *cutter, NavVec3 low, NavVec3 high);
/* Whether it leaves a point's height alone, wherever that is in plan. */
bool nav_cutter_spares(const NavCutter *cutter, NavVec3 point);
/* Gives the part of a detail triangle that is to go. True if the limits spare some that is in the outline. */
bool nav_cutter_clip(const NavCutter *cutter, const NavTile *tile, uint32_t triangle, NavShape *part);

#endif
