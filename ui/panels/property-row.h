/* One property of the selected objects, or of the chosen node of a mesh. Where they differ, it is blank. */
#ifndef NS_PANELS_PROPERTY_ROW_H
#define NS_PANELS_PROPERTY_ROW_H

#include <adwaita.h>

#include "model/property.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_PROPERTY_ROW (ns_property_row_get_type())
G_DECLARE_FINAL_TYPE(NsPropertyRow, ns_property_row, NS, PROPERTY_ROW, GtkBox)

/* The workspace must outlive the row. */
NsPropertyRow *ns_property_row_new(NsWorkspace *workspace, const NsProperty *property);
const NsProperty *ns_property_row_get_property(NsPropertyRow *self);

/* Objects, looked up once for all the rows. */
typedef struct NsObjectList {
    GPtrArray *objects;
    GPtrArray *samples; /* one of each kind and shape among them */
} NsObjectList;

typedef struct NsInspected {
    NsObjectList selection, contents; /* the second has what is in the selected groups too */
} NsInspected;

/* Good until the document changes. */
NsInspected ns_inspected_list(NsDocument *document);
void ns_inspected_clear(NsInspected *inspected);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsInspected, ns_inspected_clear)

/* The row hides if nothing there has its property. */
void ns_property_row_update(NsPropertyRow *self, const NsInspected *inspected);

G_END_DECLS

#endif
