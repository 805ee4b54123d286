/* Makes a copy's members from its prefab's items. */
#include "model/prefab.h"

#include <jansson.h>
#include <string.h>

#include "base/error.h"
#include "model/keys.h"
#include "model/kinds/agent.h"
#include "model/kinds/object.h"
#include "model/limits.h"
#include "model/motion.h"
#include "model/references.h"

static gboolean is_hidden_or_locked(const NsProperty *property)
{
    return property == &ns_property_hidden || property == &ns_property_locked;
}

gboolean ns_property_can_be_overridden(const NsProperty *property)
{
    if (property->offset >= offsetof(NsObject, payload))
        return !property->is_point && property != &ns_property_yaw;
    return ns_property_is_per_node(property) || property == &ns_property_color ||
           is_hidden_or_locked(property);
}

guint64 ns_property_get_override_bit(const NsProperty *property, const NsKind *kind)
{
    guint64 bit = 1;
    ns_foreach_property (each, kind) {
        if (each == property)
            break;
        bit <<= 1;
    }
    g_assert(bit && bit < NS_OVERRIDDEN_CUSTOM);
    return bit;
}

json_t *ns_member_get_custom_overrides(const NsObject *member)
{
    json_t *overrides = json_object(), *own = member->properties, *given = member->origin->properties, *value;
    const char *key;
    json_object_foreach(own, key, value)
    {
        if (!json_equal(value, json_object_get(given, key)))
            json_object_set(overrides, key, value);
    }
    json_object_foreach(given, key, value)
    {
        if (!json_object_get(own, key))
            json_object_set_new(overrides, key, json_null());
    }
    return overrides;
}

void ns_object_override_custom(NsObject *object, json_t *overrides)
{
    json_t *merged = object->properties ? json_copy(object->properties) : json_object(), *value;
    const char *key;
    json_object_foreach(overrides, key, value)
    {
        if (json_is_null(value))
            json_object_del(merged, key);
        else
            json_object_set(merged, key, value);
    }
    json_decref(object->properties);
    object->properties = json_object_size(merged) > 0 ? json_incref(merged) : NULL;
    json_decref(merged);
}

/* What a set of items uses: a bit for each. */
typedef struct Usage {
    guint32 areas;
    guint64 agent_types;
} Usage;

G_STATIC_ASSERT(NAV_MAX_AGENT_TYPES <= 64);

static void add_usage(Usage *usage, const NsObject *item)
{
    usage->areas |= ns_object_get_areas(item);
    ns_foreach_property (property, item->kind)
        if (property->type == NS_VALUE_AGENT_TYPE)
            usage->agent_types |= G_GUINT64_CONSTANT(1) << (guint)ns_object_get_property(item, property, 0);
}

static gboolean fail_for_room(const char *name, int limit, const char *things, GError **error)
{
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("there is no room for “%s” within the limit of %d %s"),
                name, limit, things);
    return FALSE;
}

/* If `shares_first`, the first agent type goes to the draft's first, unless the draft has one of its name. */
static gboolean match_catalog(NsMembership *map, Usage usage, const NsLevel *from, NsLevel *draft,
                              gboolean shares_first, GError **error)
{
    for (guint id = 0; id < NAV_MAX_AREAS; id++) {
        const NsArea *area = usage.areas >> id & 1 ? ns_level_find_area(from, id) : NULL;
        map->areas[id] = area ? ns_level_adopt_area(draft, area) : NAV_AREA_WALKABLE;
        if (area && map->areas[id] == NAV_MAX_AREAS)
            return fail_for_room(area->name, NAV_MAX_AREAS, _("areas"), error);
    }
    for (guint i = 0; i < ns_level_get_agent_type_count(from); i++) {
        const NsAgentType *type = ns_level_get_agent_type(from, i);
        if (!(usage.agent_types >> i & 1) ||
            ns_level_find_agent_type(draft, type->name, &map->agent_types[i]) || (i == 0 && shares_first))
            continue;
        if (ns_level_get_agent_type_count(draft) == NAV_MAX_AGENT_TYPES)
            return fail_for_room(type->name, NAV_MAX_AGENT_TYPES, _("agent types"), error);
        map->agent_types[i] = ns_level_copy_agent_type(draft, type->name, type);
    }
    return TRUE;
}

