/* Building and changing a level with the pointer and the keys. */
#include "document/edit/objects.h"
#include "driver.h"
#include "widgets/number-entry.h"

#define V ns_vec3
#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Crate', 'shape': 'box', 'position': [0, 1, 0], 'size': [4, 2, 4]},"                   \
          "{'name': 'Barrel', 'shape': 'cylinder', 'position': [6, 1, -4], 'size': [2, 2, 2]}]")

static guint count_objects(NsWindow *window)
{
    return ns_level_get_object_count(ns_document_get_level(document_of(window)));
}

static const NsObject *named(NsWindow *window, const char *name)
{
    return find_named(document_of(window), name);
}

static void test_the_mesh_follows_a_drag_and_escape_undoes_it(NsWindow *window)
{
    open_level(window, YARD);
    g_autoptr(NavMesh) before = nav_mesh_ref(wait_for_mesh(window));
    Pixel from = pixel_of_point(window, V(1.3, 2, 1.3)), to = pixel_of_point(window, V(-3.7, 2, 1.3));
    click(from);
    xdo("mousedown 1");
    xdo("mousemove %d %d", to.x, to.y);
    assert_near(named(window, "Crate")->position, V(-5, 1, 0), 0);
    g_assert_true(wait_for_mesh(window) != before);
    xdo("key Delete ctrl+z");
    xdo("key Escape");
    xdo("mouseup 1");
    g_assert_false(ns_document_get_modified(document_of(window)));
    g_assert_true(ns_edit_get_single(document_of(window)) == named(window, "Crate"));
}

static void test_keys(NsWindow *window)
{
    open_level(window, YARD);
    click(pixel_of_point(window, V(1.3, 2, 1.3)));
    xdo("key bracketright Right Up Page_Up");
    assert_near(named(window, "Crate")->position, V(1, 2, -1), 0);
    xdo("key End ctrl+d");
    assert_near(named(window, "Crate 2")->position, V(2, 1, 0), 0);
    xdo("key ctrl+x");
    g_assert_cmpuint(count_objects(window), ==, 3);
    xdo("key ctrl+v");
    wait_until(count_objects(window) == 4);
    xdo("key ctrl+a ctrl+g");
    g_assert_cmpuint(named(window, "Floor")->parent, ==, named(window, "Group")->id);
    xdo("key Delete");
    g_assert_cmpuint(count_objects(window), ==, 0);
    for (int i = 0; i < 7; i++)
        xdo("key ctrl+z");
    g_assert_false(ns_document_get_modified(document_of(window)));
}

/* Anti-aliasing comes and goes. */
static gboolean is_alike(guint32 a, guint32 b)
{
    return ABS((int)(a >> 16) - (int)(b >> 16)) <= 4;
}

static void test_hiding_isolating_and_the_height_cut(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key n");
    NavVec3 side = {6, 1.7, -3};
    guint32 shown = color_at(window, side);
    click(pixel_of_point(window, V(1.3, 2, 1.3)));
    xdo("key shift+h");
    g_assert_false(is_alike(color_at(window, side), shown));
    click_label("Show All");
    g_assert_true(is_alike(color_at(window, side), shown));
    click_label("Barrel");
    xdo("key h");
    g_assert_false(is_alike(color_at(window, side), shown));
    xdo("key alt+h Escape c");
    g_object_set(ns_workspace_get_toolbox(ns_window_get_workspace(window)), "cut-height", 0.5, NULL);
    g_assert_false(is_alike(color_at(window, side), shown));
    xdo("key c");
    g_assert_true(is_alike(color_at(window, side), shown));
}

static void test_the_inspector_edits_many(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Crate");
    xdo("keydown ctrl");
    click_label("Barrel");
    xdo("keyup ctrl");
    g_assert_nonnull(find_label("2 objects"));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_widget("NsNumberEntry", 0))), ==, "");
    click(pixel_of_widget(find_widget("NsNumberEntry", 7), 0.5));
    xdo("type 1+2");
    xdo("key Return");
    click_label("Navigation Static");
    for (int i = 0; i < 2; i++) {
        const NsObject *object = named(window, i ? "Crate" : "Barrel");
        g_assert_true(object->size.y == 3 && !object->is_static);
    }
    g_assert_cmpuint(nav_mesh_island_count(wait_for_mesh(window)), ==, 1);
}

static void test_names_are_text_and_keep_their_letters(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Crate");
    xdo("key F2");
    xdo("type '<b>where & 1'");
    xdo("key Return");
    g_assert_nonnull(find_label("<b>where & 1"));
    g_assert_false(named(window, "<b>where & 1")->hidden);
    xdo("key ctrl+f");
    xdo("type arre");
    wait_until(!find_label("Floor"));
    wait_until(find_label("Barrel"));
    xdo("key Return");
    g_assert_true(ns_edit_get_single(document_of(window)) == named(window, "Barrel"));
}

