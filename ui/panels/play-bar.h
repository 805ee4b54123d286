/* The controls and the timeline of a run. It shows only while there is one. */
#ifndef NS_PANELS_PLAY_BAR_H
#define NS_PANELS_PLAY_BAR_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_PLAY_BAR (ns_play_bar_get_type())
G_DECLARE_FINAL_TYPE(NsPlayBar, ns_play_bar, NS, PLAY_BAR, GtkBox)

/* Call it once, before the widget is shown. The workspace must outlive it. */
void ns_play_bar_bind(NsPlayBar *self, NsWorkspace *workspace);

G_END_DECLS

#endif
