/* The level's problems, in a list under the viewport. */
#ifndef NS_PANELS_PROBLEMS_PANEL_H
#define NS_PANELS_PROBLEMS_PANEL_H

#include <adwaita.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

#define NS_TYPE_PROBLEMS_PANEL (ns_problems_panel_get_type())
G_DECLARE_FINAL_TYPE(NsProblemsPanel, ns_problems_panel, NS, PROBLEMS_PANEL, GtkBox)

/* A click on a problem frames it in `viewport`. The workspace must outlive the panel. */
void ns_problems_panel_bind(NsProblemsPanel *self, NsWorkspace *workspace, NsViewport *viewport);

G_END_DECLS

#endif
