/* What a door needs before it opens. A button or a trigger becomes a key that lies where the player would
 * touch it, so checks find out whether it can be got to first. A door gets no key if anything else may open
 * it, such as a shot, a death or a script. */
#include <navcore/agent.h>
#include <string.h>

#include "import/child/map-items.h"

enum {
    DOOR_DONT_LINK = 4, /* these three in Quake alone */
    DOOR_NEEDS_GOLD = 8,
    DOOR_NEEDS_SILVER = 16,
    DOOR_USE_ONLY = 256,        /* in Half-Life */
    BREAKS_ONLY_BY_TRIGGER = 1, /* likewise */
    SECRET_ALWAYS_SHOT = 16,
    QUAKE_2_SECRET_ALWAYS_SHOT = 1,
    MOST_CALLERS = 64,
    MOST_COUNTED = 8,
};

/* An entity that gives another's name. */
typedef struct Mention {
    const NsMapEntity *entity;
    gboolean is_target;
} Mention;

typedef struct NamedDoor {
    const NsMapEntity *entity;
    NavBounds bounds;
} NamedDoor;

struct NsMapLocks {
    NsMap *map;
    GHashTable *mentions; /* an array of them for each name */
    GArray *named_doors;
    GHashTable *buttons; /* the names of those that have been added */
};

const char *ns_map_name_key(const char *class)
{
    if (g_str_equal(class, "item_key1") || g_str_equal(class, "item_key2"))
        return g_str_equal(class, "item_key1") ? "Silver Key" : "Gold Key";
    return g_str_has_prefix(class, "key_") ? class : NULL;
}

static const char *get_name(const NsMapEntity *entity)
{
    return ns_map_get_text(entity, "targetname");
}

/* Takes over `name`. Keys are in lower case, and so the names are too. */
static void add_mention(NsMapLocks *locks, char *name, Mention mention)
{
    GArray *mentions = g_hash_table_lookup(locks->mentions, name);
    if (mentions) {
        g_free(name);
    } else {
        mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
        g_hash_table_insert(locks->mentions, name, mentions);
    }
    g_array_append_val(mentions, mention);
}

/* Mods add keys such as "target2". Half-Life's multi_manager has its targets as keys, with "#1" on a repeat.
 */
static void add_mentions(NsMapLocks *locks, const NsMapEntity *entity)
{
    static const char *const own[] = {"classname", "origin", "targetname", "team", NULL};
    GHashTableIter iter;
    char *key, *value;
    g_hash_table_iter_init(&iter, entity->values);
    while (g_hash_table_iter_next(&iter, (gpointer *)&key, (gpointer *)&value)) {
        if (g_strv_contains(own, key) || *key == '_')
            continue;
        if (ns_map_is_class(entity, "multi_manager"))
            add_mention(locks, g_strndup(key, strcspn(key, "#")), (Mention){entity, TRUE});
        else if (*value)
            add_mention(locks, g_ascii_strdown(value, -1), (Mention){entity, strstr(key, "target") != NULL});
    }
}

