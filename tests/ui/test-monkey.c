/* 10,000 random input events, after which undo must lead back to the level as it was opened.
 *
 *   test-monkey [--verbose] [-m thorough] [SEED]
 *
 * The thorough monkey may also leave the level for another, and close the window. */
#include <glib/gstdio.h>

#include "base/files.h"
#include "document/document.h"
#include "file/level-file.h"
#include "monkey.h"

enum {
    EVENTS = 10000,
    LEAST_STEPS = 60,
};

#define KEEP                                                                                                 \
    LEVEL(                                                                                                   \
        "'agent_types': [{'name': 'Humanoid', 'drop_height': 3, 'jump_distance': 2}, {'name': 'Ogre', "      \
        "'radius': 0.9}], 'areas': [{'name': 'Mud', 'id': 6, 'cost': 3}], 'groups': [{'name': 'Walls'}], "   \
        "'objects': [" FLOOR ", {'name': 'Wall', 'parent': 'Walls', 'shape': 'doorway', 'position': [0, "    \
        "1.5, 4], 'size': [12, 3, 1]}, {'name': 'Tower', 'parent': 'Walls', 'shape': 'box', 'position': "    \
        "[-5, 1, -5], 'size': [4, 2, 4]}, {'name': 'Ramp', 'shape': 'ramp', 'position': [4, 1, -5], "        \
        "'size': [6, 2, 3], 'area': 'Mud'}, {'name': 'Hut', 'shape': 'prefab', 'file': 'hut.navlevel', "     \
        "'position': [-3, 0, 1]}, {'name': 'Shed', 'shape': 'prefab', 'file': 'hut.navlevel', 'position': "  \
        "[5, 0, 0], 'scale': [-1, 1, 1]}], 'links': [{'name': 'Climb', 'start': [-5, 0, -2], 'end': "        \
        "[-5, 2, -4]}], 'routes': [{'name': 'Round', 'points': [[-7, 0, 0], [7, 0, 0], [0, 0, 8]]}], "       \
        "'obstacles': [{'name': 'Barrel', 'shape': 'cylinder', 'position': [2, 0.5, 0], 'carve': true}], "   \
        "'agents': [{'name': 'Player', 'position': [0, 0, 8]}, {'name': 'Sentry', 'position': [-7, 0, "      \
        "0], 'route': 'Round'}], 'checks': [{'name': 'Up', 'from': [0, 0, 8], 'to': [-5, 2, -5]}], "         \
        "'exports': [{'file': 'keep.navmesh'}, {'file': 'keep.tscn'}]")

#define HUT                                                                                                  \
    LEVEL("'objects': [{'name': 'Room', 'shape': 'room', 'position': [0, 1, 0], 'size': [3, 2, 3]}, "        \
          "{'name': 'Door', 'shape': 'opening', 'parent': 'Room', 'position': [0, 1, 1.4], 'size': [1.2, "   \
          "1.6, 0.2]}], 'routes': [{'name': 'Beat', 'points': [[0, 0.2, 0], [0, 0, 2.5]]}]")

static guint32 seed = 1;

/* What the monkey really did. */
typedef struct Tally {
    GHashTable *tools, *edits; /* sets of names */
    guint steps, gestures_in_play;
} Tally;

static void note_tool(Tally *tally, G_GNUC_UNUSED GParamSpec *property, NsToolbox *toolbox)
{
    char *key = NULL;
    g_object_get(toolbox, "tool", &key, NULL);
    g_hash_table_add(tally->tools, key);
}

static void assert_writes_at_home(NsDocument *document)
{
    g_autofree char *home = ns_path_get_folder(test_path("keep.navlevel"));
    const NsLevel *level = ns_document_get_level(document);
    g_assert_null(ns_level_get_project(level));
    for (guint i = 0; i < ns_level_get_target_count(level); i++)
        g_assert_true(g_str_has_prefix(ns_level_get_target(level, i)->path, home));
}

/* Whatever the monkey made must be fit to save. */
static void assert_reads_back(NsDocument *document)
{
    g_autofree char *text = encode_level(document);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) level = ns_level_parse(text, "copy", NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) again = ns_level_encode(level, NULL);
    g_autofree char *second = g_strndup(g_bytes_get_data(again, NULL), g_bytes_get_size(again));
    g_assert_cmpstr(second, ==, text);
}

static void assert_level_is(NsDocument *document, const char *expected)
{
    g_autofree char *text = encode_level(document);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_history_is_whole(NsDocument *document, const char *start, Tally *tally)
{
    g_assert_false(ns_document_in_gesture(document));
    g_autofree char *end = encode_level(document);
    guint steps = 0;
    for (; ns_document_get_undo_name(document); steps++) {
        assert_reads_back(document);
        g_hash_table_add(tally->edits, g_strdup(ns_document_get_undo_name(document)));
        ns_document_undo(document);
    }
    g_assert_cmpuint(steps, <, NS_MAX_UNDO_STEPS);
    assert_level_is(document, start);
    for (guint i = 0; i < steps; i++)
        ns_document_redo(document);
    assert_level_is(document, end);
    tally->steps += steps;
}

static void undo_by_hand(NsWindow *window, Devices *devices)
{
    devices_move(devices, pixel_of_widget(GTK_WIDGET(ns_window_get_viewport(window)), 0.5));
    for (int round = 0; round < 100 && ns_document_get_undo_name(document_of(window)); round++) {
        for (int i = 0; i < 25; i++)
            devices_press(devices, "<Control>z");
        devices_deliver(devices);
    }
}

static gboolean refuse_closing(G_GNUC_UNUSED GtkWindow *window)
{
    return GDK_EVENT_STOP;
}

static void forbid_leaving(NsWindow *window)
{
    static const char *const LEAVING[] = {"new", "welcome", "open-path", "open-sample", "reload", "recover"};
    for (gsize i = 0; i < G_N_ELEMENTS(LEAVING); i++)
        g_action_map_remove_action(G_ACTION_MAP(window), LEAVING[i]);
    /* Disabling "window.close" would not do: the title bar's menu closes the window without it. */
    g_signal_handlers_block_matched(window, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                                    g_signal_lookup("close-request", GTK_TYPE_WINDOW), 0, NULL, NULL, NULL);
    g_signal_connect(window, "close-request", G_CALLBACK(refuse_closing), NULL);
    gtk_window_close(GTK_WINDOW(window));
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(window)));
}

