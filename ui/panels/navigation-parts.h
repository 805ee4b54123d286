/* The widgets that make up the Navigation panel. The workspace must outlive each. */
#ifndef NS_PANELS_NAVIGATION_PARTS_H
#define NS_PANELS_NAVIGATION_PARTS_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

/* The agent beside the highest step and the steepest slope that it can take, all to one scale. */
GtkWidget *ns_agent_sketch_new(NsWorkspace *workspace);

/* A slider and a number for one bake setting. One drag of the slider is one undo step. */
#define NS_TYPE_SETTING_ROW (ns_setting_row_get_type())
G_DECLARE_FINAL_TYPE(NsSettingRow, ns_setting_row, NS, SETTING_ROW, GtkWidget)

GtkWidget *ns_setting_row_new(NsWorkspace *workspace, NsSetting setting);

/* The Navigation panel's settings for the grid graph. */
#define NS_TYPE_GRID_SECTION (ns_grid_section_get_type())
G_DECLARE_FINAL_TYPE(NsGridSection, ns_grid_section, NS, GRID_SECTION, GtkBox)

GtkWidget *ns_grid_section_new(NsWorkspace *workspace);

G_END_DECLS

#endif
