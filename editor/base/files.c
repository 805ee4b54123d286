#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

#define MAX_LINK_DEPTH 40

gboolean ns_file_fail(GError **error, const char *path, const char *action, int cause)
{
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), "%s: %s: %s", name, action,
                g_strerror(cause));
    return FALSE;
}

/* Returns an errno value, which is EFBIG past the limit. */
static int read_all(int descriptor, GString *contents, gsize limit)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    if ((guint64)status.st_size > limit)
        return EFBIG;
    /* A pipe that nobody writes to did not block the opening, and now reads as empty. */
    if (fcntl(descriptor, F_SETFL, 0) != 0)
        return errno;
    char block[65536];
    while (contents->len <= limit) {
        ssize_t count = read(descriptor, block, sizeof block);
        if (count == 0)
            return 0;
        if (count > 0)
            g_string_append_len(contents, block, count);
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

GBytes *ns_file_read(const char *path, guint limit_mb, GError **error)
{
    g_autoptr(GString) contents = g_string_new(NULL);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    int cause = descriptor < 0 ? errno : read_all(descriptor, contents, (gsize)limit_mb << 20);
    if (descriptor >= 0)
        close(descriptor);
    if (cause == 0)
        return g_string_free_to_bytes(g_steal_pointer(&contents));
    if (cause == EFBIG)
        g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("%s: the file is larger than the limit of %u MB"),
                    path, limit_mb);
    else
        ns_file_fail(error, path, _("cannot read the file"), cause);
    return NULL;
}

/* Works in place. */
static void drop_mark_and_returns(char *text, gsize length)
{
    gsize from = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (from == 0 && !memchr(text, '\r', length))
        return;
    gsize to = 0;
    for (; from < length; from++) {
        if (text[from] != '\r')
            text[to++] = text[from];
        else if (text[from + 1] != '\n')
            text[to++] = '\n';
    }
    text[to] = '\0';
}

char *ns_text_decode(const void *data, gsize size, GError **error)
{
    gboolean is_utf16 = size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0);
    g_autofree char *text = is_utf16 ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL)
                                     : g_strndup(size > 0 ? data : "", size);
    if (!text || strlen(text) != size) {
        g_set_error_literal(
            error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
            "this is neither UTF-8 text nor UTF-16 with a byte-order mark; save the file as UTF-8 text");
        return NULL;
    }
    drop_mark_and_returns(text, size);
    return g_steal_pointer(&text);
}

char *ns_file_decode_text(const char *path, GBytes *bytes, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    char *text = ns_text_decode(size ? data : "", size, error);
    if (!text)
        g_prefix_error(error, "%s: ", path);
    return text;
}

gboolean ns_file_replace(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(NsStagedFile) file = ns_file_stage(path, bytes, error);
    return file && ns_staged_file_commit(file, error);
}

gboolean ns_file_replace_keys(const char *path, GKeyFile *keys, GError **error)
{
    gsize size = 0;
    char *text = g_key_file_to_data(keys, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
    return ns_file_replace(path, bytes, error);
}

gboolean ns_folder_make_private(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0700) == 0 ||
           ns_file_fail(error, path, _("cannot make the folder"), errno);
}

gboolean ns_file_remove(const char *path, GError **error)
{
    return g_unlink(path) == 0 || errno == ENOENT ||
           ns_file_fail(error, path, _("cannot remove the file"), errno);
}

/* Where the extension's dot is, or the end if there is none. */
static const char *find_extension(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

gboolean ns_path_has_extension(const char *path, const char *extension)
{
    const char *dot = find_extension(path);
    return *dot && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

char *ns_path_with_extension(const char *path, const char *extension)
{
    return g_strdup_printf("%.*s.%s", (int)(find_extension(path) - path), path, extension);
}

char *ns_path_get_title(const char *path)
{
    char *name = g_filename_display_basename(path);
    gsize length = find_extension(name) - name;
    if (length > 0)
        name[length] = '\0';
    return name;
}

char *ns_path_get_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char *resolved = realpath(folder, NULL);
    return resolved ? resolved : g_canonicalize_filename(folder, NULL);
}

char *ns_path_resolve_folder(const char *path)
{
    g_autofree char *folder = ns_path_get_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(folder, name, NULL);
}

char *ns_path_resolve(const char *path)
{
    char *resolved = g_strdup(path);
    /* Unlike realpath(), this follows a link to a file that does not exist yet. */
    for (int i = 0; i <= MAX_LINK_DEPTH; i++) {
        g_autofree char *folder = ns_path_get_folder(resolved);
        g_autofree char *name = g_path_get_basename(resolved);
        g_autofree char *link = g_file_read_link(resolved, NULL);
        g_free(resolved);
        if (!link)
            return g_build_filename(folder, name, NULL);
        resolved = g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL);
    }
    return resolved;
}

char *ns_path_get_real_folder(const char *path)
{
    g_autofree char *resolved = ns_path_resolve(path);
    return g_path_get_dirname(resolved);
}

char *ns_path_get_relative(const char *folder, const char *path)
{
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(path + 1, "/", -1);
    guint shared = 0;
    while (from[shared] && to[shared] && strcmp(from[shared], to[shared]) == 0)
        shared++;
    GString *relative = g_string_new(NULL);
    for (guint i = shared; from[i]; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    g_string_append(relative, rest);
    return g_string_free(relative, FALSE);
}

gboolean ns_path_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0)
        return stat(b, &second) == 0 && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    g_autofree char *first_place = ns_path_resolve(a);
    g_autofree char *second_place = ns_path_resolve(b);
    return g_str_equal(first_place, second_place);
}
