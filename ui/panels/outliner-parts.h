/* What the outliner's list view is made of. */
#ifndef NS_PANELS_OUTLINER_PARTS_H
#define NS_PANELS_OUTLINER_PARTS_H

#include <adwaita.h>

#include "document/outliner-rows.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

/* The tree's rows, with the document's selection as theirs. */
#define NS_TYPE_OUTLINER_SELECTION (ns_outliner_selection_get_type())
G_DECLARE_FINAL_TYPE(NsOutlinerSelection, ns_outliner_selection, NS, OUTLINER_SELECTION, GObject)

NsOutlinerSelection *ns_outliner_selection_new(NsOutlinerTree *tree, NsWorkspace *workspace);

/* One row of the outliner. The list reuses it as it scrolls. */
#define NS_TYPE_OUTLINER_ROW (ns_outliner_row_get_type())
G_DECLARE_FINAL_TYPE(NsOutlinerRow, ns_outliner_row, NS, OUTLINER_ROW, GtkBox)

/* The tree and the workspace must outlive the row. */
NsOutlinerRow *ns_outliner_row_new(NsOutlinerTree *tree, NsWorkspace *workspace, GtkListItem *item);
/* Shows what is at the item's position now. */
void ns_outliner_row_update(NsOutlinerRow *self);

/* Selects the row, unless it is selected. */
void ns_outliner_row_claim_selection(NsOutlinerRow *self);

G_END_DECLS

#endif
