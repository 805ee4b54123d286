/* Undoable edits that make, place and unpack prefabs. */
#ifndef NS_DOCUMENT_EDIT_PREFABS_H
#define NS_DOCUMENT_EDIT_PREFABS_H

#include "document/document.h"
#include "model/prefab.h"

G_BEGIN_DECLS

/* Writes the selection to a level file, with the middle of its foot as the origin, and puts a copy of that in
 * its place. Undo leaves the file. */
gboolean ns_edit_make_prefab(NsDocument *document, const char *path, GError **error);
/* Whether there is a selection that it would take. */
gboolean ns_edit_can_make_prefab(NsDocument *document, GError **error);
/* Adds a copy, and selects it. */
void ns_edit_place_prefab(NsDocument *document, const NsPrefab *prefab, NavVec3 position);
/* Turns each selected copy into a group of ordinary items. Copies inside it stay copies. */
gboolean ns_edit_unpack(NsDocument *document, GError **error);
/* Takes the overrides off the selected members, and off those of the selected copies. */
void ns_edit_revert_overrides(NsDocument *document);
/* Gives every copy of one file another. Members of the same names keep their overrides. */
void ns_edit_relink_prefab(NsDocument *document, const char *old_path, const NsPrefab *prefab);

G_END_DECLS

#endif
