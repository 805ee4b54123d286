/* The level's objects as a tree, with search. */
#ifndef NS_PANELS_OUTLINER_H
#define NS_PANELS_OUTLINER_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_OUTLINER (ns_outliner_get_type())
G_DECLARE_FINAL_TYPE(NsOutliner, ns_outliner, NS, OUTLINER, GtkBox)

/* Call it once, before the widget is shown. `menu` is for a right click. */
void ns_outliner_bind(NsOutliner *self, NsWorkspace *workspace, GMenuModel *menu);
void ns_outliner_focus_search(NsOutliner *self);

G_END_DECLS

#endif
