#include "export/exporter.h"

#include <glib/gi18n.h>

#include "bake/markup.h"
#include "base/error.h"
#include "base/files.h"
#include "file/level-file.h"

struct NsExporter {
    NsLevel *level;
    NsBakeOptions options;
    NavMesh **meshes; /* by agent type; NULL until needed */
    NavGridGraph *grid;
};

NsExporter *ns_exporter_new(const NsLevel *level, const NsBakeOptions *options)
{
    NsExporter *exporter = g_new(NsExporter, 1);
    *exporter = (NsExporter){ns_level_as_reopened(level), *options,
                             g_new0(NavMesh *, ns_level_get_agent_type_count(level)), NULL};
    return exporter;
}

void ns_exporter_free(NsExporter *exporter)
{
    for (guint i = 0; i < ns_level_get_agent_type_count(exporter->level); i++)
        nav_mesh_unref(exporter->meshes[i]);
    g_free((gpointer)exporter->meshes);
    nav_grid_graph_unref(exporter->grid);
    ns_level_unref(exporter->level);
    g_free(exporter);
}

const NsLevel *ns_exporter_get_level(const NsExporter *exporter)
{
    return exporter->level;
}

GCancellable *ns_exporter_get_cancellable(const NsExporter *exporter)
{
    return exporter->options.cancellable;
}

void ns_exporter_offer_mesh(NsExporter *exporter, guint agent_type, NavMesh *mesh)
{
    if (mesh && !exporter->meshes[agent_type])
        exporter->meshes[agent_type] = nav_mesh_ref(mesh);
}

static gboolean bake(NsExporter *exporter, guint agent_type, GError **error)
{
    if (!exporter->meshes[agent_type])
        exporter->meshes[agent_type] = ns_level_bake(exporter->level, agent_type, &exporter->options, error);
    return exporter->meshes[agent_type] != NULL;
}

static gboolean make_grid(NsExporter *exporter, GError **error)
{
    if (!exporter->grid && bake(exporter, 0, error))
        exporter->grid = ns_level_make_grid(exporter->level, exporter->meshes[0], error);
    return exporter->grid != NULL;
}

static gboolean check_options(const NsExportInput *input, GError **error)
{
    const char *key;
    json_t *json;
    json_object_foreach(input->chosen, key, json)
    {
        const NsExportOption *option = ns_export_find_option(input->format, key);
        guint value;
        if (!option)
            ns_export_warn(input, _("the format has no option \"%s\""), key);
        else if (!ns_export_option_read(option, json, &value, error))
            return FALSE;
    }
    return TRUE;
}

GBytes *ns_exporter_encode(NsExporter *exporter, const NsExportFormat *format, guint agent_type,
                           json_t *chosen, GPtrArray *warnings, GError **error)
{
    NsExportInput input = {.level = exporter->level,
                           .agent_type = agent_type,
                           .meshes = exporter->meshes,
                           .options = &exporter->options,
                           .format = format,
                           .chosen = chosen,
                           .warnings = warnings};
    if (!check_options(&input, error))
        return NULL;
    for (guint i = 0; i < ns_level_get_agent_type_count(exporter->level); i++)
        if ((i == agent_type || format->all_agent_types) && !bake(exporter, i, error))
            return NULL;
    if (format->holds_grid && ns_level_has_grid(exporter->level)) {
        if (!make_grid(exporter, error))
            return NULL;
        input.grid = exporter->grid;
    }
    return format->encode(&input, error);
}

static gboolean is_read_from(const NsObject *object, const char *path)
{
    const char *alone[] = {object->mesh_path, NULL};
    for (const char *const *file = object->mesh ? ns_model_get_files(ns_mesh_file_get_model(object->mesh))
                                                : alone;
         *file; file++)
        if (ns_path_is_same_file(*file, path))
            return TRUE;
    return FALSE;
}

/* An OBJ export beside an OBJ level is one slip away from replacing the level's own geometry, and so is
 * Detour's .bin beside a glTF file's. */
static gboolean check_not_a_source(const char *path, const NsLevel *level, GError **error)
{
    for (guint i = 0; i < ns_level_get_object_count(level); i++) {
        const NsObject *object = ns_level_get_object_at(level, i);
        if (object->mesh_path && is_read_from(object, path))
            return ns_error_invalid(error,
                                    _("%s: this is the mesh file of \"%s\"; export under another name"), path,
                                    object->name);
    }
    return TRUE;
}

GBytes *ns_exporter_encode_target(NsExporter *exporter, const NsTarget *target, GPtrArray *warnings,
                                  GError **error)
{
    const NsExportFormat *format = ns_export_find_format(target->path, error);
    if (!format || !check_not_a_source(target->path, exporter->level, error))
        return NULL;
    GBytes *bytes =
        ns_exporter_encode(exporter, format, target->agent_type, target->options, warnings, error);
    if (!bytes)
        g_prefix_error(error, "%s: ", target->path);
    return bytes;
}

GBytes *ns_export_encode(const NsExportFormat *format, const NsLevel *level, guint agent_type, NavMesh *mesh,
                         const NsBakeOptions *options, GError **error)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(level, options);
    ns_exporter_offer_mesh(exporter, agent_type, mesh);
    return ns_exporter_encode(exporter, format, agent_type, NULL, NULL, error);
}
