/* Undoable edits of a level's export targets. */
#ifndef NS_EXPORT_TARGET_EDITS_H
#define NS_EXPORT_TARGET_EDITS_H

#include "document/document.h"
#include "export/export.h"

G_BEGIN_DECLS

/* Points a target at another file, or adds one for `agent_type` if `index` is the count. Another target's
 * file is refused. A new target includes the geometry if it can, unless some of that is imported. */
gboolean ns_edit_target_path(NsDocument *document, guint index, const char *path, guint agent_type,
                             GError **error);
void ns_edit_target_agent_type(NsDocument *document, guint index, guint agent_type);
void ns_edit_target_option(NsDocument *document, guint index, const NsExportOption *option, guint value);
/* Makes the file a target if it is none, and has it include the geometry. */
gboolean ns_edit_greybox_target(NsDocument *document, const char *path, guint agent_type, GError **error);
/* Its file stays. */
void ns_edit_remove_target(NsDocument *document, guint index);

G_END_DECLS

#endif
