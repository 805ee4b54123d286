#include "file/object-json.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/files.h"
#include "level/node-rules.h"
#include "level/shape.h"

static gboolean take_shape(NsItem *item, NsShape *shape, GError **error)
{
    const char *keys[NS_SHAPE_COUNT + 1] = {NULL};
    NsShape shapes[NS_SHAPE_COUNT];
    guint count = 0, chosen = NS_SHAPE_COUNT;
    for (NsShape each = 0; each < NS_SHAPE_COUNT; each++) {
        if (each != NS_SHAPE_GROUP) {
            keys[count] = ns_shape_get_info(each)->key;
            shapes[count++] = each;
        }
    }
    if (!ns_item_take_choice(item, "shape", keys, &chosen, error))
        return FALSE;
    if (chosen >= count)
        return ns_item_fail(item, "shape", error, _("is missing"));
    *shape = shapes[chosen];
    return TRUE;
}

static gboolean take_values(NsItem *item, const NsPropertyInfo *info, double values[3], GError **error)
{
    gboolean flag = FALSE, taken;
    guint choice = 0;
    switch (info->kind) {
    case NS_PROPERTY_KIND_VECTOR:
        return ns_item_take_vector(item, info->key, values, error);
    case NS_PROPERTY_KIND_FLAG:
        taken = ns_item_take_flag(item, info->key, &flag, error);
        values[0] = flag;
        return taken;
    case NS_PROPERTY_KIND_CHOICE:
        taken = ns_item_take_choice(item, info->key, info->choices, &choice, error);
        values[0] = choice;
        return taken;
    default:
        return ns_item_take_number(item, info->key, values, error);
    }
}

static gboolean take_checked(NsItem *item, NsProperty property, double values[3], GError **error)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
    if (!take_values(item, info, values, error))
        return FALSE;
    for (guint i = 0; i < ns_property_get_component_count(property); i++) {
        g_autoptr(GError) cause = NULL;
        if (!ns_property_check(property, values[i], &cause))
            return ns_item_fail(item, info->key, error, "%s", cause->message);
    }
    return TRUE;
}

static gboolean take_property(NsItem *item, NsObject *object, NsProperty property, GError **error)
{
    if (!ns_property_applies(property, object->shape) ||
        !json_object_get(item->whole, ns_property_get_info(property)->key))
        return TRUE;
    double values[3] = {0};
    if (!take_checked(item, property, values, error))
        return FALSE;
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        ns_object_set_property(object, property, i, values[i]);
    return TRUE;
}

static gboolean take_rule(NsItem *item, NsNodeRule *rule, GError **error)
{
    const char *match = NULL;
    for (NsRuleKind kind = 0; kind < NS_RULE_KIND_COUNT && !match; kind++) {
        rule->kind = kind;
        if (!ns_item_take_string(item, ns_rule_kind_get_key(kind), &match, error))
            return FALSE;
    }
    if (!match)
        return ns_item_fail(item, "node", error, _("is missing, and so are \"pattern\" and \"material\""));
    for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++) {
        const NsPropertyInfo *info = ns_property_get_info(property);
        double values[3] = {0};
        if (!info->per_node || !json_object_get(item->whole, info->key))
            continue;
        if (!take_checked(item, property, values, error))
            return FALSE;
        rule->overrides.given |= G_GUINT64_CONSTANT(1) << property;
        rule->overrides.values[property] = values[0];
    }
    rule->match = (char *)match;
    rule->source = json_incref(item->rest);
    return TRUE;
}

static gboolean take_rules(NsItem *item, NsObject *object, GPtrArray *warnings, GError **error)
{
    json_t *list = NULL;
    gboolean good = ns_item_take_list(item, "nodes", &list, error);
    guint count = 0;
    g_autofree NsNodeRule *rules = g_new0(NsNodeRule, json_array_size(list) + 1);
    for (; good && count < json_array_size(list); count++) {
        g_auto(NsItem) entry = {0};
        good = ns_item_init_entry(&entry, list, count, item->label, _("node rule"), error) &&
               take_rule(&entry, &rules[count], error);
        if (good)
            ns_item_warn_of_rest(&entry, NULL, warnings);
    }
    if (good)
        object->rules = ns_node_rules_new(rules, count);
    for (guint i = 0; i < count; i++)
        json_decref(rules[i].source);
    return good;
}

