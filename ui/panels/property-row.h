/* One property of the selected objects, or of the chosen node of a mesh. Where they differ, it is blank. */
#ifndef NS_PANELS_PROPERTY_ROW_H
#define NS_PANELS_PROPERTY_ROW_H

#include <adwaita.h>

#include "level/property.h"
#include "workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_PROPERTY_ROW (ns_property_row_get_type())
G_DECLARE_FINAL_TYPE(NsPropertyRow, ns_property_row, NS, PROPERTY_ROW, GtkBox)

/* The workspace must outlive the row. */
NsPropertyRow *ns_property_row_new(NsWorkspace *workspace, NsProperty property);
/* `contents` is the selection with what is in its groups. The row hides if nothing there has its property. */
void ns_property_row_update(NsPropertyRow *self, const NsSelection *contents);

G_END_DECLS

#endif
