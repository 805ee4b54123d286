/* g_file_set_contents() would name its temporary file in errors, replace links and read-only files, and leave
 * the temporary file behind if the process were killed.
 *
 * Here that file has no name until the commit, where the file system allows. Elsewhere, as on Windows, macOS
 * or a network drive, its writer holds a lock on it, and the next write in the folder removes any that nobody
 * holds. */
#include "base/staged-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/files.h"
#include "platform/platform.h"

#define PREFIX ".navsmith-"
#define SUFFIX_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define SUFFIX_LENGTH 6

struct NsStagedFile {
    char *path;      /* as it was given */
    char *target;    /* where its links lead */
    char *folder;    /* the target's */
    char *temporary; /* NULL unless it has a name on disk */
    int descriptor;
};

static gboolean fail(GError **error, const char *path, int cause)
{
    return ns_file_fail(error, path, _("cannot write the file"), cause);
}

static gboolean is_temporary_name(const char *name)
{
    return g_str_has_prefix(name, PREFIX) && strlen(name) == strlen(PREFIX) + SUFFIX_LENGTH &&
           strspn(name + strlen(PREFIX), SUFFIX_LETTERS) == SUFFIX_LENGTH;
}

static void remove_abandoned_files(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!is_temporary_name(name))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        ns_os_remove_abandoned_draft(path);
    }
}

/* These two return 0, or -1 with errno set. */
static int link_as(NsStagedFile *file, const char *path)
{
    return ns_os_name_draft(file->descriptor, path);
}

static int create_as(NsStagedFile *file, const char *path)
{
    file->descriptor = ns_os_create_draft(path);
    return file->descriptor < 0 ? -1 : 0;
}

/* Returns an errno value. */
static int take_temporary_name(NsStagedFile *file, int (*take)(NsStagedFile *file, const char *path))
{
    for (;;) {
        char suffix[SUFFIX_LENGTH + 1] = "";
        for (int i = 0; i < SUFFIX_LENGTH; i++)
            suffix[i] = SUFFIX_LETTERS[g_random_int_range(0, strlen(SUFFIX_LETTERS))];
        g_autofree char *name = g_strconcat(PREFIX, suffix, NULL);
        g_autofree char *path = g_build_filename(file->folder, name, NULL);
        if (take(file, path) == 0) {
            file->temporary = g_steal_pointer(&path);
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
}

/* Returns an errno value. */
static int open_temporary(NsStagedFile *file)
{
    NsFileStatus old;
    gboolean exists = ns_os_get_status(file->path, &old) == 0;
    gboolean names_folder = *file->path && G_IS_DIR_SEPARATOR(file->path[strlen(file->path) - 1]);
    if (!exists && (errno != ENOENT || names_folder))
        return errno;
    if (exists && old.kind != NS_FILE_REGULAR)
        return old.kind == NS_FILE_FOLDER ? EISDIR : EINVAL;
    if (exists && ns_os_check_writable(file->path) != 0)
        return errno;

    remove_abandoned_files(file->folder);
    file->descriptor = ns_os_create_nameless_draft(file->folder);
    int cause = file->descriptor >= 0 ? 0 : take_temporary_name(file, create_as);
    if (cause == 0 && exists)
        ns_os_copy_permissions(file->path, file->descriptor);
    return cause;
}

NsStagedFile *ns_staged_file_new(const char *path, GError **error)
{
    g_autoptr(NsStagedFile) file = g_new(NsStagedFile, 1);
    *file = (NsStagedFile){g_strdup(path), ns_path_resolve(path), .descriptor = -1};
    file->folder = g_path_get_dirname(file->target);
    int cause = open_temporary(file);
    if (cause == 0)
        return g_steal_pointer(&file);
    fail(error, path, cause);
    return NULL;
}

gboolean ns_descriptor_write(int descriptor, const char *name, const void *data, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize count = ns_os_write(descriptor, (const char *)data + done, size - done);
        if (count < 0)
            return fail(error, name, errno);
        done += count;
    }
    return TRUE;
}

gboolean ns_staged_file_write(NsStagedFile *file, const void *data, gsize size, GError **error)
{
    return ns_descriptor_write(file->descriptor, file->path, data, size, error);
}

gboolean ns_staged_file_flush(NsStagedFile *file, GError **error)
{
    return ns_os_flush(file->descriptor) == 0 || fail(error, file->path, errno);
}

NsStagedFile *ns_file_stage(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(NsStagedFile) file = ns_staged_file_new(path, error);
    gboolean is_staged =
        file && ns_staged_file_write(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
        ns_staged_file_flush(file, error);
    return is_staged ? g_steal_pointer(&file) : NULL;
}

gboolean ns_staged_file_commit(NsStagedFile *file, GError **error)
{
    int cause = file->temporary ? 0 : take_temporary_name(file, link_as);
    if (cause == 0 && ns_os_rename(file->temporary, file->target) != 0)
        cause = errno;
    if (cause != 0)
        return fail(error, file->path, cause);
    g_clear_pointer(&file->temporary, g_free);
    /* On Windows, many programs cannot open a file that another has open for writing. */
    ns_os_close(file->descriptor);
    file->descriptor = -1;
    /* Until then a power cut could undo the renaming, and yet keep the removal of the recovery copy. */
    ns_os_flush_folder(file->folder);
    return TRUE;
}

void ns_staged_file_free(NsStagedFile *file)
{
    if (file->temporary)
        g_unlink(file->temporary);
    if (file->descriptor >= 0)
        ns_os_close(file->descriptor);
    g_free(file->temporary);
    g_free(file->folder);
    g_free(file->target);
    g_free(file->path);
    g_free(file);
}
