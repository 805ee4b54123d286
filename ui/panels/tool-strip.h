/* A button for each tool. */
#ifndef NS_PANELS_TOOL_STRIP_H
#define NS_PANELS_TOOL_STRIP_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

GtkWidget *ns_tool_strip_new(NsWorkspace *workspace);

G_END_DECLS

#endif
