#include "file/object-json.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/files.h"
#include "base/servers.h"
#include "file/overrides.h"
#include "import/import.h"
#include "model/clips.h"
#include "model/kinds/agent.h"
#include "model/node-rules.h"
#include "model/points.h"
#include "model/shape.h"

static NsShape take_shape(NsItem *item, const NsKind *kind)
{
    const char *keys[NS_SHAPE_COUNT + 1] = {NULL};
    NsShape shapes[NS_SHAPE_COUNT] = {0};
    guint count = 0;
    for (NsShape each = 0; each < NS_SHAPE_COUNT; each++) {
        if (ns_kind_allows(kind, each)) {
            keys[count] = ns_shape_get_info(each)->key;
            shapes[count++] = each;
        }
    }
    if (count > 1 && !json_object_get(item->whole, "shape"))
        ns_item_fail(item, "shape", _("is missing"));
    gboolean may_say = count > 1 || (shapes[0] == NS_SHAPE_BOX && json_object_get(item->whole, "shape"));
    return shapes[may_say ? ns_item_take_choice(item, "shape", keys, 0) : 0];
}

gboolean ns_property_is_in_file(const NsProperty *property, const NsObject *object)
{
    return !property->is_unsaved && ns_property_applies(property, object) &&
           (!property->saved_if || ns_object_get_property(object, property->saved_if, 0) != 0);
}

static void take_property(NsItem *item, NsObject *object, const NsProperty *property)
{
    gboolean is_given = json_object_get(item->whole, property->key) != NULL;
    double values[3] = {0};
    if (property->saved_if)
        ns_object_set_property(object, property->saved_if, 0, is_given);
    if ((!is_given && !property->is_required) || !ns_property_is_in_file(property, object))
        return;
    const char *name = json_string_value(json_object_get(item->whole, property->key));
    if (property->type == NS_VALUE_ITEM && name && ns_reader_awaits_member(item->reader, property, name))
        return;
    if (!is_given)
        ns_item_fail(item, property->key, _("is missing"));
    else if (ns_take_property(item, property, values))
        for (guint i = 0; i < ns_property_get_component_count(property); i++)
            ns_object_set_property(object, property, i, values[i]);
}

static void take_rule(NsItem *item, NsObject *object)
{
    const char *match = NULL;
    NsRuleKind kind = 0;
    while (kind < NS_RULE_KIND_COUNT &&
           !(match = ns_item_take_string(item, ns_rule_kind_get_key(kind), NULL)))
        kind++;
    if (!match)
        ns_item_fail(item, "node", _("is missing, and so are \"pattern\" and \"material\""));
    NsNodeRule *rule = ns_object_add_rule(object, kind, match);
    for (guint i = 0; i < NS_NODE_PROPERTY_COUNT; i++) {
        const NsProperty *property = ns_node_properties[i].shared;
        double values[3] = {0};
        if (json_object_get(item->whole, property->key) && ns_take_property(item, property, values))
            ns_overrides_set(&rule->overrides, property, values[0]);
    }
    rule->source = json_incref(item->rest);
}

