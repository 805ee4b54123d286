#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/catalog-json.h"
#include "file/object-json.h"
#include "import/import.h"
#include "level/shape.h"

static json_t *bake_to_json(const NsLevel *level)
{
    NavSettings settings = ns_level_get_settings(level, 0);
    json_t *json = json_object();
    ns_add_settings(json, &settings, FALSE);
    json_object_update_missing(json, json_object_get(ns_level_get_source(level), "bake"));
    return json;
}

/* A file can only name an object that it has already listed. */
static gboolean precedes_its_parent(const NsLevel *level, const NsObject *object)
{
    return object->kind == NS_KIND_OBJECT && object->parent > object->id &&
           ns_level_find_object(level, object->parent) &&
           ns_level_find_object(level, object->parent)->shape != NS_SHAPE_GROUP;
}

static json_t *grid_to_json(const NsLevel *level)
{
    const NavGridSettings *grid = ns_level_get_grid(level);
    json_t *json = json_pack("{so si so sb}", "node_size", ns_json_number(grid->node_size), "neighbours",
                             grid->neighbours, "blocked", ns_area_set_to_json(grid->blocked, level),
                             "obstacles_block", grid->obstacles_block);
    json_object_update_missing(json, json_object_get(ns_level_get_source(level), "grid"));
    return json;
}

/* Leaves out an empty section, unless it is the objects'. */
static void add_section(json_t *root, const NsLevel *level, NsKind kind, gboolean groups, const char *folder)
{
    g_autoptr(json_t) list = json_array();
    g_autoptr(json_t) late = json_array();
    g_autoptr(GPtrArray) markup = kind == NS_KIND_OBJECT ? NULL : ns_level_list_markup(level, kind);
    for (guint i = 0; i < (markup ? markup->len : ns_level_get_object_count(level)); i++) {
        const NsObject *object = markup ? markup->pdata[i] : ns_level_get_object_at(level, i);
        if (object->kind == kind && (object->shape == NS_SHAPE_GROUP) == groups)
            json_array_append_new(precedes_its_parent(level, object) ? late : list,
                                  ns_object_to_json(object, level, folder));
    }
    json_array_extend(list, late);
    if (json_array_size(list) > 0 || (!markup && !groups))
        json_object_set(root, groups ? "groups" : ns_kind_get_info(kind)->section, list);
}

GBytes *ns_level_encode(const NsLevel *level, const char *folder)
{
    g_autoptr(json_t) root = json_pack("{ss si}", "format", "navlevel", "version", NS_LEVEL_VERSION);
    if (ns_level_get_project(level))
        json_object_set_new(root, "project", ns_path_to_json(ns_level_get_project(level), folder));
    ns_add_catalog(root, level);
    json_object_set_new(root, "bake", bake_to_json(level));
    if (ns_level_get_grid(level))
        json_object_set_new(root, "grid", grid_to_json(level));
    add_section(root, level, NS_KIND_OBJECT, TRUE, folder);
    for (NsKind kind = 0; kind < NS_KIND_COUNT; kind++)
        add_section(root, level, kind, FALSE, folder);
    json_object_update_missing(root, ns_level_get_source(level));
    if (json_object_size(json_object_get(root, "bake")) == 0)
        json_object_del(root, "bake");
    if (!ns_level_get_grid(level))
        json_object_del(root, "grid");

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
    if (ns_import_supports(path) || ns_path_has_extension(path, "navmesh") ||
        ns_path_has_extension(path, "navproject"))
        return ns_error_invalid(error, _("%s: a level's name should end in .navlevel"), path);
    return TRUE;
}
