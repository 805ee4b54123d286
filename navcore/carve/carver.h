/* What a carver keeps between calls: its obstacles, and the tiles that they have cut. */
#ifndef NAVCORE_CARVE_CARVER_H
#define NAVCORE_CARVE_CARVER_H

#include "carve/blocked-links.h"
#include "carve/cut-tile.h"
#include "carve/stationary.h"

#include <navcore/carve.h>

typedef struct NavTrackedObstacle {
    NavStationaryTimer stationary;
    bool is_removed;  /* it stays until its hole is filled, so that removal needs no memory */
    bool has_changed; /* since `cutter` was fitted */
    NavCutter cutter;
    NavConvex solid; /* that `cutter` was fitted to */
    NavLaneArray blocked;
    const NavVec3 *patch; /* the corners of a patch, which has no solid; else NULL */
    size_t patch_corners;
    uint64_t door; /* its id if it is one, and then it only marks the ground; else 0 */
} NavTrackedObstacle;

/* A tile that differs from the baked one, or that a call is working on. It holds references. */
typedef struct NavCutTile {
    NavTile *baked;
    NavTile *cut;      /* before stitching */
    NavTile *stitched; /* to its neighbours */
    uint64_t cutters;  /* a hash of those that made `cut` */
    uint64_t round;    /* the last call that worked on it */
    size_t index;
} NavCutTile;

struct NavCarver {
    NavPool pool;
    NAV_ARRAY(NavTrackedObstacle *) obstacles;
    NavMap by_id;

    NavMesh *cut; /* the baked mesh with the cut tiles */
    /* The last result: the same, with the obstacles and less the links that they block. NULL after a failure,
     * so that the next call looks at everything. */
    NavMesh *carved;
    bool has_changed; /* whether an obstacle that carves, or did, has changed since then */
    NavMap tiles;     /* by key */
    uint64_t round;

    NAV_ARRAY(NavCutTile *) visited;
    NAV_ARRAY(const NavCutter *) cutters;
    NAV_ARRAY(NavTileChange) changes;
    NavLaneArray blocked;
    NavCutContext context;
};

bool nav_tracked_is_carving(const NavTrackedObstacle *tracked);
/* Forgets the removed obstacles that cut nothing. */
void nav_carver_sweep_obstacles(NavCarver *carver);
void nav_carver_release_tile(NavCarver *carver, NavCutTile *tile);

/* A baker's carver holds doors and nothing else. They are removed as obstacles are. */
NavStatus nav_carver_set_door(NavCarver *carver, const NavDoor *resolved, NavError *error);
/* Gives a new baked mesh, with no links or collider, whose tiles have the doors' polygons. */
NavStatus nav_carver_mark_doors(NavCarver *carver, const NavMesh *plain, NavMesh **marked);

#endif
