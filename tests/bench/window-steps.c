/* What a designer does in the window while it is timed. */
#include "document/edit/motion.h"
#include "model/kinds/link.h"
#include "model/pick.h"
#include "panels/navigation-parts.h"
#include "window-bench.h"

#define CLOSE_DISTANCE 60.0 /* metres from the eye to the ground, as when working on one place */
#define DRAG_STEPS 5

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
        NsObject *link = ns_object_new_of_kind(name, &ns_kind_link, NS_SHAPE_LINE);
        ns_as_editable_link(link)->start =
            ns_vec3(i, ns_level_get_bounds(ns_workspace_get_level(bench->workspace)).max.y + 9, 0);
        ns_as_editable_link(link)->end = ns_vec3_add(ns_as_link(link)->start, ns_vec3(0, 0, 2));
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

const BenchStep BENCH_STEPS[] = {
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
    {NULL},
};
