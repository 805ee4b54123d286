/* A button whose list ticks some of the level's keys.
 *
 * Signal "chosen" (guint keys): the user has ticked or unticked one. It is an NsKeyring. */
#ifndef NS_WIDGETS_KEY_CHOOSER_H
#define NS_WIDGETS_KEY_CHOOSER_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_KEY_CHOOSER (ns_key_chooser_get_type())
G_DECLARE_FINAL_TYPE(NsKeyChooser, ns_key_chooser, NS, KEY_CHOOSER, AdwBin)

/* With `is_single`, ticking one unticks the rest. */
GtkWidget *ns_key_chooser_new(gboolean is_single, const char *tooltip);
void ns_key_chooser_show(NsKeyChooser *self, const NsLevel *level, NsKeyring ticked);
/* Of the keys that the previewed path holds. It shows only while there are any to hold. */
GtkWidget *ns_key_chooser_new_for_path(NsWorkspace *workspace);

G_END_DECLS

#endif
