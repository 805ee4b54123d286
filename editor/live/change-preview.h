/* What a gesture has done to the mesh so far: the ground gained and lost, and islands that split or joined.
 * It is worked out in the background, and stays for a moment after the gesture. Use it from the main thread.
 *
 * Writable property: "show-changes", on at first.
 *
 * Signal "changed" (). */
#ifndef NS_LIVE_CHANGE_PREVIEW_H
#define NS_LIVE_CHANGE_PREVIEW_H

#include <glib-object.h>

#include "nav/tint.h"

G_BEGIN_DECLS

#define NS_TYPE_CHANGE_PREVIEW (ns_change_preview_get_type())
G_DECLARE_FINAL_TYPE(NsChangePreview, ns_change_preview, NS, CHANGE_PREVIEW, GObject)

NsChangePreview *ns_change_preview_new(guint linger_ms);
/* Call it whenever one of these may have changed, and before a gesture's first edit. `mesh` is as carved, or
 * NULL; `is_baking` says that a newer one is on its way. */
void ns_change_preview_update(NsChangePreview *self, NavMesh *mesh, gboolean in_gesture, gboolean is_baking);

/* These are good until "changed", and NULL while there is nothing to show. */
GPtrArray *ns_change_preview_get_tints(NsChangePreview *self); /* with a NavChangeKind for each kind */
const NavChange *ns_change_preview_get_change(NsChangePreview *self);

char *ns_change_describe_ground(const NavChange *change);
char *ns_change_describe_islands(const NavChange *change); /* NULL if none split or joined */

G_END_DECLS

#endif