/* A backslash is a Windows separator, unless a file really has it in its name. */
static char *resolve_path(const char *written, const char *folder)
{
    g_autofree char *literal = g_canonicalize_filename(written, folder);
    if (!strchr(written, '\\') || g_file_test(literal, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&literal);
    g_autofree char *path = g_strdelimit(g_strdup(written), "\\", '/');
    return g_canonicalize_filename(path, folder);
}

static gboolean take_file(NsItem *item, NsObject *object, const char *folder, GError **error)
{
    const char *written = "";
    if (!ns_item_take_string(item, "file", &written, error))
        return FALSE;
    if (!*written)
        return ns_item_fail(item, "file", error, _("is missing"));
    object->mesh_path = resolve_path(written, folder);
    return TRUE;
}

NsObject *ns_object_from_item(NsItem *item, gboolean is_group, const char *folder, GPtrArray *warnings,
                              GError **error)
{
    NsShape shape = NS_SHAPE_GROUP;
    if (!is_group && !take_shape(item, &shape, error))
        return NULL;
    const char *name = ns_shape_get_info(shape)->label;
    if (!ns_item_take_string(item, "name", &name, error))
        return NULL;
    g_autoptr(NsObject) object = ns_object_new(name, shape);
    for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++)
        if (!take_property(item, object, property, error))
            return NULL;
    if (shape == NS_SHAPE_MESH &&
        (!take_file(item, object, folder, error) || !take_rules(item, object, warnings, error)))
        return NULL;

    if (shape == NS_SHAPE_MESH || json_object_size(item->rest) > 0)
        object->source = json_copy(item->rest);
    if (shape == NS_SHAPE_MESH && folder)
        json_object_set(object->source, "file", json_object_get(item->whole, "file"));
    return g_steal_pointer(&object);
}

/* The path stays as the level spelt it for as long as that leads to the same file. */
static json_t *file_to_json(const NsObject *object, const char *folder)
{
    if (!folder)
        return ns_json_string(object->mesh_path);
    const char *written = json_string_value(json_object_get(object->source, "file"));
    g_autofree char *resolved = written ? resolve_path(written, folder) : NULL;
    if (g_strcmp0(resolved, object->mesh_path) == 0)
        return json_string(written);

    g_autofree char *mesh_folder = ns_path_get_folder(object->mesh_path);
    g_autofree char *name = g_path_get_basename(object->mesh_path);
    g_autofree char *path = g_build_filename(mesh_folder, name, NULL);
    g_autofree char *relative = ns_path_get_relative(folder, path);
    return ns_json_string(relative);
}

static gboolean is_saved(const NsObject *object, NsProperty property)
{
    if (!ns_property_applies(property, object->shape))
        return FALSE;
    const NsPropertyInfo *info = ns_property_get_info(property);
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        if (ns_object_get_property(object, property, i) != info->initial)
            return TRUE;
    return info->always_saved;
}

static json_t *value_to_json(const NsPropertyInfo *info, double value)
{
    if (info->kind == NS_PROPERTY_KIND_FLAG)
        return json_boolean(value != 0);
    return info->kind == NS_PROPERTY_KIND_CHOICE ? json_string(info->choices[(guint)value])
                                                 : ns_json_number(value);
}

static json_t *property_to_json(const NsObject *object, NsProperty property)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
    if (info->kind == NS_PROPERTY_KIND_VECTOR)
        return ns_json_vec3(G_STRUCT_MEMBER(NavVec3, object, info->offset));
    return value_to_json(info, ns_object_get_property(object, property, 0));
}

static json_t *rules_to_json(const NsNodeRules *rules)
{
    json_t *list = json_array();
    for (const NsNodeRule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        json_t *json = json_pack("{so}", ns_rule_kind_get_key(rule->kind), ns_json_string(rule->match));
        for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++) {
            const NsPropertyInfo *info = ns_property_get_info(property);
            if (ns_overrides_has(&rule->overrides, property))
                json_object_set_new(json, info->key, value_to_json(info, rule->overrides.values[property]));
        }
        json_object_update_missing(json, rule->source);
        json_array_append_new(list, json);
    }
    return list;
}

json_t *ns_object_to_json(const NsObject *object, const char *parent, const char *folder)
{
    json_t *json = json_object();
    json_object_set_new(json, "name", ns_json_string(object->name));
    if (parent)
        json_object_set_new(json, "parent", ns_json_string(parent));
    if (object->shape != NS_SHAPE_GROUP)
        json_object_set_new(json, "shape", json_string(ns_shape_get_info(object->shape)->key));
    if (object->shape == NS_SHAPE_MESH)
        json_object_set_new(json, "file", file_to_json(object, folder));
    for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++)
        if (is_saved(object, property))
            json_object_set_new(json, ns_property_get_info(property)->key,
                                property_to_json(object, property));
    if (object->rules)
        json_object_set_new(json, "nodes", rules_to_json(object->rules));
    json_object_update_missing(json, object->source);
    return json;
}
