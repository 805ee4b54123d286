/* Reading, replacing and naming files. An error's message starts with the path. */
#ifndef NS_BASE_FILES_H
#define NS_BASE_FILES_H

#include <gio/gio.h>

G_BEGIN_DECLS

/* Refuses a file of more than `limit_mb` mebibytes, and anything that is not a regular file or a pipe. */
GBytes *ns_file_read(const char *path, guint limit_mb, GError **error);
/* Decodes as ns_text_decode() does. */
char *ns_file_decode_text(const char *path, GBytes *bytes, GError **error);
/* Either the whole new file is on disk or the old one is untouched. Follows a symbolic link, keeps the
 * file's permissions and refuses a read-only file. */
gboolean ns_file_replace(const char *path, GBytes *bytes, GError **error);
gboolean ns_file_replace_keys(const char *path, GKeyFile *keys, GError **error);

/* The same in two steps, so that several files can all be on disk before any takes its place. Freeing one
 * that was not committed leaves no trace. */
typedef struct NsStagedFile NsStagedFile;
NsStagedFile *ns_file_stage(const char *path, GBytes *bytes, GError **error);
gboolean ns_staged_file_commit(NsStagedFile *file, GError **error);
void ns_staged_file_free(NsStagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsStagedFile, ns_staged_file_free)

/* With its parents, for the user alone. One that exists is no error. */
gboolean ns_folder_make_private(const char *path, GError **error);
/* A file that does not exist is no error. */
gboolean ns_file_remove(const char *path, GError **error);

/* `extension` has no dot, and matches in any letter case. */
gboolean ns_path_has_extension(const char *path, const char *extension);
char *ns_path_with_extension(const char *path, const char *extension);
/* The file's name without its folder and extension, as UTF-8. */
char *ns_path_get_title(const char *path);
/* The absolute folder that holds `path`, with symbolic links resolved where it exists. */
char *ns_path_get_folder(const char *path);
/* Whether both exist and are one file, by whatever links. */
gboolean ns_path_is_same_file(const char *a, const char *b);
/* The way from one absolute path, a folder, to another. */
char *ns_path_get_relative(const char *folder, const char *path);

G_END_DECLS

#endif
