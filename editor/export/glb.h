/* Builds a binary glTF 2.0 file. */
#ifndef NS_EXPORT_GLB_H
#define NS_EXPORT_GLB_H

#include "export/faces.h"
#include "file/json.h"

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
/* `corners` has a NavVec3 for each end of a line or corner of a triangle, and equal ones are welded. With
 * none, the node gets no mesh. */
void ns_glb_set_mesh(NsGlb *glb, json_t *node, const GArray *corners, NsGlbMode mode, guint material);

GBytes *ns_glb_finish(NsGlb *glb, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsGlb, ns_glb_free)

G_END_DECLS

#endif
