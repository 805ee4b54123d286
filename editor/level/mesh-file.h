/* An imported file, shared by the objects that place it. Immutable and atomically reference-counted. */
#ifndef NS_LEVEL_MESH_FILE_H
#define NS_LEVEL_MESH_FILE_H

#include <gio/gio.h>

#include "import/model.h"
#include "level/geometry.h"

G_BEGIN_DECLS

typedef struct NsMeshFile NsMeshFile;

NsMeshFile *ns_mesh_file_new(NsModel *model);
/* Blocks. */
NsMeshFile *ns_mesh_file_load(const char *path, GCancellable *cancellable, GError **error);
/* Also builds what picking and drawing need. */
void ns_mesh_file_load_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user);
NsMeshFile *ns_mesh_file_load_finish(GAsyncResult *result, GError **error);
NsMeshFile *ns_mesh_file_ref(NsMeshFile *file);
void ns_mesh_file_unref(NsMeshFile *file);

const NsModel *ns_mesh_file_get_model(const NsMeshFile *file);
/* `mesh` is the model's index. */
NsGeometry *ns_mesh_file_get_geometry(const NsMeshFile *file, uint32_t mesh);
/* The triangles of one material. */
NsGeometry *ns_mesh_file_get_part(NsMeshFile *file, uint32_t mesh, uint32_t part);

/* Such as "Castle/Roof". Of siblings with one name, the second ends in "#2". */
const char *ns_mesh_file_get_node_path(const NsMeshFile *file, uint32_t node);
/* By its path or, if it has moved in the tree, by a name that only one node has. Else NS_MODEL_NONE. */
uint32_t ns_mesh_file_find_node(const NsMeshFile *file, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsMeshFile, ns_mesh_file_unref)

G_END_DECLS

#endif