/* A backslash is a Windows separator, unless a file really has it in its name. */
static char *follow_written_path(const char *written, const char *folder)
{
    char *from_uri = g_str_has_prefix(written, "file:///") ? g_filename_from_uri(written, NULL, NULL) : NULL;
    if (from_uri)
        return from_uri;
    g_autofree char *literal = g_canonicalize_filename(written, folder);
    if (!strchr(written, '\\') || !ns_path_is_allowed(literal) || g_file_test(literal, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&literal);
    g_autofree char *path = g_strdelimit(g_strdup(written), "\\", '/');
    return g_canonicalize_filename(path, folder);
}

char *ns_resolve_written_path(const char *written, const char *folder)
{
    ns_server_remember(folder);
    g_autofree char *path = follow_written_path(written, folder);
    return ns_path_is_allowed(path) ? g_steal_pointer(&path) : ns_path_block(written);
}

/* They stay among the keys not taken; see overrides.h. */
static void keep_overrides(NsItem *item)
{
    json_t *overrides = ns_item_take_object(item, "overrides");
    if (json_object_size(overrides) > 0)
        json_object_set(item->rest, "overrides", overrides);
}

static void take_mesh(NsItem *item, NsObject *object)
{
    object->mesh_path = ns_resolve_written_path(ns_item_take_name(item, "file", ""), item->reader->folder);
    if (object->shape == NS_SHAPE_HEIGHTMAP && !ns_import_is_heightmap(object->mesh_path))
        ns_item_fail(item, "file", _("must be a .png, .r16 or .raw heightmap"));
    if (object->shape == NS_SHAPE_MESH && ns_import_is_heightmap(object->mesh_path))
        ns_item_fail(item, "file", _("is a heightmap, so the shape must be \"heightmap\""));
    keep_overrides(item);
    object->scene = g_strdup(ns_item_take_string(item, "scene", NULL));
    ns_foreach_entry (rule, item, "nodes", _("node rule"))
        take_rule(&rule, object);
}

static void take_prefab(NsItem *item, NsObject *object)
{
    object->prefab_path = ns_resolve_written_path(ns_item_take_name(item, "file", ""), item->reader->folder);
    keep_overrides(item);
}

static void take_custom(NsItem *item, NsObject *object)
{
    json_t *properties = ns_item_take_object(item, "properties");
    g_autoptr(GError) cause = NULL;
    for (void *at = json_object_iter(properties); at && !cause; at = json_object_iter_next(properties, at))
        if (!ns_custom_check(json_object_iter_key(at), json_object_iter_value(at), &cause))
            ns_item_fail(item, NULL, "%s", cause->message);
    object->properties = json_object_size(properties) > 0 ? json_incref(properties) : NULL;
}

NsObject *ns_object_from_item(NsItem *item, const NsKind *kind, gboolean is_group)
{
    NsShape shape = is_group ? NS_SHAPE_GROUP : take_shape(item, kind);
    const char *label = kind->is_geometry ? ns_shape_get_info(shape)->label : kind->label;
    g_autoptr(NsObject) object = ns_object_new_of_kind(ns_item_take_string(item, "name", label), kind, shape);
    ns_foreach_property (property, kind)
        take_property(item, object, property);
    if (shape == NS_SHAPE_MESH || shape == NS_SHAPE_HEIGHTMAP)
        take_mesh(item, object);
    if (shape == NS_SHAPE_PREFAB)
        take_prefab(item, object);
    if (ns_as_agent(object))
        ns_take_costs(item, ns_as_editable_agent(object));
    if (ns_object_has_point_list(object))
        ns_take_points(item, object);
    if (ns_object_can_be_clipped(object))
        ns_take_clips(item, object);
    take_custom(item, object);
    g_autoptr(GError) cause = NULL;
    if (!ns_object_check_points(object, &cause))
        ns_item_fail(item, NULL, "%s", cause->message);
    if (ns_object_get_file(object) || json_object_size(item->rest) > 0)
        object->source = json_copy(item->rest);
    if (ns_object_get_file(object) && item->reader->folder)
        json_object_set(object->source, "file", json_object_get(item->whole, "file"));
    return item->reader->error ? NULL : g_steal_pointer(&object);
}

/* JSON holds only UTF-8, and a file's name may be any bytes. */
static json_t *spelling_or_uri(const char *spelling, const char *path)
{
    g_autofree char *uri = g_utf8_validate(spelling, -1, NULL) ? NULL : g_filename_to_uri(path, NULL, NULL);
    return ns_json_string(uri ? uri : spelling);
}

/* The part of a path that only Windows can follow, or NULL. Elsewhere "D:/art/tree.glb" was read as a missing
 * file in the level's folder, and "//nas/art/tree.glb" as one under the root. */
static const char *find_foreign_drive(const char *path)
{
    if (g_str_has_prefix(path, "//") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (!g_ascii_isalpha(slash[1]) || !g_str_has_prefix(slash + 2, ":/"))
            continue;
        g_autofree char *drive = g_strndup(path, slash + 3 - path);
        if (!g_file_test(drive, G_FILE_TEST_EXISTS))
            return slash + 1;
    }
    return NULL;
}

json_t *ns_path_to_json(const char *path, const char *folder)
{
    g_autofree char *blocked = ns_path_get_blocked(path);
    if (blocked)
        return ns_json_string(blocked);
    /* What is copied must paste, and the clipboard has no folder to tell its server by. */
    ns_server_remember(path);
    const char *on_drive = find_foreign_drive(path);
    if (on_drive || !folder) {
        g_autofree char *absolute = ns_path_with_slashes(on_drive ? on_drive : path);
        return spelling_or_uri(absolute, path);
    }
    g_autofree char *resolved = ns_path_resolve_folder(path);
    g_autofree char *relative = ns_path_get_relative(folder, resolved);
    return spelling_or_uri(relative, path);
}

/* The path stays as the level spelt it for as long as that leads to the same file. */
static json_t *file_to_json(const NsObject *object, const char *folder)
{
    const char *written = json_string_value(json_object_get(object->source, "file"));
    g_autofree char *resolved = written && folder ? ns_resolve_written_path(written, folder) : NULL;
    return g_strcmp0(resolved, ns_object_get_file(object)) == 0
               ? json_string(written)
               : ns_path_to_json(ns_object_get_file(object), folder);
}

static void add_property(json_t *json, const NsObject *object, const NsProperty *property,
                         const NsLevel *level)
{
    const NsObject *defaults = ns_kind_get_defaults(object->kind);
    gboolean is_saved = property->always_saved;
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        is_saved |=
            ns_object_get_property(object, property, i) != ns_object_get_property(defaults, property, i);
    json_t *value = is_saved ? ns_object_property_to_json(object, property, level) : NULL;
    if (value)
        json_object_set_new(json, property->key, value);
}

static json_t *rules_to_json(const GPtrArray *rules, const NsLevel *level)
{
    json_t *list = json_array();
    for (guint index = 0; index < rules->len; index++) {
        const NsNodeRule *rule = rules->pdata[index];
        json_t *json = json_pack("{so}", ns_rule_kind_get_key(rule->kind), ns_json_string(rule->match));
        for (guint i = 0; i < NS_NODE_PROPERTY_COUNT; i++) {
            const NsProperty *property = ns_node_properties[i].shared;
            if (ns_overrides_has(&rule->overrides, property))
                json_object_set_new(json, property->key,
                                    ns_property_to_json(property, &rule->overrides.values[i], level));
        }
        json_object_update_missing(json, rule->source);
        json_array_append_new(list, json);
    }
    return list;
}

json_t *ns_object_to_json(const NsObject *object, const NsLevel *level, const char *folder)
{
    const NsObject *parent = ns_level_find_object(level, object->parent);
    json_t *json = json_object();
    json_object_set_new(json, "name", ns_json_string(object->name));
    if (parent)
        json_object_set_new(json, "parent", ns_json_string(parent->name));
    if (object->shape != NS_SHAPE_GROUP && ns_kind_has_choice_of_shape(object->kind))
        json_object_set_new(json, "shape", json_string(ns_shape_get_info(object->shape)->key));
    if (ns_object_get_file(object))
        json_object_set_new(json, "file", file_to_json(object, folder));
    if (object->scene)
        json_object_set_new(json, "scene", ns_json_string(object->scene));
    ns_foreach_property (property, object->kind)
        if (ns_property_is_in_file(property, object))
            add_property(json, object, property, level);
    if (ns_as_agent(object))
        ns_add_costs(json, ns_as_agent(object), level);
    if (object->points)
        ns_add_points(json, object);
    if (object->clips)
        ns_add_clips(json, object);
    if (object->rules)
        json_object_set_new(json, "nodes", rules_to_json(object->rules, level));
    if (object->properties)
        json_object_set(json, "properties", object->properties);
    if (ns_object_get_file(object))
        ns_add_overrides(json, object, level);
    json_object_update_missing(json, object->source);
    return json;
}