static void map_catalog(NsObject *object, const NsMembership *map)
{
    ns_object_map_areas(object, map->areas);
    ns_foreach_property (property, object->kind)
        if (property->type == NS_VALUE_AGENT_TYPE)
            ns_object_set_property(object, property, 0,
                                   map->agent_types[(guint)ns_object_get_property(object, property, 0)]);
}

gboolean ns_object_adopt_catalog(NsObject *object, const NsLevel *from, NsLevel *draft, GError **error)
{
    Usage usage = {0};
    NsMembership map = {0};
    add_usage(&usage, object);
    guint index;
    gboolean shares_first = !ns_level_find_agent_type(from, ns_level_get_agent_type_name(draft, 0), &index);
    if (!match_catalog(&map, usage, from, draft, shares_first, error))
        return FALSE;
    map_catalog(object, &map);
    return TRUE;
}

enum {
    PLACING_STEPS = 5
};

/* Scales, turns about Z, X and Y, and moves, as ns_transform_compose() does. */
static NsMotion get_placing_step(const NsObject *copy, guint step, gboolean is_undone)
{
    NsMotion motion = ns_motion_none();
    NavVec3 scale = copy->scale;
    if (step == 0) {
        motion.scale = is_undone ? ns_vec3(1 / scale.x, 1 / scale.y, 1 / scale.z) : scale;
    } else if (step == PLACING_STEPS - 1) {
        motion.offset = ns_vec3_scale(copy->position, is_undone ? -1 : 1);
    } else {
        int axis = (int)(step + 1) % 3;
        motion.turn_axis = ns_vec3_with_axis(ns_vec3(0, 0, 0), axis, 1);
        motion.degrees = ns_vec3_axis(copy->rotation, axis) * (is_undone ? -1 : 1);
    }
    return motion;
}

void ns_object_place_as(NsObject *object, const NsObject *copy)
{
    for (guint step = 0; step < PLACING_STEPS; step++)
        ns_motion_move((NsMotion[]){get_placing_step(copy, step, FALSE)}, object);
}

void ns_object_unplace_from(NsObject *object, const NsObject *copy)
{
    for (guint step = PLACING_STEPS; step-- > 0;)
        ns_motion_move((NsMotion[]){get_placing_step(copy, step, TRUE)}, object);
}

GHashTable *ns_copy_list_members(const NsLevel *level, const NsObject *copy)
{
    GHashTable *members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ns_object_unref);
    for (guint i = 0; copy->members && i < copy->members->len; i++) {
        const NsObject *member = ns_level_find_object(level, g_array_index(copy->members, NsId, i));
        if (member && member->origin)
            g_hash_table_insert(members, GUINT_TO_POINTER(member->origin->id),
                                (gpointer)ns_object_ref(member));
    }
    return members;
}

static void clear_membership(gpointer membership)
{
    ns_object_unref(((NsMembership *)membership)->copy);
}

void ns_membership_unref(NsMembership *membership)
{
    g_atomic_rc_box_release_full(membership, clear_membership);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsMembership, ns_membership_unref)

static NsMembership *make_membership(NsLevel *draft, const NsObject *copy, GError **error)
{
    g_autoptr(NsMembership) membership = g_atomic_rc_box_new0(NsMembership);
    membership->copy = ns_object_copy(copy);
    ns_object_set_prefab(membership->copy, copy->prefab_path, NULL);
    g_clear_pointer(&membership->copy->members, g_array_unref);
    membership->transform = ns_object_get_transform(copy);
    Usage usage = {0};
    ns_foreach_object (item, copy->prefab->level)
        add_usage(&usage, item);
    return match_catalog(membership, usage, copy->prefab->level, draft, TRUE, error)
               ? g_steal_pointer(&membership)
               : NULL;
}

static gboolean memberships_equal(const NsMembership *a, const NsMembership *b)
{
    return a && a->copy->id == b->copy->id && memcmp(a->areas, b->areas, sizeof a->areas) == 0 &&
           memcmp(a->agent_types, b->agent_types, sizeof a->agent_types) == 0 &&
           ns_object_equal(a->copy, b->copy);
}

typedef struct Expansion {
    NsLevel *draft;
    NsMembership *membership;
    GHashTable *ids; /* from the prefab's to the level's */
    const NsLevel *prefab;
} Expansion;

/* What an item leaves at its default, it takes from the copy. */
static void inherit(NsObject *member, const NsObject *copy)
{
    const NsObject *defaults = ns_kind_get_defaults(copy->kind);
    ns_foreach_property (property, copy->kind)
        if (!ns_object_has_same(copy, defaults, property) && ns_object_has_same(member, defaults, property) &&
            ns_property_can_be_overridden(property) && ns_property_applies(property, member) &&
            (!ns_object_is_markup(member) || is_hidden_or_locked(property)))
            ns_object_take_from(member, copy, property);
}

