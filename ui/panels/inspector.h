/* Shows and edits the selected objects. */
#ifndef NS_PANELS_INSPECTOR_H
#define NS_PANELS_INSPECTOR_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_INSPECTOR (ns_inspector_get_type())
G_DECLARE_FINAL_TYPE(NsInspector, ns_inspector, NS, INSPECTOR, AdwBin)

/* Call it once, before the widget is shown. The workspace must outlive it. */
void ns_inspector_bind(NsInspector *self, NsWorkspace *workspace);
void ns_inspector_focus_name(NsInspector *self);
/* Applies a name that is still being typed. */
void ns_inspector_commit(NsInspector *self);

G_END_DECLS

#endif
