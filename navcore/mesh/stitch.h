/* Stitching gives both sides of each seam the same vertices, so that neighbouring tiles share whole edges.
 *
 * Where floors tangle, two tiles can disagree on a few cells of their seam. What only one side has becomes a
 * border. */
#ifndef NAVCORE_MESH_STITCH_H
#define NAVCORE_MESH_STITCH_H

#include "mesh/tile.h"

/* Gives a tile the vertices that only its neighbours have on their seams, so that both sides end up with the
 * same ones. Neighbours may be NULL. The result is a new reference, to `tile` itself if it lacks none. */
NavStatus nav_stitch_tile(NavTile *tile, NavTile *const neighbours[NAV_SIDES], const NavSettings *settings,
                          NavTile **stitched);

#endif
