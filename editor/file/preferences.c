#include "file/preferences.h"

#include "base/files.h"

enum {
    MAX_RECENT = 10
};

G_LOCK_DEFINE_STATIC(editing);

static char *get_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "navsmith", "settings.ini", NULL);
}

GKeyFile *ns_preferences_load(void)
{
    GKeyFile *preferences = g_key_file_new();
    g_autofree char *path = get_path();
    g_key_file_load_from_file(preferences, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
    return preferences;
}

gboolean ns_preferences_edit(void (*edit)(GKeyFile *preferences, gpointer user), gpointer user,
                             GError **error)
{
    g_autofree char *path = get_path();
    g_autofree char *folder = g_path_get_dirname(path);
    G_LOCK(editing);
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    edit(preferences, user);
    gboolean is_kept =
        ns_folder_make_private(folder, error) && ns_file_replace_keys(path, preferences, error);
    G_UNLOCK(editing);
    return is_kept;
}

GStrv ns_preferences_get_recent(void)
{
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    g_auto(GStrv) uris = g_key_file_get_string_list(preferences, "Files", "recent", NULL, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; uris && uris[i]; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static void put_first(GKeyFile *preferences, gpointer uri)
{
    g_auto(GStrv) old = g_key_file_get_string_list(preferences, "Files", "recent", NULL, NULL);
    const char *uris[MAX_RECENT] = {uri};
    gsize count = 1;
    for (guint i = 0; old && old[i] && count < MAX_RECENT; i++)
        if (!g_str_equal(old[i], uri))
            uris[count++] = old[i];
    g_key_file_set_string_list(preferences, "Files", "recent", uris, count);
}

gboolean ns_preferences_add_recent(const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    return ns_preferences_edit(put_first, uri, error);
}
