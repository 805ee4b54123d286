/* Tells Navsmith's own exports from other people's files. An export carries its format's mark or, failing
 * that, is listed with its SHA-256 in this user's state folder, where a level from someone else has no say.
 */
#ifndef NS_EXPORT_EXPORT_RECORDS_H
#define NS_EXPORT_EXPORT_RECORDS_H

#include <glib.h>

G_BEGIN_DECLS

/* Whether a file is at `path` that has neither the mark nor the recorded contents. */
gboolean ns_export_is_foreign(const char *path);
/* Makes the file ours for as long as it stays as it is now. One with the mark needs no record, and gets none.
 */
gboolean ns_export_record(const char *path, GError **error);

G_END_DECLS

#endif
