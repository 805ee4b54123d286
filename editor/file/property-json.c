#include "file/property-json.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/corners.h"
#include "model/shape.h"

void ns_reader_add_catalog(NsReader *reader, const NsLevel *level)
{
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++)
        ns_reader_add_name(reader, "agent_types", ns_level_get_agent_type_name(level, i), i);
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        ns_reader_add_name(reader, "areas", area->name, area->id);
}

static guint look_up(NsItem *item, const char *key, const char *section, const char *noun, const char *name)
{
    guint id = 0;
    if (name && !ns_reader_find_name(item->reader, section, name, &id))
        ns_item_fail(item, key, _("names no %s: \"%s\""), noun, name);
    return id;
}

guint ns_take_reference(NsItem *item, const char *key, const char *section, const char *noun)
{
    return look_up(item, key, section, noun, ns_item_take_string(item, key, NULL));
}

/* NAV_MAX_AREAS for one that the project has deleted: it stands for Walkable, but is not avoided or priced in
 * its place. */
static guint find_area(NsItem *item, const char *key, const char *name)
{
    guint id = look_up(item, key, "areas", _("area"), name);
    return id || g_strcmp0(name, ns_area_get_default(NAV_AREA_WALKABLE).name) == 0 ? id : NAV_MAX_AREAS;
}

guint32 ns_take_area_set(NsItem *item, const char *key)
{
    json_t *list = ns_item_take_list(item, key);
    guint32 areas = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!name)
            ns_item_fail(item, key, _("must be a list of areas' names"));
        guint id = find_area(item, key, name);
        areas |= id < NAV_MAX_AREAS ? 1U << id : 0;
    }
    return areas;
}

json_t *ns_area_set_to_json(guint32 areas, const NsLevel *level)
{
    json_t *list = json_array();
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (areas >> id & 1)
            json_array_append_new(list, ns_json_string(ns_level_find_area(level, id)->name));
    return list;
}

void ns_take_costs(NsItem *item, NavAgent *agent)
{
    json_t *costs = ns_item_take(item, "costs");
    if (costs && !json_is_object(costs))
        ns_item_fail(item, "costs", _("must be like {\"Water\": 2}"));
    for (void *at = json_object_iter(costs); at; at = json_object_iter_next(costs, at)) {
        double cost = json_number_value(json_object_iter_value(at));
        guint id = find_area(item, "costs", json_object_iter_key(at));
        if (cost < 1 || cost > NAV_MAX_AREA_COST)
            ns_item_fail(item, "costs", _("must each be a number from 1 to %.0f"), NAV_MAX_AREA_COST);
        if (id < NAV_MAX_AREAS)
            agent->costs[id] = cost;
    }
}

void ns_add_costs(json_t *json, const NavAgent *agent, const NsLevel *level)
{
    g_autoptr(json_t) costs = json_object();
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (agent->costs[id] > 0)
            json_object_set_new(costs, ns_level_find_area(level, id)->name, ns_json_number(agent->costs[id]));
    if (json_object_size(costs) > 0)
        json_object_set(json, "costs", costs);
}

static gboolean is_numbers(json_t *list, size_t count)
{
    gboolean good = json_array_size(list) == count;
    for (size_t i = 0; good && i < count; i++)
        good = json_is_number(json_array_get(list, i));
    return good;
}

static double number_at(json_t *list, size_t index)
{
    return json_number_value(json_array_get(list, index));
}

static double take_spelt(NsItem *item, const NsProperty *property)
{
    double value = 0;
    g_autoptr(GError) cause = NULL;
    if (!ns_property_parse(property, ns_item_take_string(item, property->key, ""), &value, &cause))
        ns_item_fail(item, property->key, "%s", cause->message);
    return value;
}

static double take_names(NsItem *item, const NsProperty *property)
{
    json_t *list = ns_item_take_list(item, property->key);
    g_autofree const char **names = g_new0(const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        names[i] = json_string_value(json_array_get(list, i));
        if (!names[i] || !*names[i])
            ns_item_fail(item, property->key, _("must be a list of names, and number %zu is not one"), i + 1);
    }
    return ns_property_join_names(property, names);
}

