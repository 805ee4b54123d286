/* What one window works on: a document and the things that follow it. The workspace stays while documents
 * come and go, so widgets connect to it once.
 *
 * Property "live" (writable).
 *
 * Signals:
 *   "opened" ()                       another document has taken the place of the last
 *   "level-changed" (before, after)   the document was edited
 *   "mesh-changed" ()                 there is a new navmesh, or none
 *   "state-changed" ()                a property of the document or of the bake has changed
 *   "message" (const char *text)      something to tell the user in passing
 *   "failed" (const char *heading, const char *text)
 */
#ifndef NS_WORKSPACE_H
#define NS_WORKSPACE_H

#include "bake/live-bake.h"
#include "view/path-preview.h"

G_BEGIN_DECLS

#define NS_TYPE_WORKSPACE (ns_workspace_get_type())
G_DECLARE_FINAL_TYPE(NsWorkspace, ns_workspace, NS, WORKSPACE, GObject)

/* Starts with an empty level. */
NsWorkspace *ns_workspace_new(void);
void ns_workspace_set_document(NsWorkspace *self, NsDocument *document);

/* These are good until "opened". */
NsDocument *ns_workspace_get_document(NsWorkspace *self);
NsLiveBake *ns_workspace_get_bake(NsWorkspace *self);

const NsLevel *ns_workspace_get_level(NsWorkspace *self);
/* Of the agent type that is shown. */
NavSettings ns_workspace_get_settings(NsWorkspace *self);
NsPathPreview *ns_workspace_get_path(NsWorkspace *self);

void ns_workspace_tell(NsWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_END_DECLS

#endif
