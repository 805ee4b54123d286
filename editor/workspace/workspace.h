/* What one window works on: a document and the things that follow it. The workspace stays while documents
 * come and go, so widgets connect to it once.
 *
 * Writable properties: "live", and "changed-on-disk", which is set when someone else writes the level.
 *
 * Signals:
 *   "opened" ()                       another document has taken the place of the last
 *   "level-changed" (before, after)   the document was edited
 *   "selection-changed" ()            or the chosen node has
 *   "mesh-changed" ()                 there is a new navmesh, or none
 *   "interim-changed" ()              a long bake has other tiles to draw
 *   "state-changed" ()                a property of the document or of the bake has changed
 *   "message" (const char *text)      something to tell the user in passing
 *   "failed" (const char *heading, const char *text)
 */
#ifndef NS_WORKSPACE_WORKSPACE_H
#define NS_WORKSPACE_WORKSPACE_H

#include "document/recovery.h"
#include "live/change-preview.h"
#include "live/chokepoint-preview.h"
#include "live/fix-search.h"
#include "live/live-bake.h"
#include "live/live-report.h"
#include "live/reach-preview.h"
#include "plugin/live-overlays.h"
#include "tools/toolbox.h"

G_BEGIN_DECLS

#define NS_TYPE_WORKSPACE (ns_workspace_get_type())
G_DECLARE_FINAL_TYPE(NsWorkspace, ns_workspace, NS, WORKSPACE, GObject)

/* Starts with an empty level. */
NsWorkspace *ns_workspace_new(void);
/* Gives up the unsaved changes of the document before. `recovery`, or NULL, is where this one came from. */
void ns_workspace_set_document(NsWorkspace *self, NsDocument *document, const NsRecovery *recovery);
/* Gives up the unsaved changes, and stops baking. */
void ns_workspace_close(NsWorkspace *self);

/* These are good until "opened". */
NsDocument *ns_workspace_get_document(NsWorkspace *self);
NsLiveBake *ns_workspace_get_bake(NsWorkspace *self);

const NsLevel *ns_workspace_get_level(NsWorkspace *self);
/* The one that is shown, and its settings. */
guint ns_workspace_get_agent_type(NsWorkspace *self);
NavSettings ns_workspace_get_settings(NsWorkspace *self);
NsPathPreview *ns_workspace_get_path(NsWorkspace *self);
/* These two follow the previewed path: what would complete it, and the times from its start. */
NsFixSearch *ns_workspace_get_fix_search(NsWorkspace *self);
NsReachPreview *ns_workspace_get_reach(NsWorkspace *self);
NsChokepointPreview *ns_workspace_get_chokepoints(NsWorkspace *self);
NsMarkupPreview *ns_workspace_get_markup(NsWorkspace *self);
NsSightPreview *ns_workspace_get_sight(NsWorkspace *self);
NsLiveSurvey *ns_workspace_get_survey(NsWorkspace *self);
NsChangePreview *ns_workspace_get_changes(NsWorkspace *self);
NsLiveReport *ns_workspace_get_report(NsWorkspace *self);
NsLiveOverlays *ns_workspace_get_overlays(NsWorkspace *self);
NsPlayback *ns_workspace_get_playback(NsWorkspace *self);
/* A bit for each area that the previewed path keeps off. It is not part of the level. */
guint32 ns_workspace_get_avoided(NsWorkspace *self);
void ns_workspace_set_avoided(NsWorkspace *self, guint32 areas);
NsToolbox *ns_workspace_get_toolbox(NsWorkspace *self);

/* The node of the one selected mesh that was clicked or chosen in the outliner, or NS_MODEL_NONE. */
uint32_t ns_workspace_get_node(NsWorkspace *self);
void ns_workspace_select_node(NsWorkspace *self, NsId id, uint32_t node);
/* Says what the error says, if there is one, and frees it. */
void ns_workspace_report(NsWorkspace *self, GError *error);

void ns_workspace_tell(NsWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_END_DECLS

#endif
