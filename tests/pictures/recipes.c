/* The pictures that come from the window. Each is a case named for its file, so -l lists them and -p draws
 * one in the working folder. They go by actions, labels and places in the level, never by fixed pixels. */
#include "animation.h"
#include "base/files.h"
#include "capture.h"
#include "document/samples.h"
#include "tutorial.h"

#define V ns_vec3
#define BOX(name, position, size)                                                                            \
    "{'name': '" name "', 'shape': 'box', 'position': [" position "], 'size': [" size "]}"
#define PAINTED(name, shape, position, size, color)                                                          \
    "{'name': '" name "', 'shape': '" shape "', 'position': [" position "], 'size': [" size                  \
    "], 'color': '" color "'}"
#define GROUND BOX("Ground", "0, -0.25, 0", "24, 0.5, 16")
#define TERRACE                                                                                              \
    LEVEL("'objects': [" GROUND                                                                              \
          "," PAINTED("Terrace", "box", "7, 0.35, -2", "10, 0.7, 12", "#dcc08c") "," PAINTED(                \
              "Tower", "cylinder", "-4, 1.5, -2", "3, 3, 3",                                                 \
              "#c8846c") "," PAINTED("Wall", "box", "-2.5, 1, 3.5", "0.5, 2, 5", "#c8846c") "]")

/* The picture that is being drawn. */
static char *get_name(void)
{
    return ns_path_get_title(g_test_get_path());
}

static void act(NsWindow *window, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(detailed_action, &name, &target, NULL));
    g_assert_true(gtk_widget_activate_action_variant(GTK_WIDGET(window), name, target));
    settle_rounds(2);
}

static void hide(const char *type_name)
{
    gtk_widget_set_visible(find_widget(type_name, 0), FALSE);
    settle_rounds(2);
}

static void open_sample(NsWindow *window, const char *name)
{
    g_autofree char *path = g_strdup_printf(NS_SAMPLES_DIR "/%s.navlevel", name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ns_window_open(window, file);
    g_assert_nonnull(ns_sample_of_document(document_of(window)));
    hide("NsSampleBar");
    wait_for_mesh(window);
}

/* A note's text would cover what the picture is of. */
static void delete_notes(NsWindow *window)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document_of(window)));
    g_autoptr(GPtrArray) notes =
        ns_level_list_markup(ns_document_get_level(document_of(window)), &ns_kind_note);
    for (guint i = 0; i < notes->len; i++)
        ns_level_remove_object(draft, ((const NsObject *)notes->pdata[i])->id);
    ns_document_apply(document_of(window), "", draft);
}

static void look(NsWindow *window, NavVec3 pivot, double distance, double yaw, double pitch)
{
    NsCamera camera = ns_camera_default();
    camera.pivot = pivot;
    camera.distance = distance;
    camera.yaw = yaw;
    camera.pitch = pitch;
    ns_viewport_set_camera(ns_window_get_viewport(window), &camera);
    settle_rounds(1);
}

static void set_path(NsWindow *window, NavVec3 start, NavVec3 goal)
{
    NsPathPreview *path = ns_workspace_get_path(ns_window_get_workspace(window));
    ns_path_preview_set_start(path, start);
    ns_path_preview_set_goal(path, goal);
    wait_until(!ns_path_preview_get(path)->is_pending);
    ns_path_preview_advance(path, 600);
}

static void save_as_it_is(NsWindow *window, gpointer widget)
{
    g_autofree char *name = get_name();
    wait_until_still(window);
    save_widget(widget, name, NULL);
}

/* With the pointer out of the way. */
static void save(NsWindow *window, gpointer widget)
{
    Pixel title = pixel_of_widget(find_widget("AdwWindowTitle", 0), 0.5);
    xdo("mousemove %d %d", title.x, title.y);
    save_as_it_is(window, widget);
}

static void save_window(NsWindow *window)
{
    wait_until(ns_live_report_get_state(ns_workspace_get_report(ns_window_get_workspace(window))) ==
               NS_REPORT_CURRENT);
    save(window, adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)));
}

