/* What NavsmithQuery and NavsmithCrowd share: a mesh, with doors, links and obstacles that go by name. */
#ifndef NS_GODOT_WORLD_H
#define NS_GODOT_WORLD_H

#include "instances.h"

typedef struct NsWorld NsWorld;

/* They are called only once there is a mesh, and fill in the instance's error. */
typedef struct NsWorldHooks {
    NavStatus (*switch_door)(NsWorld *world, uint64_t id, NavDoorState state);
    NavStatus (*switch_link)(NsWorld *world, uint64_t id, bool is_on);
    NavStatus (*set_obstacle)(NsWorld *world, uint64_t id, const NavObstacle *obstacle);
    void (*remove_obstacle)(NsWorld *world, uint64_t id);
} NsWorldHooks;

typedef struct NsItemName {
    uint64_t name;
    NavItemKind kind;
} NsItemName;

/* The start of an instance. */
struct NsWorld {
    GdInstance base;
    const NsWorldHooks *hooks;
    NavMesh *mesh; /* as baked; NULL until one is set */
    bool has_asset;
    NS_LIST(NsItemName) items; /* the asset's */
};

/* Whether what the world holds may stay under that mesh, as it may from one bake to the next. */
bool ns_world_carries_over(const NsWorld *world, const NsMesh *mesh);
NavStatus ns_world_set_mesh(NsWorld *world, const NsMesh *mesh, const NsWorldHooks *hooks);
void ns_world_clear(NsWorld *world);
/* Shows an error if it has none. */
bool ns_world_has_mesh(NsWorld *world);
/* The id that nav_sim_add_asset() gives the first such item, or else the name's own. */
uint64_t ns_world_find_item(const NsWorld *world, NavItemKind kind, const GdValue *name);

GdValue ns_world_set_door_state(void *instance, const GdValue *arguments);
GdValue ns_world_set_link_enabled(void *instance, const GdValue *arguments);
GdValue ns_world_set_obstacle(void *instance, const GdValue *arguments);
GdValue ns_world_remove_obstacle(void *instance, const GdValue *arguments);

/* clang-format off */
#define NS_WORLD_METHODS                                                                                     \
    {"set_door_state", ns_world_set_door_state, GD_BOOL, {{"name", GD_STRING}, {"state", GD_INT}}},          \
    {"set_link_enabled", ns_world_set_link_enabled, GD_BOOL, {{"name", GD_STRING}, {"enabled", GD_BOOL}}},   \
    {"set_obstacle", ns_world_set_obstacle, GD_BOOL,                                                         \
     {{"name", GD_STRING}, {"transform", GD_TRANSFORM}, {"shape", GD_INT}}},                                 \
    {"remove_obstacle", ns_world_remove_obstacle, GD_NIL, {{"name", GD_STRING}}},                            \
    {"get_error", gd_get_error, GD_STRING}
/* clang-format on */

#endif
