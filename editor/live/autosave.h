/* Keeps a copy of a document's unsaved changes in the user's state folder, for after a crash. */
#ifndef NS_LIVE_AUTOSAVE_H
#define NS_LIVE_AUTOSAVE_H

#include "document/recovery.h"

G_BEGIN_DECLS

/* Signal "failed" (const char *message): once, until a copy has been written again. */
#define NS_TYPE_AUTOSAVE (ns_autosave_get_type())
G_DECLARE_FINAL_TYPE(NsAutosave, ns_autosave, NS, AUTOSAVE, GObject)

/* Writes at most once in `delay_ms`, off the main thread. A gesture counts once it is committed. */
NsAutosave *ns_autosave_new(NsDocument *document, guint delay_ms);
/* Takes over a recovered copy, so that there is never a moment with none. If the copy is gone, damaged
 * or in use, it writes one of its own. */
void ns_autosave_adopt(NsAutosave *self, const NsRecovery *recovery);
/* Whether the copy holds the document as it is, or none is needed. */
gboolean ns_autosave_is_current(NsAutosave *self);
/* Stops, and removes the copy. Without this the copy outlives the object, as it would a crash. */
void ns_autosave_discard(NsAutosave *self);

G_END_DECLS

#endif
