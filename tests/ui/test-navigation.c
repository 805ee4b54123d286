/* Open, bake live, look round, walk a path and export. */
#include "driver.h"

#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [5, 0, 5], 'size': [5, 2, 5]}]")

static const NsCamera *camera_of(NsWindow *window)
{
    return ns_viewport_get_camera(ns_window_get_viewport(window));
}

static gboolean is_blue(guint32 color)
{
    return (color & 0xFF) > (color >> 16) + 40;
}

static void test_the_mesh_follows_a_slider(NsWindow *window)
{
    open_level(window, YARD);
    g_assert_nonnull(find_label("2 islands"));
    NavVec3 near_edge = {-9, 0, 0.5};
    g_assert_true(is_blue(color_at(window, near_edge)));
    GtkWidget *radius = find_widget_in(find_widget("NsSettingRow", 0), "GtkScale");
    drag(1, pixel_of_widget(radius, 0.22), pixel_of_widget(radius, 0.8));
    g_assert_cmpfloat_with_epsilon(ns_workspace_get_settings(ns_window_get_workspace(window)).radius, 1.6,
                                   0.15);
    assert_is_fresh_bake(wait_for_mesh(window), ns_document_get_level(document_of(window)));
    g_assert_false(is_blue(color_at(window, near_edge)));
    xdo("key ctrl+z");
    g_assert_false(ns_document_get_modified(document_of(window)));

    /* The wheel is for the panel. */
    xdo("click --repeat 2 5");
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void test_typed_settings(NsWindow *window)
{
    open_level(window, YARD);
    click(pixel_of_widget(find_widget("NsNumberEntry", 3), 0.5));
    xdo("key ctrl+a 1 Return");
    g_assert_cmpuint(nav_mesh_island_count(wait_for_mesh(window)), ==, 1);
    click(pixel_of_widget(find_widget("NsNumberEntry", 3), 0.5));
    xdo("key ctrl+a minus 4 Return");
    g_assert_cmpfloat(ns_workspace_get_settings(ns_window_get_workspace(window)).step_height, >=, 0);
}

static void test_camera(NsWindow *window)
{
    open_level(window, YARD);
    NsCamera start = *camera_of(window);
    NavVec3 point = {-4, 0, 3};
    Pixel before = pixel_of_point(window, point);
    xdo("mousemove %d %d click 4 click 4", before.x, before.y);
    Pixel after = pixel_of_point(window, point);
    g_assert_cmpfloat(camera_of(window)->distance, <, start.distance);
    g_assert_cmpint(ABS(after.x - before.x) + ABS(after.y - before.y), <=, 2);

    drag(2, before, (Pixel){before.x + 80, before.y});
    g_assert_cmpfloat(fabs(camera_of(window)->yaw - start.yaw), >, 10);

    NavVec3 eye = ns_camera_get_eye(camera_of(window));
    xdo("mousedown 3 keydown w");
    wait_until(ns_vec3_dot(ns_vec3_sub(ns_camera_get_eye(camera_of(window)), eye),
                           ns_camera_get_forward(camera_of(window))) > 1);
    xdo("keyup w mouseup 3 key f");
    assert_near(camera_of(window)->pivot, start.pivot, 6);
}

static void test_walking_a_path(NsWindow *window)
{
    open_level(window, YARD);
    NsPathPreview *path = ns_workspace_get_path(ns_window_get_workspace(window));
    xdo("key p");
    click(pixel_of_point(window, ns_vec3(-5, 0, -2)));
    click(pixel_of_point(window, ns_vec3(-5, 0, 2)));
    wait_until(!ns_path_preview_get(path)->is_pending);
    g_assert_cmpint(ns_path_preview_get(path)->status, ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat_with_epsilon(ns_path_preview_get(path)->length, 4, 0.15);
    wait_until(!ns_path_preview_is_walking(path));
    assert_near(ns_path_preview_get(path)->figure.position, ns_vec3(-5, 0, 2), 0.15);
    click(pixel_of_point(window, ns_vec3(5, 1, 5)));
    g_assert_nonnull(find_label("Unreachable"));
}

static void test_bake_clear_and_export(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Bake");
    wait_until(g_file_test(test_path("keep.navmesh"), G_FILE_TEST_EXISTS));
    click_label("Clear");
    g_assert_false(g_file_test(test_path("keep.navmesh"), G_FILE_TEST_EXISTS));
    g_assert_nonnull(find_label("No navmesh"));
    guint format = 0;
    while (!g_str_equal(ns_export_get_format(format)->extension, "obj"))
        format++;
    g_action_group_activate_action(G_ACTION_GROUP(window), "export-once", g_variant_new_uint32(format));
    choose_file(test_path("out.obj"));
    wait_until(find_label("Exported"));
    g_autofree char *text = read_file(test_path("out.obj"));
    assert_contains(text, "\nf ");
}

static void test_a_bad_file_leaves_the_level_open(NsWindow *window)
{
    open_level(window, YARD);
    NsDocument *before = document_of(window);
    const char *path = write_file("<b>&.obj", "v 0 0 0\nf 1 2 9\n");
    xdo("key ctrl+o");
    choose_file(path);
    wait_until(find_label("<b>&.obj:2"));
    g_assert_true(document_of(window) == before);
}

static void test_warnings_do_not_block(NsWindow *window)
{
    open_level(window, LEVEL("'fog': 1, 'objects': [" FLOOR "]"));
    g_assert_null(find_label("fog"));
    click_label("Details");
    wait_until(find_label("fog"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/navigation/the-mesh-follows-a-slider", test_the_mesh_follows_a_slider);
    driver_add("/navigation/typed-settings", test_typed_settings);
    driver_add("/navigation/camera", test_camera);
    driver_add("/navigation/path", test_walking_a_path);
    driver_add("/navigation/bake-clear-and-export", test_bake_clear_and_export);
    driver_add("/navigation/a-bad-file-leaves-the-level-open", test_a_bad_file_leaves_the_level_open);
    driver_add("/navigation/warnings-do-not-block", test_warnings_do_not_block);
    return g_test_run();
}
