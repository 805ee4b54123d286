/* What a level file says about the members of its prefabs' copies: their overrides, and references to them.
 * Until the prefab has been read, and while it lacks the item, that waits in the `source` of the item that
 * said it, and so survives a save. */
#ifndef NS_FILE_OVERRIDES_H
#define NS_FILE_OVERRIDES_H

#include "file/property-json.h"

G_BEGIN_DECLS

void ns_reader_add_copy(NsReader *reader, const NsObject *copy);
/* Whether the reader knows no such item for the reference, but a member of one of those may be it. */
gboolean ns_reader_awaits_member(const NsReader *reader, const NsProperty *reference, const char *name);
/* Applies all that need wait no longer, and settles the draft. Messages call the level `name`. */
gboolean ns_level_take_overrides(NsLevel *draft, const char *name, GError **error);
/* The same after prefabs have been read again. What they have lost since `before` goes back to waiting. */
gboolean ns_level_follow_prefabs(NsLevel *draft, const NsLevel *before, const char *name, GError **error);
void ns_add_overrides(json_t *json, const NsObject *copy, const NsLevel *level);

G_END_DECLS

#endif