static void finish_input(NsWindow *window)
{
    monkey_tidy(window);
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(window)));
    ns_toolbox_cancel(ns_workspace_get_toolbox(ns_window_get_workspace(window)));
}

static void test_undo_leads_back(NsWindow *window)
{
    g_test_message("seed %u", seed);
    g_assert_no_errno(g_chdir(g_get_home_dir()));
    write_file("hut.navlevel", HUT);
    open_level(window, KEEP);
    forbid_leaving(window);
    NsWorkspace *workspace = ns_window_get_workspace(window);
    NsDocument *document = document_of(window);
    g_autofree char *start = encode_level(document);
    g_autoptr(GHashTable) tools = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Tally tally = {.tools = tools, .edits = edits};
    gulong handler = g_signal_connect_swapped(ns_workspace_get_toolbox(workspace), "notify::tool",
                                              G_CALLBACK(note_tool), &tally);

    Devices *devices = devices_open();
    Monkey *monkey = monkey_new(devices, seed);
    while (devices_count_events(devices) < EVENTS) {
        monkey_act(monkey, window);
        g_assert_true(find_widget("NsWindow", 0) && document_of(window) == document);
        assert_writes_at_home(document);
        tally.gestures_in_play += ns_playback_get_run(ns_workspace_get_playback(workspace)) != NULL;
    }
    finish_input(window);
    assert_history_is_whole(document, start, &tally);
    undo_by_hand(window, devices);
    assert_level_is(document, start);
    g_object_set(workspace, "live", TRUE, NULL);
    ns_live_bake_set_agent_type(ns_workspace_get_bake(workspace), 0);
    assert_is_fresh_bake(wait_for_mesh(window), ns_document_get_level(document));

    g_test_message("%u undo steps of %u kinds, %u tools, %u gestures in play", tally.steps,
                   g_hash_table_size(edits), g_hash_table_size(tools), tally.gestures_in_play);
    g_assert_cmpuint(tally.steps, >=, LEAST_STEPS);
    g_assert_cmpuint(g_hash_table_size(edits), >=, 15);
    g_assert_null(ns_tool_get_info(g_hash_table_size(tools)));
    g_assert_cmpuint(tally.gestures_in_play, >, 0);
    g_signal_handler_disconnect(ns_workspace_get_toolbox(workspace), handler);
    monkey_free(monkey);
    devices_close(devices);
}

static void test_roaming(NsWindow *first)
{
    g_test_message("seed %u", seed);
    g_assert_no_errno(g_chdir(g_get_home_dir()));
    write_file("hut.navlevel", HUT);
    open_level(first, KEEP);
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(first));
    g_autoptr(GHashTable) edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Tally tally = {.edits = edits};
    Devices *devices = devices_open();
    Monkey *monkey = monkey_new(devices, seed);
    guint levels = 0;
    for (; devices_count_events(devices) < EVENTS; levels++) {
        if (!find_widget("NsWindow", 0))
            gtk_window_present(GTK_WINDOW(ns_window_new(application)));
        settle_rounds(2);
        NsWindow *window = NS_WINDOW(find_widget("NsWindow", 0));
        g_autoptr(NsDocument) document = g_object_ref(document_of(window));
        g_autofree char *start = encode_level(document);
        while (find_widget("NsWindow", 0) && document_of(window) == document &&
               devices_count_events(devices) < EVENTS) {
            assert_writes_at_home(document);
            monkey_act(monkey, window);
        }
        if (find_widget("NsWindow", 0))
            finish_input(window);
        assert_history_is_whole(document, start, &tally);
    }
    g_test_message("%u undo steps in %u levels", tally.steps, levels);
    g_assert_cmpuint(tally.steps, >=, LEAST_STEPS);
    monkey_free(monkey);
    devices_close(devices);
}

/* GTK miscounts which widgets to draw as pressed when a popover or a window's move takes the pointer from a
 * held button. Any GTK program gives this warning then. All others are fatal. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer user)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(fields[i].key, "MESSAGE") &&
            g_str_has_prefix(fields[i].value, "Broken accounting of active state"))
            return G_LOG_WRITER_HANDLED;
    return g_log_writer_default(level, fields, count, user);
}

int main(int argc, char **argv)
{
    g_log_set_writer_func(write_log, NULL, NULL);
    driver_init(&argc, &argv);
    guint64 given = seed;
    if (argc > 1 && !g_ascii_string_to_unsigned(argv[1], 10, 0, G_MAXUINT32, &given, NULL)) {
        g_printerr("The seed must be a whole number, not “%s”\n", argv[1]);
        return 2;
    }
    seed = (guint32)given;
    if (g_test_thorough())
        driver_add("/monkey/roaming", test_roaming);
    driver_add("/monkey/undo-leads-back", test_undo_leads_back);
    return g_test_run();
}
