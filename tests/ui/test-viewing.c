/* Storeys, walking, the split view and bookmarks. */
#include "document/edit/objects.h"
#include "driver.h"
#include "tools/height-cut.h"
#include "workspace/view-file.h"

#define V ns_vec3
#define HOUSE                                                                                                \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Deck', 'shape': 'box', 'position': [-5, 2.9, 0], 'size': [10, 0.2, 20]},"             \
          "{'name': 'Wall', 'shape': 'doorway', 'position': [5, 1.5, -4], 'size': [10, 3, 1], "              \
          "'door_width': 3}]")

static NsToolbox *toolbox_of(NsWindow *window)
{
    return ns_workspace_get_toolbox(ns_window_get_workspace(window));
}

static const NsCamera *camera_of(NsWindow *window)
{
    return ns_viewport_get_camera(ns_window_get_viewport(window));
}

static void test_storeys_are_stepped_through_and_typed(NsWindow *window)
{
    open_level(window, HOUSE);
    xdo("key alt+7 c");
    g_assert_nonnull(find_label("Storey 1 of 2"));
    wait_until(!ns_viewport_is_behind(ns_window_get_viewport(window)));
    /* The wall is dark, and its doorway is not. */
    g_assert_cmphex(color_at(window, V(1.5, 0, -4)) >> 8 & 0xff, <, 0x60);
    g_assert_cmphex(color_at(window, V(5, 0, -4)) >> 8 & 0xff, >, 0x90);
    xdo("key ctrl+Page_Up");
    g_assert_nonnull(find_label("Storey 2 of 2"));
    click(pixel_of_widget(find_widget_in(find_widget("NsViewportPane", 0), "NsNumberEntry"), 0.5));
    xdo("key 7 Return 1");
    g_assert_nonnull(find_label("New storey"));
    drag(1, pixel_of_point(window, V(-6, 0, 2)), pixel_of_point(window, V(-2, 0, 6)));
    xdo("key 1 Return");
    g_assert_cmpfloat(ns_edit_get_single(document_of(window))->bounds.min.y, ==, 7);
}

static void test_the_level_is_walked(NsWindow *window)
{
    open_level(window, HOUSE);
    ns_viewport_look(ns_window_get_viewport(window), 0, 50, FALSE);
    NsCamera before = *camera_of(window);
    Pixel start = pixel_of_point(window, V(5, 0, -1));
    xdo("mousemove %d %d key F3", start.x, start.y);
    assert_near(ns_camera_get_eye(camera_of(window)), V(5, 1.7, -1), 0.2);
    xdo("keydown w");
    wait_until(ns_camera_get_eye(camera_of(window)).z < -6);
    xdo("keyup w");
    NavVec3 eye = ns_camera_get_eye(camera_of(window));
    drag(1, start, (Pixel){start.x + 100, start.y});
    g_assert_cmpfloat(camera_of(window)->yaw, <, -10);
    assert_near(ns_camera_get_eye(camera_of(window)), eye, 0.01);
    xdo("key Escape");
    g_assert_true(ns_camera_is_same_view(camera_of(window), &before));
    g_assert_cmpuint(ns_document_get_selection(document_of(window))->count, ==, 0);
}

static Pixel pixel_in_plan(NavVec3 point)
{
    GtkWidget *plan = find_widget("NsViewport", 0);
    double x = 0, y = 0;
    ns_camera_project(ns_viewport_get_camera(NS_VIEWPORT(plan)), point, &x, &y);
    return pixel_in_widget(plan, x, y);
}

static void test_a_box_is_begun_in_the_plan_and_raised_in_perspective(NsWindow *window)
{
    open_level(window, HOUSE);
    xdo("key F4 1");
    drag(1, pixel_in_plan(V(-6, 0, 2)), pixel_in_plan(V(-2, 0, 6)));
    Pixel beside = pixel_of_point(window, V(-2, 0, 6));
    xdo("mousemove %d %d", beside.x, beside.y);
    click((Pixel){beside.x, beside.y - 20});
    g_assert_false(ns_toolbox_is_busy(toolbox_of(window)));
    NavBounds box = ns_edit_get_single(document_of(window))->bounds;
    assert_near(box.min, V(-6, 0, 2), 1e-6);
    assert_near(ns_vec3_with_axis(box.max, 1, 0), V(-2, 0, 6), 1e-6);
    g_assert_cmpfloat(box.max.y, >, 0.5);
}

static GtkWidget *find_bookmark_menu(void)
{
    GtkWidget *menu;
    for (guint i = 0; (menu = find_widget("GtkMenuButton", i)); i++)
        if (g_strcmp0(gtk_menu_button_get_icon_name(GTK_MENU_BUTTON(menu)), "starred-symbolic") == 0)
            break;
    return menu;
}

