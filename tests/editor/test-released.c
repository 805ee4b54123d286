/* What users stored with a released version opens whole. The files in released/ are never changed. */
#include "document/recovery.h"
#include "file/json.h"
#include "file/level-file.h"
#include "file/project-file.h"
#include "support.h"

#define VERSION_1 NS_RELEASED_DIR "/version-1"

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
static void test_level(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_document_open(VERSION_1 "/keep.navlevel", NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(ns_document_get_warnings(document)[0], ==, NULL);
    g_assert_nonnull(find_named(document, "Deck")->mesh);
    g_autofree char *folder = ns_path_get_folder(VERSION_1 "/keep.navlevel");
    g_autoptr(GBytes) level = ns_level_encode(ns_document_get_level(document), folder);
    assert_holds_all_of(level, VERSION_1 "/keep.navlevel");
    g_autoptr(GBytes) project = ns_project_encode(ns_document_get_level(document));
    assert_holds_all_of(project, VERSION_1 "/team.navproject");
}

static void copy_to_recovery(const char *name)
{
    g_autofree char *source = g_build_filename(VERSION_1, "recovery", name, NULL);
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "navsmith", "recovery", "old", NULL);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_file(source);
    g_assert_true(ns_folder_make_private(folder, NULL) && g_file_set_contents(copy, text, -1, NULL));
}

static void test_recovery(void)
{
    copy_to_recovery("about.ini");
    copy_to_recovery("latest.navlevel");
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_assert_cmpuint(found->len, ==, 1);
    g_autoptr(NsDocument) document = ns_recovery_open(found->pdata[0], NULL);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/released/version-1/level", test_level);
    g_test_add_func("/released/version-1/recovery", test_recovery);
    return g_test_run();
}
