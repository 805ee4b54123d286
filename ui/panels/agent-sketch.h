/* The agent beside the highest step and the steepest slope that it can take, all to one scale. */
#ifndef NS_PANELS_AGENT_SKETCH_H
#define NS_PANELS_AGENT_SKETCH_H

#include <gtk/gtk.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

GtkWidget *ns_agent_sketch_new(NsWorkspace *workspace);

G_END_DECLS

#endif
