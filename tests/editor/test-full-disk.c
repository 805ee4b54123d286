/* Each write that fails part-way names the file and the cause, leaves the folder as it was, and works once
 * there is room again. */
#include "base/files.h"
#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "export/delivery.h"
#include "exporting.h"
#include "file/preferences.h"
#include "live/autosave.h"
#include "live/live-bake.h"
#include "support.h"

#define YARD LEVEL("'objects': [" FLOOR "]")

/* Its files' names, each with a checksum. */
static char *describe_folder(const char *folder)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes = ns_file_read(path, 1, NULL);
        g_autofree char *sum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : NULL;
        guint place = 0;
        while (place < lines->len && strcmp(lines->pdata[place], name) < 0)
            place++;
        g_ptr_array_insert(lines, (int)place, g_strconcat(name, " ", sum, NULL));
    }
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void assert_folder_is(const char *folder, const char *expected)
{
    g_autofree char *found = describe_folder(folder);
    g_assert_cmpstr(found, ==, expected);
}

static void assert_explains(const char *message, const char *file)
{
    g_autofree char *expected = g_strdup_printf("/%s: cannot write the file: %s", file, g_strerror(EFBIG));
    assert_contains(message, expected);
}

static void assert_save_fails(NsDocument *document, const char *path, gsize room, const char *culprit)
{
    g_autofree char *before = describe_folder(g_get_home_dir());
    g_autofree char *own_path = g_strdup(ns_document_get_path(document));
    g_autoptr(GError) error = NULL;
    fill_disk(room);
    gboolean is_saved = ns_document_save(document, path, &error);
    free_disk();
    g_assert_false(is_saved);
    assert_explains(error->message, culprit);
    assert_folder_is(g_get_home_dir(), before);
    g_assert_cmpstr(ns_document_get_path(document), ==, own_path);
    g_assert_true(ns_document_get_modified(document));
    g_assert_false(ns_document_differs_on_disk(document));
}

static void test_save(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    move_object(document, "Floor", ns_vec3(1, 0, 0));
    g_autofree char *text = encode_level(document);
    for (gsize half = 0; half <= 2; half++) {
        assert_save_fails(document, NULL, (strlen(text) - 1) * half / 2, "keep.navlevel");
        assert_save_fails(document, test_path("new.navlevel"), (strlen(text) - 1) * half / 2, "new.navlevel");
    }
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpfloat(find_named(reopened, "Floor")->position.x, ==, 1);
}

static void test_room_for_the_project_but_not_the_level(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_assert_true(ns_edit_set_project(document, test_path("game.navproject"), NULL));
    g_assert_true(ns_document_save(document, NULL, NULL));
    g_assert_true(ns_edit_add_area(document, NULL, NULL));
    g_autofree char *name = g_strnfill(3000, 'a');
    ns_edit_add(document, ns_object_new(name, NS_SHAPE_BOX));
    assert_save_fails(document, NULL, 2000, "keep.navlevel");
}

static gboolean export_pair(NsDocument *document, const char *second, GError **error)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){0});
    NsTarget targets[] = {{.path = test_path("small.obj")}, {.path = test_path(second)}};
    g_autoptr(GArray) outcomes = ns_deliver(exporter, targets, 2, NS_DELIVERY_WRITE, error);
    return outcomes != NULL;
}

static void test_export(void)
{
    g_autoptr(NsDocument) document = open_text(
        LEVEL("'objects': [{'name': 'Floor', 'shape': 'box', 'position': [5, 0, 5], 'size': [6, 1, 6]}]"));
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        if (g_str_equal(ns_export_get_format(i)->extension, "obj"))
            continue;
        g_autofree char *name = g_strconcat("out.", ns_export_get_format(i)->extension, NULL);
        g_assert_true(export_pair(document, name, NULL));
        g_autofree char *small = read_file(test_path("small.obj"));
        g_autofree char *before = describe_folder(g_get_home_dir());
        move_object(document, "Floor", ns_vec3(5, 1 + i, 5));
        g_autoptr(GError) error = NULL;
        fill_disk(strlen(small) + 8);
        gboolean is_written = export_pair(document, name, &error);
        free_disk();
        g_assert_false(is_written);
        assert_explains(error->message, name);
        assert_folder_is(g_get_home_dir(), before);
    }
}

static void note_message(char **noted, const char *message)
{
    g_assert_null(*noted);
    *noted = g_strdup(message);
}

static void test_bake(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_assert_true(export_document(document, test_path("keep.navmesh"), NULL));
    move_object(document, "Floor", ns_vec3(1, 0, 0));
    g_autofree char *before = describe_folder(g_get_home_dir());
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    g_autofree char *failure = NULL;
    g_signal_connect_swapped(bake, "asset-failed", G_CALLBACK(note_message), &failure);
    fill_disk(50);
    ns_live_bake_bake(bake);
    wait_until(!ns_live_bake_get_busy(bake));
    free_disk();
    assert_explains(failure, "keep.navmesh");
    assert_folder_is(g_get_home_dir(), before);
    g_assert_nonnull(ns_live_bake_get_current_mesh(bake));
}

static double read_copy(void)
{
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "navsmith", "recovery", NULL);
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    g_autofree char *folder = g_build_filename(root, g_dir_read_name(entries), NULL);
    NsRecovery copy = {.folder = folder};
    g_autoptr(NsDocument) recovered = ns_recovery_open(&copy, NULL);
    g_assert_cmpstr(copy.damage, ==, NULL);
    return find_named(recovered, "Floor")->position.x;
}

static void test_autosave(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autofree char *name = g_strnfill(3000, 'a');
    ns_edit_add(document, ns_object_new(name, NS_SHAPE_BOX));
    g_autoptr(NsAutosave) autosave = ns_autosave_new(document, 1);
    g_autofree char *failure = NULL;
    g_signal_connect_swapped(autosave, "failed", G_CALLBACK(note_message), &failure);
    wait_until(ns_autosave_is_current(autosave));
    for (int round = 0; round < 2; round++) {
        fill_disk(round == 0 ? 0 : 2000);
        move_object(document, "Floor", ns_vec3(1 + round, 0, 0));
        wait_until(failure);
        double kept = read_copy();
        free_disk();
        assert_explains(failure, round == 0 ? "about.ini" : "next.navlevel");
        g_assert_cmpfloat(kept, ==, round);
        wait_until(ns_autosave_is_current(autosave));
        g_assert_cmpfloat(read_copy(), ==, 1 + round);
        g_clear_pointer(&failure, g_free);
    }
    ns_autosave_discard(autosave);
}

static void test_settings(void)
{
    g_assert_true(ns_preferences_add_recent(write_file("first.navlevel", ""), NULL));
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "navsmith", NULL);
    g_autofree char *before = describe_folder(folder);
    const char *second = write_file("second.navlevel", "");
    g_autoptr(GError) error = NULL;
    fill_disk(20);
    gboolean is_kept = ns_preferences_add_recent(second, &error);
    free_disk();
    g_assert_false(is_kept);
    assert_explains(error->message, "settings.ini");
    assert_folder_is(folder, before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/full-disk/save", test_save);
    g_test_add_func("/full-disk/save-with-a-project", test_room_for_the_project_but_not_the_level);
    g_test_add_func("/full-disk/export", test_export);
    g_test_add_func("/full-disk/bake", test_bake);
    g_test_add_func("/full-disk/autosave", test_autosave);
    g_test_add_func("/full-disk/settings", test_settings);
    return g_test_run();
}
