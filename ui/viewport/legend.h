/* Names the colours that the viewport shows at the moment. Bind its property "show-heat" to the viewport's.
 */
#ifndef NS_VIEWPORT_LEGEND_H
#define NS_VIEWPORT_LEGEND_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_LEGEND (ns_legend_get_type())
G_DECLARE_FINAL_TYPE(NsLegend, ns_legend, NS, LEGEND, GtkBox)

/* Call it once, before the widget is shown. */
void ns_legend_bind(NsLegend *self, NsWorkspace *workspace);

G_END_DECLS

#endif
