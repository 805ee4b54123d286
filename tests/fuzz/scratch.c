#include "scratch.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder;

static void remove_folder(void)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

const char *scratch_get_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("navsmith-fuzz-XXXXXX", NULL);
        g_assert_nonnull(folder);
        g_assert_cmpint(atexit(remove_folder), ==, 0);
    }
    return folder;
}

char *scratch_write(const char *name, const void *bytes, size_t size)
{
    char *path = g_build_filename(scratch_get_folder(), name, NULL);
    g_remove(path);
    g_assert_true(g_file_set_contents_full(path, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
    return path;
}
