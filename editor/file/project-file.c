#include "file/project-file.h"

#include "base/files.h"
#include "file/catalog-json.h"
#include "file/level-file.h"
#include "file/output-guard.h"

NsLevel *ns_project_load(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) bytes = ns_file_read(path, NS_LEVEL_MAX_MB, error);
    g_autofree char *text = bytes ? ns_file_decode_text(name, bytes, error) : NULL;
    g_autoptr(json_t) json = text ? ns_json_parse(text, name, error) : NULL;
    g_auto(NsItem) root = {0};
    g_autoptr(NsLevel) project = ns_level_new();
    if (!json || !ns_item_init(&root, json, g_strdup(name), error) ||
        !ns_take_header(&root, "navproject", error) || !ns_take_catalog(&root, project, error))
        return NULL;
    ns_level_set_project(project, path, root.rest);
    return g_steal_pointer(&project);
}

GBytes *ns_project_encode(const NsLevel *level)
{
    g_autoptr(json_t) root = json_pack("{ss si}", "format", "navproject", "version", NS_LEVEL_VERSION);
    ns_add_catalog(root, level);
    json_object_update_missing(root, ns_level_get_project_source(level));
    GString *text = g_string_new(NULL);
    ns_json_append_document(text, root);
    return g_string_free_to_bytes(text);
}

gboolean ns_project_write(const NsLevel *level, const char *level_path, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ns_project_encode(level);
    return ns_guard_output(path, NS_OUTPUT_PROJECT, level, level_path, error) &&
           ns_file_replace(path, bytes, error);
}

gboolean ns_project_equal(const NsLevel *a, const NsLevel *b)
{
    g_autoptr(GBytes) first = ns_project_encode(a);
    g_autoptr(GBytes) second = ns_project_encode(b);
    return g_strcmp0(ns_level_get_project(a), ns_level_get_project(b)) == 0 && g_bytes_equal(first, second);
}

void ns_level_take_project(NsLevel *draft, const NsLevel *project)
{
    guint old_count = ns_level_get_agent_type_count(draft);
    for (guint i = 0; i < ns_level_get_agent_type_count(project); i++) {
        guint added = ns_level_add_agent_type(draft, ns_level_get_agent_type_name(project, i));
        NavSettings settings = ns_level_get_settings(project, i);
        ns_level_set_agent_settings(draft, added, &settings);
        ns_level_set_agent_type_source(draft, added, ns_level_get_agent_type_source(project, i));
    }
    while (old_count-- > 0)
        ns_level_remove_agent_type(draft, 0);
    ns_level_take_areas(draft, project);
    ns_level_set_project(draft, ns_level_get_project(project), ns_level_get_project_source(project));
}
