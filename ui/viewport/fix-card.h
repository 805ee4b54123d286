/* Lists what would open the previewed path, while it is not complete. A click applies a fix. */
#ifndef NS_VIEWPORT_FIX_CARD_H
#define NS_VIEWPORT_FIX_CARD_H

#include <gtk/gtk.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

#define NS_TYPE_FIX_CARD (ns_fix_card_get_type())
G_DECLARE_FINAL_TYPE(NsFixCard, ns_fix_card, NS, FIX_CARD, GtkBox)

void ns_fix_card_bind(NsFixCard *self, NsWorkspace *workspace, NsViewport *viewport);

G_END_DECLS

#endif