/* An override that an edit has set back to the prefab's value is none any more. One that the prefab has come
 * to agree with stays. */
static void carry_overrides(NsObject *member, const NsObject *former, gboolean is_edited)
{
    guint64 bit = 1;
    ns_foreach_property (property, member->kind) {
        if (former->overridden & bit && !(is_edited && ns_object_has_same(member, former, property))) {
            ns_object_take_from(member, former, property);
            member->overridden |= bit;
        }
        bit <<= 1;
    }
    if (former->overridden & NS_OVERRIDDEN_NAME && !g_str_equal(member->name, former->name)) {
        ns_object_set_name(member, former->name);
        member->overridden |= NS_OVERRIDDEN_NAME;
    }
    if (former->overridden & NS_OVERRIDDEN_CUSTOM) {
        json_t *overrides = ns_member_get_custom_overrides(former);
        ns_object_override_custom(member, overrides);
        member->overridden |= json_object_size(overrides) > 0 ? NS_OVERRIDDEN_CUSTOM : 0;
        json_decref(overrides);
    }
}

static NsId get_member_id(const Expansion *self, NsId item)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->ids, GUINT_TO_POINTER(item)));
}

static NsObject *make_member(const Expansion *self, const NsObject *item)
{
    const NsObject *copy = self->membership->copy;
    NsObject *member = ns_object_copy(item);
    ns_object_set_origin(member, item, self->membership);
    member->overridden = 0;
    member->id = get_member_id(self, item->id);
    member->parent = item->parent ? get_member_id(self, item->parent) : copy->id;
    g_free(member->name);
    member->name = g_strconcat(copy->name, "/", item->name, NULL);
    g_clear_pointer(&member->source, json_decref);
    g_clear_pointer(&member->members, g_array_unref);
    ns_object_map_references(member, self->ids);
    ns_object_scope_keys(member, self->prefab, copy->name);
    map_catalog(member, self->membership);
    ns_object_place_as(member, copy);
    inherit(member, copy);
    return member;
}

static gboolean put_member(const Expansion *self, const NsObject *item, const NsObject *former,
                           GError **error)
{
    gboolean is_edited = former && ns_level_is_unsettled(self->draft, former->id);
    if (former && !is_edited && former->origin == item && former->membership == self->membership &&
        !ns_object_has_keys(item))
        return TRUE;
    g_autoptr(NsObject) member = make_member(self, item);
    if (former)
        carry_overrides(member, former, is_edited);
    if (!ns_object_check(member, error))
        return ns_error_prefix(error, item->name);
    ns_level_put_object(self->draft, g_steal_pointer(&member));
    return TRUE;
}

static char *make_name_key(const NsObject *item)
{
    return g_strconcat(item->kind->key, " ", item->name, NULL);
}

/* A file that is read again has new ids, so its members are known by their names. */
static void match_by_name(const NsPrefab *prefab, GHashTable *former)
{
    g_autoptr(GHashTable) unmatched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iter;
    gpointer id, member;
    for (g_hash_table_iter_init(&iter, former); g_hash_table_iter_next(&iter, &id, &member);)
        if (((NsObject *)member)->origin && !ns_level_find_object(prefab->level, GPOINTER_TO_UINT(id)))
            g_hash_table_insert(unmatched, make_name_key(((NsObject *)member)->origin), id);
    for (guint i = 0; i < prefab->items->len && g_hash_table_size(unmatched) > 0; i++) {
        const NsObject *item = prefab->items->pdata[i];
        g_autofree char *key = make_name_key(item);
        if (!g_hash_table_contains(former, GUINT_TO_POINTER(item->id)) &&
            g_hash_table_steal_extended(former, g_hash_table_lookup(unmatched, key), NULL, &member))
            g_hash_table_insert(former, GUINT_TO_POINTER(item->id), member);
    }
}

/* Adds the item to the list of those that are like it: of its kind and size, and named with the same word. */
static void add_to_likes(GHashTable *likes, const NsObject *item)
{
    char *key = g_strdup_printf("%s %.*s %g %g %g", item->kind->key, (int)strcspn(item->name, " "),
                                item->name, item->size.x, item->size.y, item->size.z);
    GPtrArray *list = g_hash_table_lookup(likes, key);
    list = list ? g_ptr_array_ref(list) : g_ptr_array_new();
    g_ptr_array_add(list, (gpointer)item);
    g_hash_table_insert(likes, key, list);
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    NsId first = (*(const NsObject *const *)a)->id, second = (*(const NsObject *const *)b)->id;
    return (first > second) - (first < second);
}

