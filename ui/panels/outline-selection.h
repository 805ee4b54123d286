/* The outline's rows, with the document's selection as theirs. */
#ifndef NS_PANELS_OUTLINE_SELECTION_H
#define NS_PANELS_OUTLINE_SELECTION_H

#include <adwaita.h>

#include "document/outliner-rows.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_OUTLINE_SELECTION (ns_outline_selection_get_type())
G_DECLARE_FINAL_TYPE(NsOutlineSelection, ns_outline_selection, NS, OUTLINE_SELECTION, GObject)

NsOutlineSelection *ns_outline_selection_new(NsOutline *outline, NsWorkspace *workspace);

G_END_DECLS

#endif
