/* Keeping only a part of a large asset's meshes in memory. */
#ifndef NAVCORE_STREAM_H
#define NAVCORE_STREAM_H

#include "asset.h"

NAV_BEGIN_DECLS

/* As nav_asset_read(), but each mesh starts empty, and a tile is checked when it is loaded. The bytes must
 * stay as they are until the asset is destroyed, so map the file. */
NAV_API NavStatus nav_asset_open(const void *bytes, size_t size, const NavAllocator *allocator,
                                 NavAsset **asset, NavError *error);

/* Replaces nav_asset_mesh() of an opened asset by a mesh of the tiles that touch any of the regions in plan,
 * and the links between those. It reads the tiles that are new, shares those that stay and drops the rest. If
 * they are all the same, or on failure, the mesh stays. Whoever holds the old one can go on using it. */
NAV_API NavStatus nav_asset_load_tiles(NavAsset *asset, size_t mesh, const NavBounds *regions,
                                       size_t region_count, NavError *error);

NAV_END_DECLS

#endif
