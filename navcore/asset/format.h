/* The layout of a `.navmesh` file, which docs/navmesh-format.md describes. */
#ifndef NAVCORE_ASSET_FORMAT_H
#define NAVCORE_ASSET_FORMAT_H

#include "base/map.h"
#include "mesh/mesh.h"

#include <navcore/asset.h>

#define NAV_ASSET_MAGIC "NAVMESH\x1a"

enum {
    NAV_ASSET_VERSION = 2,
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
};

/* The CRC-32 of zlib and PNG. */
uint32_t nav_checksum(const uint8_t *bytes, size_t size);

#endif
