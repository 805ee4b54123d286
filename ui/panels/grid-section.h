/* The Navigation panel's settings for the grid graph. */
#ifndef NS_PANELS_GRID_SECTION_H
#define NS_PANELS_GRID_SECTION_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_GRID_SECTION (ns_grid_section_get_type())
G_DECLARE_FINAL_TYPE(NsGridSection, ns_grid_section, NS, GRID_SECTION, GtkBox)

/* The workspace must outlive the section. */
GtkWidget *ns_grid_section_new(NsWorkspace *workspace);

G_END_DECLS

#endif
