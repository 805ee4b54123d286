/* Keeps the drawing of the plugins' overlays up to date from a worker, so that no plugin runs while a frame
 * is drawn. Use it from the main thread only.
 *
 * Signals:
 *   "changed" ()                   the drawing has
 *   "failed" (const char *message) an overlay has begun to fail
 */
#ifndef NS_PLUGIN_LIVE_OVERLAYS_H
#define NS_PLUGIN_LIVE_OVERLAYS_H

#include "plugin/drawing.h"

G_BEGIN_DECLS

#define NS_TYPE_LIVE_OVERLAYS (ns_live_overlays_get_type())
G_DECLARE_FINAL_TYPE(NsLiveOverlays, ns_live_overlays, NS, LIVE_OVERLAYS, GObject)

/* None is shown at first. */
NsLiveOverlays *ns_live_overlays_new(void);
void ns_live_overlays_show(NsLiveOverlays *self, const NsFeature *overlay, gboolean is_shown);
/* `mesh` is the level's bake. If that is NULL nothing is drawn, and `level` may be NULL too. */
void ns_live_overlays_update(NsLiveOverlays *self, const NsLevel *level, guint agent_type, NavMesh *mesh);
/* Or NULL. Good until "changed". */
const NsDrawing *ns_live_overlays_get_drawing(NsLiveOverlays *self);

G_END_DECLS

#endif
