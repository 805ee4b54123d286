/* Builds a binary glTF 2.0 file. */
#ifndef NS_EXPORT_GLB_H
#define NS_EXPORT_GLB_H

#include "export/greybox.h"

G_BEGIN_DECLS

typedef struct NsGlb NsGlb;

typedef enum NsGlbMode {
    NS_GLB_LINES = 1,
    NS_GLB_TRIANGLES = 4,
} NsGlbMode;

NsGlb *ns_glb_new(void);
void ns_glb_free(NsGlb *glb);

/* The file owns the node. With no `parent` it is one of the scene's roots. Takes over `extras`, which may be
 * NULL. */
json_t *ns_glb_add_node(NsGlb *glb, json_t *parent, const char *name, json_t *extras);
/* `rotation` is as for ns_transform_compose(). */
void ns_glb_place_node(json_t *node, NavVec3 position, NavVec3 rotation);
/* Gives its index. `color` is sRGB, as 0xRRGGBB. */
guint ns_glb_add_material(NsGlb *glb, const char *name, guint32 color, double opacity);
#define NS_GLB_NO_MATERIAL G_MAXUINT

/* These two give the mesh's index. `corners` has a NavVec3 for each end of a line or corner of a triangle,
 * and equal ones are welded. There must be some. */
guint ns_glb_add_mesh(NsGlb *glb, const char *name, const GArray *corners, NsGlbMode mode, guint material);
guint ns_glb_add_surface(NsGlb *glb, const char *name, const NsGreyboxMesh *mesh, guint material);
void ns_glb_set_mesh(json_t *node, guint mesh);

/* gltf-geometry.c */
gboolean ns_gltf_add_geometry(NsGlb *glb, const NsExportInput *input, GError **error);

GBytes *ns_glb_finish(NsGlb *glb, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsGlb, ns_glb_free)

G_END_DECLS

#endif
