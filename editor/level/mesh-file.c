#include "level/mesh-file.h"

#include "import/import.h"

struct NsMeshFile {
    NsModel *model;
    GPtrArray *geometries;
    GPtrArray *node_paths;
    GHashTable *nodes_by_path, *nodes_by_name; /* one more than the index; 0 for a name that is not unique */
    GMutex parts_lock;
    GHashTable *parts; /* geometries by their NsModelPart, made on first use */
};

static const char *last_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void name_nodes(NsMeshFile *file)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < ns_model_get_node_count(file->model); i++) {
        const NsModelNode *node = ns_model_get_node(file->model, i);
        g_autofree char *name = g_strdelimit(g_strdup(node->name), "/", '_');
        char *plain = node->parent == NS_MODEL_NONE
                          ? g_strdup(name)
                          : g_strconcat(file->node_paths->pdata[node->parent], "/", name, NULL);
        guint use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, plain)) + 1;
        char *path = use > 1 || !*name ? g_strdup_printf("%s#%u", plain, use) : g_strdup(plain);
        /* Another node may be called just that. */
        while (g_hash_table_contains(file->nodes_by_path, path)) {
            g_free(path);
            path = g_strdup_printf("%s#%u", plain, ++use);
        }
        g_hash_table_insert(uses, plain, GUINT_TO_POINTER(use));
        g_ptr_array_add(file->node_paths, path);
        g_hash_table_insert(file->nodes_by_path, path, GUINT_TO_POINTER(i + 1));
        char *last = (char *)last_name_of(path);
        gboolean is_unique = !g_hash_table_contains(file->nodes_by_name, last);
        g_hash_table_insert(file->nodes_by_name, last, GUINT_TO_POINTER(is_unique ? i + 1 : 0));
    }
}

NsMeshFile *ns_mesh_file_new(NsModel *model)
{
    NsMeshFile *file = g_atomic_rc_box_new0(NsMeshFile);
    file->model = ns_model_ref(model);
    file->node_paths = g_ptr_array_new_with_free_func(g_free);
    file->nodes_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    file->nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    file->parts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ns_geometry_unref);
    g_mutex_init(&file->parts_lock);
    name_nodes(file);
    file->geometries = g_ptr_array_new_with_free_func((GDestroyNotify)ns_geometry_unref);
    for (uint32_t i = 0; i < ns_model_get_mesh_count(model); i++) {
        const NsModelMesh *mesh = ns_model_get_mesh(model, i);
        g_ptr_array_add(file->geometries, ns_geometry_new(mesh->positions, mesh->vertex_count, mesh->indices,
                                                          mesh->triangle_count, ns_model_ref(model),
                                                          (GDestroyNotify)ns_model_unref));
    }
    return file;
}

NsMeshFile *ns_mesh_file_load(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(NsModel) model = ns_import_model(path, cancellable, error);
    return model ? ns_mesh_file_new(model) : NULL;
}

static void load_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer path,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    NsMeshFile *file = ns_mesh_file_load(path, cancellable, &error);
    for (guint i = 0; file && i < file->geometries->len && !g_cancellable_is_cancelled(cancellable); i++)
        ns_geometry_prepare(file->geometries->pdata[i]);
    if (file)
        g_task_return_pointer(task, file, (GDestroyNotify)ns_mesh_file_unref);
    else
        g_task_return_error(task, error);
}

void ns_mesh_file_load_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, load_in_thread);
}

NsMeshFile *ns_mesh_file_load_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

NsMeshFile *ns_mesh_file_ref(NsMeshFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear_file(gpointer data)
{
    NsMeshFile *file = data;
    g_ptr_array_unref(file->geometries);
    g_hash_table_unref(file->parts);
    g_mutex_clear(&file->parts_lock);
    g_hash_table_unref(file->nodes_by_path);
    g_hash_table_unref(file->nodes_by_name);
    g_ptr_array_unref(file->node_paths);
    ns_model_unref(file->model);
}

void ns_mesh_file_unref(NsMeshFile *file)
{
    g_atomic_rc_box_release_full(file, clear_file);
}

const NsModel *ns_mesh_file_get_model(const NsMeshFile *file)
{
    return file->model;
}

NsGeometry *ns_mesh_file_get_geometry(const NsMeshFile *file, uint32_t mesh)
{
    g_return_val_if_fail(mesh < file->geometries->len, NULL);
    return g_ptr_array_index(file->geometries, mesh);
}

NsGeometry *ns_mesh_file_get_part(NsMeshFile *file, uint32_t mesh, uint32_t part)
{
    const NsModelMesh *whole = ns_model_get_mesh(file->model, mesh);
    const NsModelPart *run = &whole->parts[part];
    g_mutex_lock(&file->parts_lock);
    NsGeometry *geometry = g_hash_table_lookup(file->parts, run);
    if (!geometry) {
        geometry =
            ns_geometry_new_compact(whole->positions, whole->vertex_count,
                                    whole->indices + 3 * (size_t)run->first_triangle, run->triangle_count);
        g_hash_table_insert(file->parts, (gpointer)run, geometry);
    }
    g_mutex_unlock(&file->parts_lock);
    return geometry;
}

const char *ns_mesh_file_get_node_path(const NsMeshFile *file, uint32_t node)
{
    return file->node_paths->pdata[node];
}

uint32_t ns_mesh_file_find_node(const NsMeshFile *file, const char *path)
{
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(file->nodes_by_path, path));
    if (!found)
        found = GPOINTER_TO_UINT(g_hash_table_lookup(file->nodes_by_name, last_name_of(path)));
    return found ? found - 1 : NS_MODEL_NONE;
}
