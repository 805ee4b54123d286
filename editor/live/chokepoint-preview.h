/* Keeps the list of chokepoints up to date while it is shown, from a worker thread. Use it from the main
 * thread only.
 *
 * Writable property "show-chokepoints". Signal "changed" (): there is another list, or none. */
#ifndef NS_LIVE_CHOKEPOINT_PREVIEW_H
#define NS_LIVE_CHOKEPOINT_PREVIEW_H

#include "analysis/reach/chokepoints.h"

G_BEGIN_DECLS

#define NS_TYPE_CHOKEPOINT_PREVIEW (ns_chokepoint_preview_get_type())
G_DECLARE_FINAL_TYPE(NsChokepointPreview, ns_chokepoint_preview, NS, CHOKEPOINT_PREVIEW, GObject)

NsChokepointPreview *ns_chokepoint_preview_new(void);
/* `mesh` may be NULL. It costs little if nothing has changed. */
void ns_chokepoint_preview_update(NsChokepointPreview *self, const NsLevel *level, NavMesh *mesh,
                                  const NavFilter *filter);
/* The latest NsChokepoint, which stay while the next are worked out; or NULL. Good until "changed". */
const GArray *ns_chokepoint_preview_get(NsChokepointPreview *self);
gboolean ns_chokepoint_preview_is_busy(NsChokepointPreview *self);

G_END_DECLS

#endif