/* The outliner's room goes to the viewport. */
static void save_viewport(NsWindow *window)
{
    hide("NsOutliner");
    delete_notes(window);
    save(window, find_widget("NsViewportPane", 0));
}

static void draw_thumbnail(NsWindow *window)
{
    g_autofree char *name = get_name();
    hide("NsOutliner");
    open_sample(window, name);
    delete_notes(window);
    NsViewport *viewport = ns_window_get_viewport(window);
    NsCamera camera = *ns_viewport_get_camera(viewport);
    /* The gallery shows only a band across the middle. */
    camera.distance *= camera.orthographic ? 1.06 : 0.93;
    camera.pivot.y += 0.02 * camera.distance;
    ns_viewport_set_camera(viewport, &camera);
    g_autoptr(GPtrArray) spawns =
        ns_level_list_markup(ns_document_get_level(document_of(window)), &ns_kind_spawn);
    if (spawns->len > 0) {
        act(window, "win.show-states");
        act(window, "win.play");
        play_for(window, 8);
    }
    save(window, viewport);
}

static void draw_tutorial_room(NsWindow *window)
{
    tutorial_build_room(window);
    act(window, "win.escape");
    wait_until(!find_label("m² gained"));
    look(window, V(0, 0, 0), 34, 30, 40);
    save_window(window);
}

static void draw_tutorial_patrol(NsWindow *window)
{
    tutorial_build_room(window);
    tutorial_add_patrol(window);
    act(window, "win.play");
    play_for(window, 10);
    look(window, V(0, 0, 0), 32, 30, 40);
    save_window(window);
}

static void draw_tutorial_godot(NsWindow *window)
{
    g_autofree char *name = get_name();
    tutorial_build_room(window);
    tutorial_add_patrol(window);
    tutorial_export(window);
    json_decref(tutorial_run_godot(picture_path(name)));
}

static void draw_blocking_out(NsWindow *window)
{
    open_sample(window, "villa");
    act(window, "win.show-markup");
    act(window, "win.tool::room");
    look(window, V(0.5, 0, 3), 54, 14, 44);
    save_window(window);
}

static void draw_prefabs(NsWindow *window)
{
    write_file("Room.navlevel",
               LEVEL("'objects': [" PAINTED("Walls", "room", "0, 1.5, 0", "6, 3, 8", "#e3cfa8") "," PAINTED(
                   "Table", "box", "0, 0.6, -1", "2, 0.8, 1.2",
                   "#a86f4c") ","
                              "{'name': 'Doorway', 'parent': 'Walls', 'shape': 'opening', 'position': [-1.5, "
                              "1.325, 3.9], 'size': [1.5, 2.25, 0.2]},"
                              "{'name': 'Window', 'parent': 'Walls', 'shape': 'opening', 'style': 'window', "
                              "'position': [1.3, 1.8, 3.9], 'size': [1.5, 1.25, 0.2]}]"));
    g_autoptr(GString) rooms = g_string_new(GROUND);
    for (int i = 0; i < 6; i++)
        g_string_append_printf(
            rooms,
            ", {'name': 'Room %d', 'shape': 'prefab', 'file': 'Room.navlevel', 'position': [%d, %d, 0]}",
            i + 1, i % 3 * 6 - 6, i / 3 * 3);
    g_autofree char *text = g_strdup_printf(LEVEL("'objects': [%s]"), rooms->str);
    open_level(window, text);
    select_named(document_of(window), "Room 5");
    act(window, "win.open-prefab");
    select_named(document_of(window), "Room 5/Window");
    look(window, V(0, 1.5, 0), 36, 25, 35);
    save_window(window);
}

static void draw_markup(NsWindow *window)
{
    open_sample(window, "fort");
    click_label("Areas");
    look(window, V(0, -1, 3), 60, 20, 42);
    save_window(window);
}

