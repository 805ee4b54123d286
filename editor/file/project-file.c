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
    if (!json)
        return NULL;
    NsReader reader = {0};
    g_auto(NsItem) root = ns_item_open(&reader, json, g_strdup(name));
    g_autoptr(NsLevel) project = ns_level_new();
    ns_take_header(&root, "navproject");
    ns_take_catalog(&root, project);
    ns_level_set_project(project, path, root.rest);
    return ns_reader_finish(&reader, error) ? g_steal_pointer(&project) : NULL;
}

GBytes *ns_project_encode(const NsLevel *level)
{
    g_autoptr(json_t) root = json_pack("{ss si}", "format", "navproject", "version", NS_LEVEL_VERSION);
    ns_add_catalog(root, level);
    json_object_update_missing(root, level->project_source);
    return ns_json_encode(root);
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
        const NsAgentType *type = ns_level_get_agent_type(project, i);
        guint added = ns_level_copy_agent_type(draft, type->name, type);
        ns_level_get_agent_type(draft, added)->source = json_incref(type->source);
    }
    while (old_count-- > 0)
        ns_level_remove_agent_type(draft, 0);
    ns_level_take_areas(draft, project);
    ns_level_set_project(draft, ns_level_get_project(project), project->project_source);
}
