/* Keeps the mesh's shading by island or by travel time up to date, from a worker thread. Use it from the main
 * thread only.
 *
 * Writable property "colour-by": "area", which needs no shading, "island" or "time".
 *
 * Signal "changed" (): there is another shading, or none. */
#ifndef NS_LIVE_REACH_PREVIEW_H
#define NS_LIVE_REACH_PREVIEW_H

#include "analysis/reach/shading.h"

G_BEGIN_DECLS

#define NS_TYPE_REACH_PREVIEW (ns_reach_preview_get_type())
G_DECLARE_FINAL_TYPE(NsReachPreview, ns_reach_preview, NS, REACH_PREVIEW, GObject)

NsReachPreview *ns_reach_preview_new(void);
/* `mesh` and `origin` may be NULL. It costs little if nothing has changed. */
void ns_reach_preview_update(NsReachPreview *self, NavMesh *mesh, const NavFilter *filter,
                             const NavVec3 *origin);

/* The latest, which stays while the next is worked out; or NULL. Good until "changed". */
const NsShading *ns_reach_preview_get_shading(NsReachPreview *self);
gboolean ns_reach_preview_is_busy(NsReachPreview *self);
/* It is to be by time, and there is no origin on the mesh. */
gboolean ns_reach_preview_lacks_origin(NsReachPreview *self);

G_END_DECLS

#endif
