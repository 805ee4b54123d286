/* navsmith-bench-window [LEVEL [STEP…]]: how long the real window takes to show a change in a large level,
 * and the longest that its main thread stalls meanwhile. LEVEL is "boxes" (the default), "terrain" or a file.
 */
#include <glib/gstdio.h>
#include <stdio.h>

#include "application.h"
#include "edit/motion.h"
#include "file/level-file.h"
#include "level/pick.h"
#include "panels/setting-row.h"
#include "stalls.h"
#include "window/window.h"

#define CLOSE_DISTANCE 60.0 /* metres from the eye to the ground, as when working on one place */

enum {
    BOXES_ACROSS = 100,
    TERRAIN_QUADS_ACROSS = 708, /* a million triangles */
    DRAG_STEPS = 5,
    FRAME_MS = 16,
};

/* Milliseconds from a change until it is on screen, and how many of those were rasterising. */
typedef struct Latency {
    double total, rasterising;
} Latency;

typedef struct Bench {
    NsWindow *window;
    NsWorkspace *workspace;
    NsViewport *viewport;
    GFile *file;
    gint64 changed_at; /* or 0 */
    double rasterising_before;
    Latency view, whole;
} Bench;

static char *write_boxes(const char *folder)
{
    g_autoptr(NsLevel) level = ns_level_new();
    NsObject *floor = ns_object_new("Floor", NS_SHAPE_BOX);
    floor->size = ns_vec3(4 * BOXES_ACROSS + 4, 1, 4 * BOXES_ACROSS + 4);
    floor->position = ns_vec3(2 * BOXES_ACROSS - 2, -0.5, 2 * BOXES_ACROSS - 2);
    ns_level_put_object(level, floor);
    for (int i = 1; i < BOXES_ACROSS * BOXES_ACROSS; i++) {
        g_autofree char *name = g_strdup_printf("Box %d", i);
        NsObject *box = ns_object_new(name, NS_SHAPE_BOX);
        int row = i / BOXES_ACROSS;
        box->size = ns_vec3(1.5, 0.25 * (1 + i % 7), 1.5);
        box->position = ns_vec3(4 * (i % BOXES_ACROSS), box->size.y / 2, 4 * row);
        ns_level_put_object(level, box);
    }
    char *path = g_build_filename(folder, "boxes.navlevel", NULL);
    g_autoptr(GBytes) bytes = ns_level_encode(level, folder);
    ns_level_write_file(path, bytes, NULL);
    return path;
}

static char *write_terrain(const char *folder)
{
    const int side = TERRAIN_QUADS_ACROSS + 1;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            g_string_append_printf(text, "v %de-1 %lde-3 %de-1\n", 4 * x,
                                   lround(9000 * sin(x / 31.0) * cos(z / 43.0)), 4 * z);
    for (int first = 1; first <= side * (side - 1); first++)
        if (first % side != 0)
            g_string_append_printf(text, "f %d %d %d %d\n", first, first + side, first + side + 1, first + 1);
    char *path = g_build_filename(folder, "terrain.obj", NULL);
    g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}

static NsDocument *document_of(const Bench *bench)
{
    return ns_workspace_get_document(bench->workspace);
}

static NsLiveBake *bake_of(const Bench *bench)
{
    return ns_workspace_get_bake(bench->workspace);
}

static gboolean set_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

