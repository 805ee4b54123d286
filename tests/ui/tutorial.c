#include "tutorial.h"

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "sliders.h"

#define V ns_vec3

/* What Godot's editor saves after the page's clicks. */
#define INHERITED_SCENE                                                                                      \
    "[gd_scene format=3]\n"                                                                                  \
    "[ext_resource type='PackedScene' path='res://yard-greybox.tscn' id='1']\n"                              \
    "[ext_resource type='Script' path='res://guard.gd' id='2']\n"                                            \
    "[node name='Navigation' instance=ExtResource('1')]\n"                                                   \
    "[node name='Guard' parent='Agents' index='0']\n"                                                        \
    "script = ExtResource('2')\n"

static void click_at(NsWindow *window, NavVec3 point)
{
    click(pixel_of_point(window, point));
}

static void drag_out(NsWindow *window, const char *key, NavVec3 from, NavVec3 to)
{
    xdo("key %s", key);
    drag(1, pixel_of_point(window, from), pixel_of_point(window, to));
}

static size_t count_islands(NsWindow *window)
{
    return nav_mesh_island_count(wait_for_mesh(window));
}

void tutorial_build_room(NsWindow *window)
{
    ns_window_start(window);
    click_label("New Level");
    drag_out(window, "1", V(-10, 0, -8), V(10, 0, 8));
    xdo("click 1");
    assert_near(find_named(document_of(window), "Box")->size, V(20, 0.5, 16), 0);

    drag_out(window, "shift+r", V(-8, 0.5, -6), V(0, 0.5, 1));
    g_assert_cmpuint(count_islands(window), ==, 2);
    xdo("key shift+d");
    click_at(window, V(-5, 1.5, 1));
    click_at(window, V(0, 1.5, -2));
    g_assert_cmpuint(count_islands(window), ==, 1);
}

static void add_lookout(NsWindow *window)
{
    drag_out(window, "1", V(4, 0.5, -7), V(9, 0.5, -2));
    xdo("key 2 Return");
    g_assert_cmpuint(count_islands(window), ==, 2);
    drag_out(window, "2", V(5, 0.5, 4), V(8, 0.5, -2));
    xdo("key 2 Return");
    wait_until(find_label("1 island ·"));
}

static void try_radius(NsWindow *window)
{
    click_label("Navigation");
    GtkWidget *slider = find_slider("Radius");
    drag(1, pixel_of_slider(slider, 0.5), pixel_of_slider(slider, 0.85));
    g_assert_cmpuint(count_islands(window), ==, 2);
    xdo("key ctrl+z");
    g_assert_cmpuint(count_islands(window), ==, 1);
}

static void place_agent(NsWindow *window, NavVec3 place, const char *name)
{
    xdo("key i");
    click_at(window, place);
    xdo("key F2");
    xdo("type %s", name);
    xdo("key Return");
}

void tutorial_add_patrol(NsWindow *window)
{
    add_lookout(window);
    try_radius(window);

    xdo("key u");
    click_at(window, V(-5, 0.5, 5));
    click_at(window, V(-5.5, 0.7, -4.5));
    click_at(window, V(6.5, 2.5, -5));
    click_at(window, V(6.5, 0.5, 6));
    xdo("key Return");
    place_agent(window, V(-3.5, 0.5, 6), "Guard");
    g_assert_cmpuint(ns_object_get_route(find_named(document_of(window), "Guard")), ==,
                     find_named(document_of(window), "Route")->id);
    wait_until(find_label("Problems (0)"));
}

/* The first after "None". */
static void choose_first(const char *label)
{
    GtkWidget *row = gtk_widget_get_parent(find_label(label));
    click(pixel_of_widget(find_widget_in(row, "GtkDropDown"), 0.5));
    xdo("key Down Return");
}

void tutorial_add_player(NsWindow *window)
{
    place_agent(window, V(9, 0.5, 7), "Player");
    click_label("Guard");
    choose_first("Behaviour");
    choose_first("Target");
    const NsObject *guard = find_named(document_of(window), "Guard");
    g_assert_cmpint(ns_as_agent(guard)->behavior, ==, NAV_BEHAVIOR_GUARD);
    g_assert_cmpuint(ns_object_get_target(guard), ==, find_named(document_of(window), "Player")->id);
    wait_until(find_label("Problems (0)"));
}

void tutorial_export(NsWindow *window)
{
    xdo("key ctrl+s");
    choose_file(test_path("yard"));
    wait_until(!ns_document_get_modified(document_of(window)));
    GtkWidget *export = gtk_widget_get_ancestor(find_label("Export"), ADW_TYPE_SPLIT_BUTTON);
    click(pixel_of_widget(find_widget_in(export, "GtkMenuButton"), 0.5));
    click_label("Greybox for Godot");
    wait_until(find_widget("GtkFileChooserWidget", 0));
    g_autofree char *offered =
        gtk_file_chooser_get_current_name(GTK_FILE_CHOOSER(find_widget("GtkFileChooserWidget", 0)));
    choose_file(test_path(offered));
    wait_until(find_label("Exported “yard-greybox.tscn”"));
    g_assert_null(find_label("warning"));
}

json_t *tutorial_run_godot(const char *picture)
{
    g_autofree char *page = read_file(NS_SOURCE_DIR "/docs/tutorial.md");
    g_auto(GStrv) parts = g_regex_split_simple("```(?:gdscript)?\n", page, 0, 0);
    g_assert_cmpuint(g_strv_length(parts), ==, 3);
    g_assert_true(g_file_set_contents(test_path("guard.gd"), parts[1], -1, NULL));
    write_file("main.tscn", INHERITED_SCENE);
    return ask_godot(NS_SOURCE_DIR "/tests/engines/watch-guard.gd", picture);
}
