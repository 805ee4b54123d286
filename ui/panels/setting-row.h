/* A slider and a number for one bake setting. One drag of the slider is one undo step. */
#ifndef NS_PANELS_SETTING_ROW_H
#define NS_PANELS_SETTING_ROW_H

#include <gtk/gtk.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_SETTING_ROW (ns_setting_row_get_type())
G_DECLARE_FINAL_TYPE(NsSettingRow, ns_setting_row, NS, SETTING_ROW, GtkWidget)

GtkWidget *ns_setting_row_new(NsWorkspace *workspace, NsSetting setting);

G_END_DECLS

#endif
