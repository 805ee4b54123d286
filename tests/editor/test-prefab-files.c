/* The files of prefabs: missing, changed on disk, relinked, saved and recovered. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/error.h"
#include "document/edit/catalog.h"
#include "document/edit/copies.h"
#include "document/edit/meshes.h"
#include "document/edit/prefabs.h"
#include "document/recovery.h"
#include "file/level-file.h"
#include "hand.h"
#include "live/file-watch.h"
#include "model/kinds/agent.h"
#include "model/kinds/object.h"
#include "model/kinds/route.h"
#include "town.h"

static void test_a_missing_prefab_loses_nothing(void)
{
    g_autoptr(NsDocument) whole = open_town();
    set_value(whole, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(whole);
    g_unlink(test_path("hut.navlevel"));
    g_autoptr(NsDocument) document = ns_document_open(ns_document_get_path(whole), NULL, NULL);
    assert_contains(ns_document_get_warnings(document)[0], "hut.navlevel");
    move_object(document, "Floor", V(0, -0.5, 1));
    move_object(document, "Floor", V(0, -0.5, 0));
    g_autofree char *text = encode_level(document);
    assert_contains(text, "\"overrides\": {\"Block\": {\"area\": \"Jump\"}}");
    assert_contains(text, "\"route\": \"A/Round\"");
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    write_file("hut.navlevel", HUT);
    wait_until(has_item(document, "Pair/Left/Block"));
    assert_same(document, whole);
}

static void test_changes_on_disk(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(watch, "file-failed", G_CALLBACK(keep_text), &why);
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    write_file("hut.navlevel", HUT_WITH("7", ""));
    wait_until(find_named(document, "Pair/Left/Block")->size.y == 7);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    g_assert_false(ns_document_get_modified(document));
    /* As when another branch is checked out for a while. */
    write_file("hut.navlevel", LEVEL("'objects': []"));
    wait_until(!has_item(document, "A/Block"));
    write_file("hut.navlevel", HUT_WITH("7", ""));
    wait_until(has_item(document, "A/Block"));
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    ns_document_undo(document);
    g_assert_cmpfloat(find_named(document, "A/Block")->size.y, ==, 7);

    open_copy(document, "A");
    add_box(document, V(0, 0, 0));
    write_file("hut.navlevel", HUT_WITH("9", ""));
    wait_until(why != NULL);
    assert_contains(why, "unsaved changes");
    g_assert_true(has_item(document, "B/Crate"));
}

static void keep_result(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static void test_a_save_spares_what_others_wrote(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "A");
    add_box(document, V(0, 0, 0));
    write_file("hut.navlevel", HUT_WITH("9", ""));
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GError) error = NULL;
    ns_document_save_async(document, NULL, FALSE, keep_result, &result);
    wait_until(result != NULL);
    g_assert_false(ns_document_save_finish(result, &error));
    g_assert_error(error, NS_ERROR, NS_ERROR_CONFLICT);
    g_autofree char *hut = read_file(test_path("hut.navlevel"));
    g_assert_null(strstr(hut, "Crate"));
    g_assert_false(ns_document_save(document, test_path("pair.navlevel"), NULL));

    /* There is room for the level, which is the shorter, but not for the prefab. */
    g_autofree char *town = read_file(ns_document_get_path(document));
    for (int i = 0; i < 30; i++)
        add_box(document, V(i, 0, 0));
    move_object(document, "Floor", V(0, -9, 0));
    fill_disk(2000);
    g_assert_false(ns_document_save(document, NULL, NULL));
    free_disk();
    g_autofree char *town_after = read_file(ns_document_get_path(document));
    g_assert_cmpstr(town_after, ==, town);
    assert_survives_saving(document);
}