static void test_views_are_kept_beside_the_level(NsWindow *window)
{
    open_level(window, HOUSE);
    NsWorkspace *workspace = ns_window_get_workspace(window);
    g_autofree char *path = g_strdup(ns_document_get_path(document_of(window))), *text = read_file(path);
    xdo("key alt+7 ctrl+Page_Up ctrl+shift+b ctrl+Page_Down alt+1");
    NsCamera last = *camera_of(window);
    g_assert_false(ns_document_get_modified(document_of(window)));

    g_autoptr(NsDocument) other = ns_document_new(), again = ns_document_open(path, NULL, NULL);
    ns_workspace_set_document(workspace, other, NULL);
    g_assert_cmpuint(ns_viewport_get_bookmarks(ns_window_get_viewport(window))->len, ==, 0);
    ns_workspace_set_document(workspace, again, NULL);
    settle_rounds(2);
    g_assert_true(ns_camera_is_same_view(camera_of(window), &last));
    g_assert_cmpfloat(ns_toolbox_get_cut_height(toolbox_of(window)), ==, 1.5);
    xdo("key ctrl+1");
    g_assert_cmpfloat(camera_of(window)->pitch, ==, 90);
    g_assert_cmpfloat(ns_toolbox_get_floor_height(toolbox_of(window)), ==, 3);

    xdo("key ctrl+shift+b");
    click(pixel_of_widget(find_bookmark_menu(), 0.5));
    wait_until(find_label("Go (Ctrl+2)"));
    GtkWidget *first = gtk_widget_get_parent(gtk_widget_get_parent(find_label("Go (Ctrl+1)")));
    GtkWidget *name = gtk_widget_get_first_child(gtk_widget_get_next_sibling(first));
    gtk_widget_grab_focus(name);
    gtk_editable_set_text(GTK_EDITABLE(name), "<b>Roof;[é]");
    g_signal_emit_by_name(gtk_widget_get_last_child(first), "clicked");
    g_autoptr(GArray) kept = ns_view_file_read_bookmarks(path);
    g_assert_cmpuint(kept->len, ==, 1);
    g_assert_cmpstr(g_array_index(kept, NsBookmark, 0).name, ==, "<b>Roof;[é]");
    xdo("key Escape");
    wait_until(!find_label("Go (Ctrl+1)"));
    g_autofree char *after = read_file(path);
    g_assert_cmpstr(after, ==, text);
}

static void test_a_part_of_a_mesh_is_picked_and_hidden(NsWindow *window)
{
    write_file("hut.obj", "o Floor\nv -8 0 -8\nv -8 0 8\nv 8 0 8\nv 8 0 -8\nf 1 2 3 4\n"
                          "o Roof\nv -4 3 -4\nv -4 3 4\nv 4 3 4\nv 4 3 -4\nf 5 6 7 8\n");
    open_level(window, LEVEL("'objects': [{'name': 'Hut', 'shape': 'mesh', 'file': 'hut.obj'}]"));
    NsWorkspace *workspace = ns_window_get_workspace(window);
    double area = nav_mesh_area(wait_for_mesh(window));
    xdo("key alt+7 n");
    NavVec3 spot = {2.3, 3, 2.3};
    const char *const picked[] = {"Roof", "Floor"};
    click(pixel_of_point(window, spot));
    g_assert_cmpuint(ns_workspace_get_node(workspace), ==, NS_MODEL_NONE);
    for (int i = 0; i < 2; i++) {
        click(pixel_of_point(window, spot));
        const NsObject *hut = find_named(document_of(window), "Hut");
        g_assert_cmpstr(ns_mesh_file_get_node_path(hut->mesh, ns_workspace_get_node(workspace)), ==,
                        picked[i]);
        if (i == 0)
            xdo("key h");
    }
    wait_until(find_label("Roof") && find_widget("NsOutlinerRow", 2));
    g_assert_cmpfloat(nav_mesh_area(wait_for_mesh(window)), ==, area);
    g_autoptr(NsDocument) reopened = save_and_reopen(document_of(window));
    g_assert_false(find_named(reopened, "Hut")->instances[0].is_hidden);
    g_assert_true(find_named(reopened, "Hut")->instances[1].is_hidden);
    xdo("key alt+h");
    g_assert_null(find_named(document_of(window), "Hut")->rules);
    xdo("key ctrl+z");
    g_assert_true(find_named(document_of(window), "Hut")->instances[1].is_hidden);
}

static void test_a_mesh_is_scaled_by_any_factor(NsWindow *window)
{
    g_autoptr(GFile) file = g_file_new_for_path(
        write_file("wide.obj", "v 0 0 0\nv 0 0 800\nv 800 0 800\nv 800 0 0\nf 1 2 3 4\n"));
    ns_window_open(window, file);
    wait_until(find_label("Other factor"));
    gtk_editable_set_text(GTK_EDITABLE(find_widget_in(find_widget("AdwMessageDialog", 0), "GtkEntry")),
                          "1/32");
    g_assert_nonnull(find_label("25 m across"));
    answer_dialog("Apply");
    assert_near(find_named(document_of(window), "wide")->scale, V(1 / 32.0, 1 / 32.0, 1 / 32.0), 0);

    select_named(document_of(window), "wide");
    settle_rounds(2);
    GtkWidget *row = gtk_widget_get_ancestor(find_label("Uniform"), g_type_from_name("NsPropertyRow"));
    GtkWidget *x = find_widget_in(row, "NsNumberEntry");
    g_signal_emit_by_name(x, "entered", -0.05);
    assert_near(find_named(document_of(window), "wide")->scale, V(-0.05, 0.05, 0.05), 0);
    ns_document_undo(document_of(window));
    click_label("Uniform");
    g_signal_emit_by_name(x, "entered", 0.05);
    assert_near(find_named(document_of(window), "wide")->scale, V(0.05, 1 / 32.0, 1 / 32.0), 0);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/viewing/storeys", test_storeys_are_stepped_through_and_typed);
    driver_add("/viewing/walking", test_the_level_is_walked);
    driver_add("/viewing/split", test_a_box_is_begun_in_the_plan_and_raised_in_perspective);
    driver_add("/viewing/kept", test_views_are_kept_beside_the_level);
    driver_add("/viewing/parts", test_a_part_of_a_mesh_is_picked_and_hidden);
    driver_add("/viewing/scale", test_a_mesh_is_scaled_by_any_factor);
    return g_test_run();
}
