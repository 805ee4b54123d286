/* What is remembered between runs: the layout and the recent files. Each change reads the file afresh, since
 * several editors may be running. A file that cannot be read only means that nothing is remembered. */
#ifndef NS_FILE_PREFERENCES_H
#define NS_FILE_PREFERENCES_H

#include <glib.h>

G_BEGIN_DECLS

/* Never NULL. */
GKeyFile *ns_preferences_load(void);
/* Loads, edits and saves them. Threads take turns. */
gboolean ns_preferences_edit(void (*edit)(GKeyFile *preferences, gpointer user), gpointer user,
                             GError **error);

/* Paths of files that still exist, the latest first. */
GStrv ns_preferences_get_recent(void);
gboolean ns_preferences_add_recent(const char *path, GError **error);

G_END_DECLS

#endif
