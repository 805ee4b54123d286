#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/overrides.h"
#include "file/warnings.h"
#include "import/import.h"
#include "model/limits.h"
#include "model/mesh-items.h"

/* Reads each file once, however many levels place it. */
typedef struct Loader {
    const NsLoadOptions *options;
    GHashTable *meshes,
        *prefabs;     /* by path; NULL for one that cannot be read, if the options let that pass */
    GPtrArray *chain; /* the paths of the levels being read, the outermost first */
    guint64 items;    /* in all the prefabs that have been read */
} Loader;

static void unref_mesh_if_read(gpointer mesh)
{
    if (mesh)
        ns_mesh_file_unref(mesh);
}

static void unref_prefab_if_read(gpointer prefab)
{
    if (prefab)
        ns_prefab_unref(prefab);
}

static Loader begin_loading(const NsLoadOptions *options)
{
    return (Loader){options, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_mesh_if_read),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_prefab_if_read),
                    .chain = g_ptr_array_new()};
}

static void clear_loader(Loader *loader)
{
    g_hash_table_unref(loader->meshes);
    g_hash_table_unref(loader->prefabs);
    g_ptr_array_unref(loader->chain);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, clear_loader)

static NsPrefab *load_prefab(Loader *loader, const char *path, GError **error);

static gboolean load_file_of(Loader *loader, const NsObject *object, const char *name, GError **error)
{
    const NsLoadOptions *options = loader->options;
    const char *path = ns_object_get_file(object);
    GHashTable *known = object->prefab_path ? loader->prefabs : loader->meshes;
    if (g_hash_table_contains(known, path))
        return TRUE;
    g_autoptr(GError) cause = NULL;
    gpointer contents = object->prefab_path ? (gpointer)load_prefab(loader, path, &cause)
                                            : (gpointer)ns_mesh_file_load(path, options->cancellable, &cause);
    g_hash_table_insert(known, g_strdup(path), contents);
    if (!cause)
        return TRUE;
    g_prefix_error(&cause, "%s: object \"%s\": ", name, object->name);
    if (!options->keep_unread_files || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (options->warnings)
        g_ptr_array_add(options->warnings, g_strdup(cause->message));
    return TRUE;
}

static gboolean load_files(Loader *loader, NsLevel *draft, gboolean with_meshes, const char *name,
                           GError **error)
{
    /* Copies multiply, so a level that would pass a limit is refused before any is expanded. */
    NsForecast forecast = {0};
    ns_foreach_object (object, draft) {
        if (!object->prefab_path && !(with_meshes && object->mesh_path))
            continue;
        if (!load_file_of(loader, object, name, error))
            return FALSE;
        NsObject *loaded = ns_object_copy(object);
        if (object->prefab_path)
            ns_object_set_prefab(loaded, object->prefab_path,
                                 g_hash_table_lookup(loader->prefabs, object->prefab_path));
        else
            ns_object_set_mesh(loaded, object->mesh_path,
                               g_hash_table_lookup(loader->meshes, object->mesh_path));
        NsId id = loaded->id;
        ns_level_put_object(draft, loaded);
        const NsObject *placed = ns_level_find_object(draft, id);
        if (!ns_level_check_totals(draft, error) ||
            (placed->prefab && !ns_forecast_add(&forecast, draft, placed->prefab, error))) {
            g_prefix_error(error, _("%s: object \"%s\": "), name, placed->name);
            return FALSE;
        }
    }
    if (!ns_level_settle_prefabs(draft, error) || !ns_level_check_limits(draft, error))
        return ns_error_prefix(error, name);
    if (!ns_level_take_overrides(draft, name, error))
        return FALSE;
    ns_level_apply_cuts(draft, NULL, NS_ANY_BUDGET);
    return TRUE;
}

static NsLevel *load_text(Loader *loader, const char *text, const char *path, const char *folder,
                          GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(NsLevel) level = ns_level_parse(text, name, folder, error);
    g_ptr_array_add(loader->chain, (gpointer)path);
    gboolean is_loaded = level && load_files(loader, level, TRUE, name, error);
    g_ptr_array_remove_index(loader->chain, loader->chain->len - 1);
    return is_loaded ? g_steal_pointer(&level) : NULL;
}

static NsLevel *load_mesh_as_level(const char *path, const NsLoadOptions *options, GError **error)
{
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load(path, options->cancellable, error);
    if (!mesh)
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(NsLevel) level =
        ns_mesh_file_get_model(mesh)->format == NS_FORMAT_BRUSHES ? ns_level_new_for_quake() : ns_level_new();
    ns_level_put_object(level, ns_object_new_for_file(absolute, mesh));
    if (ns_level_settle_prefabs(level, error) && ns_level_check_totals(level, error))
        return g_steal_pointer(&level);
    ns_error_prefix(error, path);
    return NULL;
}

static NsLevel *load_level_file(Loader *loader, const char *path, GBytes **bytes, GError **error)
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
    NsLevel *level = load_text(loader, text, path, folder, error);
    if (level && bytes)
        *bytes = g_steal_pointer(&contents);
    return level;
}

