/* The tree's rows, with the document's selection as theirs. */
#ifndef NS_PANELS_OUTLINER_SELECTION_H
#define NS_PANELS_OUTLINER_SELECTION_H

#include <adwaita.h>

#include "document/outliner-rows.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_OUTLINER_SELECTION (ns_outliner_selection_get_type())
G_DECLARE_FINAL_TYPE(NsOutlinerSelection, ns_outliner_selection, NS, OUTLINER_SELECTION, GObject)

NsOutlinerSelection *ns_outliner_selection_new(NsOutlinerTree *tree, NsWorkspace *workspace);

G_END_DECLS

#endif
