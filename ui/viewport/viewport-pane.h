/* The viewport with its menus, its legend and its notices. */
#ifndef NS_VIEWPORT_VIEWPORT_PANE_H
#define NS_VIEWPORT_VIEWPORT_PANE_H

#include <adwaita.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

#define NS_TYPE_VIEWPORT_PANE (ns_viewport_pane_get_type())
G_DECLARE_FINAL_TYPE(NsViewportPane, ns_viewport_pane, NS, VIEWPORT_PANE, AdwBin)

/* Call it once, before the widget is shown. */
void ns_viewport_pane_bind(NsViewportPane *self, NsWorkspace *workspace);
NsViewport *ns_viewport_pane_get_viewport(NsViewportPane *self);
GMenu *ns_viewport_pane_get_plugin_menu(NsViewportPane *self);

G_END_DECLS

#endif
