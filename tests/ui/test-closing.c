/* The window is closed while it is busy. */
#include "document/recovery.h"
#include "driver.h"

/* Its bake takes far longer than any of these tests waits. */
#define MOOR                                                                                                 \
    LEVEL("'agent_types': [{'name': 'Rat', 'radius': 0.2, 'drop_height': 3}], 'exports': [{'file': "         \
          "'moor.navmesh'}], 'objects': [{'name': 'Moor', 'shape': 'hill', 'size': [1500, 40, 1500], "       \
          "'roughness': 1}]")
#define CROWD                                                                                                \
    LEVEL("'objects': [" FLOOR "], 'routes': [{'name': 'Round', 'points': [[-7, 0, 0], [7, 0, 0]]}], "       \
          "'spawns': [{'name': 'Den', 'position': [0, 0, 5], 'route': 'Round', 'interval': 0.1}], "          \
          "'obstacles': [{'name': 'Cart', 'shape': 'box', 'route': 'Round', 'carve': true, "                 \
          "'carve_only_stationary': false}]")
#define OLD_ASSET "NAVMESH\x1a, and the rest of an old asset"

static void assert_asset_is_untouched(void)
{
    g_autofree char *asset = read_file(test_path("moor.navmesh"));
    g_assert_cmpstr(asset, ==, OLD_ASSET);
}

static NsLiveBake *bake_of(NsWindow *window)
{
    return ns_workspace_get_bake(ns_window_get_workspace(window));
}

static void start_long_bake(NsWindow *window)
{
    write_file("moor.navmesh", OLD_ASSET);
    g_autoptr(GFile) file = g_file_new_for_path(write_file("moor.navlevel", MOOR));
    g_object_set(ns_window_get_workspace(window), "live", FALSE, NULL);
    ns_window_open(window, file);
    wait_until(find_label("Moor"));
    xdo("key ctrl+b");
    wait_until(ns_live_bake_get_status(bake_of(window))->slow);
}

/* Whatever still worked for the window would hold on to its document. */
static void close_and_wait(NsWindow *window, const char *answer)
{
    gpointer document = document_of(window);
    g_object_add_weak_pointer(document, &document);
    xdo("key ctrl+w");
    if (answer)
        answer_dialog(answer);
    wait_until(!document);
    g_autoptr(GPtrArray) abandoned = ns_recovery_list_abandoned();
    g_assert_cmpuint(abandoned->len, ==, 0);
}

static void test_during_a_bake(NsWindow *window)
{
    start_long_bake(window);
    close_and_wait(window, NULL);
    assert_asset_is_untouched();
}

static void test_during_an_export(NsWindow *window)
{
    start_long_bake(window);
    xdo("key ctrl+shift+e");
    wait_until(find_label("Exporting"));
    close_and_wait(window, NULL);
    assert_asset_is_untouched();
}

static void test_during_play_with_unsaved_changes(NsWindow *window)
{
    open_level(window, CROWD);
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    xdo("key F5");
    wait_until(ns_playback_get_sim(playback) && nav_sim_agent_count(ns_playback_get_sim(playback)) > 1);
    move_object(document_of(window), "Floor", ns_vec3(1, -0.5, 0));
    g_assert_true(ns_playback_get_playing(playback));
    close_and_wait(window, "Save");
    g_autoptr(NsDocument) saved = ns_document_open(test_path("keep.navlevel"), NULL, NULL);
    g_assert_cmpfloat(find_named(saved, "Floor")->position.x, ==, 1);
    assert_near(find_named(saved, "Cart")->position, ns_vec3(0, 0, 0), 0);
}

/* The program itself, in which no test holds on to the window. */
static GSubprocess *start_editor(const char *title, const char *level)
{
    g_autofree char *name = g_strconcat(title, ".navlevel", NULL);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
    g_subprocess_launcher_setenv(launcher, "G_SLICE", "always-malloc", TRUE);
    GSubprocess *editor =
        g_subprocess_launcher_spawn(launcher, NULL, NS_EDITOR, write_file(name, level), NULL);
    xdo("search --sync --onlyvisible --name ^%s windowfocus --sync", title);
    return editor;
}

static void assert_ends_well(GSubprocess *editor)
{
    wait_until(!g_subprocess_get_identifier(editor));
    g_assert_true(g_subprocess_get_successful(editor));
}

/* The workers are still running when the program's main() returns. */
static void test_the_program_ends_during_a_bake(NsWindow *window)
{
    gtk_window_destroy(GTK_WINDOW(window));
    write_file("moor.navmesh", OLD_ASSET);
    g_autoptr(GSubprocess) editor = start_editor("moor", MOOR);
    xdo("key ctrl+b sleep 1 key ctrl+q");
    assert_ends_well(editor);
    assert_asset_is_untouched();
}

static void test_an_answer_ends_the_program(NsWindow *window)
{
    gtk_window_destroy(GTK_WINDOW(window));
    g_autoptr(GSubprocess) editor = start_editor("yard", LEVEL("'objects': [" FLOOR "]"));
    xdo("key ctrl+a Delete sleep 1 key ctrl+q");
    xdo("search --sync --onlyvisible --name ^Save windowfocus --sync sleep 0.5 key alt+d");
    assert_ends_well(editor);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/closing/during-a-bake", test_during_a_bake);
    driver_add("/closing/during-an-export", test_during_an_export);
    driver_add("/closing/during-play", test_during_play_with_unsaved_changes);
    driver_add("/closing/the-program-ends", test_the_program_ends_during_a_bake);
    driver_add("/closing/an-answer-ends-the-program", test_an_answer_ends_the_program);
    return g_test_run();
}