/* A map names an item by its place. If some have gone and as many like them have come, they were moved. */
static void match_moved(const NsPrefab *prefab, GHashTable *former)
{
    g_autoptr(GHashTable) gone =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) come =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    GHashTableIter iter;
    gpointer key, value, member;
    for (g_hash_table_iter_init(&iter, former); g_hash_table_iter_next(&iter, &key, &member);)
        if (((NsObject *)member)->origin && !ns_level_find_object(prefab->level, GPOINTER_TO_UINT(key)))
            add_to_likes(gone, ((NsObject *)member)->origin);
    for (guint i = 0; i < prefab->items->len && g_hash_table_size(gone) > 0; i++)
        if (!g_hash_table_contains(former, GUINT_TO_POINTER(((NsObject *)prefab->items->pdata[i])->id)))
            add_to_likes(come, prefab->items->pdata[i]);
    for (g_hash_table_iter_init(&iter, come); g_hash_table_iter_next(&iter, &key, &value);) {
        GPtrArray *old = g_hash_table_lookup(gone, key), *new = value;
        if (!old || old->len != new->len)
            continue;
        g_ptr_array_sort(old, compare_ids);
        for (guint i = 0; i < old->len; i++)
            if (g_hash_table_steal_extended(former, GUINT_TO_POINTER(((NsObject *)old->pdata[i])->id), NULL,
                                            &member))
                g_hash_table_insert(former, GUINT_TO_POINTER(((NsObject *)new->pdata[i])->id), member);
    }
}

/* Also takes over the former members' membership if it still holds, so that they need no change. */
static GArray *give_ids(Expansion *self, const NsPrefab *prefab, GHashTable *former)
{
    GArray *members = g_array_sized_new(FALSE, FALSE, sizeof(NsId), prefab->items->len);
    gboolean has_compared = FALSE;
    for (guint i = 0; i < prefab->items->len; i++) {
        const NsObject *item = prefab->items->pdata[i];
        const NsObject *known = g_hash_table_lookup(former, GUINT_TO_POINTER(item->id));
        NsId id = known ? known->id : ns_id_new();
        g_hash_table_insert(self->ids, GUINT_TO_POINTER(item->id), GUINT_TO_POINTER(id));
        g_array_append_val(members, id);
        if (known && !has_compared && memberships_equal(known->membership, self->membership))
            self->membership = known->membership;
        has_compared |= known != NULL;
    }
    return members;
}

static gboolean expand(NsLevel *draft, NsObject *copy, GHashTable *former, GError **error)
{
    const NsPrefab *prefab = copy->prefab;
    match_by_name(prefab, former);
    if (copy->mesh)
        match_moved(prefab, former);
    GHashTableIter iter;
    gpointer id, member;
    for (g_hash_table_iter_init(&iter, former); g_hash_table_iter_next(&iter, &id, &member);)
        if (!ns_level_find_object(prefab->level, GPOINTER_TO_UINT(id)))
            ns_level_remove_object(draft, ((NsObject *)member)->id);
    g_autoptr(NsMembership) membership = make_membership(draft, copy, error);
    if (!membership)
        return FALSE;
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Expansion self = {draft, membership, ids, prefab->level};
    g_clear_pointer(&copy->members, g_array_unref);
    copy->members = give_ids(&self, prefab, former);
    for (guint i = 0; i < prefab->items->len; i++) {
        const NsObject *item = prefab->items->pdata[i];
        if (!put_member(&self, item, g_hash_table_lookup(former, GUINT_TO_POINTER(item->id)), error))
            return FALSE;
    }
    return TRUE;
}

gboolean ns_level_expand_copy(NsLevel *draft, NsId id, GHashTable *former, GError **error)
{
    g_autoptr(NsObject) copy = ns_object_copy(ns_level_find_object(draft, id));
    if (!copy->prefab)
        return TRUE;
    if (!expand(draft, copy, former, error)) {
        g_prefix_error(error, _("prefab \"%s\": "), copy->name);
        return FALSE;
    }
    ns_level_put_object(draft, g_steal_pointer(&copy));
    return TRUE;
}
