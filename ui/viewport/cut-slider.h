/* Sets the height cut, and shows only while that is on. */
#ifndef NS_VIEWPORT_CUT_SLIDER_H
#define NS_VIEWPORT_CUT_SLIDER_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

GtkWidget *ns_cut_slider_new(NsWorkspace *workspace);

G_END_DECLS

#endif
