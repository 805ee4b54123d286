/* Makes an array of the selection, and adjusts it until something else is edited or selected, as Blender's
 * Adjust Last Operation does. The array is an ordinary undo step all along, so nothing else has to wait. */
#ifndef NS_PANELS_ARRAY_CARD_H
#define NS_PANELS_ARRAY_CARD_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_ARRAY_CARD (ns_array_card_get_type())
G_DECLARE_FINAL_TYPE(NsArrayCard, ns_array_card, NS, ARRAY_CARD, GtkBox)

void ns_array_card_bind(NsArrayCard *self, NsWorkspace *workspace);
void ns_array_card_open(NsArrayCard *self, gboolean is_radial);

G_END_DECLS

#endif