static void test_dragging_a_row_into_a_group(NsWindow *window)
{
    open_level(window, LEVEL("'groups': [{'name': 'Tower'}], 'objects': [" FLOOR
                             ", {'name': 'Crate', 'shape': 'box'}]"));
    Pixel from = pixel_of_widget(find_label("Crate"), 0.3), to = pixel_of_widget(find_label("Tower"), 0.3);
    xdo("mousemove %d %d mousedown 1 sleep 0.2", from.x, from.y);
    for (int step = 1; step <= 6; step++)
        xdo("mousemove %d %d sleep 0.05", from.x, from.y + (to.y - from.y) * step / 6);
    xdo("mouseup 1");
    wait_until(named(window, "Crate")->parent == named(window, "Tower")->id);
}

static void test_views_and_the_shortcuts_window(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key alt+7");
    g_assert_nonnull(find_label("Top"));
    click(pixel_of_widget(find_widget("GtkDrawingArea", 0), 0.84));
    g_assert_nonnull(find_label("Right"));
    xdo("key shift+F1");
    wait_until(find_label("Draw a Ramp"));
}

static void test_a_long_outliner_recycles_its_rows(NsWindow *window)
{
    g_autoptr(GString) objects = g_string_new(FLOOR);
    for (int i = 0; i < 10000; i++)
        g_string_append_printf(objects, ", {'name': 'Post %d.', 'shape': 'box', 'position': [%d, 0, %d]}", i,
                               i % 100, i / 100);
    g_autofree char *level = g_strdup_printf(LEVEL("'objects': [%s]"), objects->str);
    open_level(window, level);
    g_assert_null(find_widget("NsOutlinerRow", 500));
    ns_workspace_select_node(ns_window_get_workspace(window), named(window, "Post 7777.")->id, NS_MODEL_NONE);
    wait_until(find_label("Post 7776."));
}

static void test_keys_follow_the_pointer(NsWindow *window)
{
    open_level(window, YARD);
    Pixel over = pixel_of_point(window, V(0, 0, 5));
    click_label("Crate");
    xdo("mousemove %d %d", over.x, over.y);
    xdo("key Page_Up");
    assert_near(named(window, "Crate")->position, V(0, 1.5, 0), 0);
    xdo("key F2");
    xdo("mousemove %d %d", over.x + 20, over.y);
    xdo("key h Return");
    g_assert_false(named(window, "h")->hidden);
}

static void list_entries(GtkWidget *widget, GPtrArray *entries)
{
    if (GTK_IS_TEXT(widget))
        g_ptr_array_add(entries, gtk_widget_get_parent(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child) && gtk_widget_is_sensitive(child) && gtk_widget_get_can_focus(child))
            list_entries(child, entries);
}

/* Fields that are alike are tried once. */
static void assert_entries_return_keys(NsWindow *window)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    list_entries(GTK_WIDGET(window), entries);
    g_assert_cmpuint(entries->len, >, 2);
    for (guint i = 0; i < entries->len; i++) {
        GtkWidget *entry = entries->pdata[i];
        if (i > 0 && NS_IS_NUMBER_ENTRY(entry) && NS_IS_NUMBER_ENTRY(entries->pdata[i - 1]))
            continue;
        for (int round = 0; round < 2; round++) {
            gtk_widget_grab_focus(entry);
            g_assert_true(GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(window))));
            xdo(round ? "key 7 Escape" : "key Return");
            g_assert_true(gtk_widget_is_focus(GTK_WIDGET(ns_window_get_viewport(window))));
        }
    }
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void test_entries_hand_the_keys_back(NsWindow *window)
{
    write_file("a.obj", "v 0 1 0\nv 0 1 1\nv 1 1 0\nf 1 2 3\n");
    open_level(window,
               LEVEL("'areas': [{'name': 'Mud'}], 'objects': [" FLOOR
                     ", {'name': 'Gate', 'shape': 'doorway'},"
                     "{'name': 'Rock', 'shape': 'mesh', 'file': 'a.obj', 'properties': {'moss': 1}}]"));
    click_label("Rock");
    assert_entries_return_keys(window);
    click_label("Areas");
    assert_entries_return_keys(window);

    click_label("Gate");
    click_label("Inspector");
    click(pixel_of_widget(find_widget("NsNumberEntry", 10), 0.5));
    xdo("key 3 Return 1");
    g_assert_cmpfloat(named(window, "Gate")->door_height, ==, 3);
    g_autofree char *tool = NULL;
    g_object_get(ns_workspace_get_toolbox(ns_window_get_workspace(window)), "tool", &tool, NULL);
    g_assert_cmpstr(tool, ==, "box");
}

static void test_choosing_a_scene(NsWindow *window)
{
    write_file(
        "a.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'name': 'Day', 'nodes': [0]}, {'name': 'Night', 'nodes': "
        "[0, 1]}],"
        "'nodes': [{'mesh': 0}, {'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': false}}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5121, 'type': 'VEC3', 'count': 3}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 9}], 'buffers': [{'uri': "
        "'data:;base64,AAEAAAEFBQEA'}]}");
    open_level(window, LEVEL("'objects': [" FLOOR ", {'name': 'Rock', 'shape': 'mesh', 'file': 'a.gltf'}]"));
    click_label("Rock");
    g_assert_null(find_label("hidden node"));
    GtkDropDown *scenes = GTK_DROP_DOWN(find_widget_in(find_widget("NsMeshSection", 0), "GtkDropDown"));
    gtk_drop_down_set_selected(scenes, 2);
    g_assert_cmpstr(named(window, "Rock")->scene, ==, "Night");
    g_assert_nonnull(find_label("1 hidden node is left out"));
    xdo("key ctrl+z");
    g_assert_null(named(window, "Rock")->scene);
    g_assert_cmpuint(gtk_drop_down_get_selected(scenes), ==, 0);
}