static void test_recovery_holds_unsaved_prefabs(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair/Left");
    add_box(document, V(0, 0, 0));
    g_autoptr(NsRecovery) recovery = ns_recovery_new();
    recovery->path = g_strdup(ns_document_get_path(document));
    recovery->checksum = g_strdup(ns_document_get_checksum(document));
    recovery->prefabs = ns_document_list_unsaved_prefabs(document, ns_document_get_level(document));
    g_assert_cmpuint(g_hash_table_size(recovery->prefabs), ==, 1);
    g_assert_true(ns_recovery_write(recovery, ns_document_get_level(document), ns_document_get_path(document),
                                    "Town", NULL));
    g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, NULL);
    assert_same(recovered, document);
    assert_survives_saving(recovered);
}

static NsPrefab *read_prefab(const char *name)
{
    NsPrefab *prefab = ns_prefab_load_prepared(test_path(name), NULL, NULL, NULL);
    g_assert_nonnull(prefab);
    return prefab;
}

static void test_relinking(void)
{
    write_file("hut.navlevel", HUT);
    write_file("pair.navlevel", PAIR);
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY(
        "B", "gone", ", 'overrides': {'Block': {'area': 'Jump'}}") "," COPY("Pair", "pair", "") "]"));
    add_box_in(document, "A");
    g_autoptr(NsPrefab) hut = read_prefab("hut.navlevel");
    ns_edit_relink_prefab(document, find_named(document, "B")->prefab_path, hut);
    g_assert_true(has_item(document, "B/Crate"));
    g_assert_cmpstr(area_of(document, "B/Block"), ==, "Jump");

    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "Pair");
    ns_edit_relink_prefab(document, hut->path, find_named(document, "Pair")->prefab);
    assert_contains(why, "instance of itself");
    write_file("tower.navlevel", HUT_WITH("9", ""));
    g_autoptr(NsPrefab) tower = read_prefab("tower.navlevel");
    ns_edit_relink_prefab(document, hut->path, tower);
    g_assert_cmpfloat(find_named(document, "Pair/Right/Block")->size.y, ==, 9);
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    assert_survives_saving(document);
}

static void test_one_file_by_two_paths(void)
{
    write_file("hut.navlevel", HUT);
    g_assert_no_errno(symlink("hut.navlevel", test_path("link.navlevel")));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autoptr(NsPrefab) linked = read_prefab("link.navlevel");
    ns_edit_place_prefab(document, linked, V(9, 0, 0));
    add_box_in(document, "A");
    g_assert_true(has_item(document, "hut/Crate"));

    g_autoptr(NsDocument) twice =
        open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY("B", "link", "") "]"));
    add_box_in(twice, "A");
    add_box_in(twice, "B");
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_document_save(twice, NULL, &error));
    assert_contains(error->message, "are one file");
    ns_document_undo(twice);
    g_assert_true(ns_document_save(twice, test_path("twice.navlevel"), NULL));
}

static void test_undo_reaches_into_a_reloaded_prefab(void)
{
    g_autoptr(NsDocument) document = open_town();
    add_box_in(document, "A");
    write_file("pair.navlevel", LEVEL("'objects': [" COPY("Only", "hut", "") "]"));
    g_autoptr(NsPrefab) pair = read_prefab("pair.navlevel");
    gboolean is_new;
    g_assert_true(ns_document_set_prefab(document, pair, &is_new, NULL));
    g_assert_true(has_item(document, "Pair/Only/Crate"));
    ns_document_undo(document);
    g_assert_false(has_item(document, "Pair/Only/Crate"));
    ns_document_redo(document);
    assert_survives_saving(document);
}

static void test_a_reload_waits_for_a_drag(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(Hand) hand = hand_new(ONE_HUT);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(hand->document);
    select_named(hand->document, "A");
    hand_use(hand, "move");
    hand_press(hand, V(2, 2, 1.5));
    hand_point(hand, V(4, 2, 1.5));
    g_assert_true(ns_document_in_gesture(hand->document));
    write_file("hut.navlevel", HUT_WITH("2", ", {'name': 'New', 'shape': 'box'}"));
    gint64 later = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2;
    wait_until(g_get_monotonic_time() > later);
    hand_point(hand, V(5, 2, 1.5));
    hand_release(hand, V(5, 2, 1.5));
    wait_until(has_item(hand->document, "A/New"));
    assert_at(hand->document, "A/New", 3, 0, 0);
    assert_survives_saving(hand->document);
}

