/* One target in the Export dialog: its file, its options, whether it is up to date, and its warnings.
 * Its buttons activate "export.move" and "export.remove" with its index. */
#ifndef NS_WINDOW_TARGET_CARD_H
#define NS_WINDOW_TARGET_CARD_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_TARGET_CARD (ns_target_card_get_type())
G_DECLARE_FINAL_TYPE(NsTargetCard, ns_target_card, NS, TARGET_CARD, GtkBox)

/* The workspace must outlive the card. */
GtkWidget *ns_target_card_new(NsWorkspace *workspace, guint index);
/* FALSE if the level no longer has a target of its format at its index. */
gboolean ns_target_card_update(NsTargetCard *self);
/* NULL while that is being worked out. */
void ns_target_card_set_outcome(NsTargetCard *self, const NsOutcome *outcome);

G_END_DECLS

#endif
