#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/object-json.h"
#include "import/import.h"

/* Defaults are left out, except an agent's own: those are worth reading in a diff. */
static void add_settings(json_t *json, const NavSettings *settings, gboolean per_agent_type)
{
    NavSettings defaults = nav_settings_defaults();
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        double value = ns_settings_get(settings, setting);
        if (info->per_agent_type == per_agent_type &&
            (per_agent_type || value != ns_settings_get(&defaults, setting)))
            json_object_set_new(json, info->key, ns_json_number(value));
    }
}

static json_t *agent_types_to_json(const NsLevel *level)
{
    json_t *list = json_array();
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        NavSettings settings = ns_level_get_settings(level, i);
        json_t *json = json_pack("{so}", "name", ns_json_string(ns_level_get_agent_type_name(level, i)));
        add_settings(json, &settings, TRUE);
        json_object_update_missing(json, ns_level_get_agent_type_source(level, i));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *bake_to_json(const NsLevel *level)
{
    NavSettings settings = ns_level_get_settings(level, 0);
    json_t *json = json_object();
    add_settings(json, &settings, FALSE);
    json_object_update_missing(json, json_object_get(ns_level_get_source(level), "bake"));
    return json;
}

static json_t *objects_to_json(const NsLevel *level, gboolean groups, const char *folder)
{
    json_t *list = json_array();
    for (guint i = 0; i < ns_level_get_object_count(level); i++) {
        const NsObject *object = ns_level_get_object_at(level, i);
        const NsObject *parent = ns_level_find_object(level, object->parent);
        if ((object->shape == NS_SHAPE_GROUP) == groups)
            json_array_append_new(list, ns_object_to_json(object, parent ? parent->name : NULL, folder));
    }
    return list;
}

GBytes *ns_level_encode(const NsLevel *level, const char *folder)
{
    g_autoptr(json_t) root =
        json_pack("{ss si so so so so}", "format", "navlevel", "version", NS_LEVEL_VERSION, "agent_types",
                  agent_types_to_json(level), "bake", bake_to_json(level), "groups",
                  objects_to_json(level, TRUE, folder), "objects", objects_to_json(level, FALSE, folder));
    json_object_update_missing(root, ns_level_get_source(level));
    if (json_object_size(json_object_get(root, "bake")) == 0)
        json_object_del(root, "bake");
    if (json_array_size(json_object_get(root, "groups")) == 0)
        json_object_del(root, "groups");

    GString *text = g_string_new(NULL);
    ns_json_append_document(text, root);
    return g_string_free_to_bytes(text);
}

gboolean ns_level_write_file(const char *path, GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) <= (gsize)NS_LEVEL_MAX_MB << 20)
        return ns_file_replace(path, bytes, error);
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                _("%s: the level is larger than the limit of %d MB, and could not be opened again"), name,
                NS_LEVEL_MAX_MB);
    return FALSE;
}

gboolean ns_level_check_file_name(const char *path, GError **error)
{
    if (ns_import_supports(path) || ns_path_has_extension(path, "navmesh"))
        return ns_error_invalid(error, _("%s: a level's name should end in .navlevel"), path);
    return TRUE;
}
