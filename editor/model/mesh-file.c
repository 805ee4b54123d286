#include "model/mesh-file.h"

#include "import/double-sided.h"
#include "import/import.h"
#include "model/prefab.h"

/* What the scenes of a file share. It owns them, and holds the reference count. */
typedef struct Shared {
    NsModel *model;
    GPtrArray *geometries; /* of each mesh, as the file winds it */
    GMutex lock;           /* for these three, which are filled on first use: */
    GHashTable *scenes;    /* by their NsModel */
    GHashTable *wound;     /* by an NsModelMesh or an NsModelPart: a geometry for each way up */
    GHashTable *prefabs;   /* by the bytes of a key */
} Shared;

struct NsMeshFile {
    Shared *shared;
    const NsModel *model;
    GPtrArray *node_paths;
    GHashTable *nodes_by_path, *nodes_by_name; /* one more than the index; 0 for a name that is not unique */
};

static const char *last_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void name_nodes(NsMeshFile *file)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < file->model->node_count; i++) {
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

static NsMeshFile *get_scene(Shared *shared, NsModel *model)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared->lock);
    NsMeshFile *file = g_hash_table_lookup(shared->scenes, model);
    if (!file) {
        file = g_new(NsMeshFile, 1);
        *file = (NsMeshFile){shared, model, g_ptr_array_new_with_free_func(g_free),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(g_str_hash, g_str_equal)};
        name_nodes(file);
        g_hash_table_insert(shared->scenes, model, file);
    }
    return file;
}

static void free_scene(gpointer data)
{
    NsMeshFile *file = data;
    g_hash_table_unref(file->nodes_by_path);
    g_hash_table_unref(file->nodes_by_name);
    g_ptr_array_unref(file->node_paths);
    g_free(file);
}

static void free_wound(gpointer data)
{
    NsGeometry **by_up = data;
    for (uint32_t up = 0; up < NAV_UP_COUNT; up++)
        g_clear_pointer(&by_up[up], ns_geometry_unref);
    g_free(by_up);
}

NsMeshFile *ns_mesh_file_new(NsModel *model)
{
    Shared *shared = g_atomic_rc_box_new0(Shared);
    shared->model = ns_model_ref(model);
    shared->scenes = g_hash_table_new_full(NULL, NULL, NULL, free_scene);
    shared->wound = g_hash_table_new_full(NULL, NULL, NULL, free_wound);
    shared->prefabs = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                            (GDestroyNotify)ns_prefab_unref);
    g_mutex_init(&shared->lock);
    shared->geometries = g_ptr_array_new_with_free_func((GDestroyNotify)ns_geometry_unref);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const NsModelMesh *mesh = ns_model_get_mesh(model, i);
        g_ptr_array_add(shared->geometries,
                        ns_geometry_new(mesh->positions, mesh->vertex_count, mesh->indices,
                                        mesh->triangle_count, ns_model_ref(model),
                                        (GDestroyNotify)ns_model_unref));
    }
    return get_scene(shared, model);
}

NsMeshFile *ns_mesh_file_load(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(NsModel) model = ns_import_model(path, cancellable, error);
    return model ? ns_mesh_file_new(model) : NULL;
}

NsMeshFile *ns_mesh_file_load_prepared(const char *path, GCancellable *cancellable, GError **error)
{
    NsMeshFile *file = ns_mesh_file_load(path, cancellable, error);
    uint32_t count = file ? file->model->node_count : 0;
    for (uint32_t i = 0; i < count && !g_cancellable_is_cancelled(cancellable); i++) {
        const NsModelNode *node = ns_model_get_node(file->model, i);
        NsTransform placement;
        ns_model_get_placement(file->model, i, NS_UP_FROM_FILE, placement.m);
        if (node->mesh != NS_MODEL_NONE && !node->is_hidden && node->omission < NS_OMISSION_NO_IMPORT)
            ns_geometry_prepare(ns_mesh_file_get_geometry(file, node->mesh, NS_MODEL_NONE, &placement));
    }
    return file;
}

static void load_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer path,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    NsMeshFile *file = ns_mesh_file_load_prepared(path, cancellable, &error);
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
    g_atomic_rc_box_acquire(file->shared);
    return file;
}

static void clear_shared(gpointer data)
{
    Shared *shared = data;
    g_ptr_array_unref(shared->geometries);
    g_hash_table_unref(shared->wound);
    g_hash_table_unref(shared->prefabs);
    g_hash_table_unref(shared->scenes);
    g_mutex_clear(&shared->lock);
    ns_model_unref(shared->model);
}

void ns_mesh_file_unref(NsMeshFile *file)
{
    g_atomic_rc_box_release_full(file->shared, clear_shared);
}

const NsModel *ns_mesh_file_get_model(const NsMeshFile *file)
{
    return file->model;
}

NsMeshFile *ns_mesh_file_get_scene(NsMeshFile *file, const char *name)
{
    return get_scene(file->shared, ns_model_get_scene(file->model, ns_model_find_scene(file->model, name)));
}

static NsGeometry *make_geometry(const NsModelMesh *mesh, NsGeometry *whole, uint32_t part, uint32_t up)
{
    gboolean is_whole = part == NS_MODEL_NONE;
    const NavGeometry *solids =
        ns_model_mesh_may_need_winding(mesh, up) ? ns_geometry_get_for_bake(whole, NULL) : NULL;
    g_autoptr(GArray) wound =
        solids ? ns_model_mesh_wind_up(mesh, is_whole ? 0 : part, is_whole ? mesh->part_count : 1, up, solids)
               : NULL;
    if (wound)
        return ns_geometry_new_compact(mesh->positions, mesh->vertex_count, (uint32_t *)wound->data,
                                       wound->len / 3);
    if (is_whole)
        return ns_geometry_ref(whole);
    return ns_geometry_new_compact(mesh->positions, mesh->vertex_count,
                                   mesh->indices + 3 * (size_t)mesh->parts[part].first_triangle,
                                   mesh->parts[part].triangle_count);
}

NsGeometry *ns_mesh_file_get_geometry(NsMeshFile *file, uint32_t mesh, uint32_t part,
                                      const NsTransform *placement)
{
    Shared *shared = file->shared;
    const NsModelMesh *source = ns_model_get_mesh(file->model, mesh);
    gconstpointer key = part == NS_MODEL_NONE ? (gconstpointer)source : &source->parts[part];
    uint32_t up = nav_transform_up((const double *)placement->m);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared->lock);
    NsGeometry **by_up = g_hash_table_lookup(shared->wound, key);
    if (!by_up) {
        by_up = g_new0(NsGeometry *, NAV_UP_COUNT);
        g_hash_table_insert(shared->wound, (gpointer)key, by_up);
    }
    if (!by_up[up])
        by_up[up] = make_geometry(source, shared->geometries->pdata[mesh], part, up);
    return by_up[up];
}

const NsPrefab *ns_mesh_file_get_prefab(NsMeshFile *file, GBytes *key,
                                        NsPrefab *(*make)(const NsModel *model, GBytes *key))
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->shared->lock);
    if (!g_hash_table_contains(file->shared->prefabs, key))
        g_hash_table_insert(file->shared->prefabs, g_bytes_ref(key), make(file->model, key));
    return g_hash_table_lookup(file->shared->prefabs, key);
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