static json_t *names_to_json(const NsProperty *property, double value)
{
    g_auto(GStrv) names = ns_property_list_names(property, value);
    json_t *list = json_array();
    for (char **name = names; *name; name++)
        json_array_append_new(list, ns_json_string(*name));
    return list;
}

static double take_component(NsItem *item, const NsProperty *property, guint component)
{
    const char *key = property->key;
    switch (property->type) {
    case NS_VALUE_VECTOR:
        if (!is_numbers(ns_item_take(item, key), 3))
            ns_item_fail(item, key, _("must be three numbers, as in [1, 2, 3]"));
        return number_at(json_object_get(item->whole, key), component);
    case NS_VALUE_FLAG:
        return ns_item_take_flag(item, key, FALSE);
    case NS_VALUE_COLOR:
    case NS_VALUE_TEXT:
        return take_spelt(item, property);
    case NS_VALUE_NAMES:
        return take_names(item, property);
    case NS_VALUE_CHOICE:
        return ns_item_take_choice(item, key, property->choices, 0);
    case NS_VALUE_AREA_SET:
        return ns_take_area_set(item, key);
    case NS_VALUE_AGENT_TYPE:
        return ns_take_reference(item, key, "agent_types", _("agent type"));
    case NS_VALUE_AREA:
        return ns_take_reference(item, key, "areas", _("area"));
    case NS_VALUE_ITEM:
        return ns_take_reference(item, key, property->target->section, _(property->target->noun));
    default:
        return ns_item_take_number(item, key, 0);
    }
}

gboolean ns_take_property(NsItem *item, const NsProperty *property, double values[3])
{
    if ((property->unset_label || property->type == NS_VALUE_ITEM) &&
        json_is_null(ns_item_take(item, property->key))) {
        values[0] = property->unset_label ? NS_UNSET : 0;
        return !item->reader->error;
    }
    NsRange range = ns_property_get_range(property);
    for (guint i = 0; i < ns_property_get_component_count(property); i++) {
        g_autoptr(GError) cause = NULL;
        values[i] = take_component(item, property, i);
        if (property->unset_label ? !ns_number_check_range(values[i], range.min, range.max, &cause)
                                  : !ns_property_check(property, values[i], &cause))
            ns_item_fail(item, property->key, "%s", cause->message);
    }
    return !item->reader->error;
}

json_t *ns_property_to_json(const NsProperty *property, const double *values, const NsLevel *level)
{
    const NsObject *target;
    if (property->type == NS_VALUE_NAMES)
        return names_to_json(property, values[0]);
    if (ns_property_is_spelt(property)) {
        g_autofree char *text = ns_property_spell(property, values[0]);
        return ns_json_string(text);
    }
    switch (property->type) {
    case NS_VALUE_VECTOR:
        return ns_json_vec3(ns_vec3(values[0], values[1], values[2]));
    case NS_VALUE_FLAG:
        return json_boolean(values[0] != 0);
    case NS_VALUE_CHOICE:
        return json_string(property->choices[(guint)values[0]]);
    case NS_VALUE_SHAPE:
        return json_string(ns_shape_get_info((NsShape)values[0])->key);
    case NS_VALUE_AREA_SET:
        return ns_area_set_to_json((guint32)values[0], level);
    case NS_VALUE_AGENT_TYPE:
        return ns_json_string(ns_level_get_agent_type_name(level, (guint)values[0]));
    case NS_VALUE_AREA:
        return ns_json_string(ns_level_find_area(level, (guint)values[0])->name);
    case NS_VALUE_ITEM:
        target = ns_level_find_object(level, (NsId)values[0]);
        return target ? ns_json_string(target->name) : NULL;
    default:
        return property->unset_label && values[0] == NS_UNSET ? json_null() : ns_json_number(values[0]);
    }
}

json_t *ns_object_property_to_json(const NsObject *object, const NsProperty *property, const NsLevel *level)
{
    double values[3] = {0};
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        values[i] = ns_object_get_property(object, property, i);
    return ns_property_to_json(property, values, level);
}

