/* What a designer does in the window while it is timed. */
#include "document/edit/copies.h"
#include "document/edit/prefabs.h"
#include "live/export-job.h"
#include "model/kinds/link.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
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

static void drag_selection(Bench *bench)
{
    ns_document_begin(document_of(bench), "Drag");
    for (int step = 0; step < DRAG_STEPS; step++) {
        run_for(FRAME_MS);
        start_clock(bench);
        ns_edit_nudge(document_of(bench), ns_vec3(1, 0, 0));
    }
    ns_document_commit(document_of(bench));
}

static void add_and_drag(Bench *bench, NsShape shape)
{
    NsObject *object = ns_object_new("Dragged", shape);
    object->position = ns_viewport_get_camera(bench->viewport)->pivot;
    object->size = ns_vec3(4, 4, 4);
    ns_document_begin(document_of(bench), "Add");
    ns_edit_add(document_of(bench), object);
    drag_selection(bench);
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

/* The first of its kind, if the level has one. */
static void drag_markup(Bench *bench, const NsKind *kind)
{
    g_autoptr(GPtrArray) items = ns_level_list_markup(ns_workspace_get_level(bench->workspace), kind);
    if (items->len == 0)
        return;
    ns_document_select(document_of(bench), ns_selection_new(&((const NsObject *)items->pdata[0])->id, 1));
    drag_selection(bench);
}

static void drag_obstacle(Bench *bench)
{
    drag_markup(bench, &ns_kind_obstacle);
}

static void drag_route(Bench *bench)
{
    drag_markup(bench, &ns_kind_route);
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

static void run_on_all(Bench *bench, const char *action)
{
    select_all(bench);
    settle(bench);
    activate(bench, action);
    settle(bench);
}

static void delete_all(Bench *bench)
{
    run_on_all(bench, "delete");
    undo(bench);
}

static void paste_all(Bench *bench)
{
    guint count = ns_level_get_object_count(ns_workspace_get_level(bench->workspace));
    run_on_all(bench, "cut");
    activate(bench, "paste");
    for (int tries = 0;
         tries < 1000 && ns_level_get_object_count(ns_workspace_get_level(bench->workspace)) < count; tries++)
        run_for(FRAME_MS);
}

static void hide_all(Bench *bench)
{
    run_on_all(bench, "hide");
    undo(bench);
}

static void group_all(Bench *bench)
{
    run_on_all(bench, "group");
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

static void place_path(Bench *bench)
{
    NavMesh *mesh = ns_live_bake_get_mesh(bake_of(bench));
    if (!mesh || nav_mesh_tile_count(mesh) == 0)
        return;
    NsPathPreview *path = ns_workspace_get_path(bench->workspace);
    ns_path_preview_set_start(path, nav_tile_vertex(nav_mesh_tile(mesh, nav_mesh_tile_count(mesh) / 5), 0));
    ns_path_preview_set_goal(path,
                             nav_tile_vertex(nav_mesh_tile(mesh, nav_mesh_tile_count(mesh) * 4 / 5), 0));
    settle(bench);
}

static void walk_across(Bench *bench)
{
    place_path(bench);
    run_for(10 * FRAME_MS);
    ns_path_preview_clear(ns_workspace_get_path(bench->workspace));
}

static void colour_by(Bench *bench, const char *mode)
{
    g_object_set(ns_workspace_get_reach(bench->workspace), "colour-by", mode, NULL);
    settle(bench);
    run_for(2 * FRAME_MS);
    g_object_set(ns_workspace_get_reach(bench->workspace), "colour-by", "area", NULL);
}

static void colour_islands(Bench *bench)
{
    colour_by(bench, "island");
}

static void colour_times(Bench *bench)
{
    place_path(bench);
    colour_by(bench, "time");
    ns_path_preview_clear(ns_workspace_get_path(bench->workspace));
}

static void show_chokepoints(Bench *bench)
{
    NsChokepointPreview *chokepoints = ns_workspace_get_chokepoints(bench->workspace);
    g_object_set(chokepoints, "show-chokepoints", TRUE, NULL);
    while (ns_chokepoint_preview_is_busy(chokepoints))
        run_for(FRAME_MS);
    run_for(2 * FRAME_MS);
    g_object_set(chokepoints, "show-chokepoints", FALSE, NULL);
}

static void show_patrol(Bench *bench)
{
    NsSightPreview *sight = ns_workspace_get_sight(bench->workspace);
    g_object_set(sight, "sight", "patrol", NULL);
    while (ns_sight_preview_is_busy(sight))
        run_for(FRAME_MS);
    run_for(2 * FRAME_MS);
    g_object_set(sight, "sight", "none", NULL);
}

/* The goal is on a new block beside the middle of the view. */
static void find_fixes(Bench *bench)
{
    NsPathPreview *path = ns_workspace_get_path(bench->workspace);
    NsObject *block = ns_object_new("Block", NS_SHAPE_BOX);
    NavVec3 middle = ns_vec3_add(ns_viewport_get_camera(bench->viewport)->pivot, ns_vec3(0, 0, 10));
    block->position = middle;
    block->size = ns_vec3(5, 10, 5);
    ns_edit_add(document_of(bench), block);
    place_path(bench);
    ns_path_preview_set_goal(path, ns_vec3_add(middle, ns_vec3(0, 5, 0)));
    do
        settle(bench);
    while (ns_fix_search_get(ns_workspace_get_fix_search(bench->workspace))->state == NS_FIX_SEARCH_RUNNING);
    ns_path_preview_clear(path);
}

static void probe(Bench *bench)
{
    g_object_set(ns_workspace_get_toolbox(bench->workspace), "tool", "probe", NULL);
    hover(bench);
    run_for(10 * FRAME_MS);
    g_object_set(ns_workspace_get_toolbox(bench->workspace), "tool", "select", NULL);
}

static void play(Bench *bench)
{
    NsPlayback *playback = ns_workspace_get_playback(bench->workspace);
    ns_playback_play(playback);
    while (ns_playback_get_playing(playback) &&
           (!ns_playback_get_sim(playback) ||
            nav_sim_tick(ns_playback_get_sim(playback)) < NAV_TICKS_PER_SECOND))
        run_for(FRAME_MS);
    ns_playback_stop(playback);
}

/* The first save only gives it a name, so that the level that was opened is left alone. */
static void save(Bench *bench)
{
    g_autofree char *path = g_build_filename(bench->folder, "saved.navlevel", NULL);
    ns_document_save_async(document_of(bench), path, TRUE, NULL, NULL);
    settle(bench);
    if (g_strcmp0(path, ns_document_get_path(document_of(bench))) != 0)
        return;
    ns_edit_add(document_of(bench), ns_object_new("Empty", NS_SHAPE_GROUP));
    activate(bench, "save");
    settle(bench);
    run_for(400); /* for the file watch to notice */
}

static void exported(GObject *source, GAsyncResult *result, gpointer is_done)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) outcomes = ns_live_bake_export_finish(result, &error);
    if (!outcomes)
        g_printerr("%s\n", error->message);
    *(gboolean *)is_done = TRUE;
}

static void export_asset(Bench *bench)
{
    g_autofree char *path = g_build_filename(bench->folder, "exported.navmesh", NULL);
    gboolean is_done = FALSE;
    ns_live_bake_export_async(bake_of(bench), path, NS_DELIVERY_WRITE, NULL, exported, &is_done);
    while (!is_done)
        g_main_context_iteration(NULL, TRUE);
}

static void show_rejected(Bench *bench)
{
    activate(bench, "show-rejected");
    run_for(1000);
    settle(bench);
    activate(bench, "show-rejected");
}

/* A tenth as many as the level has items, of a room with a door and eight crates. */
static void copy_prefab(Bench *bench)
{
    NsDocument *document = document_of(bench);
    const NsLevel *level = ns_document_get_level(document);
    double count = CLAMP(ns_level_get_object_count(level) / 10, 2, 1000);
    NsMotion step = ns_motion_none();
    NsObject *crate = ns_object_new("Crate", NS_SHAPE_BOX), *room = ns_object_new("Room", NS_SHAPE_ROOM),
             *door = ns_object_new("Door", NS_SHAPE_OPENING);
    room->position = ns_vec3_sub(ns_level_get_bounds(level).min, ns_vec3(10, 0, 10));
    room->size = ns_vec3(10, 3, 6);
    door->parent = room->id;
    door->position = ns_vec3_add(room->position, ns_vec3(0, -0.3, 3));
    door->size = ns_vec3(1.5, 2, 1);
    crate->position = ns_vec3_add(room->position, ns_vec3(-4, -0.8, -2));
    g_autoptr(NsSelection) walls = ns_selection_new(&room->id, 1);
    ns_edit_add(document, room);
    ns_edit_add(document, door);
    ns_edit_add(document, crate);
    step.offset.x = 1.1;
    ns_edit_array(document, 8, &step, NULL);
    ns_document_select(document, ns_selection_union(walls, ns_document_get_selection(document)));
    g_autofree char *path = g_build_filename(bench->folder, "Hut.navlevel", NULL);
    if (!ns_edit_make_prefab(document, path, NULL))
        g_error("Could not make a prefab");
    settle(bench);
    start_clock(bench);
    step.offset.x = 10;
    ns_edit_array(document, count, &step, NULL);
}

static void edit_prefab(Bench *bench)
{
    NsDocument *document = document_of(bench);
    const NsSelection *copies = ns_document_get_selection(document);
    if (copies->count > 0 && ns_document_open_copy(document, copies->ids[0], NULL)) {
        const GArray *members = ns_document_get_open_copy(document)->members;
        ns_document_select(document, ns_selection_new(&g_array_index(members, NsId, members->len - 1), 1));
        drag_selection(bench);
    }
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
    {"obstacle", "Drag an obstacle", drag_obstacle, FALSE},
    {"route", "Drag a route", drag_route, FALSE},
    {"undo", "Undo", undo, FALSE},
    {"path", "A path across", walk_across, FALSE},
    {"fixes", "Find a path's fixes", find_fixes, FALSE},
    {"islands", "Colour by island", colour_islands, FALSE},
    {"times", "Colour by time", colour_times, FALSE},
    {"chokepoints", "Show chokepoints", show_chokepoints, FALSE},
    {"patrol", "Show what a patrol watches", show_patrol, FALSE},
    {"probe", "Probe", probe, FALSE},
    {"play", "Play a second", play, FALSE},
    {"save", "Save twice", save, FALSE},
    {"export", "Export", export_asset, FALSE},
    {"rejected", "Show rejected ground", show_rejected, FALSE},
    {"search", "Search the outliner", search, FALSE},
    {"problems", "Show 150 problems", show_problems, FALSE},
    {"select", "Select all", select_all, FALSE},
    {"paste", "Cut and paste all", paste_all, FALSE},
    {"hide", "Hide all and undo", hide_all, FALSE},
    {"group", "Group all and undo", group_all, FALSE},
    {"move", "Move all", move_all, FALSE},
    {"delete", "Delete all and undo", delete_all, FALSE},
    {"drop", "Drop slider", move_drop, FALSE},
    {"prefab", "Copy a prefab in an array", copy_prefab, FALSE},
    {"prefab", "Drag a crate in that prefab", edit_prefab, FALSE},
    {"close", "Close", close_level, FALSE},
    {NULL},
};
