/* Prints the JSON Schema of a level, from the tables that the reader uses. */
#include <stdio.h>

#include "file/catalog-json.h"
#include "file/level-file.h"
#include "model/clips.h"
#include "model/kinds/agent.h"
#include "model/node-rules.h"
#include "model/points.h"
#include "model/property.h"
#include "model/settings.h"
#include "model/shape.h"

static json_t *of_type(const char *type)
{
    return json_pack("{ss}", "type", type);
}

/* These take over `schema`, and those that give one back give the same. */
static json_t *with(json_t *schema, const char *keyword, json_t *value)
{
    json_object_set_new(schema, keyword, value);
    return schema;
}

static json_t *described(json_t *schema, const char *description)
{
    return with(schema, "description", json_string(description));
}

static json_t *list_of(json_t *schema)
{
    return with(of_type("array"), "items", schema);
}

static json_t *tuple_of(json_t *schema, guint count)
{
    return with(with(list_of(schema), "minItems", json_integer(count)), "maxItems", json_integer(count));
}

static json_t *within(const char *type, double min, double max)
{
    return with(with(of_type(type), "minimum", ns_json_number(min)), "maximum", ns_json_number(max));
}

/* A key that Navsmith would warn about is refused, so that a text editor points out slips. */
static json_t *record(void)
{
    return json_pack("{ss s{} sb}", "type", "object", "properties", "additionalProperties", FALSE);
}

static void add_key(json_t *owner, const char *key, json_t *schema)
{
    json_object_set_new(json_object_get(owner, "properties"), key, schema);
}

static void require(json_t *owner, const char *key)
{
    if (!json_object_get(owner, "required"))
        with(owner, "required", json_array());
    json_array_append_new(json_object_get(owner, "required"), json_string(key));
}

static json_t *number_schema(const NsProperty *property)
{
    NsRange range = ns_property_get_range(property);
    json_t *schema = within(property->type == NS_VALUE_WHOLE ? "integer" : "number", range.min, range.max);
    return property->nonzero ? with(schema, "not", json_pack("{si}", "const", 0)) : schema;
}

static json_t *color_schema(void)
{
    return with(of_type("string"), "pattern", json_string("^#[0-9a-fA-F]{6}$"));
}

static json_t *value_schema(const NsProperty *property, double initial)
{
    json_t *choices;
    switch (property->type) {
    case NS_VALUE_VECTOR:
        return tuple_of(number_schema(property), 3);
    case NS_VALUE_NUMBER:
    case NS_VALUE_WHOLE:
        return property->unset_label
                   ? with(number_schema(property), "type", json_pack("[ss]", "number", "null"))
                   : with(number_schema(property), "default", ns_json_number(initial));
    case NS_VALUE_FLAG:
        return with(of_type("boolean"), "default", json_boolean(initial != 0));
    case NS_VALUE_AREA_SET:
    case NS_VALUE_NAMES:
        return list_of(of_type("string"));
    case NS_VALUE_COLOR:
        return color_schema();
    case NS_VALUE_TEXT:
        return with(of_type("string"), "maxLength", json_integer(NS_MAX_TEXT_LENGTH));
    case NS_VALUE_CHOICE:
        choices = json_array();
        for (guint i = 0; property->choices[i]; i++)
            json_array_append_new(choices, json_string(property->choices[i]));
        return json_pack("{so ss}", "enum", choices, "default", property->choices[(guint)initial]);
    case NS_VALUE_ITEM:
        return json_pack("{s[ss]}", "type", "string", "null");
    default:
        return of_type("string");
    }
}

static json_t *titled(json_t *schema, const char *label, const char *unit, const char *description)
{
    with(schema, "title", unit ? json_sprintf("%s (%s)", label, unit) : json_string(label));
    return description ? described(schema, description) : schema;
}

static void add_property(json_t *owner, const NsKind *kind, const NsProperty *property)
{
    if (property->is_unsaved || json_object_get(json_object_get(owner, "properties"), property->key))
        return;
    double initial = ns_object_get_property(ns_kind_get_defaults(kind), property, 0);
    add_key(owner, property->key,
            titled(value_schema(property, initial), property->label, property->unit, property->description));
    if (property->is_required)
        require(owner, property->key);
}

static json_t *rule_schema(void)
{
    json_t *rule = record(), *matches = json_array();
    for (NsRuleKind kind = 0; kind < NS_RULE_KIND_COUNT; kind++) {
        add_key(rule, ns_rule_kind_get_key(kind), of_type("string"));
        json_array_append_new(matches, json_pack("{s[s]}", "required", ns_rule_kind_get_key(kind)));
    }
    for (guint i = 0; i < NS_NODE_PROPERTY_COUNT; i++)
        add_property(rule, &ns_kind_object, ns_node_properties[i].shared);
    return with(rule, "oneOf", matches);
}