static void run_for(guint ms)
{
    gboolean is_over = FALSE;
    g_timeout_add(ms, set_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

static gboolean is_working(const Bench *bench)
{
    return ns_live_bake_get_busy(bake_of(bench)) || ns_viewport_is_behind(bench->viewport) ||
           ns_live_report_get_state(ns_workspace_get_report(bench->workspace)) == NS_REPORT_BUSY;
}

static void settle(const Bench *bench)
{
    do
        run_for(FRAME_MS);
    while (is_working(bench));
}

static void start_clock(Bench *bench)
{
    bench->changed_at = g_get_monotonic_time();
    bench->rasterising_before = stalls_get().rasterising;
    bench->view = bench->whole = (Latency){0, 0};
}

static void painted(Bench *bench)
{
    if (!bench->changed_at || ns_viewport_is_behind(bench->viewport))
        return;
    Latency latency = {(g_get_monotonic_time() - bench->changed_at) / 1e3,
                       stalls_get().rasterising - bench->rasterising_before};
    if (bench->view.total == 0 && ns_live_bake_is_view_current(bake_of(bench)))
        bench->view = latency;
    if (bench->whole.total == 0 && ns_live_bake_get_current_mesh(bake_of(bench)))
        bench->whole = latency;
}

static void open_level(Bench *bench)
{
    g_autoptr(NsDocument) before = g_object_ref(document_of(bench));
    gint64 start = g_get_monotonic_time();
    ns_window_open(bench->window, bench->file);
    while (document_of(bench) == before) {
        if (g_list_model_get_n_items(gtk_window_get_toplevels()) > 1) {
            g_printerr("Could not open %s\n", g_file_peek_path(bench->file));
            exit(EXIT_FAILURE);
        }
        g_main_context_iteration(NULL, TRUE);
    }
    start_clock(bench);
    bench->changed_at = start;
    /* A question about the size would cover the viewport. */
    g_autoptr(GtkWindow) question = g_list_model_get_item(gtk_window_get_toplevels(), 1);
    if (question)
        gtk_window_destroy(question);
}

static void look_closely(Bench *bench)
{
    NsCamera camera = *ns_viewport_get_camera(bench->viewport);
    NavVec3 above = ns_bounds_center(camera.scene);
    above.y = camera.scene.max.y + 1;
    NsHit hit = {.position = camera.pivot};
    ns_level_pick(ns_workspace_get_level(bench->workspace), (NsRay){above, {0, -1, 0}}, INFINITY, NS_PICK_ANY,
                  &hit);
    camera.pivot = hit.position;
    camera.distance = CLOSE_DISTANCE;
    for (int step = 0; step < DRAG_STEPS; step++) {
        ns_camera_orbit(&camera, 3, 0);
        ns_viewport_set_camera(bench->viewport, &camera);
        run_for(FRAME_MS);
    }
}

static GtkWidget *find_nth(GtkWidget *widget, GType type, guint *skip)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && (*skip)-- == 0)
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_nth(child, type, skip);
    return found;
}

static void move_slider(Bench *bench, NsSetting setting, double value)
{
    GtkWidget *row = find_nth(GTK_WIDGET(bench->window), NS_TYPE_SETTING_ROW, &(guint){setting});
    gboolean is_handled;
    start_clock(bench);
    ns_document_begin(document_of(bench), "Slider");
    g_signal_emit_by_name(find_nth(row, GTK_TYPE_SCALE, &(guint){0}), "change-value", GTK_SCROLL_JUMP, value,
                          &is_handled);
    ns_document_commit(document_of(bench));
}

static void move_step(Bench *bench)
{
    move_slider(bench, NS_SETTING_STEP_HEIGHT, 0.55);
}

static void move_slope(Bench *bench)
{
    move_slider(bench, NS_SETTING_MAX_SLOPE, 30);
}

static void move_radius(Bench *bench)
{
    move_slider(bench, NS_SETTING_RADIUS, 0.55);
}

static void hover(Bench *bench)
{
    NsPointer pointer = {.camera = *ns_viewport_get_camera(bench->viewport)};
    for (int step = 1; step <= DRAG_STEPS; step++) {
        pointer.x = pointer.camera.width * step / (DRAG_STEPS + 1);
        pointer.y = pointer.camera.height / 2;
        ns_toolbox_move(ns_workspace_get_toolbox(bench->workspace), &pointer);
        run_for(FRAME_MS);
    }
}

static void move_drop(Bench *bench)
{
    move_slider(bench, NS_SETTING_DROP_HEIGHT, 2);
    settle(bench);
    hover(bench);
}

static void add_and_drag(Bench *bench, NsShape shape)
{
    NsObject *object = ns_object_new("Dragged", shape);
    object->position = ns_viewport_get_camera(bench->viewport)->pivot;
    object->size = ns_vec3(4, 4, 4);
    ns_document_begin(document_of(bench), "Drag");
    ns_edit_add(document_of(bench), object);
    for (int step = 0; step < DRAG_STEPS; step++) {
        run_for(FRAME_MS);
        start_clock(bench);
        ns_edit_nudge(document_of(bench), ns_vec3(1, 0, 0));
    }
    ns_document_commit(document_of(bench));
}

