/* Clips objects by a plane. */
#ifndef NS_DOCUMENT_EDIT_CLIP_H
#define NS_DOCUMENT_EDIT_CLIP_H

#include "document/edit/objects.h"

G_BEGIN_DECLS

/* The front is where the plane's normal points. */
typedef enum NsClipSide {
    NS_CLIP_KEEP_BACK,
    NS_CLIP_KEEP_FRONT,
    NS_CLIP_KEEP_BOTH,
    NS_CLIP_SIDE_COUNT,
} NsClipSide;

static inline NsClipPlane ns_clip_plane_flip(NsClipPlane plane)
{
    return (NsClipPlane){ns_vec3_scale(plane.normal, -1), -plane.distance};
}

/* A copy of what is behind a plane in the world, whose normal has unit length. NULL unless the plane goes
 * through the object, and that can be clipped. */
NsObject *ns_object_clipped(const NsObject *object, NsClipPlane plane);
/* Clips those of the selection that the plane goes through. On an error, as when there is none, nothing
 * changes. */
gboolean ns_edit_clip(NsDocument *document, NsClipPlane plane, NsClipSide side, GError **error);
/* Makes the selection whole again. */
void ns_edit_remove_clips(NsDocument *document);

G_END_DECLS

#endif
