/* Keeps the overlay of sight up to date from a worker thread, and the ground that no guard ever sees. Use it
 * from the main thread only.
 *
 * Writable properties: "sight", which is one of ns_sight_mode_keys, and "unseen-path".
 *
 * Signals:
 *   "changed" ()                    there is another overlay or point, or none
 *   "unseen-changed" ()             there is other unseen ground, or none
 *   "failed" (const char *message)
 */
#ifndef NS_LIVE_SIGHT_PREVIEW_H
#define NS_LIVE_SIGHT_PREVIEW_H

#include "analysis/sight/overlay.h"
#include "analysis/sight/unseen.h"
#include "live/playback.h"

G_BEGIN_DECLS

#define NS_TYPE_SIGHT_PREVIEW (ns_sight_preview_get_type())
G_DECLARE_FINAL_TYPE(NsSightPreview, ns_sight_preview, NS, SIGHT_PREVIEW, GObject)

/* While `playback` has a run, guards, doors and obstacles are as they are at its moment. */
NsSightPreview *ns_sight_preview_new(NsPlayback *playback);
/* The meshes may be NULL. It costs little if nothing has changed, or nothing is shown. */
void ns_sight_preview_update(NsSightPreview *self, const NsLevel *level, guint agent_type, NavMesh *baked,
                             NavMesh *carved);
/* Where the viewer stands, or NULL for nowhere. */
void ns_sight_preview_set_point(NsSightPreview *self, const NavVec3 *point);
const NavVec3 *ns_sight_preview_get_point(NsSightPreview *self);

NsSightMode ns_sight_preview_get_mode(NsSightPreview *self);
/* The latest, which stays while the next is worked out; or NULL. Each is good until its signal. */
const NsSightOverlay *ns_sight_preview_get_overlay(NsSightPreview *self);
NsUnseenGround *ns_sight_preview_get_unseen(NsSightPreview *self);
gboolean ns_sight_preview_is_busy(NsSightPreview *self);

G_END_DECLS

#endif
