/* Where an opened asset's tiles and links are in its file. */
#ifndef NAVCORE_ASSET_STREAM_H
#define NAVCORE_ASSET_STREAM_H

#include "asset/reader.h"

typedef struct NavStoredTile {
    int32_t x, z;
    NavBytes bytes;
} NavStoredTile;

typedef struct NavStoredLink {
    NavTileWindow ends[2]; /* the tiles that each may be on */
    NavBytes record;
} NavStoredLink;

/* It lies in the asset's pool. */
typedef struct NavMeshIndex {
    NAV_ARRAY(NavStoredTile) tiles;
    NAV_ARRAY(NavStoredLink) links;
} NavMeshIndex;

#endif
