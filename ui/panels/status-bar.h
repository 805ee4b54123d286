/* What clicks and keys do now, and how the bake stands. */
#ifndef NS_PANELS_STATUS_BAR_H
#define NS_PANELS_STATUS_BAR_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_STATUS_BAR (ns_status_bar_get_type())
G_DECLARE_FINAL_TYPE(NsStatusBar, ns_status_bar, NS, STATUS_BAR, AdwBin)

/* Call it once, before the widget is shown. */
void ns_status_bar_bind(NsStatusBar *self, NsWorkspace *workspace);
void ns_status_bar_set_hint(NsStatusBar *self, const char *hint);

G_END_DECLS

#endif
