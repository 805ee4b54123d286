#include "file/output-guard.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"

static gboolean is_read_from(const NsObject *object, const char *path)
{
    if (!object->mesh)
        return ns_path_is_same_file(ns_object_get_file(object), path);
    for (const char *const *file = ns_mesh_file_get_model(object->mesh)->files; *file; file++)
        if (ns_path_is_same_file(*file, path))
            return TRUE;
    return FALSE;
}

static const NsObject *find_object_read_from(const NsLevel *level, const char *path)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    ns_foreach_object (object, level)
        if (ns_object_get_file(object) && g_hash_table_add(seen, (gpointer)ns_object_get_file(object)) &&
            is_read_from(object, path))
            return object;
    return NULL;
}

/* A level opens under any name, so its first lines count too. */
static gboolean is_level_or_project(const char *path)
{
    g_autofree char *resolved = ns_path_resolve(path);
    char start[256] = "";
    ns_file_read_start(path, start, sizeof start - 1);
    return ns_path_has_extension(resolved, "navlevel") || ns_path_has_extension(resolved, "navproject") ||
           g_regex_match_simple("\"format\"\\s*:\\s*\"nav(level|project)\"", start, G_REGEX_RAW, 0);
}

gboolean ns_guard_output(const char *path, NsOutputKind kind, const NsLevel *level, const char *level_path,
                         GError **error)
{
    const NsObject *object = find_object_read_from(level, path);
    const char *project = ns_level_get_project(level);
    if (object)
        return ns_error_invalid(error,
                                object->prefab_path
                                    ? _("%s: this is the prefab of \"%s\"; choose another name")
                                    : _("%s: this is the mesh file of \"%s\"; choose another name"),
                                path, object->name);
    if (kind != NS_OUTPUT_LEVEL && level_path && ns_path_is_same_file(level_path, path))
        return ns_error_invalid(error, _("%s: this is the level's own file; choose another name"), path);
    if (kind != NS_OUTPUT_PROJECT && project && ns_path_is_same_file(project, path))
        return ns_error_invalid(error, _("%s: this is the level's project; choose another name"), path);
    if (kind == NS_OUTPUT_EXPORT && is_level_or_project(path))
        return ns_error_invalid(
            error, _("%s: an output must not replace a level or a project; choose another name"), path);
    return TRUE;
}