NsMapLocks *ns_map_locks_new(NsMap *map)
{
    NsMapLocks *locks = g_new(NsMapLocks, 1);
    *locks = (NsMapLocks){
        map, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        g_array_new(FALSE, FALSE, sizeof(NamedDoor)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    ns_foreach_entity (entity, map) {
        if (entity->is_absent)
            continue;
        add_mentions(locks, entity);
        if (entity->shapes->len > 0 && *get_name(entity) && ns_map_is_class(entity, "func_door*"))
            g_array_append_vals(locks->named_doors, &(NamedDoor){entity, ns_map_fit_box(entity).bounds}, 1);
    }
    return locks;
}

void ns_map_locks_free(NsMapLocks *locks)
{
    g_hash_table_unref(locks->mentions);
    g_array_unref(locks->named_doors);
    g_hash_table_unref(locks->buttons);
    g_free(locks);
}

/* What fires a name, through any relays. */
typedef struct Callers {
    const NsMapEntity *seen[MOST_CALLERS], *touched[MOST_CALLERS];
    guint seen_count, touched_count;
    const NsMapEntity *counter; /* if all that fires the name goes through one */
    const char *key;            /* that Quake 2's trigger_key asks for */
    gboolean has_other;
} Callers;

static gboolean is_touched(const NsMapEntity *entity)
{
    return entity->shapes->len > 0 && ns_map_get_number(entity, "health", 0) == 0 &&
           (ns_map_is_class(entity, "*button*") || ns_map_is_class(entity, "trigger_*"));
}

static void find_callers(const NsMapLocks *locks, const char *name, Callers *callers, gboolean is_only_way)
{
    static const char *const relays[] = {"trigger_relay", "trigger_counter", "target_relay",
                                         "target_delay",  "multi_manager",   NULL};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const GArray *mentions = g_hash_table_lookup(locks->mentions, lower);
    for (guint i = 0; mentions && i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        const NsMapEntity *entity = mention.entity;
        gboolean is_seen = FALSE, is_relay = ns_map_is_any_class(entity, relays);
        for (guint k = 0; k < callers->seen_count; k++)
            is_seen |= callers->seen[k] == entity;
        if (is_seen)
            continue;
        if (callers->seen_count == MOST_CALLERS) {
            callers->has_other = TRUE;
            return;
        }
        callers->seen[callers->seen_count++] = entity;
        if (mention.is_target && ns_map_is_class(entity, "trigger_key"))
            callers->key = ns_map_name_key(ns_map_get_text(entity, "item"));
        if (!mention.is_target || !(is_relay || is_touched(entity))) {
            callers->has_other = TRUE;
            continue;
        }
        if (is_only_way && mentions->len == 1 && !callers->counter &&
            ns_map_is_class(entity, "trigger_counter"))
            callers->counter = entity;
        if (!is_relay)
            callers->touched[callers->touched_count++] = entity;
        find_callers(locks, get_name(entity), callers, is_only_way && is_relay && mentions->len == 1);
    }
}

const NsMapEntity *ns_map_find_trigger(const NsMapLocks *locks, const NsMapEntity *entity)
{
    Callers callers = {0};
    find_callers(locks, get_name(entity), &callers, FALSE);
    return callers.touched[0];
}

/* The halves of a door move as one if they share a team or, in Quake, if they touch. */
static const char *find_linked_name(const NsMapLocks *locks, const NsMapEntity *door)
{
    if (*get_name(door))
        return get_name(door);
    const char *team = ns_map_get_text(door, "team");
    gboolean links = locks->map->game == NS_GAME_QUAKE && ns_map_is_class(door, "func_door") &&
                     !ns_map_has_flag(door, DOOR_DONT_LINK);
    NavBounds near = ns_bounds_grow(ns_map_fit_box(door).bounds, NS_MAP_UNIT);
    for (guint i = 0; (links || *team) && i < locks->named_doors->len; i++) {
        const NamedDoor *other = &g_array_index(locks->named_doors, NamedDoor, i);
        if (*team ? g_str_equal(team, ns_map_get_text(other->entity, "team"))
                  : ns_bounds_overlap(near, other->bounds) && ns_map_is_class(other->entity, "func_door") &&
                        !ns_map_has_flag(other->entity, DOOR_DONT_LINK))
            return get_name(other->entity);
    }
    return "";
}

/* Though it has a name, the player can shoot it or use it. */
static gboolean opens_unasked(NsGame game, const NsMapEntity *door)
{
    if (ns_map_is_class(door, "func_breakable"))
        return game != NS_GAME_HALF_LIFE || !ns_map_has_flag(door, BREAKS_ONLY_BY_TRIGGER);
    if (ns_map_is_class(door, "func_explosive"))
        return FALSE;
    if (ns_map_is_class(door, "func_door_secret"))
        return ns_map_has_flag(door,
                               game == NS_GAME_QUAKE_2 ? QUAKE_2_SECRET_ALWAYS_SHOT : SECRET_ALWAYS_SHOT);
    return game == NS_GAME_HALF_LIFE ? ns_map_has_flag(door, DOOR_USE_ONLY)
                                     : ns_map_get_number(door, "health", 0) != 0;
}

/* FALSE if one has no floor, or is a trigger round the door, which then opens from both sides by itself. */
static gboolean find_touches(const NsMap *map, const Callers *callers, const NsModelItem *door,
                             NavVec3 *places)
{
    NavBounds middle = {door->position, door->position};
    middle.min.y -= door->size.y / 2;
    for (guint i = 0; i < callers->touched_count; i++)
        if (!ns_map_find_touch(map, callers->touched[i], &places[i]) ||
            ns_bounds_overlap(middle, ns_map_fit_box(callers->touched[i]).bounds))
            return FALSE;
    return TRUE;
}

/* A door takes one key, so one that needs several buttons is added once for each. FALSE if it has not been.
 */
static gboolean add_with_buttons(NsMapItems *items, NsMapEntity *entity, const char *name, NsModelItem door,
                                 const Callers *callers)
{
    NsMapLocks *locks = items->locks;
    NavVec3 places[MOST_CALLERS];
    guint count = callers->touched_count;
    gboolean needs_all = callers->counter && count > 1 && count <= MOST_COUNTED &&
                         ns_map_get_number(callers->counter, "count", 2) == count;
    if (!find_touches(locks->map, callers, &door, places))
        return FALSE;
    const char *noun = ns_map_is_class(callers->touched[0], "trigger_*") ? "Trigger" : "Button";
    for (guint part = 0; part < (needs_all ? count : 1); part++) {
        g_autofree char *key =
            needs_all ? g_strdup_printf("%s %s %u", noun, find_linked_name(locks, entity), part + 1)
                      : g_strdup_printf("%s %s", noun, find_linked_name(locks, entity));
        gboolean is_new = !g_hash_table_contains(locks->buttons, key);
        if (is_new && g_hash_table_size(locks->buttons) == NAV_MAX_AGENT_KEYS) {
            ns_scene_warn(
                locks->map->scene,
                "The door at line %u is taken to need no button, as only the first %d buttons are followed",
                entity->line, NAV_MAX_AGENT_KEYS);
            return part > 0;
        }
        g_hash_table_add(locks->buttons, g_strdup(key));
        for (guint i = 0; is_new && i < count; i++)
            if (!needs_all || i == part)
                ns_map_add_item(items, entity, key, (NsModelItem){NS_ITEM_BUTTON, .position = places[i]});
        door.kind = NS_ITEM_BUTTON_DOOR;
        door.text = key;
        ns_map_add_item(items, entity, name, door);
    }
    return TRUE;
}

void ns_map_add_door(NsMapItems *items, NsMapEntity *entity, NsModelItem door)
{
    NsGame game = items->map->game;
    g_autofree char *name = ns_map_name_item(items, entity, "Door", door.position);
    const char *own = find_linked_name(items->locks, entity);
    Callers callers = {0};
    find_callers(items->locks, own, &callers, TRUE);
    door.text = callers.key;
    if (game == NS_GAME_QUAKE && ns_map_is_class(entity, "func_door") &&
        ns_map_has_flag(entity, DOOR_NEEDS_GOLD | DOOR_NEEDS_SILVER))
        door.text = ns_map_name_key(ns_map_has_flag(entity, DOOR_NEEDS_GOLD) ? "item_key2" : "item_key1");
    g_autofree char *missing = g_strconcat("Trigger ", own, NULL);
    if (*own && !door.text && !door.is_open && !callers.has_other && !opens_unasked(game, entity)) {
        if (callers.touched_count > 0 && add_with_buttons(items, entity, name, door, &callers))
            return;
        /* Nothing fires it, so its key lies nowhere. In the other games a script may open it. */
        if (callers.touched_count == 0 && game != NS_GAME_QUAKE_3 && game != NS_GAME_OTHER) {
            door.kind = NS_ITEM_BUTTON_DOOR;
            door.text = missing;
        }
    }
    ns_map_add_item(items, entity, name, door);
}
