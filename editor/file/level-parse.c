#include "file/level-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "file/object-json.h"

/* Keys that the format sets aside, and that this version keeps without acting on them. */
static const char *const reserved_sections[] = {"areas",  "volumes", "links",  "obstacles",
                                                "routes", "agents",  "checks", NULL};
static const char *const reserved_agent_keys[] = {"drop_height", "jump_distance", "jump_height", "jump_apex",
                                                  NULL};
static const char *const reserved_object_keys[] = {"area",          "generate_links", "drop_height",
                                                   "jump_distance", "jump_height",    NULL};

typedef struct Parser {
    const char *name;
    const char *folder;
    GPtrArray *warnings;
    NsLevel *level;
    GHashTable *group_ids; /* by name */
} Parser;

static gboolean parse_header(NsItem *root, GError **error)
{
    if (g_strcmp0(json_string_value(ns_item_take(root, "format")), "navlevel") != 0)
        return ns_item_fail(root, "format", error, _("must be \"navlevel\""));
    double version = 0;
    if (!ns_item_take_number(root, "version", &version, error))
        return FALSE;
    if (version < 1 || version != floor(version))
        return ns_item_fail(root, "version", error, _("must be a whole number, 1 or more"));
    if (version > NS_LEVEL_VERSION) {
        g_set_error(error, NS_ERROR, NS_ERROR_VERSION,
                    _("%s: version %s needs a newer Navsmith; this one reads up to version %d"), root->label,
                    ns_number_format(version).text, NS_LEVEL_VERSION);
        return FALSE;
    }
    return TRUE;
}

static gboolean take_settings(Parser *parser, NsItem *item, guint agent_type, gboolean per_agent_type,
                              GError **error)
{
    NavSettings settings = ns_level_get_settings(parser->level, agent_type);
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        if (info->per_agent_type != per_agent_type)
            continue;
        double value = ns_settings_get(&settings, setting);
        if (!ns_item_take_number(item, info->key, &value, error))
            return FALSE;
        g_autoptr(GError) cause = NULL;
        if (!ns_number_check_range(value, info->min, info->max, &cause))
            return ns_item_fail(item, info->key, error, "%s", cause->message);
        ns_level_set_setting(parser->level, agent_type, setting, value);
    }
    return TRUE;
}

static gboolean parse_agent_type(Parser *parser, json_t *list, guint index, GError **error)
{
    g_auto(NsItem) item = {0};
    const char *name = index == 0 ? ns_level_get_agent_type_name(parser->level, 0) : "";
    guint other;
    if (!ns_item_init_entry(&item, list, index, parser->name, _("agent type"), error) ||
        !ns_item_take_string(&item, "name", &name, error))
        return FALSE;
    if (!*name)
        return ns_item_fail(&item, "name", error, _("is missing"));
    if (index == 0)
        ns_level_set_agent_type_name(parser->level, 0, name);
    else if (ns_level_find_agent_type(parser->level, name, &other))
        return ns_item_fail(&item, "name", error, _("is used twice"));
    else
        ns_level_add_agent_type(parser->level, name);
    if (!take_settings(parser, &item, index, TRUE, error))
        return FALSE;
    ns_item_warn_of_rest(&item, reserved_agent_keys, parser->warnings);
    ns_level_set_agent_type_source(parser->level, index, item.rest);
    return TRUE;
}

static gboolean parse_agent_types(Parser *parser, NsItem *root, GError **error)
{
    json_t *list = NULL;
    if (!ns_item_take_list(root, "agent_types", &list, error))
        return FALSE;
    if (json_array_size(list) > NS_MAX_AGENT_TYPES)
        return ns_item_fail(root, "agent_types", error, _("has more than the limit of %d"),
                            NS_MAX_AGENT_TYPES);
    for (guint i = 0; i < json_array_size(list); i++)
        if (!parse_agent_type(parser, list, i, error))
            return FALSE;
    return TRUE;
}

/* `rest` gets the keys that were not taken. */
static gboolean parse_bake(Parser *parser, NsItem *root, json_t **rest, GError **error)
{
    json_t *json = ns_item_take(root, "bake");
    if (!json)
        return TRUE;
    g_auto(NsItem) item = {0};
    if (!ns_item_init(&item, json, g_strdup_printf("%s: bake", parser->name), error) ||
        !take_settings(parser, &item, 0, FALSE, error))
        return FALSE;
    ns_item_warn_of_rest(&item, NULL, parser->warnings);
    *rest = json_incref(item.rest);
    return TRUE;
}

