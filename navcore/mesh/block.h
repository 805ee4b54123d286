/* A block is a square of 4 by 4 tiles with their seams joined. Meshes share the blocks that an edit leaves
 * alone, so finding islands after an edit reads only the changed blocks and each block's list of exits. */
#ifndef NAVCORE_MESH_BLOCK_H
#define NAVCORE_MESH_BLOCK_H

#include "mesh/tile.h"

enum {
    NAV_BLOCK_SIDE = 4, /* in tiles */
    NAV_BLOCK_TILES = NAV_BLOCK_SIDE * NAV_BLOCK_SIDE,
};

/* A part is a set of tile components that are connected within the block. The open parts, which continue into
 * another block, come first. Each of the others is a whole island. */
typedef struct NavBlock {
    atomic_size_t references;
    uint32_t part_count, open_count;
    double *part_areas; /* m² */
    /* The part at each exit, by side. The block beyond lists the same exits in the same order. */
    uint32_t *exits;
    uint32_t first_exit[NAV_SIDES + 1];
    uint32_t beside[NAV_SIDES]; /* the block beyond each side that has exits */

    uint32_t areas; /* a bit for each area id that a polygon has */
    bool has_crouch_ground;
    size_t polygon_count;
    double area;
    NavBounds bounds;

    NavAllocator allocator;
    uint32_t tile_count;
    uint32_t indices[NAV_BLOCK_TILES]; /* in the mesh, rising */
    NavTile *tiles[NAV_BLOCK_TILES];
} NavBlock;

/* Takes references to those tiles of a mesh, and gives their entries memory of its own. An entry keeps the
 * joins that it has, if any. NULL when memory runs out. */
NavBlock *nav_block_create(NavMesh *mesh, const uint32_t *indices, uint32_t count);
/* For a new block, once every seam of the mesh is joined. False when memory runs out. */
bool nav_block_find_parts(NavBlock *block, const NavMesh *mesh, NavPool *scratch);
void nav_block_unref(NavBlock *block);

#endif
