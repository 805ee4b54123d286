/* Chooses the agent type whose mesh is shown. */
#ifndef NS_WIDGETS_AGENT_TYPE_CHOOSER_H
#define NS_WIDGETS_AGENT_TYPE_CHOOSER_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_AGENT_TYPE_CHOOSER (ns_agent_type_chooser_get_type())
G_DECLARE_FINAL_TYPE(NsAgentTypeChooser, ns_agent_type_chooser, NS, AGENT_TYPE_CHOOSER, GtkBox)

/* A compact one hides while there is only one type. The other can also add, rename and delete types. */
GtkWidget *ns_agent_type_chooser_new(NsWorkspace *workspace, gboolean is_compact);

G_END_DECLS

#endif
