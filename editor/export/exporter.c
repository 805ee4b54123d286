#include "export/exporter.h"

#include <glib/gi18n.h>

#include "file/level-file.h"
#include "nav/markup.h"

NsExporter *ns_exporter_new(const NsLevel *level, const NsBakeOptions *options)
{
    NsExporter *exporter = g_new(NsExporter, 1);
    *exporter = (NsExporter){ns_level_as_reopened(level), NULL, *options,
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

static void warn_of_other_agent_types(const NsExportInput *input)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < ns_level_get_agent_type_count(input->level); i++)
        if (i != input->agent_type)
            g_ptr_array_add(names, (char *)ns_level_get_agent_type_name(input->level, i));
    g_autofree char *what = g_strdup_printf(_("the file holds only the agent type \"%s\", and leaves out"),
                                            ns_level_get_agent_type_name(input->level, input->agent_type));
    ns_export_warn_of_names(input, what, names);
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
    if (!format->all_agent_types)
        warn_of_other_agent_types(&input);
    return format->encode(&input, error);
}

GBytes *ns_exporter_encode_target(NsExporter *exporter, const NsTarget *target, GPtrArray *warnings,
                                  GError **error)
{
    const NsExportFormat *format = ns_export_find_format(target->path, error);
    if (!format)
        return NULL;
    GBytes *bytes =
        ns_exporter_encode(exporter, format, target->agent_type, target->options, warnings, error);
    if (!bytes)
        g_prefix_error(error, "%s: ", target->path);
    return bytes;
}
