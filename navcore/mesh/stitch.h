/* Stitching gives both sides of each seam the same vertices, so that neighbouring tiles share whole edges.
 *
 * Where a round corner grazes a seam, two tiles can disagree on a few centimetres of it. What only one side
 * has becomes a border. */
#ifndef NAVCORE_MESH_STITCH_H
#define NAVCORE_MESH_STITCH_H

#include "mesh/tile.h"

enum {
    NAV_NEIGHBOURS = 2 * NAV_SIDES
};

/* Gives a tile the vertices that only its neighbours have on their seams, so that both sides end up with the
 * same ones. The neighbours are by side, and then by the corner between each side and the next; any may be
 * NULL. The result is a new reference, to `tile` itself if it lacks none. */
NavStatus nav_stitch_tile(NavTile *tile, NavTile *const neighbours[NAV_NEIGHBOURS],
                          const NavSettings *settings, NavTile **stitched);

#endif
