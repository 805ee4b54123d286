/* An area mask: a button whose popover ticks the areas that are allowed and, if asked, gives each a cost.
 *
 * Signals: "toggled" (guint excluded), with a bit for each area that is now unticked, and "cost-entered"
 * (guint area, double cost), which is NAN for the level's own. */
#ifndef NS_PANELS_AREA_MASK_BUTTON_H
#define NS_PANELS_AREA_MASK_BUTTON_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_AREA_MASK_BUTTON (ns_area_mask_button_get_type())
G_DECLARE_FINAL_TYPE(NsAreaMaskButton, ns_area_mask_button, NS, AREA_MASK_BUTTON, AdwBin)

GtkWidget *ns_area_mask_button_new(gboolean has_costs);
/* `costs` has 0 for the level's own, and is NULL without costs. */
void ns_area_mask_button_show(NsAreaMaskButton *self, const NsLevel *level, guint32 excluded,
                              const double *costs);

G_END_DECLS

#endif
