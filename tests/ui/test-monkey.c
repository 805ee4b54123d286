/* 10,000 random input events, or as many as reach every tool and command, after which undo must lead back to
 * the level and its prefabs as they were opened.
 *
 *   test-monkey [--verbose] [-m thorough] [SEED]
 *
 * The thorough monkey may also leave the level for another, and close the window. */
#include <glib/gstdio.h>

#include "base/files.h"
#include "document/recovery.h"
#include "file/json.h"
#include "file/level-file.h"
#include "model/shape.h"
#include "monkey.h"

enum {
    EVENTS = 10000,
    LEAST_STEPS = 60,
};

static guint32 seed = 1;

/* What the monkey really did. */
typedef struct Tally {
    GHashTable *tools, *edits; /* sets of names */
    guint steps, gestures_in_play, steps_in_prefabs;
} Tally;

static void assert_has_every_kind_and_shape(const NsLevel *level)
{
    guint32 shapes = 0;
    ns_foreach_object (item, level)
        shapes |= 1U << item->shape;
    for (NsShape shape = 0; shape < NS_SHAPE_COUNT; shape++)
        if (!(shapes >> shape & 1))
            g_error("The monkey's level needs an item of the shape %s", ns_shape_get_info(shape)->key);
    ns_foreach_kind (kind)
        if (!ns_object_tree_next(level->objects, kind, &(NsId){0}))
            g_error("The monkey's level needs an item in \"%s\"", kind->section);
}

static void open_keep(NsWindow *window)
{
    g_test_message("seed %u", seed);
    g_assert_no_errno(g_chdir(g_get_home_dir()));
    g_autoptr(GDir) files = g_dir_open(NS_SOURCE_DIR "/tests/ui/monkey-level", 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(NS_SOURCE_DIR "/tests/ui/monkey-level", name, NULL);
        g_autoptr(GBytes) bytes = ns_file_read(path, 1, NULL);
        g_assert_true(ns_file_replace(test_path(name), bytes, NULL));
    }
    g_autofree char *text = read_file(test_path("keep.navlevel"));
    open_level(window, text);
    g_assert_cmpstr(ns_document_get_warnings(document_of(window))[0], ==, NULL);
    assert_has_every_kind_and_shape(ns_document_get_level(document_of(window)));
}

/* The level's file, and those of its prefabs. */
static char *encode_files(NsDocument *document)
{
    g_autofree char *own = encode_level(document);
    GString *text = g_string_new(own);
    g_autoptr(GHashTable) prefabs = ns_level_list_prefabs(ns_document_get_level(document));
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(prefabs), (GCompareFunc)strcmp);
    for (const GList *path = paths; path; path = path->next) {
        g_autoptr(GBytes) bytes =
            ns_level_encode(((const NsPrefab *)g_hash_table_lookup(prefabs, path->data))->level, NULL);
        g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    return g_string_free(text, FALSE);
}

static void assert_level_is(NsDocument *document, const char *expected)
{
    g_autofree char *text = encode_files(document);
    g_auto(GStrv) found = g_strsplit(text, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(expected, "\n", -1);
    for (guint i = 0; found[i] || lines[i]; i++)
        g_assert_cmpstr(found[i], ==, lines[i]);
}

static void assert_prefabs_are_recovered(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsRecovery) recovery = ns_recovery_new();
    recovery->prefabs = ns_document_list_unsaved_prefabs(document, level);
    g_assert_true(ns_recovery_write(recovery, level, NULL, "keep", NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) recovered = ns_recovery_open(recovery, &error);
    g_assert_no_error(error);
    g_autofree char *text = encode_files(document);
    assert_level_is(recovered, text);
    ns_recovery_remove(recovery);
}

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
    /* Its prefabs are not read, so a reference to an item of one moves to the end of its line. */
    g_autoptr(json_t) written = ns_level_to_json(ns_document_get_level(document), NULL);
    g_autoptr(json_t) again = ns_level_to_json(level, NULL);
    if (!json_equal(written, again))
        g_assert_cmpstr(json_dumps(again, 0), ==, json_dumps(written, 0));
}

static void assert_history_is_whole(NsDocument *document, const char *start, Tally *tally)
{
    g_assert_false(ns_document_in_gesture(document));
    g_autofree char *end = encode_files(document);
    guint steps = 0;
    for (; ns_document_get_undo_name(document); steps++) {
        assert_reads_back(document);
        g_hash_table_add(tally->edits, g_strdup(ns_document_get_undo_name(document)));
        gboolean is_in_prefab = ns_document_get_open_copy(document) != NULL;
        tally->steps_in_prefabs += is_in_prefab;
        if (steps == 0 || (is_in_prefab && g_test_thorough()))
            assert_prefabs_are_recovered(document);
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
    g_action_map_remove_action(G_ACTION_MAP(window), "help"); /* it would start a browser */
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
    open_keep(window);
    forbid_leaving(window);
    NsWorkspace *workspace = ns_window_get_workspace(window);
    NsDocument *document = document_of(window);
    g_autofree char *start = encode_files(document);
    g_autoptr(GHashTable) tools = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Tally tally = {.tools = tools, .edits = edits};
    gulong handler = g_signal_connect_swapped(ns_workspace_get_toolbox(workspace), "notify::tool",
                                              G_CALLBACK(note_tool), &tally);

    Devices *devices = devices_open();
    Monkey *monkey = monkey_new(devices, seed);
    while (devices_count_events(devices) < EVENTS || !monkey_has_tried_everything(monkey) ||
           ns_tool_get_info(g_hash_table_size(tools))) {
        g_assert_cmpuint(devices_count_events(devices), <, (gsize)3 * EVENTS);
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

    g_test_message("%u undo steps of %u kinds, %u in prefabs, %u tools, %u gestures in play", tally.steps,
                   g_hash_table_size(edits), tally.steps_in_prefabs, g_hash_table_size(tools),
                   tally.gestures_in_play);
    g_assert_cmpuint(tally.steps, >=, LEAST_STEPS);
    g_assert_cmpuint(g_hash_table_size(edits), >=, 15);
    g_assert_cmpuint(tally.steps_in_prefabs, >, 0);
    g_assert_cmpuint(tally.gestures_in_play, >, 0);
    g_signal_handler_disconnect(ns_workspace_get_toolbox(workspace), handler);
    monkey_free(monkey);
    devices_close(devices);
}

static void test_roaming(NsWindow *first)
{
    open_keep(first);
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
        g_autofree char *start = encode_files(document);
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
