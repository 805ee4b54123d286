/* Stitches a cut tile to its neighbours. */
#ifndef NAVCORE_CARVE_SEAMS_H
#define NAVCORE_CARVE_SEAMS_H

#include "mesh/tile.h"

/* Gives a new reference to a tile that conforms to its neighbours, which are cut but not stitched. */
NavStatus nav_stitch_cut_tile(NavTile *tile, NavTile *const neighbours[NAV_SIDES], NavTile **mended);

#endif
