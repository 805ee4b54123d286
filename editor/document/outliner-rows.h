/* A level's tree as a flat list of the rows that are open, for a list view.
 *
 * Moving or resizing an object costs it nothing, and adding or removing a few touches only their rows.
 *
 * Signal "rows-changed" (guint position, guint removed, guint added). */
#ifndef NS_DOCUMENT_OUTLINER_ROWS_H
#define NS_DOCUMENT_OUTLINER_ROWS_H

#include "document/document.h"

G_BEGIN_DECLS

#define NS_TYPE_OUTLINER_TREE (ns_outliner_tree_get_type())
G_DECLARE_FINAL_TYPE(NsOutlinerTree, ns_outliner_tree, NS, OUTLINER_TREE, GObject)

typedef struct NsOutlinerEntry {
    NsId id;
    uint32_t node; /* of the object's mesh, or NS_MODEL_NONE for the object itself */
    guint depth;
    gboolean has_children, is_open;
} NsOutlinerEntry;

NsOutlinerTree *ns_outliner_tree_new(void);
void ns_outliner_tree_set_document(NsOutlinerTree *self, NsDocument *document);
/* Lists what has the text in its name, in any letter case, with the rows that lead to it. */
void ns_outliner_tree_set_search(NsOutlinerTree *self, const char *text);

guint ns_outliner_tree_get_count(NsOutlinerTree *self);
/* NULL past the end. Good until the next change. */
const NsOutlinerEntry *ns_outliner_tree_get_row(NsOutlinerTree *self, guint position);
/* Groups start open, and other objects and their nodes closed. */
void ns_outliner_tree_toggle(NsOutlinerTree *self, guint position);
/* Opens the groups round an object. */
void ns_outliner_tree_reveal(NsOutlinerTree *self, NsId id);
/* Opens the rows over a node of an object that has a row, and finds the node's. FALSE if a search leaves it
 * out. */
gboolean ns_outliner_tree_reveal_node(NsOutlinerTree *self, NsId id, uint32_t node, guint *position);
/* FALSE if the object has no row. */
gboolean ns_outliner_tree_find(NsOutlinerTree *self, NsId id, guint *position);

G_END_DECLS

#endif
