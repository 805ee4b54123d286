/* Undoable edits of a document's areas and agent types, and of the project file that they may live in. Each
 * is one step, after which all that referred to them is still valid. On an error nothing changes. */
#ifndef NS_DOCUMENT_EDIT_CATALOG_H
#define NS_DOCUMENT_EDIT_CATALOG_H

#include "document/document.h"

G_BEGIN_DECLS

/* `id` may be NULL. */
gboolean ns_edit_add_area(NsDocument *document, guint *id, GError **error);
/* Gives the area with that id its name, cost and colour. */
gboolean ns_edit_area(NsDocument *document, const NsArea *area, GError **error);
/* What had it becomes Walkable. */
void ns_edit_delete_area(NsDocument *document, guint id);
void ns_edit_move_area(NsDocument *document, guint id, int places);

/* The new type is the last, and starts as a copy of `model`. */
gboolean ns_edit_add_agent_type(NsDocument *document, guint model, GError **error);
/* Likewise, with the size and the jumps of the player of Quake. */
gboolean ns_edit_add_quake_player(NsDocument *document, GError **error);
gboolean ns_edit_rename_agent_type(NsDocument *document, guint agent_type, const char *name, GError **error);
gboolean ns_edit_delete_agent_type(NsDocument *document, guint agent_type, GError **error);

/* The project's agent types and areas replace the level's of the same names, and the level's others join it.
 * If there is no such file, saving makes it. NULL stops sharing. */
gboolean ns_edit_set_project(NsDocument *document, const char *path, GError **error);

G_END_DECLS

#endif
