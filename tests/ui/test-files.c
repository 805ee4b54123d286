/* Saving, importing, recovering and remembering. */
#include <glib/gstdio.h>

#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "driver.h"
#include "file/preferences.h"

#define YARD LEVEL("'objects': [" FLOOR "]")

static void nudge_the_floor(NsWindow *window)
{
    click(pixel_of_point(window, ns_vec3(3, 0, 3)));
    xdo("key Page_Up");
    g_assert_true(ns_document_get_modified(document_of(window)));
}

static void test_changes_are_not_discarded_unasked(NsWindow *window)
{
    open_level(window, YARD);
    nudge_the_floor(window);
    xdo("key ctrl+n");
    click_label("Cancel");
    wait_until(!find_label("Save Changes?"));
    g_assert_true(ns_document_get_modified(document_of(window)));
    gtk_window_close(GTK_WINDOW(window));
    wait_until(find_label("Save Changes?"));
    click(pixel_of_widget(find_widget("GtkButton", 2), 0.5));
    wait_until(!find_widget("NsWindow", 0));
    g_autofree char *text = read_file(test_path("keep.navlevel"));
    assert_contains(text, "\"position\": [0, 0, 0]");
}

static void test_a_failed_save_is_shown(NsWindow *window)
{
    open_level(window, YARD);
    nudge_the_floor(window);
    /* Permissions would not stop root. */
    g_assert_cmpint(g_unlink(test_path("keep.navlevel")), ==, 0);
    write_file("keep.navlevel/in-the-way", "");
    xdo("key ctrl+s");
    wait_until(find_label("Could Not Save"));
    g_assert_true(ns_document_get_modified(document_of(window)));
}

/* Nothing runs the main loop after this, so the save cannot have ended when the caller goes on. */
static void start_saving_floor_at(NsWindow *window, double x)
{
    move_object(document_of(window), "Floor", ns_vec3(x, -0.5, 0));
    g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
    g_assert_true(ns_document_is_saving(document_of(window)));
}

static void assert_saved_floor_is_at(double x)
{
    g_autoptr(NsDocument) saved = ns_document_open(test_path("keep.navlevel"), NULL, NULL);
    g_assert_cmpfloat(find_named(saved, "Floor")->position.x, ==, x);
}

static void test_closing_waits_for_saves(NsWindow *window)
{
    open_level(window, YARD);
    start_saving_floor_at(window, 1);
    start_saving_floor_at(window, 2);
    gtk_window_close(GTK_WINDOW(window));
    wait_until(!find_widget("NsWindow", 0));
    assert_saved_floor_is_at(2);
}