static void draw_generated_link(NsWindow *window)
{
    open_level(
        window,
        LEVEL(
            "'agent_types': [{'name': 'Humanoid', 'drop_height': 3, 'jump_distance': 3}], 'objects': [" GROUND
            "," PAINTED("Roof", "box", "-4, 1.25, 0", "6, 2.5, 6",
                        "#c8846c") "," PAINTED("Roof 2", "box", "3, 1.25, 0", "5, 2.5, 6", "#dcc08c") "]"));
    look(window, V(0, 0, 0), 34, 20, 35);
    click(pixel_of_point(window, V(-4, 1.5, 3.4)));
    wait_until(find_label("Generated Drop"));
    save_window(window);
}

static void draw_play(NsWindow *window)
{
    open_sample(window, "chase");
    act(window, "win.play");
    play_for(window, 8.5);
    look(window, V(0, -1, 0), 47, 14, 38);
    save_window(window);
}

static void draw_probe(NsWindow *window)
{
    open_level(
        window,
        LEVEL("'objects': [" GROUND "," PAINTED("Beam", "box", "2, 1.95, 2", "6, 0.4, 2", "#c8846c") "," BOX(
            "Post", "-0.8, 0.875, 2",
            "0.4, 1.75, 2") "," BOX("Post 2", "4.8, 0.875, 2",
                                    "0.4, 1.75, 2") "," PAINTED("Bank", "ramp", "-6, 2, -3", "3, 4, 5",
                                                                "#dcc08c") "," BOX("Crate", "-6, 0.75, 4",
                                                                                   "1.8, 1.5, 1.8") "]"));
    hide("NsOutliner");
    look(window, V(0.5, 0, 0), 28, -20, 32);
    act(window, "win.show-rejected");
    act(window, "win.tool::probe");
    Pixel under = pixel_of_point(window, V(2, 0, 2.5));
    xdo("mousemove %d %d", under.x, under.y);
    wait_until(find_label("Too steep") && find_label("select Beam"));
    save_as_it_is(window, find_widget("NsViewportPane", 0));
}

static void draw_fixes(NsWindow *window)
{
    open_level(window, TERRACE);
    look(window, V(0, -1.5, 1), 30, 15, 42);
    set_path(window, V(-9, 0, 1), V(8, 0.7, -2));
    wait_until(ns_fix_search_get(ns_workspace_get_fix_search(ns_window_get_workspace(window)))->state ==
               NS_FIX_SEARCH_DONE);
    save_viewport(window);
}

static void draw_times(NsWindow *window)
{
    open_sample(window, "courtyard");
    look(window, V(1, -1, 1), 46, 20, 45);
    set_path(window, V(-8, 0, 3), V(9, 3, -9));
    act(window, "win.colour-by::time");
    save_viewport(window);
}

static void draw_teams(NsWindow *window)
{
    open_sample(window, "arena");
    act(window, "win.tool::times");
    look(window, V(0, -4, 3), 70, 0, 58);
    save_viewport(window);
}

static void draw_sight(NsWindow *window)
{
    open_level(window,
               LEVEL("'objects': [" BOX("Ground", "0, -0.25, 0", "32, 0.5, 22") "," PAINTED(
                   "Wall", "box", "0, 1.25, -4", "16, 2.5, 0.5",
                   "#c8846c") "," PAINTED("Well", "cylinder", "0, 1.1, 4", "2, 2.2, 2",
                                          "#dcc08c") "],"
                                                     "'routes': [{'name': 'Round', 'mode': 'ping_pong', "
                                                     "'points': [[-6, 0, 0], [6, 0, 0]], 'waits': [2, 2]}],"
                                                     "'agents': [{'name': 'Guard', 'position': [-6, 0, 0], "
                                                     "'yaw': 90, 'route': 'Round', 'behavior': 'guard',"
                                                     "'speed': 1.5, 'sight_range': 7, 'view_angle': 120, "
                                                     "'line_of_sight': true}]"));
    look(window, V(1, -2, 1), 43, 6, 52);
    act(window, "win.unseen-path");
    set_path(window, V(-14, 0, 1), V(14, 0, 0));
    wait_until(ns_path_preview_get(ns_workspace_get_path(ns_window_get_workspace(window)))->is_unseen);
    save_viewport(window);
}

