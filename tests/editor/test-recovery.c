/* The copies that autosave keeps, and opening them after a crash. */
#include "session/autosave.h"
#include "session/file-watch.h"
#include "support.h"

static guint count_abandoned(void)
{
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    return found->len;
}

static void move_and_wait(NsDocument *document, NsAutosave *autosave, double x)
{
    move_object(document, "Floor", ns_vec3(x, 0, 0));
    wait_until(ns_autosave_is_current(autosave));
}

/* The thread that wrote may hold the last reference for a moment. */
static void crash(NsAutosave *autosave)
{
    g_object_unref(autosave);
    wait_until(count_abandoned() == 1);
}

static void test_recovery(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    NsAutosave *autosave = ns_autosave_new(document, 1);
    move_and_wait(document, autosave, 1);
    move_and_wait(document, autosave, 2);
    g_assert_cmpuint(count_abandoned(), ==, 0);
    crash(autosave);

    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    const NsRecovery *recovery = found->pdata[0];
    g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
    g_assert_cmpstr(ns_document_get_path(recovered), ==, ns_document_get_path(document));
    g_assert_true(ns_document_get_modified(recovered));
    g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 2);

    g_autofree char *latest = g_build_filename(recovery->folder, "latest.navlevel", NULL);
    g_assert_true(g_file_set_contents(latest, "{\"form", -1, NULL));
    g_autoptr(NsDocument) older = ns_recovery_open(recovery, NULL);
    g_assert_cmpfloat(find_named(older, "Floor")->position.x, ==, 1);

    g_autoptr(NsAutosave) adopter = ns_autosave_new(recovered, 1);
    ns_autosave_adopt(adopter, recovery);
    g_assert_cmpuint(count_abandoned(), ==, 0);
    g_assert_true(ns_document_save(recovered, NULL, NULL));
    g_assert_false(g_file_test(recovery->folder, G_FILE_TEST_EXISTS));
}

static GPtrArray *crash_after_a_move(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    NsAutosave *autosave = ns_autosave_new(document, 1);
    move_object(document, "Floor", ns_vec3(1, 0, 0));
    /* A drag that never ends must not hold back the edit before it. */
    ns_document_begin(document, "Move");
    move_and_wait(document, autosave, 2);
    crash(autosave);
    return ns_recovery_list_abandoned();
}

static void test_a_crash_during_a_drag_keeps_the_edit_before(void)
{
    g_autoptr(GPtrArray) found = crash_after_a_move();
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 1);
    g_assert_false(ns_document_differs_on_disk(recovered));
}

static void test_two_windows_recover_one_copy(void)
{
    g_autoptr(GPtrArray) found = crash_after_a_move();
    g_autoptr(NsDocument) first = ns_recovery_open(found->pdata[0], NULL);
    g_autoptr(NsDocument) second = ns_recovery_open(found->pdata[0], NULL);
    g_autoptr(NsAutosave) owner = ns_autosave_new(first, 1);
    NsAutosave *latecomer = ns_autosave_new(second, 1);
    ns_autosave_adopt(owner, found->pdata[0]);
    ns_autosave_adopt(latecomer, found->pdata[0]);
    wait_until(ns_autosave_is_current(latecomer));
    ns_autosave_discard(owner);
    crash(latecomer);
}

static void test_an_untitled_level_is_recovered_with_its_meshes(void)
{
    const char *path = write_file("castle.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    g_autoptr(NsDocument) document = ns_document_open(path, NULL, NULL);
    NsAutosave *autosave = ns_autosave_new(document, 1);
    move_object(document, "castle", ns_vec3(1, 0, 0));
    wait_until(ns_autosave_is_current(autosave));
    crash(autosave);
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(recovered);
    g_assert_null(ns_document_get_path(recovered));
    wait_until(find_named(recovered, "castle")->mesh);
    g_assert_true(ns_document_save(recovered, test_path("saved.navlevel"), NULL));
    g_autofree char *text = read_file(test_path("saved.navlevel"));
    assert_contains(text, "\"file\": \"castle.obj\"");
}

static void test_a_write_since_the_crash_is_noticed(void)
{
    g_autoptr(GPtrArray) found = crash_after_a_move();
    write_file("keep.navlevel", LEVEL("'objects': []"));
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(recovered);
    guint calls = 0;
    g_signal_connect_swapped(watch, "level-changed", G_CALLBACK(count_call), &calls);
    wait_until(calls > 0);
    g_assert_true(ns_document_differs_on_disk(recovered));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/recovery/recovery", test_recovery);
    g_test_add_func("/recovery/a-crash-during-a-drag", test_a_crash_during_a_drag_keeps_the_edit_before);
    g_test_add_func("/recovery/two-windows-recover-one-copy", test_two_windows_recover_one_copy);
    g_test_add_func("/recovery/an-untitled-level-is-recovered",
                    test_an_untitled_level_is_recovered_with_its_meshes);
    g_test_add_func("/recovery/a-write-since-the-crash", test_a_write_since_the_crash_is_noticed);
    return g_test_run();
}
