/* The level's own geometry, ready for an engine: a mesh for each object, which objects that are alike share.
 */
#ifndef NS_EXPORT_GREYBOX_H
#define NS_EXPORT_GREYBOX_H

#include "export/engine.h"

G_BEGIN_DECLS

#define NS_EXPORT_GEOMETRY_OPTION                                                                            \
    {                                                                                                        \
        "geometry", N_("Include Geometry"),                                                                  \
            .description = N_("The level's own objects, with their colours and collision")                   \
    }

typedef struct NsGreyboxVertex {
    NavVec3 position, normal;
    double u, v; /* in metres; v runs down a wall */
} NsGreyboxVertex;

/* In the object's own frame, with its size in the vertices. Triangles are counter-clockwise from outside. */
typedef struct NsGreyboxMesh {
    guint number;       /* from 0, in order of first use */
    guint32 color;      /* sRGB, as 0xRRGGBB */
    GArray *vertices;   /* of NsGreyboxVertex */
    GArray *indices;    /* of guint32 */
    GArray *colliding;  /* of NavVec3, three a triangle: those that are Navigation Static */
    gboolean is_closed; /* it is a primitive, and so has an inside */
} NsGreyboxMesh;

typedef struct NsGreybox NsGreybox;

NsGreybox *ns_greybox_new(void);
void ns_greybox_free(NsGreybox *greybox);
/* Whether the object gets a node among the geometry. */
gboolean ns_greybox_has_node(const NsObject *object);
/* The group or the prefab's copy whose node it goes under, or NULL. Those nodes stand at the origin. */
const NsObject *ns_greybox_find_holder(const NsLevel *level, const NsObject *object);
/* Where its node stands. */
void ns_greybox_get_pose(const NsObject *object, NavVec3 *position, NavVec3 *rotation);
/* NULL if it has no triangles. The greybox owns the mesh. */
const NsGreyboxMesh *ns_greybox_get_mesh(NsGreybox *greybox, const NsObject *object);
/* The way in which u grows on a face. */
NavVec3 ns_greybox_get_tangent(NavVec3 normal);

/* convex-parts.c: divides what closed triangles enclose into convex solids, each an array of NavVec3 with
 * three a triangle. NULL if that would take more than `most` of them. */
GPtrArray *ns_list_convex_parts(const GArray *corners, guint most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsGreybox, ns_greybox_free)

G_END_DECLS

#endif
