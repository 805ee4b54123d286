#include "model/references.h"

#include <string.h>

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/node-rules.h"

guint32 ns_object_get_areas(const NsObject *object)
{
    guint32 areas = 0;
    ns_foreach_property (property, object->kind) {
        if (property->type == NS_VALUE_AREA)
            areas |= 1U << (guint)ns_object_get_property(object, property, 0);
        else if (property->type == NS_VALUE_AREA_SET)
            areas |= (guint32)ns_object_get_property(object, property, 0);
    }
    for (guint id = 0; ns_as_agent(object) && id < NAV_MAX_AREAS; id++)
        areas |= (guint32)(ns_as_agent(object)->costs[id] > 0) << id;
    for (guint i = 0; object->mesh && i < ns_mesh_file_get_model(object->mesh)->area_count; i++)
        areas |= 1U << object->file_areas[i];
    const NsNodeRule *rule;
    for (guint i = 0; (rule = ns_object_get_rule(object, i)); i++)
        if (ns_overrides_has(&rule->overrides, &ns_property_area))
            areas |= 1U << (guint)ns_overrides_get(&rule->overrides, &ns_property_area);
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

static void map_costs(NavAgent *agent, const guint new_ids[NAV_MAX_AREAS])
{
    double costs[NAV_MAX_AREAS] = {0};
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (agent->costs[id] > 0 && survives(id, new_ids))
            costs[new_ids[id]] = agent->costs[id];
    memcpy(agent->costs, costs, sizeof costs);
}

void ns_object_map_areas(NsObject *object, const guint new_ids[NAV_MAX_AREAS])
{
    for (guint i = 0; object->mesh && i < ns_mesh_file_get_model(object->mesh)->area_count; i++)
        object->file_areas[i] = (guint8)new_ids[object->file_areas[i]];
    if (ns_as_agent(object))
        map_costs(ns_as_editable_agent(object), new_ids);
    ns_foreach_property (property, object->kind) {
        if (property->type != NS_VALUE_AREA && property->type != NS_VALUE_AREA_SET)
            continue;
        guint32 value = (guint32)ns_object_get_property(object, property, 0);
        ns_object_set_property(object, property, 0,
                               property->type == NS_VALUE_AREA ? new_ids[value]
                                                               : map_area_set(value, new_ids));
    }
    ns_object_unshare_rules(object);
    NsNodeRule *rule;
    for (guint i = 0; (rule = ns_object_get_rule(object, i)); i++)
        if (ns_overrides_has(&rule->overrides, &ns_property_area))
            ns_overrides_set(&rule->overrides, &ns_property_area,
                             new_ids[(guint)ns_overrides_get(&rule->overrides, &ns_property_area)]);
}

void ns_level_map_areas(NsLevel *draft, const guint new_ids[NAV_MAX_AREAS])
{
    guint32 changed = 0;
    draft->grid.blocked = map_area_set(draft->grid.blocked, new_ids);
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        changed |= (guint32)(new_ids[id] != id) << id;
    ns_foreach_object (object, draft) {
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
    ns_foreach_markup (item, level, NS_ANY_KIND) {
        if (ns_object_get_route(item) == route && ns_as_agent(item) &&
            ns_as_agent(item)->graph != NAV_GRAPH_LANE)
            return FALSE;
        is_followed |= ns_object_get_route(item) == route;
    }
    return is_followed;
}

void ns_level_drop_dead_references(NsLevel *draft)
{
    ns_foreach_markup (item, draft, NS_ANY_KIND) {
        NsObject *copy = NULL;
        ns_foreach_property (property, item->kind) {
            NsId target =
                property->type == NS_VALUE_ITEM ? (NsId)ns_object_get_property(item, property, 0) : 0;
            if (target && !ns_level_find_object(draft, target)) {
                copy = copy ? copy : ns_object_copy(item);
                ns_object_set_property(copy, property, 0, 0);
            }
        }
        if (copy)
            ns_level_put_object(draft, copy);
    }
}

void ns_object_map_references(NsObject *object, GHashTable *new_ids)
{
    ns_foreach_property (property, object->kind) {
        if (property->type != NS_VALUE_ITEM)
            continue;
        gpointer target =
            g_hash_table_lookup(new_ids, GUINT_TO_POINTER((NsId)ns_object_get_property(object, property, 0)));
        if (target)
            ns_object_set_property(object, property, 0, GPOINTER_TO_UINT(target));
    }
}

void ns_level_map_agent_types(NsLevel *draft, const NsLevel *before)
{
    ns_foreach_markup (item, draft, NS_ANY_KIND) {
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
    ns_foreach_property (property, object->kind) {
        if (property->type != NS_VALUE_AGENT_TYPE)
            continue;
        guint type = (guint)ns_object_get_property(object, property, 0);
        gboolean is_found = ns_level_find_agent_type(to, ns_level_get_agent_type_name(from, type), &type);
        ns_object_set_property(object, property, 0, is_found ? type : 0);
    }
}
