/* The layout of a `.navmesh` file, which docs/navmesh-format.md describes. */
#ifndef NAVCORE_ASSET_FORMAT_H
#define NAVCORE_ASSET_FORMAT_H

#include "base/map.h"
#include "mesh/mesh.h"

#include <navcore/asset.h>

#define NAV_ASSET_MAGIC "NAVMESH\x1a"

enum {
    NAV_ASSET_VERSION = 4,
    NAV_MAGIC_SIZE = 8,
    NAV_CHECKSUM_OFFSET = 12,
    NAV_CHECKED_FROM = 16,                  /* the checksum covers everything from here on */
    NAV_STORED_DIAGONALS = 1 << 1 | 1 << 3, /* of a node's ways, those toward +Z */
};

typedef struct NavAssetEntry {
    char *agent_type;
    NavMesh *mesh;
} NavAssetEntry;

typedef struct NavNamedObstacle {
    char *name;
    NavObstacle obstacle;
} NavNamedObstacle;

typedef struct NavNamedRoute {
    char *name;
    NavRoute route;
} NavNamedRoute;

struct NavAsset {
    NavPool pool;
    NAV_ARRAY(NavAssetEntry) entries;
    NavMap names; /* by hash, the first name that had it */
    NavArea areas[NAV_MAX_AREAS];
    size_t area_count;
    NAV_ARRAY(uint64_t) named_links; /* ids, in the order that they were named */
    NavMap link_names;               /* by id */
    NAV_ARRAY(NavNamedObstacle) obstacles;
    NAV_ARRAY(NavNamedRoute) routes;
    NavGridGraph *grid;
    NAV_ARRAY(NavItem) items;
    uint8_t input_hash[NAV_HASH_SIZE];
    uint32_t version;
};

/* Into the asset's pool. NULL if there is no memory. */
void *nav_asset_copy(NavAsset *asset, const void *items, size_t count, size_t item_size);
char *nav_asset_copy_name(NavAsset *asset, const char *name);

/* Adjacent fields of 4 or 8 bytes each. */
typedef struct NavFieldRun {
    size_t offset, size, count;
} NavFieldRun;

/* Ends with an empty run. */
extern const NavFieldRun nav_agent_fields[];

static inline bool nav_kind_has_agent(uint32_t kind)
{
    return kind == NAV_ITEM_AGENT || kind == NAV_ITEM_SPAWN;
}

/* The CRC-32 of zlib and PNG. */
uint32_t nav_checksum(const uint8_t *bytes, size_t size);

#endif
