#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/catalog-json.h"
#include "file/group-positions.h"
#include "file/object-json.h"
#include "import/import.h"
#include "model/shape.h"

static json_t *bake_to_json(const NsLevel *level)
{
    NavSettings settings = ns_level_get_settings(level, 0);
    json_t *json = json_object();
    ns_add_settings(json, &settings, FALSE);
    json_object_update_missing(json, json_object_get(level->source, "bake"));
    return json;
}

static json_t *grid_to_json(const NsLevel *level)
{
    const NavGridSettings *grid = ns_level_get_grid(level);
    json_t *json = json_pack("{so si so sb}", "node_size", ns_json_number(grid->node_size), "neighbours",
                             grid->neighbours, "blocked", ns_area_set_to_json(grid->blocked, level),
                             "obstacles_block", grid->obstacles_block);
    json_object_update_missing(json, json_object_get(level->source, "grid"));
    return json;
}

static void add_targets(json_t *root, const NsLevel *level, const char *folder)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < ns_level_get_target_count(level); i++) {
        const NsTarget *target = ns_level_get_target(level, i);
        json_t *json = json_pack("{so}", "file", ns_path_to_json(target->path, folder));
        if (target->agent_type > 0)
            json_object_set_new(json, "agent_type",
                                ns_json_string(ns_level_get_agent_type_name(level, target->agent_type)));
        if (target->options)
            json_object_set(json, "options", target->options);
        json_object_update_missing(json, target->source);
        json_array_append_new(list, json);
    }
    if (json_array_size(list) > 0)
        json_object_set(root, "exports", list);
}

/* Leaves out an empty section, unless it is the objects'. */
static void add_items(json_t *root, const NsLevel *level, const char *folder)
{
    json_object_update_new(root, json_pack("{s[] s[]}", "groups", "objects"));
    g_autoptr(GPtrArray) objects = ns_level_list_in_file_order(level);
    for (guint i = 0; i < objects->len; i++) {
        const NsObject *object = objects->pdata[i];
        const char *section = object->shape == NS_SHAPE_GROUP ? "groups" : object->kind->section;
        if (!json_object_get(root, section))
            json_object_set_new(root, section, json_array());
        json_array_append_new(json_object_get(root, section), ns_object_to_json(object, level, folder));
    }
    ns_level_omit_group_positions(level, json_object_get(root, "groups"));
    if (json_array_size(json_object_get(root, "groups")) == 0)
        json_object_del(root, "groups");
}

json_t *ns_level_to_json(const NsLevel *level, const char *folder)
{
    json_t *root = json_pack("{ss si}", "format", "navlevel", "version", NS_LEVEL_VERSION);
    if (ns_level_get_project(level))
        json_object_set_new(root, "project", ns_path_to_json(ns_level_get_project(level), folder));
    ns_add_catalog(root, level);
    json_object_set_new(root, "bake", bake_to_json(level));
    if (ns_level_get_grid(level))
        json_object_set_new(root, "grid", grid_to_json(level));
    add_targets(root, level, folder);
    add_items(root, level, folder);
    json_object_update_missing(root, level->source);
    if (json_object_size(json_object_get(root, "bake")) == 0)
        json_object_del(root, "bake");
    if (!ns_level_get_grid(level))
        json_object_del(root, "grid");
    return root;
}

GBytes *ns_level_encode(const NsLevel *level, const char *folder)
{
    g_autoptr(json_t) root = ns_level_to_json(level, folder);
    return ns_json_encode(root);
}

gboolean ns_level_encodes_alike(const NsLevel *a, const NsLevel *b)
{
    if (a->copies == b->copies)
        return ns_level_equal(a, b);
    g_autoptr(GBytes) first = ns_level_encode(a, NULL);
    g_autoptr(GBytes) second = ns_level_encode(b, NULL);
    return a->notes == b->notes && g_bytes_equal(first, second);
}

NsStagedFile *ns_level_stage_file(const char *path, GBytes *bytes, GError **error)
{
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autofree char *name = g_filename_display_name(path);
    if (size <= (gsize)NS_LEVEL_MAX_MB << 20)
        return ns_json_check_size(text, size, name, error) ? ns_file_stage(path, bytes, error) : NULL;
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                _("%s: the level is larger than the limit of %d MB, and could not be opened again"), name,
                NS_LEVEL_MAX_MB);
    return NULL;
}

gboolean ns_level_write_file(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(NsStagedFile) file = ns_level_stage_file(path, bytes, error);
    return file && ns_staged_file_commit(file, error);
}

gboolean ns_level_check_file_name(const char *path, GError **error)
{
    if (ns_import_supports(path) || ns_path_has_extension(path, "navmesh") ||
        ns_path_has_extension(path, "navproject"))
        return ns_error_invalid(error, _("%s: a level's name should end in .navlevel"), path);
    return TRUE;
}
