/* What a level's markup comes to on its mesh: the carved ground, where links are attached and how routes run.
 *
 * Signal "changed" (): any of that has.
 * Signal "walked" (): a live preview's routes have caught up with a change.
 * Signal "carved" (): after "changed", its mesh has caught up with an edit of many obstacles. */
#ifndef NS_ANALYSIS_MARKUP_PREVIEW_H
#define NS_ANALYSIS_MARKUP_PREVIEW_H

#include <glib-object.h>

#include "analysis/route-walks.h"
#include "nav/level-carver.h"
#include "nav/markup.h"

G_BEGIN_DECLS

#define NS_TYPE_MARKUP_PREVIEW (ns_markup_preview_get_type())
G_DECLARE_FINAL_TYPE(NsMarkupPreview, ns_markup_preview, NS, MARKUP_PREVIEW, GObject)

NsMarkupPreview *ns_markup_preview_new(void);
/* One for the main thread, which leaves routes and large carvings to workers, and shows the last meanwhile.
 */
NsMarkupPreview *ns_markup_preview_new_live(void);
gboolean ns_markup_preview_is_busy(NsMarkupPreview *self);
NsLevelCarver *ns_markup_preview_get_carver(NsMarkupPreview *self);
/* `baked` may be NULL, or be behind the level. It costs little if neither it nor the markup has changed. */
void ns_markup_preview_update(NsMarkupPreview *self, const NsLevel *level, guint agent_type, NavMesh *baked);

/* These are good until the next signal. */
NavMesh *ns_markup_preview_get_mesh(NsMarkupPreview *self);               /* carved; or NULL */
const GArray *ns_markup_preview_get_links(NsMarkupPreview *self);         /* of NsLevelLink */
const GArray *ns_markup_preview_get_segment_links(NsMarkupPreview *self); /* see ns_list_segment_links() */
/* Its index in the mesh, or SIZE_MAX until the mesh has caught up with it. */
size_t ns_markup_preview_find_link(NsMarkupPreview *self, const NsLevelLink *link);
/* NavLinkFaults of the link at that index in the array above; none until the mesh has caught up with it. */
guint32 ns_markup_preview_get_faults(NsMarkupPreview *self, guint link);
const NsRouteWalk *ns_markup_preview_get_walk(NsMarkupPreview *self, NsId route); /* or NULL */
/* How a link or a route fares, or NULL. */
char *ns_markup_preview_describe(NsMarkupPreview *self, const NsObject *object, gboolean *is_sound);

G_END_DECLS

#endif
