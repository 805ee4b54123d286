/* The `.navmesh` asset: one named mesh for each agent type, and the level's markup. It copies all that it is
 * given. Adding to it may move what it has handed out. The caller reads and writes the files. */
#ifndef NAVCORE_ASSET_H
#define NAVCORE_ASSET_H

#include "grid.h"
#include "item.h"
#include "obstacle.h"
#include "query.h"
#include "route.h"
#include "sim.h"

NAV_BEGIN_DECLS

typedef struct NavAsset NavAsset;

NAV_API NavStatus nav_asset_create(const NavAllocator *allocator, NavAsset **asset, NavError *error);
NAV_API void nav_asset_destroy(NavAsset *asset);

/* The name must be new to the asset. It takes a reference to the mesh as baked, without any carving. */
NAV_API NavStatus nav_asset_add_mesh(NavAsset *asset, const char *agent_type, NavMesh *mesh, NavError *error);
NAV_API size_t nav_asset_mesh_count(const NavAsset *asset);
NAV_API NavMesh *nav_asset_mesh(const NavAsset *asset, size_t index); /* the asset's own reference */
NAV_API const char *nav_asset_agent_type(const NavAsset *asset, size_t index);

/* An area type. Start from nav_area_defaults(). */
typedef struct NavArea {
    size_t size;
    const char *name;
    double cost;    /* of a metre in plan: 1 to 1,000,000; default 1 */
    uint32_t id;    /* below NAV_MAX_AREAS */
    uint32_t color; /* 0xRRGGBB */
} NavArea;

NAV_API void nav_area_init(NavArea *area, size_t size);

static inline NavArea nav_area_defaults(void)
{
    NavArea area;
    nav_area_init(&area, sizeof area);
    return area;
}

/* Its id must be new to the asset. */
NAV_API NavStatus nav_asset_add_area(NavAsset *asset, const NavArea *area, NavError *error);
NAV_API size_t nav_asset_area_count(const NavAsset *asset);
NAV_API const NavArea *nav_asset_area(const NavAsset *asset, size_t index);
/* Overwrites the costs of an initialised filter. An area that the asset lacks costs 1. */
NAV_API void nav_asset_get_filter(const NavAsset *asset, NavFilter *filter);

/* Names or renames a manual link or a lift. The names of links, obstacles and routes need not be unique. */
NAV_API NavStatus nav_asset_name_link(NavAsset *asset, uint64_t id, const char *name, NavError *error);
NAV_API const char *nav_asset_link_name(const NavAsset *asset, uint64_t id); /* NULL if it has none */
/* Gives the first link that has the name. */
NAV_API bool nav_asset_find_link(const NavAsset *asset, const char *name, uint64_t *id);

NAV_API NavStatus nav_asset_add_obstacle(NavAsset *asset, const char *name, const NavObstacle *obstacle,
                                         NavError *error);
NAV_API size_t nav_asset_obstacle_count(const NavAsset *asset);
NAV_API const NavObstacle *nav_asset_obstacle(const NavAsset *asset, size_t index);
NAV_API const char *nav_asset_obstacle_name(const NavAsset *asset, size_t index);

NAV_API NavStatus nav_asset_add_route(NavAsset *asset, const char *name, const NavRoute *route,
                                      NavError *error);
NAV_API size_t nav_asset_route_count(const NavAsset *asset);
NAV_API const NavRoute *nav_asset_route(const NavAsset *asset, size_t index);
NAV_API const char *nav_asset_route_name(const NavAsset *asset, size_t index);

/* Add the meshes, routes and obstacles that it refers to first. */
NAV_API NavStatus nav_asset_add_item(NavAsset *asset, const NavItem *item, NavError *error);
NAV_API size_t nav_asset_item_count(const NavAsset *asset);
NAV_API const NavItem *nav_asset_item(const NavAsset *asset, size_t index);
/* The first of that kind with that name, or NULL. It looks through them all, so keep the result. */
NAV_API const NavItem *nav_asset_find_item(const NavAsset *asset, NavItemKind kind, const char *name);

enum {
    NAV_HASH_SIZE = 32
};

/* Stands for what the asset was made from. All zeros, as at first, is none, which reads as NULL. */
NAV_API void nav_asset_set_input_hash(NavAsset *asset, const uint8_t hash[NAV_HASH_SIZE]);
NAV_API const uint8_t *nav_asset_input_hash(const NavAsset *asset);
/* Of the file that it was read from, or else the latest, which is the one that is written. */
NAV_API uint32_t nav_asset_version(const NavAsset *asset);

/* An asset has at most one grid graph. It takes a reference; NULL removes it. */
NAV_API void nav_asset_set_grid(NavAsset *asset, NavGridGraph *grid);
NAV_API NavGridGraph *nav_asset_grid(const NavAsset *asset); /* the asset's own reference, or NULL */

/* Returns the size of the asset's file, and writes it to `bytes` if `capacity` is at least that. */
NAV_API size_t nav_asset_write(const NavAsset *asset, void *bytes, size_t capacity);

/* Checks the version, the checksum and every count, index and polygon, so that no query on an asset that
 * loads can go astray. It skips what a later release added, and an item of a kind that it does not know reads
 * as NAV_ITEM_OBJECT. The bytes are not needed afterwards. */
NAV_API NavStatus nav_asset_read(const void *bytes, size_t size, const NavAllocator *allocator,
                                 NavAsset **asset, NavError *error);

/* Gives a simulation the asset's meshes, costs, grid, routes, obstacles and keys, and with `with_agents` its
 * agents and spawn points. An agent type is the index of its mesh, and each route and each item has its index
 * plus 1 as its id. The asset is not needed afterwards. After a failure the simulation has only some of it.
 */
NAV_API NavStatus nav_sim_add_asset(NavSim *sim, const NavAsset *asset, bool with_agents, NavError *error);

NAV_END_DECLS

#endif
