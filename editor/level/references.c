#include "level/references.h"

#include "file/json.h"
#include "level/node-rules.h"

guint32 ns_object_get_areas(const NsObject *object)
{
    guint32 areas = 1U << object->surface.area;
    for (guint i = 0; object->rules && i < object->rules->count; i++)
        if (ns_overrides_has(&object->rules->items[i].overrides, NS_PROPERTY_AREA))
            areas |= 1U << (guint)object->rules->items[i].overrides.values[NS_PROPERTY_AREA];
    return areas;
}

void ns_object_map_areas(NsObject *object, const guint new_ids[NAV_MAX_AREAS])
{
    object->surface.area = new_ids[object->surface.area];
    NsNodeRules *old = object->rules;
    if (!old)
        return;
    object->rules = ns_node_rules_new(old->items, old->count);
    for (guint i = 0; i < old->count; i++) {
        NsOverrides *overrides = &object->rules->items[i].overrides;
        if (ns_overrides_has(overrides, NS_PROPERTY_AREA))
            overrides->values[NS_PROPERTY_AREA] = new_ids[(guint)overrides->values[NS_PROPERTY_AREA]];
    }
    ns_node_rules_unref(old);
}

void ns_level_map_areas(NsLevel *draft, const guint new_ids[NAV_MAX_AREAS])
{
    guint32 changed = 0;
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        changed |= (guint32)(new_ids[id] != id) << id;
    for (guint i = 0; i < ns_level_get_object_count(draft); i++) {
        const NsObject *object = ns_level_get_object_at(draft, i);
        if (!(ns_object_get_areas(object) & changed))
            continue;
        NsObject *copy = ns_object_copy(object);
        ns_object_map_areas(copy, new_ids);
        ns_level_put_object(draft, copy);
    }
}

void ns_level_drop_dead_references(NsLevel *draft)
{
    g_autoptr(NsLevel) before = ns_level_copy(draft);
    g_autoptr(GPtrArray) markup = ns_level_list_markup(before, NS_ANY_KIND);
    for (guint i = 0; i < markup->len; i++) {
        for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++) {
            if (ns_property_get_info(property)->kind != NS_PROPERTY_KIND_ITEM)
                continue;
            const NsObject *item = ns_level_find_object(draft, ((const NsObject *)markup->pdata[i])->id);
            NsId target = (NsId)ns_object_get_property(item, property, 0);
            if (!target || ns_level_find_object(draft, target))
                continue;
            NsObject *copy = ns_object_copy(item);
            ns_object_set_property(copy, property, 0, 0);
            ns_level_put_object(draft, copy);
        }
    }
}

static gboolean is_name(json_t *value, const char *name)
{
    return g_strcmp0(json_string_value(value), name) == 0;
}

static void rename_in_item(json_t *item, const char *key, const char *old_name, const char *new_name)
{
    json_t *value = json_object_get(item, key);
    if (is_name(value, old_name) && new_name)
        json_string_set(value, new_name);
    else if (is_name(value, old_name))
        json_object_del(item, key);
    for (size_t i = json_array_size(value); i-- > 0;) {
        if (is_name(json_array_get(value, i), old_name) && new_name)
            json_string_set(json_array_get(value, i), new_name);
        else if (is_name(json_array_get(value, i), old_name))
            json_array_remove(value, i);
    }
}

void ns_level_rename_in_source(NsLevel *draft, NsNamed named, const char *old_name, const char *new_name)
{
    static const struct {
        NsNamed named;
        const char *section, *key;
    } places[] = {
        {NS_NAMED_AREA, "agents", "avoid"},
        {NS_NAMED_AGENT_TYPE, "agents", "type"},
        {NS_NAMED_ROUTE, "agents", "route"},
        {NS_NAMED_AGENT_TYPE, "checks", "agent_type"},
    };
    g_autoptr(json_t) source = json_deep_copy(ns_level_get_source(draft));
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        json_t *list = json_object_get(source, places[i].section);
        for (size_t k = 0; places[i].named == named && k < json_array_size(list); k++)
            rename_in_item(json_array_get(list, k), places[i].key, old_name, new_name);
    }
    if (source && !json_equal(source, ns_level_get_source(draft)))
        ns_level_set_source(draft, source);
}