static void hold_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    while (!g_cancellable_is_cancelled(cancellable))
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    g_task_return_boolean(task, TRUE);
}

/* With GIO's threads busy, as on a loaded machine, the chooser is drawn before it has read its folder. */
static void test_a_file_chooser_with_a_slow_folder(NsWindow *window)
{
    open_level(window, YARD);
    g_autoptr(GCancellable) release = g_cancellable_new();
    for (int i = 0; i < 200; i++) {
        g_autoptr(GTask) task = g_task_new(NULL, release, NULL, NULL);
        g_task_set_priority(task, G_PRIORITY_HIGH);
        g_task_run_in_thread(task, hold_thread);
    }
    xdo("key ctrl+i");
    wait_until(find_widget("GtkPathBar", 0) && gtk_widget_get_width(find_widget("GtkPathBar", 0)) > 0);
    xdo("sleep 0.2");
    GtkWidget *bar = find_widget("GtkPathBar", 0);
    g_assert_null(find_widget_in(bar, "GtkToggleButton"));
    g_cancellable_cancel(release);
    wait_until(find_widget_in(bar, "GtkToggleButton"));
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(bar)));
}

static void test_changing_the_view_while_drawing(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key alt+7 1");
    drag(1, pixel_of_point(window, V(-8, 0, 4)), pixel_of_point(window, V(-5, 0, 7)));
    xdo("key alt+1 2 Return");
    g_assert_nonnull(find_label("Front"));
    assert_near(named(window, "Box")->size, V(3, 2, 3), 0);
}

static void test_only_the_selection_is_tinted(NsWindow *window)
{
    open_level(window, YARD);
    NavVec3 side = {0.5, 1.5, 2};
    guint32 plain = color_at(window, side);
    click_label("Floor");
    g_assert_cmpint(ABS((int)(color_at(window, side) & 0xff) - (int)(plain & 0xff)), <=, 4);
    click_label("Crate");
    g_assert_cmpint(color_at(window, side) & 0xff, <, (plain & 0xff) - 8);
}

static void test_automatic_steps(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR ", {'name': 'Flight', 'shape': 'stairs', 'steps': 4}]"));
    click_label("Flight");
    click(pixel_of_widget(find_widget("NsNumberEntry", 9), 0.5));
    xdo("key BackSpace Return");
    g_assert_cmpuint(named(window, "Flight")->steps, ==, 0);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_widget("NsNumberEntry", 9))), ==, "Auto");
}

static void test_renaming_from_a_rows_menu(NsWindow *window)
{
    open_level(window, YARD);
    GtkWidget *row = gtk_widget_get_parent(find_widget("NsOutlinerRow", 1));
    Pixel at = pixel_of_widget(row, 0.3);
    xdo("mousemove %d %d mousedown 3 sleep 0.1", at.x, at.y);
    xdo("mouseup 3");
    wait_until(find_label("Rename"));
    g_assert_false(gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_ACTIVE);
    gtk_widget_activate(gtk_widget_get_parent(find_label("Rename")));
    xdo("sleep 0.5 type Chest");
    xdo("key Return");
    g_assert_nonnull(find_label("Chest"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/editing/drag-and-escape", test_the_mesh_follows_a_drag_and_escape_undoes_it);
    driver_add("/editing/keys", test_keys);
    driver_add("/editing/hiding-isolating-and-the-height-cut", test_hiding_isolating_and_the_height_cut);
    driver_add("/editing/the-inspector-edits-many", test_the_inspector_edits_many);
    driver_add("/editing/names", test_names_are_text_and_keep_their_letters);
    driver_add("/editing/dragging-a-row-into-a-group", test_dragging_a_row_into_a_group);
    driver_add("/editing/views-and-the-shortcuts-window", test_views_and_the_shortcuts_window);
    driver_add("/editing/a-long-outliner", test_a_long_outliner_recycles_its_rows);
    driver_add("/editing/keys-follow-the-pointer", test_keys_follow_the_pointer);
    driver_add("/editing/changing-the-view-while-drawing", test_changing_the_view_while_drawing);
    driver_add("/editing/only-the-selection-is-tinted", test_only_the_selection_is_tinted);
    driver_add("/editing/automatic-steps", test_automatic_steps);
    driver_add("/editing/renaming-from-a-rows-menu", test_renaming_from_a_rows_menu);
    driver_add("/editing/entries-hand-the-keys-back", test_entries_hand_the_keys_back);
    driver_add("/editing/choosing-a-scene", test_choosing_a_scene);
    driver_add("/editing/a-file-chooser-with-a-slow-folder", test_a_file_chooser_with_a_slow_folder);
    return g_test_run();
}