static void take_facings(NsItem *item, GArray *points)
{
    json_t *list = ns_item_take_list(item, "facings");
    gboolean good = !list || json_array_size(list) == points->len;
    for (guint i = 0; list && good && i < points->len; i++) {
        json_t *json = json_array_get(list, i);
        good = json_is_number(json) || json_is_null(json);
        if (json_is_number(json))
            ns_waypoint_set_facing(&g_array_index(points, NsWaypoint, i), json_number_value(json));
    }
    if (!good)
        ns_item_fail(item, "facings", _("must have a number or null for each point"));
}

void ns_take_points(NsItem *item, NsObject *object)
{
    gboolean is_route = object->kind->has_waypoints, is_3d = ns_points_have_heights(object);
    json_t *list = ns_item_take_list(item, "points"),
           *waits = is_route ? ns_item_take_list(item, "waits") : NULL;
    if (!list && !ns_object_needs_points(object))
        return;
    if (waits && !is_numbers(waits, json_array_size(list)))
        ns_item_fail(item, "waits", _("must have one number for each point"));
    object->points = ns_points_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *json = json_array_get(list, i);
        if (!is_numbers(json, is_3d ? 3 : 2))
            ns_item_fail(item, "points",
                         is_3d ? _("must each be [x, y, z], and number %zu is not")
                               : _("must each be [x, z], and number %zu is not"),
                         i + 1);
        NsWaypoint point = {
            .position = {number_at(json, 0), is_3d ? number_at(json, 1) : 0, number_at(json, is_3d ? 2 : 1)},
            .wait = number_at(waits, i)};
        g_array_append_val(object->points, point);
    }
    if (is_route)
        take_facings(item, object->points);
    if (!is_route && !object->kind->has_stops && object->points->len > 0 &&
        !json_object_get(item->whole, "size"))
        object->size = ns_object_get_natural_size(object);
}

void ns_add_points(json_t *json, const NsObject *object)
{
    json_t *list = json_array();
    g_autoptr(json_t) waits = json_array();
    g_autoptr(json_t) facings = json_array();
    gboolean has_wait = FALSE, has_facing = FALSE;
    for (guint i = 0; i < object->points->len; i++) {
        NsWaypoint point = g_array_index(object->points, NsWaypoint, i);
        json_t *numbers = ns_json_vec3(point.position);
        if (!ns_points_have_heights(object))
            json_array_remove(numbers, 1);
        json_array_append_new(list, numbers);
        json_array_append_new(waits, ns_json_number(point.wait));
        json_array_append_new(facings, point.has_facing ? ns_json_number(point.facing) : json_null());
        has_wait |= point.wait > 0;
        has_facing |= point.has_facing != 0;
    }
    json_object_set_new(json, "points", list);
    if (has_wait)
        json_object_set(json, "waits", waits);
    if (has_facing)
        json_object_set(json, "facings", facings);
}

void ns_take_clips(NsItem *item, NsObject *object)
{
    json_t *list = ns_item_take_list(item, "clips");
    if (json_array_size(list) > 0)
        object->clips = g_array_new(FALSE, FALSE, sizeof(NsClipPlane));
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *json = json_array_get(list, i);
        if (!is_numbers(json, 4))
            ns_item_fail(item, "clips", _("must each be [x, y, z, distance], and number %zu is not"), i + 1);
        NsClipPlane plane = {{number_at(json, 0), number_at(json, 1), number_at(json, 2)},
                             number_at(json, 3)};
        g_array_append_val(object->clips, plane);
    }
}

void ns_add_clips(json_t *json, const NsObject *object)
{
    json_t *list = json_array();
    for (guint i = 0; i < object->clips->len; i++) {
        NsClipPlane plane = g_array_index(object->clips, NsClipPlane, i);
        json_t *numbers = ns_json_vec3(plane.normal);
        json_array_append_new(numbers, ns_json_number(plane.distance));
        json_array_append_new(list, numbers);
    }
    json_object_set_new(json, "clips", list);
}

gboolean ns_custom_check(const char *key, const json_t *value, GError **error)
{
    if (!*key)
        return ns_error_invalid(error, _("a custom property needs a name"));
    if (!json_is_string(value) && !json_is_number(value) && !json_is_boolean(value))
        return ns_error_invalid(error, _("the custom property \"%s\" must be text, a number, true or false"),
                                key);
    return TRUE;
}
