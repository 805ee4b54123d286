/* The controls over the viewport. The bar has the buttons for the view, overlays, snapping and the height
 * cut. */
#ifndef NS_VIEWPORT_VIEW_BAR_H
#define NS_VIEWPORT_VIEW_BAR_H

#include <adwaita.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

#define NS_TYPE_VIEW_BAR (ns_view_bar_get_type())
G_DECLARE_FINAL_TYPE(NsViewBar, ns_view_bar, NS, VIEW_BAR, GtkBox)

/* Call it once, before the widget is shown. */
void ns_view_bar_bind(NsViewBar *self, NsViewport *viewport, NsToolbox *toolbox);
/* The section of the Overlays menu that is for plugins. */
GMenu *ns_view_bar_get_plugin_menu(NsViewBar *self);

/* axis-widget.c: shows which way the world's axes point. A click looks along one, and a drag orbits. */
GtkWidget *ns_axis_widget_new(NsViewport *viewport);

/* storey-panel.c: chooses the storey, and shows only while the height cut is on. */
GtkWidget *ns_storey_panel_new(NsWorkspace *workspace);

/* bookmark-menu.c */
GtkWidget *ns_bookmark_menu_new(NsViewport *viewport);

G_END_DECLS

#endif
