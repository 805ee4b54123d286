/* Replaces a file in two steps, so that several can all be on disk before any takes its place. It writes
 * through symbolic links, keeps the file's permissions and refuses a read-only file. An error starts with the
 * path. */
#ifndef NS_BASE_STAGED_FILE_H
#define NS_BASE_STAGED_FILE_H

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct NsStagedFile NsStagedFile;

NsStagedFile *ns_staged_file_new(const char *path, GError **error);
gboolean ns_staged_file_write(NsStagedFile *file, const void *data, gsize size, GError **error);
/* Waits for the disk. Call it before the commit. */
gboolean ns_staged_file_flush(NsStagedFile *file, GError **error);
/* Those three in one. */
NsStagedFile *ns_file_stage(const char *path, GBytes *bytes, GError **error);

gboolean ns_staged_file_commit(NsStagedFile *file, GError **error);
/* One that was not committed leaves no trace. */
void ns_staged_file_free(NsStagedFile *file);

/* Writes all of `data`. The error calls the file `name`. */
gboolean ns_descriptor_write(int descriptor, const char *name, const void *data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsStagedFile, ns_staged_file_free)

G_END_DECLS

#endif
