/* What prefab-settle.c and prefab-open.c share. */
#ifndef NS_MODEL_PREFAB_SETTLE_H
#define NS_MODEL_PREFAB_SETTLE_H

#include "model/prefab.h"

G_BEGIN_DECLS

/* `edited` is a table of prefabs, which gains those that the edit changes. */
gboolean ns_level_settle_into(NsLevel *draft, GHashTable *edited, GError **error);
/* Whether an edit of a member changed anything that cannot be overridden. */
gboolean ns_member_is_reshaped(const NsObject *before, const NsObject *after);
/* Sets an item's parent in the draft. */
void ns_level_set_parent(NsLevel *draft, const NsObject *item, NsId parent);

/* Puts what is new in the open copy, and marks what has left it as new. */
gboolean ns_level_gather_in_open_copy(NsLevel *draft, GError **error);
/* Makes the changes inside the open copy changes of its prefab, and expands that copy. */
gboolean ns_level_write_to_open_prefab(NsLevel *draft, GHashTable *edited, GError **error);

G_END_DECLS

#endif
