/* What the files that turn a map's entities into items share. */
#ifndef NS_IMPORT_CHILD_MAP_ITEMS_H
#define NS_IMPORT_CHILD_MAP_ITEMS_H

#include "import/child/map-floors.h"
#include "import/child/map-measure.h"

typedef struct NsMapItems {
    NsMap *map;
    GHashTable *named;  /* the first entity of each targetname */
    GHashTable *shared; /* how many entities have each class and targetname */
    GHashTable *uses;   /* of each item's name */
    GHashTable *routes; /* from a path_corner to one more than its route's index, or 0 if a train has it */
    struct NsMapLocks *locks;
} NsMapItems;

/* map-items.c */

/* As "Door gate" by its targetname, or else as "Door 64 -128 0" by `place`. Overrides go by these names, so
 * they do not depend on the order of the file. Free it. */
char *ns_map_name_item(const NsMapItems *items, const NsMapEntity *entity, const char *noun, NavVec3 place);
/* The item belongs to the entity's node, unless it is a volume. A name that is taken gets a number. */
uint32_t ns_map_add_item(NsMapItems *items, NsMapEntity *entity, const char *name, NsModelItem item);
NsMapEntity *ns_map_find_target(const NsMapItems *items, const NsMapEntity *entity);
/* Where the player could stand and touch a brush entity. FALSE if there is nowhere. */
gboolean ns_map_find_touch(const NsMap *map, const NsMapEntity *entity, NavVec3 *foot);
/* The floor at a point entity, or where the player would touch a brush entity. */
gboolean ns_map_find_foot(const NsMap *map, const NsMapEntity *entity, NavVec3 *foot);

/* map-links.c */

/* These do nothing for an entity of another class. */
void ns_map_add_teleporter(NsMapItems *items, NsMapEntity *entity);
void ns_map_add_jump_pad(NsMapItems *items, NsMapEntity *entity);
void ns_map_add_ladders(NsMapItems *items, NsMapEntity *entity);

/* map-locks.c */

typedef struct NsMapLocks NsMapLocks;

NsMapLocks *ns_map_locks_new(NsMap *map);
void ns_map_locks_free(NsMapLocks *locks);
/* NULL for a class that is no key. */
const char *ns_map_name_key(const char *class);
/* A trigger or a button that fires the entity, or NULL. */
const NsMapEntity *ns_map_find_trigger(const NsMapLocks *locks, const NsMapEntity *entity);
/* Adds `door`, locked if the map says so, and the buttons that open it. */
void ns_map_add_door(NsMapItems *items, NsMapEntity *entity, NsModelItem door);

#endif
