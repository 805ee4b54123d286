/* The agent's settings and the bake's. */
#ifndef NS_PANELS_NAVIGATION_PANEL_H
#define NS_PANELS_NAVIGATION_PANEL_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_NAVIGATION_PANEL (ns_navigation_panel_get_type())
G_DECLARE_FINAL_TYPE(NsNavigationPanel, ns_navigation_panel, NS, NAVIGATION_PANEL, AdwBin)

/* Call it once, before the widget is shown. The workspace must outlive it. */
void ns_navigation_panel_bind(NsNavigationPanel *self, NsWorkspace *workspace);

G_END_DECLS

#endif
