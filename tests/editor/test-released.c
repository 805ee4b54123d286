/* What users stored with a released version opens whole. The files in released/ are never changed. */
#include "document/recovery.h"
#include "file/json.h"
#include "file/level-file.h"
#include "file/project-file.h"
#include "support.h"

#define VERSION_1 NS_RELEASED_DIR "/version-1"
#define RELEASE_0_2 NS_RELEASED_DIR "/0.2"

static void assert_holds_all_of(GBytes *written, const char *path)
{
    g_autoptr(json_t) old = json_load_file(path, 0, NULL);
    g_autoptr(json_t) new = json_loadb(g_bytes_get_data(written, NULL), g_bytes_get_size(written), 0, NULL);
    g_assert_nonnull(old);
    const char *key;
    json_t *value;
    json_object_foreach(old, key, value)
    {
        g_autofree char *expected = json_dumps(value, JSON_SORT_KEYS | JSON_ENCODE_ANY);
        g_autofree char *found = json_dumps(json_object_get(new, key), JSON_SORT_KEYS | JSON_ENCODE_ANY);
        g_assert_cmpstr(found, ==, expected);
    }
}

/* A key that is not understood also survives a save, but with a warning. */
static NsDocument *open_whole(const char *path)
{
    g_autoptr(GError) error = NULL;
    NsDocument *document = ns_document_open(path, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(ns_document_get_warnings(document)[0], ==, NULL);
    g_autofree char *folder = ns_path_get_folder(path);
    g_autoptr(GBytes) level = ns_level_encode(ns_document_get_level(document), folder);
    assert_holds_all_of(level, path);
    return document;
}

static void test_level(void)
{
    g_autoptr(NsDocument) document = open_whole(VERSION_1 "/keep.navlevel");
    g_assert_nonnull(find_named(document, "Deck")->mesh);
    g_autoptr(GBytes) project = ns_project_encode(ns_document_get_level(document));
    assert_holds_all_of(project, VERSION_1 "/team.navproject");
}

static void copy_to_recovery(const char *release, const char *name)
{
    g_autofree char *source = g_build_filename(release, "recovery", name, NULL);
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "navsmith", "recovery", "old", NULL);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_file(source);
    g_assert_true(ns_folder_make_private(folder, NULL) && g_file_set_contents(copy, text, -1, NULL));
}

static NsDocument *recover(const char *release)
{
    copy_to_recovery(release, "about.ini");
    copy_to_recovery(release, "latest.navlevel");
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_assert_cmpuint(found->len, ==, 1);
    return ns_recovery_open(found->pdata[0], NULL);
}

static void test_recovery(void)
{
    g_autoptr(NsDocument) document = recover(VERSION_1);
    g_assert_cmpstr(ns_document_get_title(document), ==, "yard");
    g_assert_cmpstr(ns_document_get_path(document), ==,
                    G_DIR_SEPARATOR_S "levels" G_DIR_SEPARATOR_S "yard.navlevel");
    g_assert_nonnull(ns_document_get_checksum(document));
    g_autoptr(GBytes) level = ns_level_encode(ns_document_get_level(document), NULL);
    assert_holds_all_of(level, VERSION_1 "/recovery/latest.navlevel");

    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(NsLevel) as_file = ns_level_load(VERSION_1 "/recovery/latest.navlevel",
                                               &(NsLoadOptions){.warnings = warnings}, NULL, NULL);
    g_assert_nonnull(as_file);
    g_assert_cmpuint(warnings->len, ==, 0);
}

static void test_level_with_a_prefab(void)
{
    g_object_unref(open_whole(RELEASE_0_2 "/hut.navlevel"));
    g_autoptr(NsDocument) document = open_whole(RELEASE_0_2 "/bank.navlevel");
    g_assert_nonnull(find_named(document, "Hut/Gate"));
}

static void test_recovery_of_an_unsaved_prefab(void)
{
    g_autoptr(NsDocument) document = recover(RELEASE_0_2);
    g_assert_cmpfloat(find_named(document, "Hut/Crate")->position.x, ==, 17);
}

/* What the reader skipped would be missing from what it writes. */
static void test_asset(void)
{
    g_autoptr(GBytes) file = ns_file_read(RELEASE_0_2 "/bank.navmesh", 1, NULL);
    g_autoptr(NavAsset) asset = NULL;
    gsize size;
    const void *bytes = g_bytes_get_data(file, &size);
    g_assert_cmpint(nav_asset_read(bytes, size, NULL, &asset, NULL), ==, NAV_OK);
    g_autofree void *written = g_malloc(size);
    g_assert_cmpuint(nav_asset_write(asset, written, size), ==, size);
    g_assert_cmpmem(written, size, bytes, size);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/released/version-1/level", test_level);
    g_test_add_func("/released/version-1/recovery", test_recovery);
    g_test_add_func("/released/0.2/level", test_level_with_a_prefab);
    g_test_add_func("/released/0.2/recovery", test_recovery_of_an_unsaved_prefab);
    g_test_add_func("/released/0.2/asset", test_asset);
    return g_test_run();
}