static gboolean check_chain(const Loader *loader, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    for (guint i = 0; i < loader->chain->len; i++)
        if (ns_path_is_same_file(loader->chain->pdata[i], path))
            return ns_error_invalid(error, _("%s: a level cannot contain an instance of itself"), name);
    if (ns_import_supports(path))
        return ns_error_invalid(error, _("%s: a prefab is a level, not a mesh file"), name);
    if (loader->chain->len <= NS_MAX_PREFAB_DEPTH)
        return TRUE;
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("%s: the limit is %d prefabs inside one another"), name,
                NS_MAX_PREFAB_DEPTH);
    return FALSE;
}

static NsPrefab *load_unsaved_prefab(Loader *loader, const char *path, json_t *unsaved, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ns_json_append(text, json_object_get(unsaved, "level"));
    g_autoptr(NsLevel) level = load_text(loader, text->str, path, NULL, error);
    g_autoptr(NsPrefab) read =
        level ? ns_prefab_new(path, level, json_string_value(json_object_get(unsaved, "checksum"))) : NULL;
    return read ? ns_prefab_with_level(read, level, TRUE) : NULL;
}

static NsPrefab *load_prefab(Loader *loader, const char *path, GError **error)
{
    if (!check_chain(loader, path, error) || !ns_check_nesting(loader->items, error) ||
        g_cancellable_set_error_if_cancelled(loader->options->cancellable, error))
        return NULL;
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    json_t *unsaved = json_object_get(loader->options->unsaved_prefabs, uri);
    if (json_object_get(unsaved, "level"))
        return load_unsaved_prefab(loader, path, unsaved, error);
    g_autoptr(GBytes) bytes = NULL;
    g_autoptr(NsLevel) level = load_level_file(loader, path, &bytes, error);
    if (!level)
        return NULL;
    loader->items += ns_level_get_object_count(level);
    g_autofree char *checksum = ns_level_checksum(bytes);
    return ns_prefab_new(path, level, checksum);
}

NsPrefab *ns_prefab_load_prepared(const char *path, const char *holder, GCancellable *cancellable,
                                  GError **error)
{
    NsLoadOptions options = {.keep_unread_files = TRUE, .cancellable = cancellable};
    g_auto(Loader) loader = begin_loading(&options);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (holder)
        g_ptr_array_add(loader.chain, (gpointer)holder);
    NsPrefab *prefab = load_prefab(&loader, absolute, error);
    if (prefab)
        ns_level_prepare_geometry(prefab->level, cancellable);
    return prefab;
}

gboolean ns_level_load_prefabs(NsLevel *draft, const char *name, const NsLoadOptions *options, GError **error)
{
    g_auto(Loader) loader = begin_loading(options);
    return load_files(&loader, draft, FALSE, name, error);
}

char *ns_level_checksum(GBytes *bytes)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
}

NsLevel *ns_level_load(const char *path, const NsLoadOptions *options, GBytes **bytes, GError **error)
{
    g_auto(Loader) loader = begin_loading(options);
    NsLevel *level = ns_import_supports(path) ? load_mesh_as_level(path, options, error)
                                              : load_level_file(&loader, path, bytes, error);
    if (level && options->warnings)
        ns_level_describe_warnings(level, path, options->warnings);
    return level;
}
