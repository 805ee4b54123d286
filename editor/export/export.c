#include "export/formats.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"

static const NsExportFormat formats[] = {
    {"navmesh", N_("Navsmith asset"), TRUE, ns_export_encode_asset},
    {"obj", N_("Wavefront OBJ"), FALSE, ns_export_encode_obj},
    {"svg", N_("Top-down map"), FALSE, ns_export_encode_map},
};

guint ns_export_get_format_count(void)
{
    return G_N_ELEMENTS(formats);
}

const NsExportFormat *ns_export_get_format(guint index)
{
    g_return_val_if_fail(index < G_N_ELEMENTS(formats), NULL);
    return &formats[index];
}

const NsExportFormat *ns_export_find_format(const char *path, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (ns_path_has_extension(path, formats[i].extension))
            return &formats[i];
        g_string_append_printf(known, "%s.%s", i > 0 ? ", " : "", formats[i].extension);
    }
    ns_error_invalid(error, _("%s: the name of an export must end in one of %s"), path, known->str);
    return NULL;
}

GBytes *ns_export_encode(const NsExportFormat *format, const NsLevel *level, guint agent_type, NavMesh *mesh,
                         const NsBakeOptions *options, GError **error)
{
    g_autoptr(GPtrArray) meshes = g_ptr_array_new_with_free_func((GDestroyNotify)nav_mesh_unref);
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        NavMesh *baked = NULL;
        if (i == agent_type || format->all_agent_types) {
            baked = i == agent_type && mesh ? nav_mesh_ref(mesh) : ns_level_bake(level, i, options, error);
            if (!baked)
                return NULL;
        }
        g_ptr_array_add(meshes, baked);
    }
    return format->encode(&(NsExportInput){level, agent_type, (NavMesh *const *)meshes->pdata, options},
                          error);
}

/* An OBJ export beside an OBJ level is one slip away from replacing the level's own geometry. */
static gboolean check_not_a_source(const char *path, const NsLevel *level, GError **error)
{
    for (guint i = 0; i < ns_level_get_object_count(level); i++) {
        const NsObject *object = ns_level_get_object_at(level, i);
        if (object->mesh_path && ns_path_is_same_file(object->mesh_path, path))
            return ns_error_invalid(error,
                                    _("%s: this is the mesh file of \"%s\"; export under another name"), path,
                                    object->name);
    }
    return TRUE;
}

gboolean ns_export_write(const char *path, const NsLevel *level, guint agent_type, NavMesh *mesh,
                         const NsBakeOptions *options, GError **error)
{
    const NsExportFormat *format = ns_export_find_format(path, error);
    if (!format || !check_not_a_source(path, level, error))
        return FALSE;
    g_autoptr(GBytes) bytes = ns_export_encode(format, level, agent_type, mesh, options, error);
    return bytes && !g_cancellable_set_error_if_cancelled(options->cancellable, error) &&
           ns_file_replace(path, bytes, error);
}
