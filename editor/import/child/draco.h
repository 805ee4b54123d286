/* Draco-compressed meshes, for C. */
#ifndef NS_IMPORT_CHILD_DRACO_H
#define NS_IMPORT_CHILD_DRACO_H

#include <glib.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef struct NsDracoMesh NsDracoMesh;

/* These refuse damaged data. The caller frees the arrays. */
NsDracoMesh *ns_draco_mesh_decode(GBytes *bytes);
void ns_draco_mesh_free(NsDracoMesh *mesh);
/* `width`, at most 4, values for each of `*count` vertices. */
double *ns_draco_mesh_read_attribute(NsDracoMesh *mesh, uint32_t id, guint width, uint32_t *count);
/* Three for each triangle. They are doubles because the indices of an accessor are. */
double *ns_draco_mesh_read_indices(const NsDracoMesh *mesh, uint32_t *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsDracoMesh, ns_draco_mesh_free)

G_END_DECLS

#endif
