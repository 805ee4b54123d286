/* The kinds of object, and the solids of the primitive ones. */
#ifndef NS_MODEL_SHAPE_H
#define NS_MODEL_SHAPE_H

#include "model/object.h"

G_BEGIN_DECLS

typedef struct NsShapeInfo {
    const char *key;   /* in the level file */
    const char *label; /* untranslated */
    const char *icon;
    /* A reference to a closed, outward-facing solid in the unit cube round the origin. NULL for a shape that
     * is not a primitive. Objects with the same proportions get the same geometry. */
    NsGeometry *(*get_geometry)(const NsObject *object);
} NsShapeInfo;

const NsShapeInfo *ns_shape_get_info(NsShape shape);
gboolean ns_shape_is_primitive(NsShape shape);

typedef struct NsKindInfo {
    const char *section;      /* of the level file */
    const char *label, *noun; /* untranslated: "Volume" and "volume" */
    const char *icon;
    guint32 shapes; /* a bit for each that it can have. The file names the shape if there is a choice */
} NsKindInfo;

const NsKindInfo *ns_kind_get_info(NsKind kind);
gboolean ns_kind_allows(NsKind kind, NsShape shape);
gboolean ns_kind_has_choice_of_shape(NsKind kind);

/* Its kind's, for markup, and otherwise its shape's. The label is translated. */
const char *ns_get_label(NsKind kind, NsShape shape);
const char *ns_object_get_icon(const NsObject *object);
/* Whether `child` may have `parent`, which may be NULL. */
gboolean ns_object_can_hold(const NsObject *parent, const NsObject *child);

G_END_DECLS

#endif
