/* The `.navmesh` asset: one named mesh for each agent type. The caller reads and writes the files. */
#ifndef NAVCORE_ASSET_H
#define NAVCORE_ASSET_H

#include "mesh.h"

NAV_BEGIN_DECLS

typedef struct NavAsset NavAsset;

NAV_API NavStatus nav_asset_create(const NavAllocator *allocator, NavAsset **asset, NavError *error);
NAV_API void nav_asset_destroy(NavAsset *asset);

/* Copies the name, which must be new to the asset, and takes a reference to the mesh. */
NAV_API NavStatus nav_asset_add_mesh(NavAsset *asset, const char *agent_type, NavMesh *mesh, NavError *error);
NAV_API size_t nav_asset_mesh_count(const NavAsset *asset);
NAV_API NavMesh *nav_asset_mesh(const NavAsset *asset, size_t index); /* the asset's own reference */
NAV_API const char *nav_asset_agent_type(const NavAsset *asset, size_t index);

/* Returns the size of the asset's file, and writes it to `bytes` if `capacity` is at least that. */
NAV_API size_t nav_asset_write(const NavAsset *asset, void *bytes, size_t capacity);

/* Checks the version, the checksum and every count, index and polygon, so that no query on an asset that
 * loads can go astray. The bytes are not needed afterwards. */
NAV_API NavStatus nav_asset_read(const void *bytes, size_t size, const NavAllocator *allocator,
                                 NavAsset **asset, NavError *error);

NAV_END_DECLS

#endif
