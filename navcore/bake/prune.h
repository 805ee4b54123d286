/* Removes small islands, which can only be known once the tiles are joined. */
#ifndef NAVCORE_BAKE_PRUNE_H
#define NAVCORE_BAKE_PRUNE_H

#include "mesh/tile.h"

/* A copy of a tile with only the components that `is_kept` marks. There must be one. */
NavStatus nav_prune_tile(const NavTile *tile, const bool *is_kept, NavTile **pruned);

#endif
