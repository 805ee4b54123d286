/* Reading, replacing and naming files. An error's message starts with the path. */
#ifndef NS_BASE_FILES_H
#define NS_BASE_FILES_H

#include "base/staged-file.h"

G_BEGIN_DECLS

/* Refuses a file of more than `limit_mb` mebibytes, and anything that is not a regular file or a pipe. */
GBytes *ns_file_read(const char *path, guint limit_mb, GError **error);
/* The same, returning an errno value, which is EFBIG past the limit. The bytes are followed by a zero. */
int ns_file_read_bytes(const char *path, guint limit_mb, GBytes **bytes);
/* Returns how many bytes it read, which is 0 unless `path` is a regular file. */
gsize ns_file_read_start(const char *path, void *buffer, gsize size);
/* Returns a NUL-terminated copy with no byte-order mark, and with CRLF or CR turned into LF. A UTF-16 mark
 * has it converted to UTF-8. Other bytes pass unchanged, so the result may not be valid UTF-8.  Broken
 * UTF-16, or a zero byte, as in UTF-16 with no mark, is a G_CONVERT_ERROR that does not name the file. */
char *ns_text_decode(const void *data, gsize size, GError **error);
/* The same for a file's bytes. */
char *ns_file_decode_text(const char *path, GBytes *bytes, GError **error);
/* Cuts the first line off `*rest`, in place. After the last one `*rest` is NULL. */
char *ns_text_take_line(char **rest);
/* Either the whole new file is on disk or the old one is untouched. Follows a symbolic link, keeps the
 * file's permissions and refuses a read-only file. */
gboolean ns_file_replace(const char *path, GBytes *bytes, GError **error);
gboolean ns_file_replace_keys(const char *path, GKeyFile *keys, GError **error);

/* Of an errno value. */
const char *ns_file_describe_cause(int cause);
/* Sets the error "path: action: cause" from an errno value, and returns FALSE. */
gboolean ns_file_fail(GError **error, const char *path, const char *action, int cause);

/* With its parents, for the user alone. One that exists is no error. */
gboolean ns_folder_make_private(const char *path, GError **error);
/* A file that does not exist is no error. */
gboolean ns_file_remove(const char *path, GError **error);

/* `extension` has no dot, and matches in any letter case. */
gboolean ns_path_has_extension(const char *path, const char *extension);
gboolean ns_path_has_one_of(const char *path, const char *const *extensions);
char *ns_path_with_extension(const char *path, const char *extension);
/* The file's name without its folder and extension, as UTF-8. */
char *ns_path_get_title(const char *path);
/* The absolute folder that holds `path`, with symbolic links resolved where it exists. */
char *ns_path_get_folder(const char *path);
/* The file in that folder, in the letter case that it has on disk. */
char *ns_path_resolve_folder(const char *path);
/* The absolute path at which writing to `path` would put a file, after every symbolic link. */
char *ns_path_resolve(const char *path);
/* The folder of that: where the relative paths in a file start. */
char *ns_path_get_real_folder(const char *path);
/* Whether they are one file, by whatever links, or would be once it is written. */
gboolean ns_path_is_same_file(const char *a, const char *b);
/* As levels spell it on every system. */
char *ns_path_with_slashes(const char *path);
/* The way from one absolute path, a folder, to another, with slashes. To another drive it is absolute. */
char *ns_path_get_relative(const char *folder, const char *path);
/* Where something is that the build was set to install at `configured`, going by where this program is. So an
 * installation can be moved. */
char *ns_path_get_installed(const char *configured);
/* The same for something that a build folder has too, at `in_build` from its top. Gives `configured` if it is
 * in neither. */
char *ns_path_find_own(const char *configured, const char *in_build);
/* Turns a name from a level into one that a file can have on every system, once it has an extension. */
char *ns_file_name_make_portable(const char *name);

G_END_DECLS

#endif
