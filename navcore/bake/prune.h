/* Removes islands from tiles. Islands are known only once the tiles are joined. A block is revisited only if
 * it is new, or if the decision on an island that passes through it has changed. */
#ifndef NAVCORE_BAKE_PRUNE_H
#define NAVCORE_BAKE_PRUNE_H

#include "mesh/mesh.h"

/* Which of a mesh's islands stay. */
typedef struct NavSelection {
    NavMesh *mesh;
    bool *is_kept; /* by island; NULL for those that are as large as the mesh's settings ask */
} NavSelection;

/* Whether a block is in both meshes, and the same of its parts stay. */
bool nav_selections_agree(const NavSelection *one, const NavSelection *other, size_t block);

/* Gives a new reference to a tile with only some components, or NULL if none is kept. */
NavStatus nav_tile_prune(NavTile *tile, const bool *is_kept, NavTile **pruned);

/* A cached copy of a tile with only some of its components, valid while that choice is unchanged. It starts
 * zeroed. */
typedef struct NavPruned {
    NavTile *source;
    bool *is_kept; /* by component of the source */
    NavTile *tile; /* NULL if none is kept */
} NavPruned;

bool nav_pruned_is_current(const NavPruned *pruned, const NavSelection *selection, size_t tile);
/* Different ones may be updated on different threads. */
NavStatus nav_pruned_update(NavPruned *pruned, const NavSelection *selection, size_t tile);
void nav_pruned_clear(NavPruned *pruned);

/* Rounding can leave a speck that lies in two areas, which tracing does not take for one. */
static inline double nav_least_island_area(const NavSettings *settings)
{
    return nav_max(settings->min_region_area, 0.001 * settings->radius * settings->radius);
}

#endif
