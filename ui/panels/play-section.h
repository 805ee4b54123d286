/* The inspector's view of what the selected agent is doing, with its orders, and advice on what it plays. */
#ifndef NS_PANELS_PLAY_SECTION_H
#define NS_PANELS_PLAY_SECTION_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_PLAY_SECTION (ns_play_section_get_type())
G_DECLARE_FINAL_TYPE(NsPlaySection, ns_play_section, NS, PLAY_SECTION, GtkBox)

/* The workspace must outlive the section. */
GtkWidget *ns_play_section_new(NsWorkspace *workspace);

G_END_DECLS

#endif