/* The undo leaves the level as it was opened, but no longer as it is on disk. */
static void test_an_edit_during_a_save_is_unsaved(NsWindow *window)
{
    open_level(window, YARD);
    start_saving_floor_at(window, 1);
    ns_document_undo(document_of(window));
    gtk_window_close(GTK_WINDOW(window));
    wait_until(find_label("Save Changes?"));
    assert_saved_floor_is_at(1);
    answer_dialog("Cancel");
    g_assert_true(ns_document_get_modified(document_of(window)));
    ns_document_redo(document_of(window));
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void test_a_failed_save_keeps_the_window(NsWindow *window)
{
    open_level(window, YARD);
    g_assert_cmpint(g_unlink(test_path("keep.navlevel")), ==, 0);
    write_file("keep.navlevel/in-the-way", "");
    start_saving_floor_at(window, 1);
    gtk_window_close(GTK_WINDOW(window));
    wait_until(find_label("Could Not Save"));
    g_assert_nonnull(find_widget("NsWindow", 0));
    g_assert_true(ns_document_get_modified(document_of(window)));
}

static void test_a_change_on_disk_is_offered(NsWindow *window)
{
    open_level(window, YARD);
    write_file("keep.navlevel", LEVEL("'objects': [{'name': 'Pulled', 'shape': 'box'}]"));
    click_label("Reload");
    wait_until(find_label("Pulled"));
    g_assert_null(find_label("changed on disk"));
}

static void test_save_as_asks_before_it_overwrites_a_project(NsWindow *window)
{
    write_file("game.navproject", "{'format': 'navproject', 'version': 1}");
    open_level(window, LEVEL("'project': 'game.navproject', 'objects': [" FLOOR "]"));
    g_assert_true(ns_edit_add_area(document_of(window), NULL, NULL));
    const char *project = write_file("game.navproject",
                                     "{'format': 'navproject', 'version': 1, 'areas': [{'name': 'Pulled'}]}");
    xdo("key ctrl+shift+s");
    choose_file(test_path("copy.navlevel"));
    wait_until(find_label("Overwrite the Changes on Disk?"));
    g_autofree char *text = read_file(project);
    assert_contains(text, "Pulled");
    answer_dialog("Overwrite");
    wait_until(g_file_test(test_path("copy.navlevel"), G_FILE_TEST_EXISTS));
}

static void test_import_with_a_size_check_and_nodes(NsWindow *window)
{
    const char *path = write_file(
        "castle.obj", "v 0 0 0\nv 3000 0 0\nv 0 2000 0\nv 3000 2000 0\no Yard\nf 1 2 3\no Lawn\nf 2 4 3\n");
    xdo("key ctrl+i");
    choose_file(path);
    click_label("Apply");
    assert_near(ns_bounds_size(find_named(document_of(window), "castle")->bounds), ns_vec3(30, 0, 20), 1e-9);
    double whole = nav_mesh_area(wait_for_mesh(window));

    click(pixel_of_widget(find_widget_in(find_widget("NsOutlinerRow", 0), "GtkButton"), 0.5));
    wait_until(find_label("Lawn"));
    click(pixel_of_widget(find_widget_in(find_widget("NsOutlinerRow", 2), "GtkCheckButton"), 0.5));
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(wait_for_mesh(window)), whole / 2, 25);
    g_assert_nonnull(find_label("Node: Lawn"));
    click(pixel_of_widget(find_widget("NsOutlinerRow", 1), 0.5));
    xdo("key Delete ctrl+x");
    g_assert_nonnull(find_label("A part cannot be deleted"));
    g_assert_nonnull(find_named(document_of(window), "castle"));

    write_file("castle.obj", "v 0 0 0\nv 1000 0 0\nv 0 1000 0\no Yard\nf 1 2 3\n");
    wait_until(find_label("Node: Lawn (matches nothing)"));
    g_assert_cmpfloat(nav_mesh_area(wait_for_mesh(window)), <, 50);
}

static void test_recovery_is_offered(NsWindow *window)
{
    g_autoptr(NsDocument) lost = open_text(YARD);
    NsRecovery *recovery = ns_recovery_new();
    g_assert_true(ns_recovery_write(recovery, ns_document_get_level(lost), NULL, "Lost <keep>", NULL));
    ns_recovery_free(recovery);
    g_assert_true(ns_window_offer_recovery(window));
    wait_until(find_label("“Lost <keep>”"));
    click(pixel_of_widget(find_widget("GtkButton", 2), 0.5));
    wait_until(find_label("Floor"));
    g_assert_true(ns_document_get_modified(document_of(window)));
}

static void test_a_damaged_copy_is_reported_and_kept(NsWindow *window)
{
    g_autoptr(NsDocument) lost = open_text(YARD);
    NsRecovery *recovery = ns_recovery_new();
    for (int version = 0; version < 2; version++)
        g_assert_true(ns_recovery_write(recovery, ns_document_get_level(lost), NULL, "Lost", NULL));
    g_autofree char *latest = g_build_filename(recovery->folder, "latest.navlevel", NULL);
    g_autofree char *previous = g_build_filename(recovery->folder, "previous.navlevel", NULL);
    ns_recovery_free(recovery);
    const char *const cases[][2] = {{latest, "Recovered an Earlier Copy"}, {previous, "Could Not Recover"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(g_file_set_contents(cases[i][0], "{\"form", -1, NULL));
        g_assert_true(ns_window_offer_recovery(window));
        answer_dialog("Recover");
        wait_until(find_label(cases[i][1]));
        g_assert_nonnull(find_label(latest));
        answer_dialog("Close");
        g_assert_nonnull(find_named(document_of(window), "Floor"));
    }
    g_assert_true(g_file_test(latest, G_FILE_TEST_EXISTS));
    g_assert_true(ns_window_offer_recovery(window));
    answer_dialog("Discard");
    g_assert_false(g_file_test(latest, G_FILE_TEST_EXISTS));
}

static void test_settings_that_cannot_be_kept_are_shown(NsWindow *window)
{
    write_file(".config/navsmith/settings.ini/in-the-way", "");
    open_level(window, YARD);
    wait_until(find_label("settings.ini: cannot write"));
}

static void test_the_first_screen_and_what_is_remembered(NsWindow *window)
{
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));
    open_level(window, YARD);
    xdo("key bracketleft");
    gtk_paned_set_position(GTK_PANED(find_widget("GtkPaned", 1)), 600);
    xdo("key ctrl+w");
    wait_until(!find_widget("NsWindow", 0));

    window = ns_window_new(application);
    ns_window_show_welcome(window);
    gtk_window_present(GTK_WINDOW(window));
    click_label("keep.navlevel");
    wait_until(find_label("Floor"));
    g_assert_nonnull(find_label("0.25 m"));
    wait_until(gtk_paned_get_position(GTK_PANED(find_widget("GtkPaned", 1))) == 600);
    ns_window_show_welcome(window);
    click_label("Courtyard");
    wait_until(find_label("Gallery"));
    g_assert_null(ns_document_get_path(document_of(window)));
}

