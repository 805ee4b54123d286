/* A scene of an imported file, shared by the objects that place it. Immutable and atomically
 * reference-counted. */
#ifndef NS_MODEL_MESH_FILE_H
#define NS_MODEL_MESH_FILE_H

#include <gio/gio.h>

#include "base/transform.h"
#include "import/model.h"
#include "model/geometry.h"

G_BEGIN_DECLS

typedef struct NsMeshFile NsMeshFile;
typedef struct NsPrefab NsPrefab; /* see prefab.h */

NsMeshFile *ns_mesh_file_new(NsModel *model);
/* Blocks. */
NsMeshFile *ns_mesh_file_load(const char *path, GCancellable *cancellable, GError **error);
/* These also build what picking and drawing need. */
NsMeshFile *ns_mesh_file_load_prepared(const char *path, GCancellable *cancellable, GError **error);
void ns_mesh_file_load_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user);
NsMeshFile *ns_mesh_file_load_finish(GAsyncResult *result, GError **error);
NsMeshFile *ns_mesh_file_ref(NsMeshFile *file);
void ns_mesh_file_unref(NsMeshFile *file);

const NsModel *ns_mesh_file_get_model(const NsMeshFile *file);
/* The scene of that name in the same file, or the default one if `name` is NULL or no scene's. It lasts as
 * long as `file`. */
NsMeshFile *ns_mesh_file_get_scene(NsMeshFile *file, const char *name);
/* One part of the model's `mesh` or, for NS_MODEL_NONE, all of it, wound so that its double-sided sheets face
 * up when `placement` puts it in the world. */
NsGeometry *ns_mesh_file_get_geometry(NsMeshFile *file, uint32_t mesh, uint32_t part,
                                      const NsTransform *placement);

/* The prefab that `make` gives for the key, which it is asked for once. It lasts as long as `file`. */
const NsPrefab *ns_mesh_file_get_prefab(NsMeshFile *file, GBytes *key,
                                        NsPrefab *(*make)(const NsModel *model, GBytes *key));

/* Such as "Castle/Roof". Of siblings with one name, the second ends in "#2". */
const char *ns_mesh_file_get_node_path(const NsMeshFile *file, uint32_t node);
/* By its path or, if it has moved in the tree, by a name that only one node has. Else NS_MODEL_NONE. */
uint32_t ns_mesh_file_find_node(const NsMeshFile *file, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsMeshFile, ns_mesh_file_unref)

G_END_DECLS

#endif