static void draw_zones(NsWindow *window)
{
    open_sample(window, "heist");
    select_named(document_of(window), "Steal the Gold");
    act(window, "win.colour-by::zone");
    look(window, V(3, 0, 1), 50, 8, 58);
    save_viewport(window);
}

static void draw_problems(NsWindow *window)
{
    open_level(window,
               LEVEL("'agent_types': [{'name': 'Humanoid', 'drop_height': 3}], 'objects': [" PAINTED(
                   "Terrace", "box", "-5, 1, 0", "14, 2, 16",
                   "#dcc08c") "," BOX("Pit", "7, -0.25, 0",
                                      "10, 0.5, 16") "],"
                                                     "'links': [{'name': 'Zip Line', 'start': [-8, 2, -5], "
                                                     "'end': [6, 5, -6]}],"
                                                     "'agents': [{'name': 'Player', 'position': [-6, 2, 3]}, "
                                                     "{'name': 'Scout', 'position': [-2, 5, -2]}]"));
    act(window, "win.show-problems");
    click_label("“Player”");
    look(window, V(0, 0, 0), 30, 30, 35);
    save_window(window);
}

static void draw_export(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" GROUND
                             "], 'routes': [{'name': 'Patrol', 'points': [[0, 0, 0], [5, 0, 0]]}],"
                             "'exports': [{'file': 'keep.tscn'}, {'file': 'keep-navmesh.obj'}]"));
    act(window, "win.export-again");
    wait_until(find_label("Exported 2 files"));
    act(window, "win.export");
    wait_until(find_label("Up to date") && !find_label("Checking"));
    save_as_it_is(window, adw_window_get_content(ADW_WINDOW(find_widget("NsExportDialog", 0))));
}

static void draw_cover(NsWindow *window)
{
    open_sample(window, "courtyard");
    click_label("Overlays");
    click_label("Cover Points");
    wait_until(ns_live_overlays_get_drawing(ns_workspace_get_overlays(ns_window_get_workspace(window))));
    look(window, V(0, -1, 0), 45, 25, 42);
    save_viewport(window);
}

static void install_cover_plugin(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "navsmith", "plugins", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_autoptr(GFile) built = g_file_new_for_path(NS_COVER_PLUGIN);
    g_autoptr(GFile) installed = g_file_new_build_filename(folder, "cover-points.so", NULL);
    g_assert_true(g_file_copy(built, installed, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
}

int main(int argc, char **argv)
{
    driver_init_with_home(&argc, &argv, install_cover_plugin);
    driver_add("/docs/images/harbour.gif", record_animation);
    driver_add("/docs/images/tutorial-room.png", draw_tutorial_room);
    driver_add("/docs/images/tutorial-patrol.png", draw_tutorial_patrol);
    driver_add("/docs/images/tutorial-godot.png", draw_tutorial_godot);
    driver_add("/docs/images/blocking-out.png", draw_blocking_out);
    driver_add("/docs/images/prefabs.png", draw_prefabs);
    driver_add("/docs/images/markup-fort.png", draw_markup);
    driver_add("/docs/images/markup-link.png", draw_generated_link);
    driver_add("/docs/images/play.png", draw_play);
    driver_add("/docs/images/probe.png", draw_probe);
    driver_add("/docs/images/paths-fixes.png", draw_fixes);
    driver_add("/docs/images/paths-times.png", draw_times);
    driver_add("/docs/images/teams.png", draw_teams);
    driver_add("/docs/images/sight.png", draw_sight);
    driver_add("/docs/images/zones.png", draw_zones);
    driver_add("/docs/images/problems.png", draw_problems);
    driver_add("/docs/images/export.png", draw_export);
    driver_add("/docs/images/cover.png", draw_cover);
    for (guint i = 0; ns_sample_get(i); i++) {
        g_autofree char *file = ns_path_with_extension(ns_sample_get(i)->file, "png");
        g_autofree char *path = g_strconcat("/ui/thumbnails/", file, NULL);
        driver_add(path, draw_thumbnail);
    }
    return g_test_run();
}
