/* The planes by which a primitive is clipped. They are in the space of its unit cube, so they move, turn and
 * stretch with it, and its own values stay editable. */
#ifndef NS_MODEL_CLIPS_H
#define NS_MODEL_CLIPS_H

#include "model/object.h"

G_BEGIN_DECLS

gboolean ns_object_can_be_clipped(const NsObject *object);
/* A reference to a primitive's solid, less what its planes take off. NULL if nothing is left. */
NsGeometry *ns_object_get_solid(const NsObject *object);
gboolean ns_object_check_clips(const NsObject *object, GError **error);

/* These are for an object that is not yet in a level. This one takes a plane in the world. */
void ns_object_add_clip(NsObject *object, NsClipPlane plane);
/* Leaves the planes where they were in the world when the object had that transform. */
void ns_object_keep_clips_in_place(NsObject *object, const NsTransform *before);
/* `axes` has a bit for each of its own that is reversed. */
void ns_object_mirror_clips(NsObject *object, guint axes);

G_END_DECLS

#endif
