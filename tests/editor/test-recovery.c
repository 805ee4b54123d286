/* The copies that autosave keeps, and opening them after a crash. */
#include <glib/gstdio.h>

#include "document/edit/catalog.h"
#include "live/autosave.h"
#include "live/file-watch.h"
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
    NsRecovery *recovery = found->pdata[0];
    g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
    g_assert_cmpstr(ns_document_get_path(recovered), ==, ns_document_get_path(document));
    g_assert_true(ns_document_get_modified(recovered));
    g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 2);

    g_autoptr(NsAutosave) adopter = ns_autosave_new(recovered, 1);
    ns_autosave_adopt(adopter, recovery);
    g_assert_cmpuint(count_abandoned(), ==, 0);
    g_assert_true(ns_document_save(recovered, NULL, NULL));
    g_assert_false(g_file_test(recovery->folder, G_FILE_TEST_EXISTS));
}

static void test_an_edit_during_a_save_is_recovered(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    NsAutosave *autosave = ns_autosave_new(document, 1);
    move_and_wait(document, autosave, 2);
    move_object(document, "Floor", ns_vec3(1, 0, 0));
    ns_document_save_async(document, NULL, FALSE, NULL, NULL);
    ns_document_undo(document);
    wait_until(!ns_document_is_saving(document) && ns_autosave_is_current(autosave));
    crash(autosave);

    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 2);
    g_assert_false(ns_document_differs_on_disk(recovered));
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

/* The floor is at 1 in the previous version, and at 2 in the latest. */
static NsRecovery *crash_after_two_moves(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    NsAutosave *autosave = ns_autosave_new(document, 1);
    move_and_wait(document, autosave, 1);
    move_and_wait(document, autosave, 2);
    crash(autosave);
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    return g_ptr_array_steal_index(found, 0);
}

static const char *file_in(const NsRecovery *recovery, const char *name)
{
    char *path = g_build_filename(recovery->folder, name, NULL);
    g_test_queue_free(path);
    return path;
}

typedef struct Damage {
    const char *name, *text, *cause;
} Damage;

static const Damage DAMAGES[] = {
    {"cut-short", "{\"format\": \"navlevel\", \"version\": 1, \"objects\": [{\"na", "premature end"},
    {"garbage", "\x80\x01\xfe garbage", "UTF-8"},
    {"empty", "", "empty"},
    {"newer", "{\"format\": \"navlevel\", \"version\": 1000}", "version 1000"},
};

static void assert_is_reported_and_kept(const NsRecovery *recovery, const Damage *damage)
{
    assert_contains(recovery->damage, file_in(recovery, "latest.navlevel"));
    assert_contains(recovery->damage + strlen(recovery->folder), damage->cause);
    g_autofree char *kept = read_file(file_in(recovery, "latest.navlevel"));
    g_assert_cmpstr(kept, ==, damage->text);
    g_assert_cmpuint(count_abandoned(), ==, 1);
}

static void test_damage(gconstpointer data)
{
    const Damage *damage = data;
    g_autoptr(NsRecovery) recovery = crash_after_two_moves();
    g_assert_true(g_file_set_contents(file_in(recovery, "latest.navlevel"), damage->text, -1, NULL));
    g_autoptr(NsDocument) older = ns_recovery_open(recovery, NULL);
    g_assert_cmpfloat(find_named(older, "Floor")->position.x, ==, 1);
    g_autoptr(NsAutosave) autosave = ns_autosave_new(older, 1);
    ns_autosave_adopt(autosave, recovery);
    move_and_wait(older, autosave, 3);
    move_and_wait(older, autosave, 4);
    g_assert_true(ns_document_save(older, NULL, NULL));
    ns_autosave_discard(autosave);
    assert_is_reported_and_kept(recovery, damage);

    g_assert_true(g_file_set_contents(file_in(recovery, "previous.navlevel"), damage->text, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_recovery_open(recovery, &error));
    g_assert_cmpstr(error->message, ==, recovery->damage);
    assert_is_reported_and_kept(recovery, damage);
}

static void test_damaged_notes_lose_only_the_name(void)
{
    g_autoptr(NsRecovery) recovery = crash_after_two_moves();
    g_assert_true(g_file_set_contents(file_in(recovery, "about.ini"), "\xff[", -1, NULL));
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_assert_null(ns_document_get_path(recovered));
    g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 2);
}

static void test_a_crash_before_the_copy_is_renamed(void)
{
    g_autoptr(NsRecovery) recovery = crash_after_two_moves();
    g_assert_no_errno(g_rename(file_in(recovery, "latest.navlevel"), file_in(recovery, "next.navlevel")));
    for (int is_first_copy = 0; is_first_copy < 2; is_first_copy++) {
        g_assert_cmpuint(count_abandoned(), ==, 1);
        g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
        g_assert_cmpfloat(find_named(recovered, "Floor")->position.x, ==, 2);
        g_assert_cmpstr(recovery->damage, ==, NULL);
        g_unlink(file_in(recovery, "previous.navlevel"));
    }
}

static void test_unsaved_changes_to_a_project_are_recovered(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    g_assert_true(ns_edit_set_project(document, test_path("game.navproject"), NULL));
    g_assert_true(ns_document_save(document, NULL, NULL));
    NsAutosave *autosave = ns_autosave_new(document, 1);
    g_assert_true(ns_edit_rename_agent_type(document, 0, "Elf", NULL));
    wait_until(ns_autosave_is_current(autosave));
    crash(autosave);
    g_autoptr(GPtrArray) found = ns_recovery_list_abandoned();
    g_autoptr(NsDocument) recovered = ns_recovery_open(found->pdata[0], NULL);
    g_assert_true(ns_document_save(recovered, NULL, NULL));
    g_autofree char *project = read_file(test_path("game.navproject"));
    assert_contains(project, "Elf");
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
    g_test_add_func("/recovery/a-crash-before-the-renaming", test_a_crash_before_the_copy_is_renamed);
    g_test_add_func("/recovery/changes-to-a-project", test_unsaved_changes_to_a_project_are_recovered);
    g_test_add_func("/recovery/damaged/notes", test_damaged_notes_lose_only_the_name);
    for (const Damage *damage = DAMAGES; damage < DAMAGES + G_N_ELEMENTS(DAMAGES); damage++) {
        g_autofree char *path = g_strconcat("/recovery/damaged/", damage->name, NULL);
        g_test_add_data_func(path, damage, test_damage);
    }
    g_test_add_func("/recovery/an-edit-during-a-save", test_an_edit_during_a_save_is_recovered);
    return g_test_run();
}
