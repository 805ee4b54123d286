/* A level's tree as a flat list of the rows that are open, for a list view.
 *
 * It is a GListModel whose items are blank: look a row up by its position. Moving or resizing an object costs
 * it nothing, and adding or removing a few touches only their rows. */
#ifndef NS_DOCUMENT_OUTLINER_ROWS_H
#define NS_DOCUMENT_OUTLINER_ROWS_H

#include "document/document.h"

G_BEGIN_DECLS

#define NS_TYPE_OUTLINE (ns_outline_get_type())
G_DECLARE_FINAL_TYPE(NsOutline, ns_outline, NS, OUTLINE, GObject)

typedef struct NsOutlineRow {
    NsId id;
    uint32_t node; /* of the object's mesh, or NS_MODEL_NONE for the object itself */
    guint depth;
    gboolean has_children, is_open;
} NsOutlineRow;

NsOutline *ns_outline_new(void);
void ns_outline_set_document(NsOutline *self, NsDocument *document);
/* Lists what has the text in its name, in any letter case, with the rows that lead to it. */
void ns_outline_set_search(NsOutline *self, const char *text);

/* NULL past the end. Good until the next change. */
const NsOutlineRow *ns_outline_get_row(NsOutline *self, guint position);
/* Groups start open, and other objects and their nodes closed. */
void ns_outline_toggle(NsOutline *self, guint position);
/* Opens the groups round an object. */
void ns_outline_reveal(NsOutline *self, NsId id);
/* FALSE if the object has no row. */
gboolean ns_outline_find(NsOutline *self, NsId id, guint *position);

G_END_DECLS

#endif
