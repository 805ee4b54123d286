/* Shows which way the world's axes point. A click looks along one, and a drag orbits. */
#ifndef NS_VIEWPORT_AXIS_WIDGET_H
#define NS_VIEWPORT_AXIS_WIDGET_H

#include <adwaita.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

GtkWidget *ns_axis_widget_new(NsViewport *viewport);

G_END_DECLS

#endif
