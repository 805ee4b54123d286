#include "level/mesh-file.h"

#include "import/import.h"

struct NsMeshFile {
    NsModel *model;
    GPtrArray *geometries;
};

NsMeshFile *ns_mesh_file_load(const char *path, GCancellable *cancellable, GError **error)
{
    NsModel *model = ns_import_model(path, cancellable, error);
    if (!model)
        return NULL;
    NsMeshFile *file = g_atomic_rc_box_new0(NsMeshFile);
    file->model = model;
    file->geometries = g_ptr_array_new_with_free_func((GDestroyNotify)ns_geometry_unref);
    for (uint32_t i = 0; i < ns_model_get_mesh_count(model); i++) {
        const NsModelMesh *mesh = ns_model_get_mesh(model, i);
        g_ptr_array_add(file->geometries, ns_geometry_new(mesh->positions, mesh->vertex_count, mesh->indices,
                                                          mesh->triangle_count, ns_model_ref(model),
                                                          (GDestroyNotify)ns_model_unref));
    }
    return file;
}

NsMeshFile *ns_mesh_file_ref(NsMeshFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear_file(gpointer data)
{
    NsMeshFile *file = data;
    g_ptr_array_unref(file->geometries);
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
