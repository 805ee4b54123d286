#include "file/overrides.h"

#include <string.h>

#include "base/error.h"
#include "model/prefab.h"

void ns_reader_add_copy(NsReader *reader, const NsObject *copy)
{
    const char *key;
    json_t *overrides;
    ns_reader_add_name(reader, "copies", copy->name, copy->id);
    json_object_foreach(json_object_get(copy->source, "overrides"), key, overrides)
    {
        const char *name = json_string_value(json_object_get(overrides, "name"));
        if (name)
            ns_reader_add_name(reader, "renamed members", name, copy->id);
    }
}

gboolean ns_reader_awaits_member(const NsReader *reader, const NsProperty *reference, const char *name)
{
    guint id;
    if (ns_reader_find_name(reader, reference->target->section, name, &id))
        return FALSE;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *copy = g_strndup(name, slash - name);
        if (ns_reader_find_name(reader, "copies", copy, &id))
            return TRUE;
    }
    return ns_reader_find_name(reader, "renamed members", name, &id);
}

/* Takes over `value`, which may be NULL. */
static void set_source_key(NsObject *object, const char *key, json_t *value)
{
    g_autoptr(json_t) source = object->source ? json_copy(object->source) : json_object();
    if (value)
        json_object_set_new(source, key, value);
    else
        json_object_del(source, key);
    json_decref(object->source);
    object->source = json_object_size(source) > 0 ? json_incref(source) : NULL;
}

static gboolean knows(const NsReader *reader, const NsProperty *reference, json_t *name, guint *id)
{
    return json_is_string(name) &&
           ns_reader_find_name(reader, reference->target->section, json_string_value(name), id);
}

static void take_references(const NsReader *reader, NsLevel *draft, NsId id)
{
    const NsKind *kind = ns_level_find_object(draft, id)->kind;
    ns_foreach_property (property, kind) {
        const NsObject *item = ns_level_find_object(draft, id);
        guint target;
        if (property->type != NS_VALUE_ITEM || ns_object_get_property(item, property, 0) != 0 ||
            !knows(reader, property, json_object_get(item->source, property->key), &target))
            continue;
        NsObject *referring = ns_object_copy(item);
        ns_object_set_property(referring, property, 0, target);
        set_source_key(referring, property->key, NULL);
        ns_level_put_object(draft, referring);
    }
}

static void override_property(NsItem *item, NsObject *member, const NsProperty *property)
{
    json_t *json = json_object_get(item->whole, property->key);
    double values[3] = {0};
    if (!json || !ns_property_can_be_overridden(property) || !ns_property_applies(property, member))
        return;
    if (property->type == NS_VALUE_ITEM && json_is_string(json) &&
        ns_reader_awaits_member(item->reader, property, json_string_value(json)))
        return;
    if (json_is_null(json) && (property->type == NS_VALUE_ITEM || property->unset_label))
        values[0] = property->type == NS_VALUE_ITEM ? 0 : NS_UNSET;
    else if (!ns_take_property(item, property, values))
        return;
    ns_item_take(item, property->key);
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        ns_object_set_property(member, property, i, values[i]);
}

static void override_member(NsItem *item, NsLevel *draft, const NsObject *plain)
{
    NsObject *member = ns_object_copy(plain);
    ns_object_set_name(member, ns_item_take_name(item, "name", plain->name));
    ns_foreach_property (property, member->kind)
        override_property(item, member, property);
    json_t *custom = ns_item_take_object(item, "properties"), *value;
    g_autoptr(GError) cause = NULL;
    const char *key;
    json_object_foreach(custom, key, value)
    {
        if (!cause && !json_is_null(value) && !ns_custom_check(key, value, &cause))
            ns_item_fail(item, NULL, "%s", cause->message);
    }
    if (custom)
        ns_object_override_custom(member, custom);
    ns_level_put_object(draft, member);
}

static void take_overrides(NsReader *reader, NsLevel *draft, const NsObject *copy, const char *name)
{
    json_t *given = json_object_get(copy->source, "overrides");
    if (!given || !copy->members)
        return;
    g_autoptr(json_t) waiting = json_copy(given);
    for (guint i = 0; i < copy->members->len && !reader->error; i++) {
        const NsObject *member = ns_level_find_object(draft, g_array_index(copy->members, NsId, i));
        const char *key = member->origin->name;
        if (!json_object_get(waiting, key))
            continue;
        g_auto(NsItem) item =
            ns_item_open(reader, json_object_get(given, key),
                         g_strdup_printf(_("%s: object \"%s\": override of \"%s\""), name, copy->name, key));
        if (!reader->error)
            override_member(&item, draft, member);
        if (json_object_size(item.rest) > 0)
            json_object_set(waiting, key, item.rest);
        else
            json_object_del(waiting, key);
    }
    if (json_equal(waiting, given))
        return;
    NsObject *taken = ns_object_copy(copy);
    set_source_key(taken, "overrides", json_object_size(waiting) > 0 ? json_incref(waiting) : NULL);
    ns_level_put_object(draft, taken);
}