static void drag_crate(Bench *bench)
{
    add_and_drag(bench, NS_SHAPE_BOX);
}

static void drag_cut(Bench *bench)
{
    add_and_drag(bench, NS_SHAPE_CUT);
}

static void undo(Bench *bench)
{
    start_clock(bench);
    ns_document_undo(document_of(bench));
}

static void activate(Bench *bench, const char *action)
{
    g_action_group_activate_action(G_ACTION_GROUP(bench->window), action, NULL);
}

static void select_all(Bench *bench)
{
    activate(bench, "select-all");
}

static void move_all(Bench *bench)
{
    select_all(bench);
    settle(bench);
    start_clock(bench);
    ns_edit_nudge(document_of(bench), ns_vec3(0, 0, 1));
}

static void delete_all(Bench *bench)
{
    select_all(bench);
    settle(bench);
    activate(bench, "delete");
    settle(bench);
    undo(bench);
}

static void search(Bench *bench)
{
    GtkWidget *outliner = find_nth(GTK_WIDGET(bench->window), g_type_from_name("NsOutliner"), &(guint){0});
    GtkWidget *entry = find_nth(outliner, GTK_TYPE_SEARCH_ENTRY, &(guint){0});
    gtk_editable_set_text(GTK_EDITABLE(entry), "1");
    g_signal_emit_by_name(entry, "search-changed");
    settle(bench);
    gtk_editable_set_text(GTK_EDITABLE(entry), "");
}

/* Links that end in the air fill the panel. */
static void show_problems(Bench *bench)
{
    NsLevel *draft = ns_level_copy(ns_workspace_get_level(bench->workspace));
    for (int i = 0; i < 150; i++) {
        g_autofree char *name = g_strdup_printf("Loose %d", i);
        NsObject *link = ns_object_new_of_kind(name, NS_KIND_LINK, NS_SHAPE_LINE);
        link->link.start =
            ns_vec3(i, ns_level_get_bounds(ns_workspace_get_level(bench->workspace)).max.y + 9, 0);
        link->link.end = ns_vec3_add(link->link.start, ns_vec3(0, 0, 2));
        ns_level_put_object(draft, link);
    }
    ns_document_apply(document_of(bench), "Add Links", draft);
    settle(bench);
    activate(bench, "show-problems");
    settle(bench);
    activate(bench, "show-problems");
    ns_document_undo(document_of(bench));
}

static void walk_across(Bench *bench)
{
    NavMesh *mesh = ns_live_bake_get_mesh(bake_of(bench));
    if (!mesh || nav_mesh_tile_count(mesh) == 0)
        return;
    NsPathPreview *path = ns_workspace_get_path(bench->workspace);
    ns_path_preview_set_start(path, nav_tile_vertex(nav_mesh_tile(mesh, nav_mesh_tile_count(mesh) / 5), 0));
    ns_path_preview_set_goal(path,
                             nav_tile_vertex(nav_mesh_tile(mesh, nav_mesh_tile_count(mesh) * 4 / 5), 0));
    run_for(10 * FRAME_MS);
    ns_path_preview_clear(path);
}

static void show_rejected(Bench *bench)
{
    activate(bench, "show-rejected");
    run_for(1000);
    settle(bench);
    activate(bench, "show-rejected");
}

static void close_level(Bench *bench)
{
    g_autoptr(NsDocument) empty = ns_document_new();
    ns_workspace_set_document(bench->workspace, empty, NULL);
}