static void test_meshes_in_a_prefab(void)
{
    const char *square = "o Top\nv 0 0 0\nv 0 0 4\nv 4 0 4\nf 1 2 3\no Lid\nv 0 1 0\nf 4 2 3\n";
    write_file("new.obj", square);
    write_file("hut.navlevel", LEVEL("'objects': [{'name': 'Rock', 'shape': 'mesh', 'file': 'old.obj', "
                                     "'nodes': [{'node': 'Lid', 'hidden': true}]}]"));
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" COPY("A", "hut", "") "," COPY("B", "hut", "") "]"));
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load(test_path("new.obj"), NULL, NULL);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    ns_edit_relink(document, test_path("old.obj"), test_path("new.obj"), mesh);
    assert_contains(why, "Open or unpack “A”");
    g_clear_pointer(&why, g_free);
    open_copy(document, "A");
    ns_edit_relink(document, test_path("old.obj"), test_path("new.obj"), mesh);
    g_assert_true(find_named(document, "B/Rock")->instances[1].is_hidden);
    ns_edit_show_all(document);
    g_assert_null(why);
    g_assert_false(find_named(document, "B/Rock")->instances[1].is_hidden);
    assert_survives_saving(document);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    write_file("new.obj", "v 0 0 0\nv 0 0 7\nv 4 0 4\nf 1 2 3\n");
    wait_until(find_named(document, "B/Rock")->bounds.max.z == 7);
    g_assert_false(ns_document_get_modified(document));
}

static void test_a_shared_project_and_save_as(void)
{
    g_autoptr(NsDocument) document = open_text(HUT_WITH("2", "," FLOOR));
    g_assert_true(ns_edit_set_project(document, test_path("game.navproject"), NULL));
    select_named(document, "Slope");
    g_assert_true(ns_edit_make_prefab(document, test_path("Shed.navlevel"), NULL));
    assert_survives_saving(document);
    NsArea mud = *ns_level_find_area_named(ns_document_get_level(document), "Mud");
    mud.cost = 9;
    g_assert_true(ns_edit_area(document, &mud, NULL));
    assert_survives_saving(document);
    add_box_in(document, "Shed");
    g_assert_no_errno(g_mkdir(test_path("other"), 0700));
    g_assert_true(ns_document_save(document, test_path("other/town.navlevel"), NULL));
    assert_survives_saving(document);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/prefabs/a-missing-prefab-loses-nothing", test_a_missing_prefab_loses_nothing);
    g_test_add_func("/prefabs/changes-on-disk", test_changes_on_disk);
    g_test_add_func("/prefabs/a-save-spares-what-others-wrote", test_a_save_spares_what_others_wrote);
    g_test_add_func("/prefabs/recovery-holds-unsaved-prefabs", test_recovery_holds_unsaved_prefabs);
    g_test_add_func("/prefabs/relinking", test_relinking);
    g_test_add_func("/prefabs/one-file-by-two-paths", test_one_file_by_two_paths);
    g_test_add_func("/prefabs/undo-reaches-into-a-reloaded-prefab", test_undo_reaches_into_a_reloaded_prefab);
    g_test_add_func("/prefabs/a-reload-waits-for-a-drag", test_a_reload_waits_for_a_drag);
    g_test_add_func("/prefabs/meshes-in-a-prefab", test_meshes_in_a_prefab);
    g_test_add_func("/prefabs/a-shared-project-and-save-as", test_a_shared_project_and_save_as);
    return g_test_run();
}
