/* An asset in memory. Whatever it holds has passed its check, and refers only to what the asset has. */
#ifndef NAVCORE_ASSET_ASSET_H
#define NAVCORE_ASSET_ASSET_H

#include "base/assert.h"
#include "base/map.h"
#include "mesh/mesh.h"

#include <navcore/asset.h>

enum {
    NAV_LAST_ITEM_KIND = NAV_ITEM_LIFT
};

typedef struct NavAssetEntry {
    char *agent_type;
    NavMesh *mesh;
    struct NavMeshIndex *index; /* NULL unless the mesh is loaded tile by tile */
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
char *nav_asset_copy_name(NavAsset *asset, const char *name);

static inline bool nav_kind_has_agent(uint32_t kind)
{
    return kind == NAV_ITEM_AGENT || kind == NAV_ITEM_SPAWN;
}

#endif
