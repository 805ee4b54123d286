#include "base/files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/servers.h"
#include "platform/platform.h"

#define MAX_LINK_DEPTH 40

const char *ns_file_describe_cause(int cause)
{
    return cause == ETXTBSY ? _("another program has it open") : g_strerror(cause);
}

gboolean ns_file_fail(GError **error, const char *path, const char *action, int cause)
{
    if (!ns_path_check_not_blocked(path, error))
        return FALSE;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), "%s: %s: %s", name, action,
                ns_file_describe_cause(cause));
    return FALSE;
}

/* Returns an errno value. The bytes are followed by a zero. */
static int read_all(int descriptor, gsize expected, gsize limit, GBytes **bytes)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    /* One byte more than is expected shows where the file ends. */
    for (gsize capacity = expected + 1; size <= limit; capacity = MIN(2 * capacity + 4096, limit + 1)) {
        char *larger = g_try_realloc(data, capacity);
        if (!larger)
            return ENOMEM;
        data = larger;
        while (size < capacity) {
            gssize count = ns_os_read(descriptor, data + size, capacity - size);
            if (count < 0)
                return errno;
            if (count == 0) {
                data[size] = '\0';
                *bytes = g_bytes_new_take(g_steal_pointer(&data), size);
                return 0;
            }
            size += count;
        }
    }
    return EFBIG;
}

int ns_file_read_bytes(const char *path, guint limit_mb, GBytes **bytes)
{
    NsFileStatus status;
    int descriptor = ns_os_open_to_read(path, &status), cause;
    gsize limit = (gsize)limit_mb << 20;
    if (descriptor < 0)
        return errno;
    if (status.kind != NS_FILE_REGULAR && status.kind != NS_FILE_PIPE)
        cause = status.kind == NS_FILE_FOLDER ? EISDIR : EINVAL;
    else
        cause = status.size > limit ? EFBIG : read_all(descriptor, status.size, limit, bytes);
    ns_os_close(descriptor);
    return cause;
}

gsize ns_file_read_start(const char *path, void *buffer, gsize size)
{
    NsFileStatus status;
    int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ns_os_open_to_read(path, &status) : -1;
    if (descriptor < 0)
        return 0;
    gssize count = ns_os_read(descriptor, buffer, size);
    ns_os_close(descriptor);
    return MAX(count, 0);
}

GBytes *ns_file_read(const char *path, guint limit_mb, GError **error)
{
    GBytes *bytes = NULL;
    int cause = ns_file_read_bytes(path, limit_mb, &bytes);
    if (cause == 0)
        return bytes;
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

char *ns_text_take_line(char **rest)
{
    char *line = *rest, *end = strchr(line, '\n');
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return line;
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
    const char *name = path + strlen(path);
    while (name > path && !G_IS_DIR_SEPARATOR(name[-1]))
        name--;
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

gboolean ns_path_has_extension(const char *path, const char *extension)
{
    const char *dot = find_extension(path);
    return *dot && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

gboolean ns_path_has_one_of(const char *path, const char *const *extensions)
{
    for (; *extensions; extensions++)
        if (ns_path_has_extension(path, *extensions))
            return TRUE;
    return FALSE;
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
    char *resolved = ns_os_resolve(folder);
    return resolved ? resolved : g_canonicalize_filename(folder, NULL);
}

char *ns_path_resolve_folder(const char *path)
{
    g_autofree char *folder = ns_path_get_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *resolved = g_build_filename(folder, name, NULL);
    return ns_os_match_case(resolved);
}

char *ns_path_resolve(const char *path)
{
    char *resolved = g_strdup(path);
    /* Unlike ns_os_resolve(), this follows a link to a file that does not exist yet. */
    for (int i = 0; i <= MAX_LINK_DEPTH; i++) {
        g_autofree char *folder = ns_path_get_folder(resolved);
        g_autofree char *name = g_path_get_basename(resolved);
        g_autofree char *link = g_file_read_link(resolved, NULL);
        g_free(resolved);
        /* On Windows a file that OneDrive keeps, or one that is deduplicated, reads as an empty link. */
        if (!link || !*link)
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

char *ns_path_with_slashes(const char *path)
{
    return g_strdelimit(g_strdup(path), G_DIR_SEPARATOR_S, '/');
}

/* "/", or on Windows a drive or a share. */
static char *get_root(const char *path)
{
    const char *rest = g_path_skip_root(path);
    char *root = g_ascii_strdown(path, rest ? rest - path : 0);
    /* A share may come with its last slash or without. */
    return g_strchomp(g_strdelimit(root, G_DIR_SEPARATOR_S "/", ' '));
}

static GStrv split_after_root(const char *path)
{
    const char *rest = g_path_skip_root(path);
    return g_strsplit_set(rest ? rest : path, G_DIR_SEPARATOR_S "/", -1);
}

char *ns_path_get_relative(const char *folder, const char *path)
{
    g_autofree char *from_root = get_root(folder), *to_root = get_root(path);
    if (!g_str_equal(from_root, to_root))
        return ns_path_with_slashes(path);
    g_auto(GStrv) from = split_after_root(folder);
    g_auto(GStrv) to = split_after_root(path);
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

char *ns_path_get_installed(const char *configured)
{
    g_autofree char *program = ns_os_get_program();
    g_autofree char *bin = program ? g_path_get_dirname(program) : g_strdup(NS_BIN_DIR);
    g_autofree char *configured_bin = g_canonicalize_filename(NS_BIN_DIR, NULL);
    g_autofree char *wanted = g_canonicalize_filename(configured, NULL);
    g_autofree char *way = ns_path_get_relative(configured_bin, wanted);
    return g_canonicalize_filename(way, bin);
}

char *ns_path_find_own(const char *configured, const char *in_build)
{
    static const char *const to_top[] = {"..", "../.."}; /* from the programs, and from the tests */
    g_autofree char *program = ns_os_get_program();
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    char *path = ns_path_get_installed(configured);
    for (gsize i = 0; !g_file_test(path, G_FILE_TEST_EXISTS); i++) {
        g_free(path);
        if (!folder || i == G_N_ELEMENTS(to_top))
            return g_strdup(configured);
        g_autofree char *way = g_build_filename(to_top[i], in_build, NULL);
        path = g_canonicalize_filename(way, folder);
    }
    return path;
}

char *ns_file_name_make_portable(const char *name)
{
    GString *portable = g_string_new(name);
    for (char *c = portable->str; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr("/\\:*?\"<>|", *c))
            *c = '-';
    /* Windows takes these for devices, with any extension. */
    if (g_regex_match_simple("^(con|prn|aux|nul|(com|lpt)[0-9]) *(\\.|$)", name,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        g_string_insert_c(portable, (gssize)strcspn(name, " ."), '_');
    return g_string_free(portable, FALSE);
}

static char *resolve_as_on_disk(const char *path)
{
    g_autofree char *resolved = ns_path_resolve(path);
    return ns_os_match_case(resolved);
}

gboolean ns_path_is_same_file(const char *a, const char *b)
{
    NsFileStatus first, second;
    gboolean exists = ns_os_get_status(a, &first) == 0;
    if (exists && ns_os_get_status(b, &second) != 0)
        return FALSE;
    /* Some drives do not number their files. */
    if (exists && first.number != 0)
        return first.volume == second.volume && first.number == second.number;
    g_autofree char *first_place = resolve_as_on_disk(a), *second_place = resolve_as_on_disk(b);
    return g_str_equal(first_place, second_place);
}
