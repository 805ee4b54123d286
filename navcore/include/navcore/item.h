/* A named thing of the level, as an asset holds it, with the designer's custom properties. */
#ifndef NAVCORE_ITEM_H
#define NAVCORE_ITEM_H

#include "agent.h"

NAV_BEGIN_DECLS

typedef enum NavItemKind {
    NAV_ITEM_OBJECT = 0, /* geometry or a group, without its triangles */
    NAV_ITEM_VOLUME = 1,
    NAV_ITEM_LINK = 2,
    NAV_ITEM_ROUTE = 3,
    NAV_ITEM_OBSTACLE = 4,
    NAV_ITEM_BOUNDS = 5,
    NAV_ITEM_ANCHOR = 6,
    NAV_ITEM_AGENT = 7,
    NAV_ITEM_SPAWN = 8,
    NAV_ITEM_CHECK = 9,
    NAV_ITEM_DOOR = 10,
    NAV_ITEM_KEY = 11,
    NAV_ITEM_LIFT = 12,
    NAV_ITEM_ANY = 255, /* for nav_asset_find_item() */
} NavItemKind;

typedef enum NavPropertyType {
    NAV_PROPERTY_TEXT = 0,
    NAV_PROPERTY_NUMBER = 1,
    NAV_PROPERTY_FLAG = 2,
} NavPropertyType;

typedef struct NavProperty {
    const char *key;
    const char *text; /* in an asset it is "" for the other types */
    double number;    /* finite; 0 or 1 for a flag, and 0 for text */
    uint32_t type;    /* NavPropertyType */
} NavProperty;

/* Start from nav_item_defaults(). */
typedef struct NavItem {
    size_t size;
    const char *name;
    const NavProperty *properties;
    size_t property_count;

    NavVec3 position; /* of a link, a route or a check, its first point */
    NavVec3 rotation; /* degrees about Z, then X, then Y */
    NavVec3 extent;   /* of the box that a primitive shape fills; else 0 */
    /* The id of a link, a lift, a door or a key, or the index of a route or an obstacle in the asset's own
     * list. Else 0. */
    uint64_t reference;

    /* Of an agent or a spawn point, and NULL for the rest. Its `type` is the index of a mesh. It is ready for
     * a simulation in which each route and each item has its index plus 1 as its id. */
    const NavAgent *agent;
    uint64_t route;         /* with `speed`, an obstacle's for nav_sim_set_obstacle(); numbered likewise */
    double speed, interval; /* not negative */
    uint32_t most_alive, total; /* with `interval`, a spawn point's for nav_sim_set_spawn() */
    uint32_t kind;              /* NavItemKind */
    uint32_t area;              /* of an object, a volume or a link */
    const char *team;           /* of an agent or a spawn point; NULL for none, which in an asset is "" */

    /* The names of the keys that an agent or a spawn point starts with, or of the one that a door needs. */
    const char *const *keys;
    size_t key_count;
} NavItem;

NAV_API void nav_item_init(NavItem *item, size_t size);

static inline NavItem nav_item_defaults(void)
{
    NavItem item;
    nav_item_init(&item, sizeof item);
    return item;
}

/* NULL if it has no such key, or if `item` is NULL. */
NAV_API const NavProperty *nav_item_property(const NavItem *item, const char *key);

NAV_END_DECLS

#endif
