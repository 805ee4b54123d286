#include "workspace/view-file.h"

#include "base/files.h"

#define FARTHEST 1e9
#define BOOKMARK_PREFIX "Bookmark "

static void clear_bookmark(gpointer bookmark)
{
    g_free(((NsBookmark *)bookmark)->name);
}

GArray *ns_bookmarks_new(void)
{
    GArray *bookmarks = g_array_new(FALSE, FALSE, sizeof(NsBookmark));
    g_array_set_clear_func(bookmarks, clear_bookmark);
    return bookmarks;
}

static char *get_path(const char *level_path)
{
    g_autofree char *resolved = ns_path_resolve(level_path);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, resolved, -1);
    g_autofree char *name = g_strconcat(hash, ".ini", NULL);
    return g_build_filename(g_get_user_state_dir(), "navsmith", "views", name, NULL);
}

static GKeyFile *load(const char *level_path)
{
    GKeyFile *keys = g_key_file_new();
    g_autofree char *path = get_path(level_path);
    g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, NULL);
    return keys;
}

static gboolean save(const char *level_path, GKeyFile *keys, GError **error)
{
    g_autofree char *path = get_path(level_path), *folder = g_path_get_dirname(path);
    /* Only for someone who looks through the folder. */
    g_autofree char *shown = g_filename_display_name(level_path);
    g_key_file_set_string(keys, "Level", "path", shown);
    return ns_folder_make_private(folder, error) && ns_file_replace_keys(path, keys, error);
}

static gboolean read_numbers(GKeyFile *keys, const char *group, const char *key, double *values, gsize count)
{
    gsize length = 0;
    g_autofree double *list = g_key_file_get_double_list(keys, group, key, &length, NULL);
    for (gsize i = 0; list && length == count && i < count; i++) {
        if (!(fabs(list[i]) <= FARTHEST))
            return FALSE;
        values[i] = list[i];
    }
    return list && length == count;
}

static gboolean read_camera(GKeyFile *keys, const char *group, NsCamera *camera)
{
    double pivot[3] = {0}, orbit[4] = {0};
    if (!read_numbers(keys, group, "pivot", pivot, 3) || !read_numbers(keys, group, "orbit", orbit, 4))
        return FALSE;
    *camera = ns_camera_default();
    camera->pivot = ns_vec3(pivot[0], pivot[1], pivot[2]);
    camera->distance = orbit[0];
    camera->yaw = orbit[1];
    camera->pitch = orbit[2];
    camera->field_of_view = orbit[3];
    camera->orthographic = g_key_file_get_boolean(keys, group, "orthographic", NULL);
    return camera->distance > 0 && fabs(camera->pitch) <= 90 && camera->field_of_view >= 1 &&
           camera->field_of_view < 180;
}

static void write_camera(GKeyFile *keys, const char *group, const NsCamera *camera)
{
    double pivot[] = {camera->pivot.x, camera->pivot.y, camera->pivot.z};
    double orbit[] = {camera->distance, camera->yaw, camera->pitch, camera->field_of_view};
    g_key_file_set_double_list(keys, group, "pivot", pivot, G_N_ELEMENTS(pivot));
    g_key_file_set_double_list(keys, group, "orbit", orbit, G_N_ELEMENTS(orbit));
    g_key_file_set_boolean(keys, group, "orthographic", camera->orthographic);
}

static gboolean read_view(GKeyFile *keys, const char *group, NsView *view)
{
    view->is_cut = g_key_file_get_boolean(keys, group, "height-cut", NULL);
    return read_camera(keys, group, &view->camera) &&
           read_numbers(keys, group, "floor-height", &view->floor_height, 1) &&
           read_numbers(keys, group, "cut-height", &view->cut_height, 1);
}

static void write_view(GKeyFile *keys, const char *group, const NsView *view)
{
    write_camera(keys, group, &view->camera);
    g_key_file_set_boolean(keys, group, "height-cut", view->is_cut);
    g_key_file_set_double(keys, group, "floor-height", view->floor_height);
    g_key_file_set_double(keys, group, "cut-height", view->cut_height);
}

gboolean ns_view_file_read_last(const char *level_path, NsLastView *last)
{
    g_autoptr(GKeyFile) keys = load(level_path);
    last->is_split = read_camera(keys, "Plan", &last->plan);
    return read_view(keys, "View", &last->view);
}

gboolean ns_view_file_write_last(const char *level_path, const NsLastView *last, GError **error)
{
    g_autoptr(GKeyFile) keys = load(level_path);
    write_view(keys, "View", &last->view);
    if (last->is_split)
        write_camera(keys, "Plan", &last->plan);
    else
        g_key_file_remove_group(keys, "Plan", NULL);
    return save(level_path, keys, error);
}

GArray *ns_view_file_read_bookmarks(const char *level_path)
{
    g_autoptr(GKeyFile) keys = load(level_path);
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    GArray *bookmarks = ns_bookmarks_new();
    for (char **group = groups; *group; group++) {
        NsBookmark bookmark = {0};
        if (g_str_has_prefix(*group, BOOKMARK_PREFIX) && read_view(keys, *group, &bookmark.view))
            bookmark.name = g_key_file_get_string(keys, *group, "name", NULL);
        if (bookmark.name)
            g_array_append_val(bookmarks, bookmark);
    }
    return bookmarks;
}

gboolean ns_view_file_write_bookmarks(const char *level_path, const GArray *bookmarks, GError **error)
{
    g_autoptr(GKeyFile) keys = load(level_path);
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (char **group = groups; *group; group++)
        if (g_str_has_prefix(*group, BOOKMARK_PREFIX))
            g_key_file_remove_group(keys, *group, NULL);
    for (guint i = 0; i < bookmarks->len; i++) {
        const NsBookmark *bookmark = &g_array_index(bookmarks, NsBookmark, i);
        g_autofree char *group = g_strdup_printf(BOOKMARK_PREFIX "%u", i + 1);
        g_key_file_set_string(keys, group, "name", bookmark->name);
        write_view(keys, group, &bookmark->view);
    }
    return save(level_path, keys, error);
}