static const struct {
    const char *key, *label;
    void (*run)(Bench *bench);
    gboolean is_always_run;
} STEPS[] = {
    {"open", "Open", open_level, TRUE},
    {"look", "Zoom in and orbit", look_closely, TRUE},
    {"step", "Step slider", move_step, FALSE},
    {"slope", "Slope slider", move_slope, FALSE},
    {"radius", "Radius slider", move_radius, FALSE},
    {"hover", "Hover", hover, FALSE},
    {"crate", "Drag a crate", drag_crate, FALSE},
    {"cut", "Drag a cut", drag_cut, FALSE},
    {"undo", "Undo", undo, FALSE},
    {"path", "A path across", walk_across, FALSE},
    {"rejected", "Show rejected ground", show_rejected, FALSE},
    {"search", "Search the outliner", search, FALSE},
    {"problems", "Show 150 problems", show_problems, FALSE},
    {"select", "Select all", select_all, FALSE},
    {"move", "Move all", move_all, FALSE},
    {"delete", "Delete all and undo", delete_all, FALSE},
    {"drop", "Drop slider", move_drop, FALSE},
    {"close", "Close", close_level, FALSE},
};

static void print_latency(Latency latency)
{
    if (latency.total > 0)
        printf("%9.0f%7.0f", latency.total, latency.total - latency.rasterising);
    else
        printf("%16s", "");
}

static void measure(Bench *bench, gsize step)
{
    stalls_reset();
    STEPS[step].run(bench);
    settle(bench);
    Stalls stalls = stalls_get();
    printf("%-21s%7.1f%7.1f%9.0f", STEPS[step].label, stalls.longest, stalls.longest_cpu,
           stalls.longest_frame);
    print_latency(bench->view);
    print_latency(bench->whole);
    printf("\n");
    bench->changed_at = 0;
    bench->view = bench->whole = (Latency){0, 0};
}

/* It first waits for the smooth picture, and for what lingers after an edit. */
static void measure_idle(void)
{
    for (int tries = 0; tries == 0 || (tries < 8 && stalls_get().wakes > 1); tries++) {
        stalls_reset();
        run_for(600);
    }
    stalls_reset();
    clock_t start = clock();
    run_for(1000);
    printf("Idle for a second: %u wakes, %u frames, %.1f ms of CPU\n", stalls_get().wakes - 1,
           stalls_get().frames, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

static void run_steps(Bench *bench, const char *const *keys)
{
    printf("Milliseconds; \"net\" leaves out software rasterising\n");
    printf("%-21s%14s%9s%16s%16s\n", "", "Net stall", "Longest", "View shown", "All shown");
    printf("%-21s%7s%7s%9s%9s%7s%9s%7s\n", "", "wall", "CPU", "raster", "wall", "net", "wall", "net");
    for (gsize step = 0; step < G_N_ELEMENTS(STEPS); step++) {
        if (STEPS[step].run == close_level && (!keys[0] || g_strv_contains(keys, "idle")))
            measure_idle();
        if (STEPS[step].is_always_run || !keys[0] || g_strv_contains(keys, STEPS[step].key))
            measure(bench, step);
    }
}

static gboolean is_step(const char *key)
{
    for (gsize step = 0; step < G_N_ELEMENTS(STEPS); step++)
        if (g_str_equal(key, STEPS[step].key))
            return TRUE;
    return g_str_equal(key, "idle");
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        if (!is_step(argv[i])) {
            g_printerr("There is no step \"%s\". See tests/bench/window.c\n", argv[i]);
            return EXIT_FAILURE;
        }
    }
    g_autoptr(NsApplication) application = ns_application_new();
    if (!g_application_register(G_APPLICATION(application), NULL, NULL))
        return EXIT_FAILURE;
    const char *level = argc > 1 ? argv[1] : "boxes";
    g_autofree char *folder = g_dir_make_tmp("navsmith-bench-XXXXXX", NULL);
    g_autofree char *made = g_str_equal(level, "boxes") ? write_boxes(folder) : NULL;
    if (g_str_equal(level, "terrain"))
        made = write_terrain(folder);
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(made ? made : level);

    NsWindow *window = ns_window_new(GTK_APPLICATION(application));
    Bench bench = {window, ns_window_get_workspace(window), ns_window_get_viewport(window), .file = file};
    gtk_window_present(GTK_WINDOW(window));
    run_for(500);
    stalls_watch(GTK_WINDOW(window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(painted), &bench);
    run_steps(&bench, (const char *const *)argv + MIN(argc, 2));
    gtk_window_destroy(GTK_WINDOW(window));
    if (made)
        g_remove(made);
    g_rmdir(folder);
    return EXIT_SUCCESS;
}
