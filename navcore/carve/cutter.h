/* A cutter is the space in which an obstacle leaves an agent's feet no room: its footprint grown by the
 * agent's radius, and limits in height.
 *
 * It cuts ground from one agent's height, or on crouch ground its crouch height, below the obstacle up to its
 * top. A tilted obstacle has a second pair of limits along its flattest face. One that stands on the ground
 * counts as at least half the agent's height tall, so that a low one keeps its radius on slopes and stairs.
 */
#ifndef NAVCORE_CARVE_CUTTER_H
#define NAVCORE_CARVE_CUTTER_H

#include "geom/shape.h"
#include "mesh/locate.h"

#include <navcore/obstacle.h>

/* In lattice space. */
typedef struct NavCutter {
    NAV_ARRAY(NavVec3) footprint; /* empty if it cuts nothing */
    NavBounds bounds;             /* in plan */
    NavHalfSpace limits[4];       /* level below and above, and then along a tilted obstacle */
    size_t limit_count;
    double crouch_depth; /* how much lower the agent is on crouch ground */
    uint64_t door;       /* if not 0, the ground stays and is marked as this door's */
    uint64_t hash;       /* of the fields above; it orders cutters and tells when one has changed */
} NavCutter;

/* In cell units, and under a millimetre: how far a corner of a cut may move to become one with another. */
static inline double nav_weld_reach(double cell_size)
{
    return nav_min(32, 0.00075 / cell_size * NAV_CELL_UNITS);
}

/* Fits a zeroed or used cutter to an obstacle on a baked mesh. */
bool nav_cutter_fit(NavPool *pool, NavCutter *cutter, const NavObstacle *resolved, const NavMesh *mesh);
/* The same for a patch of ground: see nav_carver_add_patch(). */
bool nav_cutter_fit_patch(NavPool *pool, NavCutter *cutter, const NavVec3 *corners, size_t count,
                          const NavMesh *mesh);

/* The cutter as it applies to a polygon with that label. It shares the footprint. */
NavCutter nav_cutter_for_label(const NavCutter *cutter, uint32_t label);
/* The same for the ground on which a body would touch a door. */
bool nav_cutter_fit_door(NavPool *pool, NavCutter *cutter, const NavConvex *solid, uint64_t door,
                         const NavMesh *mesh);

bool nav_cutter_is_near(const NavCutter *cutter, NavVec3 low, NavVec3 high);
/* Whether a point is outside the limits in height, wherever it is in plan. */
bool nav_cutter_misses_height(const NavCutter *cutter, NavVec3 point);
/* Gives the part of a detail triangle that is to be cut out. True if the limits in height leave some of the
 * footprint uncut. */
bool nav_cutter_clip(const NavCutter *cutter, const NavTile *tile, uint32_t triangle, NavShape *part);

#endif
