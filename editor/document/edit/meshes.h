/* Edits that only imported meshes have. */
#ifndef NS_DOCUMENT_EDIT_MESHES_H
#define NS_DOCUMENT_EDIT_MESHES_H

#include "document/edit/objects.h"

G_BEGIN_DECLS

/* Hides a node and all under it, or shows it if it is hidden. */
void ns_edit_flip_part_hidden(NsDocument *document, NsId id, uint32_t node);
void ns_edit_show_all_parts(NsDocument *document);
/* Sets one component of a vector `property` on the selection, and the others in proportion, keeping their
 * signs. */
gboolean ns_edit_uniformly(NsDocument *document, const NsProperty *property, guint component, double value,
                           GError **error);

G_END_DECLS

#endif
