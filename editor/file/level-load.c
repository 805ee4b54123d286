#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/warnings.h"
#include "import/import.h"
#include "model/limits.h"

static void unref_mesh_if_read(gpointer mesh)
{
    if (mesh)
        ns_mesh_file_unref(mesh);
}

/* Enters the object's file in `meshes`: as NULL, if it cannot be read but the options let that pass. */
static gboolean load_mesh_of(const NsObject *object, GHashTable *meshes, const char *name,
                             const NsLoadOptions *options, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_hash_table_insert(meshes, g_strdup(object->mesh_path),
                        ns_mesh_file_load(object->mesh_path, options->cancellable, &cause));
    if (!cause)
        return TRUE;
    g_prefix_error(&cause, "%s: object \"%s\": ", name, object->name);
    if (!options->keep_unread_meshes || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (options->warnings)
        g_ptr_array_add(options->warnings, g_strdup(cause->message));
    return TRUE;
}

/* Reads each file once. */
static gboolean load_meshes(NsLevel *draft, const char *name, const NsLoadOptions *options, GError **error)
{
    g_autoptr(GHashTable) meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_mesh_if_read);
    ns_foreach_object (object, draft) {
        if (object->shape != NS_SHAPE_MESH || object->mesh)
            continue;
        if (!g_hash_table_contains(meshes, object->mesh_path) &&
            !load_mesh_of(object, meshes, name, options, error))
            return FALSE;
        NsMeshFile *mesh = g_hash_table_lookup(meshes, object->mesh_path);
        if (mesh) {
            NsObject *loaded = ns_object_copy(object);
            ns_object_set_mesh(loaded, object->mesh_path, mesh);
            ns_level_put_object(draft, loaded);
        }
        if (!ns_level_check_totals(draft, error))
            return ns_error_prefix(error, name);
    }
    return ns_level_check_limits(draft, error) || ns_error_prefix(error, name);
}

static NsLevel *load_mesh_as_level(const char *path, const NsLoadOptions *options, GError **error)
{
    NsMeshFile *mesh = ns_mesh_file_load(path, options->cancellable, error);
    if (!mesh)
        return NULL;
    g_autofree char *name = ns_path_get_title(path);
    NsObject *object = ns_object_new(name, NS_SHAPE_MESH);
    object->mesh_path = g_canonicalize_filename(path, NULL);
    object->mesh = mesh;
    g_autoptr(NsLevel) level = ns_level_new();
    ns_level_put_object(level, object);
    if (ns_level_check_totals(level, error))
        return g_steal_pointer(&level);
    ns_error_prefix(error, path);
    return NULL;
}

static NsLevel *load_level_file(const char *path, const NsLoadOptions *options, GBytes **bytes,
                                GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) contents = ns_file_read(path, NS_LEVEL_MAX_MB, error);
    if (!contents)
        return NULL;
    g_autofree char *text = ns_file_decode_text(name, contents, error);
    /* A level under another name, such as a merge tool's copy, still opens. */
    if (!ns_path_has_extension(path, "navlevel") && !(text && strstr(text, "\"navlevel\""))) {
        g_clear_error(error);
        g_autofree char *meshes = g_strjoinv(", .", (char **)ns_import_get_extensions());
        ns_error_invalid(error, _("%s: not a level (.navlevel) or a mesh file (.%s)"), name, meshes);
        return NULL;
    }
    if (!text)
        return NULL;
    g_autofree char *folder = ns_path_get_real_folder(path);
    g_autoptr(NsLevel) level = ns_level_parse(text, name, folder, error);
    if (!level || !load_meshes(level, name, options, error))
        return NULL;
    ns_level_apply_cuts(level, NULL, NS_ANY_BUDGET);
    if (bytes)
        *bytes = g_steal_pointer(&contents);
    return g_steal_pointer(&level);
}

NsLevel *ns_level_load(const char *path, const NsLoadOptions *options, GBytes **bytes, GError **error)
{
    NsLevel *level = ns_import_supports(path) ? load_mesh_as_level(path, options, error)
                                              : load_level_file(path, options, bytes, error);
    if (level && options->warnings)
        ns_level_describe_warnings(level, path, options->warnings);
    return level;
}
