/* Doors and agents give their keys by name, since a game may hand out a key that lies nowhere in the level.
 * This keeps those names in step with the keys that do. */
#ifndef NS_MODEL_KEYS_H
#define NS_MODEL_KEYS_H

#include "base/nav-autoptr.h"
#include "model/level.h"

G_BEGIN_DECLS

/* Those that an agent or a spawn point starts with, or the one that a door needs. Never NULL. */
GStrv ns_object_list_keys(const NsObject *object);
gboolean ns_object_has_keys(const NsObject *object);
/* Names that are not UTF-8 are mended. A door takes only the first. */
void ns_object_set_keys(NsObject *object, const char *const *names, gsize count);
/* Has a query hold just these keys. `names` is NULL-terminated, or NULL. A key's id is nav_name_id(). */
void ns_query_hold_keys(NavQuery *query, const char *const *names);

/* Some keys' names as one value, like that of a property that names keys. 0 is none. */
typedef GQuark NsKeyring;
NsKeyring ns_keyring_new(const char *const *names);
NsKeyring ns_object_get_keyring(const NsObject *object); /* as ns_object_list_keys() */
GStrv ns_keyring_list(NsKeyring keys);
gboolean ns_keyring_has(NsKeyring keys, const char *name);
NsKeyring ns_keyring_with(NsKeyring keys, const char *name, gboolean is_held);
void ns_query_hold_keyring(NavQuery *query, NsKeyring keys);

/* The names of its keys and of those that its doors need, sorted and once each. They are interned. */
GPtrArray *ns_level_list_key_names(const NsLevel *level);
const NsObject *ns_level_find_key(const NsLevel *level, const char *name); /* or NULL */

/* For a member of a copy: a key that lies in the prefab is the copy's own, "Copy/Key". Any other is the
 * level's, so that one key can open a door in every copy. */
void ns_object_scope_keys(NsObject *member, const NsLevel *prefab, const char *copy);
void ns_object_unscope_keys(NsObject *item, const char *copy);

/* `new_names` goes from one interned name to another. True if anything changed. */
gboolean ns_object_map_keys(NsObject *object, GHashTable *new_names);
/* Has doors and agents follow the keys that have been renamed since `before`. True if any did. */
gboolean ns_level_follow_keys(NsLevel *draft, const NsLevel *before);

G_END_DECLS

#endif
