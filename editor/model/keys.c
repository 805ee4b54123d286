#include "model/keys.h"

#include "model/kinds/door.h"

/* An item has at most one. */
static const NsProperty *find_property(const NsObject *object)
{
    ns_foreach_property (property, object->kind)
        if (property->names_keys)
            return property;
    return NULL;
}

GStrv ns_object_list_keys(const NsObject *object)
{
    const NsProperty *property = find_property(object);
    return property ? ns_property_list_names(property, ns_object_get_property(object, property, 0))
                    : g_new0(char *, 1);
}

gboolean ns_object_has_keys(const NsObject *object)
{
    const NsProperty *property = ns_object_is_markup(object) ? find_property(object) : NULL;
    return property && ns_object_get_property(object, property, 0) != 0;
}

void ns_object_set_keys(NsObject *object, const char *const *names, gsize count)
{
    const NsProperty *property = find_property(object);
    g_autoptr(GPtrArray) valid = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(valid, g_utf8_make_valid(names[i], -1));
    if (property)
        ns_object_set_property(object, property, 0,
                               ns_property_join_names(property, (const char *const *)valid->pdata));
}

void ns_query_hold_keys(NavQuery *query, const char *const *names)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (; names && *names; names++)
        g_array_append_vals(keys, (uint64_t[]){nav_name_id(*names)}, 1);
    if (nav_query_set_keys(query, (const uint64_t *)keys->data, keys->len, NULL) != NAV_OK)
        ns_require_memory(NULL);
}

static const NsProperty keyring = {.type = NS_VALUE_NAMES};

NsKeyring ns_keyring_new(const char *const *names)
{
    return (NsKeyring)ns_property_join_names(&keyring, names);
}

NsKeyring ns_object_get_keyring(const NsObject *object)
{
    const NsProperty *property = find_property(object);
    return property ? (NsKeyring)ns_object_get_property(object, property, 0) : 0;
}

GStrv ns_keyring_list(NsKeyring keys)
{
    return ns_property_list_names(&keyring, keys);
}

gboolean ns_keyring_has(NsKeyring keys, const char *name)
{
    g_auto(GStrv) names = ns_keyring_list(keys);
    return g_strv_contains((const char *const *)names, name);
}

NsKeyring ns_keyring_with(NsKeyring keys, const char *name, gboolean is_held)
{
    g_auto(GStrv) names = ns_keyring_list(keys);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **other = names; *other; other++)
        if (!g_str_equal(*other, name))
            g_ptr_array_add(kept, *other);
    if (is_held)
        g_ptr_array_add(kept, (gpointer)name);
    return ns_keyring_new((const char *const *)kept->pdata);
}

void ns_query_hold_keyring(NavQuery *query, NsKeyring keys)
{
    g_auto(GStrv) names = ns_keyring_list(keys);
    ns_query_hold_keys(query, (const char *const *)names);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *ns_level_list_key_names(const NsLevel *level)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    GPtrArray *names = g_ptr_array_new();
    ns_foreach_markup (key, level, &ns_kind_key)
        if (g_hash_table_add(known, (gpointer)g_intern_string(key->name)))
            g_ptr_array_add(names, (gpointer)g_intern_string(key->name));
    ns_foreach_markup (door, level, &ns_kind_door)
        if (ns_door_get_key(door) && g_hash_table_add(known, (gpointer)ns_door_get_key(door)))
            g_ptr_array_add(names, (gpointer)ns_door_get_key(door));
    g_ptr_array_sort(names, compare_names);
    return names;
}

const NsObject *ns_level_find_key(const NsLevel *level, const char *name)
{
    ns_foreach_markup (key, level, &ns_kind_key)
        if (g_strcmp0(key->name, name) == 0)
            return key;
    return NULL;
}

/* Gives a new name, or NULL to keep the old one. */
typedef char *(*Renamer)(const char *name, gconstpointer user);

static gboolean rename_keys(NsObject *object, Renamer rename, gconstpointer user)
{
    g_auto(GStrv) names = ns_object_list_keys(object);
    gboolean has_changed = FALSE;
    for (char **name = names; *name; name++) {
        char *new_name = rename(*name, user);
        if (new_name) {
            g_free(*name);
            *name = new_name;
            has_changed = TRUE;
        }
    }
    if (has_changed)
        ns_object_set_keys(object, (const char *const *)names, g_strv_length(names));
    return has_changed;
}

typedef struct Scope {
    const NsLevel *prefab;
    const char *copy;
} Scope;

static char *add_scope(const char *name, gconstpointer user)
{
    const Scope *scope = user;
    return ns_level_find_key(scope->prefab, name) ? g_strconcat(scope->copy, "/", name, NULL) : NULL;
}

void ns_object_scope_keys(NsObject *member, const NsLevel *prefab, const char *copy)
{
    if (ns_object_has_keys(member))
        rename_keys(member, add_scope, &(Scope){prefab, copy});
}

static char *remove_scope(const char *name, gconstpointer copy)
{
    gsize length = strlen(copy);
    return g_str_has_prefix(name, copy) && name[length] == '/' && name[length + 1]
               ? g_strdup(name + length + 1)
               : NULL;
}

void ns_object_unscope_keys(NsObject *item, const char *copy)
{
    rename_keys(item, remove_scope, copy);
}

static char *look_up(const char *name, gconstpointer new_names)
{
    return g_strdup(g_hash_table_lookup((GHashTable *)new_names, g_intern_string(name)));
}

gboolean ns_object_map_keys(NsObject *object, GHashTable *new_names)
{
    return rename_keys(object, look_up, new_names);
}

static void note_rename(const NsObject *before, const NsObject *after, gpointer new_names)
{
    if (before && after && after->kind->is_key && !g_str_equal(before->name, after->name))
        g_hash_table_insert(new_names, (gpointer)g_intern_string(before->name),
                            (gpointer)g_intern_string(after->name));
}

gboolean ns_level_follow_keys(NsLevel *draft, const NsLevel *before)
{
    if (ns_level_shares_markup(draft, before))
        return FALSE;
    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    ns_level_diff_objects(before, draft, note_rename, new_names);
    if (g_hash_table_size(new_names) == 0)
        return FALSE;
    /* A file written by hand may have two keys of one name. */
    ns_foreach_markup (key, draft, &ns_kind_key)
        g_hash_table_remove(new_names, g_intern_string(key->name));
    gboolean has_changed = FALSE;
    ns_foreach_markup (item, draft, NS_ANY_KIND) {
        g_autoptr(NsObject) copy = ns_object_has_keys(item) ? ns_object_copy(item) : NULL;
        if (copy && ns_object_map_keys(copy, new_names)) {
            ns_level_put_object(draft, g_steal_pointer(&copy));
            has_changed = TRUE;
        }
    }
    return has_changed;
}
