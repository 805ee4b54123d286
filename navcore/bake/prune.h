/* Removes islands, which can only be known once the tiles are joined. */
#ifndef NAVCORE_BAKE_PRUNE_H
#define NAVCORE_BAKE_PRUNE_H

#include "mesh/mesh.h"

/* A tile with only some of its components, kept for as long as the choice stands. It starts zeroed. */
typedef struct NavPruned {
    NavTile *source;
    bool *is_kept; /* by component of the source */
    NavTile *tile; /* NULL if none is kept */
} NavPruned;

bool nav_pruned_is_current(const NavPruned *pruned, const NavMeshTile *entry, const bool *is_island_kept);
NavStatus nav_pruned_update(NavPool *pool, NavPruned *pruned, const NavMeshTile *entry,
                            const bool *is_island_kept);
void nav_pruned_clear(NavPool *pool, NavPruned *pruned);

#endif