static void add_keys_of_shape(json_t *item, const NsKind *kind, NsShape shape)
{
    g_autoptr(NsObject) object = ns_object_new_of_kind("", kind, shape);
    ns_foreach_property (property, object->kind)
        if (ns_property_applies(property, object))
            add_property(item, kind, property);
    if (shape == NS_SHAPE_MESH) {
        add_key(item, "file", described(of_type("string"), "A mesh's path, relative to the level"));
        add_key(item, "scene", described(of_type("string"), "Which scene of a glTF file, by name"));
        add_key(item, "nodes", described(list_of(rule_schema()), "Rules for the parts of a mesh"));
    }
    if (shape == NS_SHAPE_HEIGHTMAP) {
        add_key(item, "file",
                described(of_type("string"), "A PNG or RAW file's path, relative to the level"));
        add_key(item, "nodes", list_of(rule_schema()));
    }
    if (shape == NS_SHAPE_PREFAB)
        add_key(item, "file", described(of_type("string"), "A level's path, relative to this one"));
    if (shape == NS_SHAPE_PREFAB || shape == NS_SHAPE_MESH) {
        add_key(item, "overrides",
                described(with(of_type("object"), "additionalProperties", of_type("object")),
                          "For each item, by its name in the prefab or the map, the keys that differ in this "
                          "instance"));
    }
    if (ns_as_agent(object))
        add_key(
            item, "costs",
            described(with(of_type("object"), "additionalProperties", within("number", 1, NAV_MAX_AREA_COST)),
                      "Its own cost for each area, by name"));
    /* Of the objects, only a railing has points with heights. */
    if (ns_object_has_point_list(object))
        add_key(
            item, "points",
            list_of(with(
                tuple_of(of_type("number"), kind->has_waypoints || kind->has_stops ? 3 : 2), "maxItems",
                json_integer(kind->has_waypoints || kind->has_stops || ns_kind_allows(kind, NS_SHAPE_RAILING)
                                 ? 3
                                 : 2))));
    if (ns_object_can_be_clipped(object))
        add_key(
            item, "clips",
            described(with(list_of(tuple_of(of_type("number"), 4)), "maxItems", json_integer(NS_MAX_CLIPS)),
                      "Planes in its unit cube: [x, y, z, distance] keeps what is behind that normal"));
    if (!kind->has_waypoints)
        return;
    add_key(item, "waits", described(list_of(of_type("number")), "Seconds at each point"));
    add_key(item, "facings",
            described(list_of(json_pack("{s[ss]}", "type", "number", "null")),
                      "The yaw to face at each point, or null"));
}

static json_t *named_item(void)
{
    json_t *item = record();
    add_key(item, "name", of_type("string"));
    add_key(item, "parent",
            described(of_type("string"),
                      "The name of a group or, for markup, a ladder or an opening, of an object"));
    add_key(item, "properties",
            described(json_pack("{ss s{s[sss]}}", "type", "object", "additionalProperties", "type", "string",
                                "number", "boolean"),
                      "The game's own keys, which are exported"));
    return item;
}

static json_t *item_schema(const NsKind *kind)
{
    json_t *item = named_item();
    g_autoptr(json_t) shapes = json_array();
    for (NsShape shape = 0; shape < NS_SHAPE_COUNT; shape++) {
        if (ns_kind_allows(kind, shape)) {
            json_array_append_new(shapes, json_string(ns_shape_get_info(shape)->key));
            add_keys_of_shape(item, kind, shape);
        }
    }
    if (ns_kind_has_choice_of_shape(kind)) {
        add_key(item, "shape", json_pack("{sO}", "enum", shapes));
        require(item, "shape");
    }
    return item;
}

static json_t *group_schema(void)
{
    json_t *group = named_item();
    add_keys_of_shape(group, &ns_kind_object, NS_SHAPE_GROUP);
    return group;
}

static json_t *settings_schema(gboolean per_agent_type)
{
    json_t *settings = record();
    if (per_agent_type)
        add_key(settings, "name", of_type("string"));
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        const NavField *field = ns_setting_get_field(setting);
        if (info->per_agent_type != per_agent_type)
            continue;
        json_t *schema =
            titled(within("number", field->min, field->max), info->label, info->unit, info->description);
        add_key(settings, info->key,
                info->follows_radius ? schema : with(schema, "default", ns_json_number(field->initial)));
    }
    return settings;
}

static json_t *area_schema(void)
{
    json_t *area = record();
    add_key(area, "name", of_type("string"));
    add_key(area, "id", described(within("integer", 0, NAV_MAX_AREAS - 1), "What the navmesh stores"));
    add_key(area, "cost",
            described(within("number", 1, NAV_MAX_AREA_COST), "Of one metre, measured horizontally"));
    add_key(area, "color", color_schema());
    require(area, "name");
    return area;
}

static json_t *grid_schema(void)
{
    json_t *grid = record();
    add_key(grid, "node_size", within("number", NAV_MIN_NODE_SIZE, NAV_MAX_NODE_SIZE));
    add_key(grid, "neighbours", json_pack("{s[ii]}", "enum", 4, 8));
    add_key(grid, "blocked", described(list_of(of_type("string")), "The names of areas"));
    add_key(grid, "obstacles_block", of_type("boolean"));
    return grid;
}

static json_t *export_schema(void)
{
    json_t *target = record();
    add_key(target, "file", described(of_type("string"), "Relative to the level; its ending is the format"));
    add_key(target, "agent_type", of_type("string"));
    add_key(target, "options", described(of_type("object"), "Those of the format"));
    require(target, "file");
    return target;
}

int main(void)
{
    g_autoptr(json_t) level =
        json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", "Navsmith level");
    json_object_update_new(level, record());
    add_key(level, "format", json_pack("{ss}", "const", "navlevel"));
    add_key(level, "version", within("integer", 1, NS_LEVEL_VERSION));
    require(level, "format");
    require(level, "version");
    add_key(level, "project", described(of_type("string"), "A project's path, relative to the level"));
    add_key(level, "agent_types",
            with(list_of(settings_schema(TRUE)), "maxItems", json_integer(NS_MAX_AGENT_TYPES)));
    add_key(level, "areas", list_of(area_schema()));
    add_key(level, "bake", settings_schema(FALSE));
    add_key(level, "grid", grid_schema());
    add_key(level, "exports", with(list_of(export_schema()), "maxItems", json_integer(NS_MAX_TARGETS)));
    add_key(level, "groups", list_of(group_schema()));
    ns_foreach_kind (kind)
        add_key(level, kind->section, list_of(item_schema(kind)));
    return json_dumpf(level, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) != 0 || puts("") == EOF;
}
