/* The locked doors that a path lacks the keys for, as words and as fixes. */
#include <glib/gi18n.h>

#include "analysis/reach/trial.h"
#include "nav/doors.h"

static gboolean is_complete(NavQuery *query, const NsPathQuestion *question, NavPath *path)
{
    return nav_query_path(query, question->from, question->to, NS_SNAP_DISTANCE, path, NULL) == NAV_OK &&
           nav_path_status(path) == NAV_PATH_COMPLETE;
}

static void switch_doors(NavQuery *query, const GArray *doors, gboolean unlocks)
{
    for (guint i = 0; i < doors->len; i++) {
        const NavDoor *door = &g_array_index(doors, NsLevelDoor, i).door;
        nav_query_reset_door(query, door->id);
        if (unlocks && door->state == NAV_DOOR_LOCKED)
            nav_query_switch_door(query, door->id, NAV_DOOR_CLOSED, NULL);
    }
}

/* An array of NsLevelDoor, in the order of the path, of which it can spare none. It is empty if the path is
 * complete already, or would not be anyway. */
static GArray *find_locks(NavQuery *query, const GArray *doors, const NsPathQuestion *question)
{
    GArray *locks = g_array_new(FALSE, FALSE, sizeof(NsLevelDoor));
    g_autoptr(NavPath) path = ns_path_new();
    switch_doors(query, doors, TRUE);
    gboolean opens = doors->len > 0 && is_complete(query, question, path);
    switch_doors(query, doors, FALSE);
    ns_query_hold_keyring(query, question->keys);
    for (size_t i = 0; opens && i < nav_path_door_count(path); i++) {
        const NsLevelDoor *entry = ns_doors_find(doors, nav_path_door(path, i)->door.id);
        if (!entry || nav_query_passes_door(query, entry->door.id))
            continue;
        g_array_append_vals(locks, entry, 1);
        nav_query_switch_door(query, entry->door.id, NAV_DOOR_CLOSED, NULL);
    }
    for (guint i = locks->len; i-- > 0;) {
        uint64_t id = g_array_index(locks, NsLevelDoor, i).door.id;
        nav_query_reset_door(query, id);
        if (is_complete(query, question, path))
            g_array_remove_index(locks, i);
        else
            nav_query_switch_door(query, id, NAV_DOOR_CLOSED, NULL);
    }
    switch_doors(query, doors, FALSE);
    return locks;
}

char *ns_explain_locks(const NsPathQuestion *question)
{
    g_autoptr(NavQuery) query = ns_query_new(question->mesh, &question->filter);
    g_autoptr(GArray) doors = ns_level_list_doors(question->level);
    g_autoptr(GArray) locks = find_locks(query, doors, question);
    if (locks->len == 0)
        return NULL;
    const NsObject *door = g_array_index(locks, NsLevelDoor, 0).object;
    GString *text = g_string_new(NULL);
    if (ns_door_get_key(door))
        g_string_printf(text, _("The door “%s” is locked and needs “%s”"), door->name, ns_door_get_key(door));
    else
        g_string_printf(text, _("The door “%s” is locked and has no key"), door->name);
    if (locks->len > 1)
        g_string_append_printf(text, _(". It is the first of %u locked doors"), locks->len);
    return g_string_free(text, FALSE);
}

NavVec3 ns_trial_open_locks(const NsTrial *trial, NavQuery *query, gboolean uses_keys, GArray *tweaks)
{
    g_autoptr(GArray) doors = ns_level_list_doors(trial->question->level);
    g_autoptr(GArray) locks = find_locks(query, doors, trial->question);
    NsKeyring keys = trial->question->keys;
    for (guint i = 0; i < locks->len; i++) {
        const NsLevelDoor *lock = &g_array_index(locks, NsLevelDoor, i);
        NsTweak tweak = {.kind = NS_TWEAK_HOLD_KEY, .key = ns_door_get_key(lock->object)};
        if (uses_keys && tweak.key && ns_keyring_has(keys, tweak.key))
            continue;
        if (uses_keys && tweak.key) {
            keys = ns_keyring_with(keys, tweak.key, TRUE);
        } else {
            tweak = (NsTweak){.kind = NS_TWEAK_PROPERTY,
                              .object = lock->object->id,
                              .property = ns_door_get_state_property(),
                              .value = NAV_DOOR_CLOSED};
            nav_query_switch_door(query, lock->door.id, NAV_DOOR_CLOSED, NULL);
        }
        g_array_append_val(tweaks, tweak);
    }
    ns_query_hold_keyring(query, keys);
    return locks->len > 0 ? g_array_index(locks, NsLevelDoor, 0).object->position : trial->question->to;
}

NsKeyring ns_tweaks_hold_keys(const GArray *tweaks, NsKeyring keys)
{
    for (guint i = 0; i < tweaks->len; i++)
        if (g_array_index(tweaks, NsTweak, i).kind == NS_TWEAK_HOLD_KEY)
            keys = ns_keyring_with(keys, g_array_index(tweaks, NsTweak, i).key, TRUE);
    return keys;
}