static gboolean find_parent(const Parser *parser, const NsItem *item, const char *name, NsId *parent,
                            GError **error)
{
    *parent = name ? GPOINTER_TO_UINT(g_hash_table_lookup(parser->group_ids, name)) : 0;
    return !name || *parent || ns_item_fail(item, "parent", error, _("names no group: \"%s\""), name);
}

static gboolean parse_object(Parser *parser, json_t *list, size_t index, gboolean is_group, GError **error)
{
    g_auto(NsItem) item = {0};
    const char *parent = NULL;
    if (!ns_item_init_entry(&item, list, index, parser->name, is_group ? _("group") : _("object"), error) ||
        !ns_item_take_string(&item, "parent", &parent, error))
        return FALSE;
    g_autoptr(NsObject) object =
        ns_object_from_item(&item, is_group, parser->folder, parser->warnings, error);
    if (!object)
        return FALSE;
    if (is_group &&
        !g_hash_table_insert(parser->group_ids, g_strdup(object->name), GUINT_TO_POINTER(object->id)))
        return ns_item_fail(&item, "name", error, _("is used twice"));
    if (!is_group && !find_parent(parser, &item, parent, &object->parent, error))
        return FALSE;
    ns_item_warn_of_rest(&item, is_group ? NULL : reserved_object_keys, parser->warnings);
    ns_level_put_object(parser->level, g_steal_pointer(&object));
    return TRUE;
}

/* A group may name a later one, so their parents wait until all have been read. */
static gboolean link_group(Parser *parser, json_t *list, guint index, GError **error)
{
    g_auto(NsItem) item = {0};
    const char *parent = NULL;
    g_autoptr(NsObject) group = ns_object_copy(ns_level_get_object_at(parser->level, index));
    if (!ns_item_init_entry(&item, list, index, parser->name, _("group"), error) ||
        !ns_item_take_string(&item, "parent", &parent, error) ||
        !find_parent(parser, &item, parent, &group->parent, error))
        return FALSE;
    ns_level_put_object(parser->level, g_steal_pointer(&group));
    return TRUE;
}

static gboolean check_nesting(const Parser *parser, const NsObject *group, GError **error)
{
    const NsObject *outer = group;
    for (guint depth = 0; depth < NS_MAX_GROUP_DEPTH; depth++) {
        outer = ns_level_find_object(parser->level, outer->parent);
        if (!outer)
            return TRUE;
    }
    return ns_error_invalid(
        error, _("%s: group \"%s\": \"parent\" leads in a circle, or deeper than the limit of %d"),
        parser->name, group->name, NS_MAX_GROUP_DEPTH);
}

static gboolean parse_objects(Parser *parser, NsItem *root, GError **error)
{
    json_t *groups = NULL, *objects = NULL;
    gboolean good = ns_item_take_list(root, "groups", &groups, error) &&
                    ns_item_take_list(root, "objects", &objects, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = parse_object(parser, groups, i, TRUE, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = link_group(parser, groups, i, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = check_nesting(parser, ns_level_get_object_at(parser->level, i), error);
    for (guint i = 0; good && i < json_array_size(objects); i++)
        good = parse_object(parser, objects, i, FALSE, error);
    return good;
}

NsLevel *ns_level_parse(const char *text, const char *name, const char *folder, GPtrArray *warnings,
                        GError **error)
{
    g_autoptr(json_t) json = ns_json_parse(text, name, error);
    g_autoptr(json_t) bake_rest = NULL;
    g_auto(NsItem) root = {0};
    g_autoptr(NsLevel) level = ns_level_new();
    g_autoptr(GHashTable) group_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {name, folder, warnings, level, group_ids};
    if (!json || !ns_item_init(&root, json, g_strdup(name), error) || !parse_header(&root, error) ||
        !parse_agent_types(&parser, &root, error) || !parse_bake(&parser, &root, &bake_rest, error) ||
        !parse_objects(&parser, &root, error))
        return NULL;
    if (!ns_level_check_settings(level, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    ns_item_warn_of_rest(&root, reserved_sections, warnings);
    if (bake_rest)
        json_object_set(root.rest, "bake", bake_rest);
    ns_level_set_source(level, root.rest);
    return g_steal_pointer(&level);
}
