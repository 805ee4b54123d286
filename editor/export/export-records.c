/* Tells Navsmith's own exports from other people's files. An export carries its format's mark or, failing
 * that, is listed with its SHA-256 in this user's state folder, where a level from someone else has no say.
 */

#include "base/files.h"
#include "export/export.h"

#define MARK_SEARCH_BYTES 4096
#define EXPORT_MAX_MB 4096

static gboolean has_mark(const char *path)
{
    const NsExportFormat *format = ns_export_find_format(path, NULL);
    char start[MARK_SEARCH_BYTES];
    gsize size = format ? ns_file_read_start(path, start, sizeof start) : 0;
    return size > 0 && ns_export_has_mark(format, start, size);
}

static char *get_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "navsmith", "exports", NULL);
}

/* A file for each export, so that programs that export at once need no lock. */
static char *get_record_path(const char *path)
{
    g_autofree char *folder = get_folder();
    g_autofree char *resolved = ns_path_resolve(path);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, resolved, -1);
    return g_build_filename(folder, name, NULL);
}

static GBytes *hash_file(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = ns_file_read(path, EXPORT_MAX_MB, error);
    char *hash = contents ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents) : NULL;
    return hash ? g_bytes_new_take(hash, strlen(hash)) : NULL;
}

gboolean ns_export_is_foreign(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || has_mark(path))
        return FALSE;
    g_autofree char *record = get_record_path(path);
    g_autoptr(GBytes) recorded = ns_file_read(record, 1, NULL);
    g_autoptr(GBytes) hash = recorded ? hash_file(path, NULL) : NULL;
    return !hash || !g_bytes_equal(hash, recorded);
}

gboolean ns_export_record(const char *path, GError **error)
{
    if (has_mark(path))
        return TRUE;
    g_autofree char *folder = get_folder();
    g_autofree char *record = get_record_path(path);
    g_autoptr(GBytes) hash = hash_file(path, error);
    return hash && ns_folder_make_private(folder, error) && ns_file_replace(record, hash, error);
}
