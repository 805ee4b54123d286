/* One area type in the Areas panel. */
#ifndef NS_PANELS_AREA_ROW_H
#define NS_PANELS_AREA_ROW_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_AREA_ROW (ns_area_row_get_type())
G_DECLARE_FINAL_TYPE(NsAreaRow, ns_area_row, NS, AREA_ROW, GtkBox)

/* The workspace must outlive the row. */
GtkWidget *ns_area_row_new(NsWorkspace *workspace);
/* It hides if `area` is NULL. */
void ns_area_row_show(NsAreaRow *self, const NsArea *area);
void ns_area_row_focus_name(NsAreaRow *self);
/* Applies a name that is still being typed. */
void ns_area_row_commit(NsAreaRow *self);

G_END_DECLS

#endif
