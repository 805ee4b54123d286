/* The shapes of items, and the solids of the primitive ones. */
#ifndef NS_MODEL_SHAPE_H
#define NS_MODEL_SHAPE_H

#include "model/object.h"

G_BEGIN_DECLS

typedef struct NsShapeInfo {
    const char *key;   /* in the level file */
    const char *label; /* untranslated */
    const char *icon;
    /* A reference to a closed, outward-facing solid in the unit cube round the origin, beyond which
     * railings and a wall's thickness may reach. NULL for a shape that is not a primitive. Objects with the
     * same proportions get the same geometry. */
    NsGeometry *(*get_geometry)(const NsObject *object);
} NsShapeInfo;

const NsShapeInfo *ns_shape_get_info(NsShape shape);
gboolean ns_shape_is_primitive(NsShape shape);
/* Whether it fills a box of its `size`, and so has no `scale`. */
gboolean ns_shape_has_size(NsShape shape);

NsGeometry *ns_solid_box(const NsObject *object);
NsGeometry *ns_solid_crowd_capsule(void); /* of few triangles, to be drawn by the thousand */
/* The opening in metres, kept inside its wall: X from the wall's middle, and Y from its foot. */
NavBounds ns_doorway_get_opening(const NsObject *object);

G_END_DECLS

#endif
