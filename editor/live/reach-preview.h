/* Keeps the mesh's shading by island, travel time or zone up to date, from a worker thread. Use it from the
 * main thread only.
 *
 * Writable properties: "colour-by", which is "area", needing no shading, "island", "time" or "zone"; and
 * "travel-speed", as in NsTravelQuestion.
 *
 * Signal "changed" (): there is another shading, or none, or the starts have changed. */
#ifndef NS_LIVE_REACH_PREVIEW_H
#define NS_LIVE_REACH_PREVIEW_H

#include "analysis/reach/shading.h"

G_BEGIN_DECLS

#define NS_TYPE_REACH_PREVIEW (ns_reach_preview_get_type())
G_DECLARE_FINAL_TYPE(NsReachPreview, ns_reach_preview, NS, REACH_PREVIEW, GObject)

NsReachPreview *ns_reach_preview_new(void);
/* `mesh` and `origin` may be NULL. It costs little if nothing has changed. Times are from the starts, or else
 * from the level's teams, or else from `origin`, or else from all the agents. */
void ns_reach_preview_update(NsReachPreview *self, const NsLevel *level, NavMesh *mesh,
                             const NavFilter *filter, const NavVec3 *origin);

/* Zones open from the start of that Must Reach check, which may be 0 for none. */
void ns_reach_preview_set_check(NsReachPreview *self, NsId check);
NsId ns_reach_preview_get_check(NsReachPreview *self); /* 0 unless it is by zone */
gboolean ns_reach_preview_is_by_zone(NsReachPreview *self);

const NavVec3 *ns_reach_preview_get_starts(NsReachPreview *self, guint *count);
/* An index that is their count adds one, up to NS_MAX_TEAMS. */
void ns_reach_preview_set_start(NsReachPreview *self, guint index, NavVec3 position);
/* Up to `count` of them. */
void ns_reach_preview_remove_starts(NsReachPreview *self, guint first, guint count);

/* The latest, which stays while the next is worked out; or NULL. Good until "changed". */
const NsShading *ns_reach_preview_get_shading(NsReachPreview *self);
const NsTravel *ns_reach_preview_get_travel(NsReachPreview *self); /* that it is of, if it is by time */
gboolean ns_reach_preview_is_busy(NsReachPreview *self);
/* It is to be by time or by zone, and there is no origin on the mesh. */
gboolean ns_reach_preview_lacks_origin(NsReachPreview *self);

G_END_DECLS

#endif
