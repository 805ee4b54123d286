#include "model/references.h"

#include <string.h>

#include "model/level-private.h"
#include "model/node-rules.h"

guint32 ns_object_get_areas(const NsObject *object)
{
    guint32 areas = 1U << object->surface.area | object->agent.avoided;
    for (guint id = 0; ns_object_has_agent(object) && id < NAV_MAX_AREAS; id++)
        areas |= (guint32)(object->agent.costs[id] > 0) << id;
    for (guint i = 0; object->rules && i < object->rules->count; i++)
        if (ns_overrides_has(&object->rules->items[i].overrides, NS_PROPERTY_AREA))
            areas |= 1U << (guint)object->rules->items[i].overrides.values[NS_PROPERTY_AREA];
    return areas;
}

/* An area that becomes Walkable is gone, and what avoided it does not avoid Walkable. */
static gboolean survives(guint id, const guint new_ids[NAV_MAX_AREAS])
{
    return id == NAV_AREA_WALKABLE || new_ids[id] != NAV_AREA_WALKABLE;
}

static guint32 map_area_set(guint32 areas, const guint new_ids[NAV_MAX_AREAS])
{
    guint32 mapped = 0;
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (areas >> id & 1 && survives(id, new_ids))
            mapped |= 1U << new_ids[id];
    return mapped;
}

void ns_object_map_areas(NsObject *object, const guint new_ids[NAV_MAX_AREAS])
{
    double costs[NAV_MAX_AREAS] = {0};
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (object->agent.costs[id] > 0 && survives(id, new_ids))
            costs[new_ids[id]] = object->agent.costs[id];
    memcpy(object->agent.costs, costs, sizeof costs);
    object->agent.avoided = map_area_set(object->agent.avoided, new_ids);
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
    draft->grid.blocked = map_area_set(draft->grid.blocked, new_ids);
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

gboolean ns_level_is_route_straight(const NsLevel *level, NsId route)
{
    gboolean is_followed = FALSE;
    g_autoptr(GPtrArray) markup = ns_level_list_markup(level, NS_ANY_KIND);
    for (guint i = 0; i < markup->len; i++) {
        const NsObject *item = markup->pdata[i];
        if (item->route == route && ns_object_has_agent(item) && item->agent.graph != NAV_GRAPH_LANE)
            return FALSE;
        is_followed |= item->route == route;
    }
    return is_followed;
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

void ns_level_map_agent_types(NsLevel *draft, const NsLevel *before)
{
    g_autoptr(GPtrArray) markup = ns_level_list_markup(before, NS_ANY_KIND);
    for (guint i = 0; i < markup->len; i++) {
        const NsObject *item = ns_level_find_object(draft, ((const NsObject *)markup->pdata[i])->id);
        if (!ns_object_has_agent(item) && item->kind != NS_KIND_CHECK)
            continue;
        NsObject *copy = ns_object_copy(item);
        ns_object_map_agent_type(copy, before, draft);
        ns_level_put_object(draft, copy);
    }
    for (guint i = 0; i < ns_level_get_target_count(before); i++) {
        NsTarget target = *ns_level_get_target(before, i);
        if (!ns_level_find_agent_type(draft, ns_level_get_agent_type_name(before, target.agent_type),
                                      &target.agent_type))
            target.agent_type = 0;
        ns_level_put_target(draft, i, &target);
    }
}

void ns_object_map_agent_type(NsObject *object, const NsLevel *from, const NsLevel *to)
{
    if (!ns_level_find_agent_type(to, ns_level_get_agent_type_name(from, object->agent.type),
                                  &object->agent.type))
        object->agent.type = 0;
}
