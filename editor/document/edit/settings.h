/* Undoable edits of a document's bake settings. */
#ifndef NS_DOCUMENT_EDIT_SETTINGS_H
#define NS_DOCUMENT_EDIT_SETTINGS_H

#include "document/document.h"

G_BEGIN_DECLS

/* A new radius takes a chosen cell size along as far as it must to stay in range. */
void ns_level_change_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value);
/* Rounds `value` to six decimals. A value out of range is an error and changes nothing. Wrap a drag in
 * ns_document_begin(). */
gboolean ns_edit_setting(NsDocument *document, guint agent_type, NsSetting setting, double value,
                         GError **error);
/* NULL removes the grid graph. */
gboolean ns_edit_grid(NsDocument *document, const NavGridSettings *grid, GError **error);

G_END_DECLS

#endif