static void add_names(NsReader *reader, const NsLevel *level)
{
    ns_foreach_markup (item, level, NS_ANY_KIND)
        ns_reader_add_name(reader, item->kind->section, item->name, item->id);
}

/* An override may refer to a member by a name that a later one gives it, so they are gone through twice. */
static gboolean take_round(NsLevel *draft, const char *name, gboolean is_last, GError **error)
{
    NsReader reader = {0};
    g_autoptr(NsLevel) level = ns_level_copy(draft);
    ns_reader_add_catalog(&reader, level);
    add_names(&reader, level);
    ns_foreach_copy (copy, level)
        ns_reader_add_copy(&reader, copy);
    ns_foreach_copy (copy, level)
        take_overrides(&reader, draft, copy, name);
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (is_last && item->source)
            take_references(&reader, draft, item->id);
    return ns_reader_finish(&reader, error) &&
           (ns_level_settle_prefabs(draft, error) || ns_error_prefix(error, name));
}

gboolean ns_level_take_overrides(NsLevel *draft, const char *name, GError **error)
{
    if (!draft->copies)
        return TRUE;
    NsId open = draft->open_copy;
    draft->open_copy = 0;
    gboolean is_taken = take_round(draft, name, FALSE, error) && take_round(draft, name, TRUE, error);
    draft->open_copy = open;
    return is_taken;
}

static json_t *overrides_to_json(const NsObject *member, const NsLevel *level)
{
    json_t *json = json_object();
    if (member->overridden & NS_OVERRIDDEN_NAME)
        json_object_set_new(json, "name", ns_json_string(member->name));
    ns_foreach_property (property, member->kind) {
        if (!(member->overridden & ns_property_get_override_bit(property, member->kind)))
            continue;
        json_t *value = ns_object_property_to_json(member, property, level);
        json_object_set_new(json, property->key, value ? value : json_null());
    }
    if (member->overridden & NS_OVERRIDDEN_CUSTOM)
        json_object_set_new(json, "properties", ns_member_get_custom_overrides(member));
    return json;
}

typedef struct Losses {
    NsLevel *draft;
    const NsLevel *before;
} Losses;

static void keep_lost_overrides(const Losses *self, const NsObject *member)
{
    NsObject *copy = ns_object_copy(ns_level_find_object(self->draft, member->membership->copy->id));
    json_t *waiting = json_object_get(copy->source, "overrides");
    waiting = waiting ? json_copy(waiting) : json_object();
    json_object_set_new(waiting, member->origin->name, overrides_to_json(member, self->before));
    set_source_key(copy, "overrides", waiting);
    ns_level_put_object(self->draft, copy);
}

static void keep_losses(const NsObject *before, const NsObject *after, gpointer user)
{
    const Losses *self = user;
    if (before && !after && before->overridden)
        keep_lost_overrides(self, before);
    if (!before || !after || after->origin)
        return;
    NsObject *referring = ns_object_copy(after);
    ns_foreach_property (property, after->kind)
        if (property->type == NS_VALUE_ITEM && !ns_object_has_same(before, after, property))
            set_source_key(referring, property->key,
                           ns_object_property_to_json(before, property, self->before));
    if (referring->source != after->source)
        ns_level_put_object(self->draft, referring);
    else
        ns_object_unref(referring);
}

gboolean ns_level_follow_prefabs(NsLevel *draft, const NsLevel *before, const char *name, GError **error)
{
    g_autoptr(NsLevel) after = ns_level_copy(draft);
    ns_level_diff_objects(before, after, keep_losses, &(Losses){draft, before});
    return ns_level_settle_prefabs(draft, error) && ns_level_take_overrides(draft, name, error);
}

void ns_add_overrides(json_t *json, const NsObject *copy, const NsLevel *level)
{
    json_t *waiting = json_object_get(copy->source, "overrides");
    g_autoptr(json_t) all = json_object();
    for (guint i = 0; copy->members && i < copy->members->len; i++) {
        const NsObject *member = ns_level_find_object(level, g_array_index(copy->members, NsId, i));
        if (!member || !member->overridden)
            continue;
        json_t *overrides = overrides_to_json(member, level);
        json_object_update_missing(overrides, json_object_get(waiting, member->origin->name));
        json_object_set_new(all, member->origin->name, overrides);
    }
    json_object_update_missing(all, waiting);
    if (json_object_size(all) > 0)
        json_object_set(json, "overrides", all);
}