static void test_keys_work_after_choosing_a_style(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key F10");
    click_label("Dark");
    wait_until(adw_style_manager_get_dark(adw_style_manager_get_default()));
    xdo("key bracketleft");
    wait_until(find_label("0.25 m"));
    gtk_widget_activate_action(GTK_WIDGET(window), "app.style", "s", "system");
}

static void test_settings_of_version_1(NsWindow *window)
{
    g_autofree char *settings = read_file(NS_SOURCE_DIR "/tests/editor/released/version-1/settings.ini");
    g_assert_true(g_file_set_contents(write_file(".config/navsmith/settings.ini", ""), settings, -1, NULL));
    NsWindow *other = ns_window_new(gtk_window_get_application(GTK_WINDOW(window)));
    g_autoptr(GKeyFile) before = ns_preferences_load();
    gtk_window_present(GTK_WINDOW(other));
    open_level(other, YARD);
    g_assert_true(adw_style_manager_get_dark(adw_style_manager_get_default()));
    g_assert_nonnull(find_label("0.25 m"));
    write_file(".config/navsmith/settings.ini", "");
    gtk_window_close(GTK_WINDOW(other));

    g_autoptr(GKeyFile) after = ns_preferences_load();
    g_auto(GStrv) keys = g_key_file_get_keys(before, "Window", NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *old = g_key_file_get_value(before, "Window", *key, NULL);
        g_autofree char *kept = g_key_file_get_value(after, "Window", *key, NULL);
        g_assert_cmpstr(kept, ==, old);
    }
    gtk_widget_activate_action(GTK_WIDGET(window), "app.style", "s", "system");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/files/closing-waits-for-saves", test_closing_waits_for_saves);
    driver_add("/files/an-edit-during-a-save-is-unsaved", test_an_edit_during_a_save_is_unsaved);
    driver_add("/files/a-failed-save-keeps-the-window", test_a_failed_save_keeps_the_window);
    driver_add("/files/changes-are-not-discarded-unasked", test_changes_are_not_discarded_unasked);
    driver_add("/files/a-failed-save-is-shown", test_a_failed_save_is_shown);
    driver_add("/files/a-change-on-disk-is-offered", test_a_change_on_disk_is_offered);
    driver_add("/files/save-as-with-a-changed-project", test_save_as_asks_before_it_overwrites_a_project);
    driver_add("/files/import", test_import_with_a_size_check_and_nodes);
    driver_add("/files/recovery-is-offered", test_recovery_is_offered);
    driver_add("/files/a-damaged-copy", test_a_damaged_copy_is_reported_and_kept);
    driver_add("/files/settings-that-cannot-be-kept", test_settings_that_cannot_be_kept_are_shown);
    driver_add("/files/keys-after-a-style", test_keys_work_after_choosing_a_style);
    driver_add("/files/settings-of-version-1", test_settings_of_version_1);
    driver_add("/files/the-first-screen", test_the_first_screen_and_what_is_remembered);
    return g_test_run();
}
