/* The level's area types, and the project that they may be shared through. */
#ifndef NS_PANELS_AREAS_PANEL_H
#define NS_PANELS_AREAS_PANEL_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_AREAS_PANEL (ns_areas_panel_get_type())
G_DECLARE_FINAL_TYPE(NsAreasPanel, ns_areas_panel, NS, AREAS_PANEL, AdwBin)

/* Call it once, before the widget is shown. The workspace must outlive it. */
void ns_areas_panel_bind(NsAreasPanel *self, NsWorkspace *workspace);

G_END_DECLS

#endif
