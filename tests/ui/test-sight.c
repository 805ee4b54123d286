/* The overlays of sight, and the unseen path. */
#include "driver.h"

#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [0, 1, 0], 'size': [4, 2, 0.4]}],"            \
          "'agents': [{'behavior': 'guard', 'position': [5, 0, 5], 'destination': [-5, 0, 5], 'yaw': -90,"   \
          "'view_angle': 90, 'sight_range': 3, 'line_of_sight': true}]")

static gboolean is_tinted(NsWindow *window, NavVec3 point)
{
    guint32 color = color_at(window, point);
    return color >> 16 > (color & 0xff) + 40;
}

static NsSightPreview *sight_of(NsWindow *window)
{
    return ns_workspace_get_sight(ns_window_get_workspace(window));
}

static void wait_for_sight(NsWindow *window)
{
    wait_until(!ns_sight_preview_is_busy(sight_of(window)));
}

static void test_the_view_follows_a_drag(NsWindow *window)
{
    NavVec3 behind = {0.3, 0, -6.6};
    open_level(window, YARD);
    xdo("key shift+e");
    click(pixel_of_point(window, ns_vec3(0, 0, 3)));
    wait_until(find_label("Visible from the point"));
    g_assert_false(is_tinted(window, behind));
    drag(1, pixel_of_point(window, ns_vec3(0, 0, 3)), pixel_of_point(window, ns_vec3(7, 0, -1)));
    wait_for_sight(window);
    g_assert_true(is_tinted(window, behind));
    xdo("key Escape");
    g_assert_null(find_label("Visible from the point"));
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void test_the_watch_follows_the_timeline(NsWindow *window)
{
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    NavVec3 first = {2.8, 0, 5.6}, last = {-7.2, 0, 5.6};
    open_level(window, YARD);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.sight", "s", "guards");
    wait_until(find_label("Watched by a guard"));
    g_assert_true(is_tinted(window, first));
    ns_playback_step(playback);
    wait_until(ns_playback_get_sim(playback));
    while (nav_sim_tick(ns_playback_get_sim(playback)) < 300)
        ns_playback_step(playback);
    wait_for_sight(window);
    g_assert_true(is_tinted(window, last) && !is_tinted(window, first));
    ns_playback_seek(playback, 10);
    wait_for_sight(window);
    g_assert_true(is_tinted(window, first) && !is_tinted(window, last));
}

static void test_the_unseen_path_goes_round(NsWindow *window)
{
    const NsPreviewedPath *path = ns_path_preview_get(ns_workspace_get_path(ns_window_get_workspace(window)));
    open_level(window, YARD);
    xdo("key p");
    click(pixel_of_point(window, ns_vec3(3, 0, 1.5)));
    click(pixel_of_point(window, ns_vec3(3, 0, 8.5)));
    wait_until(path->status == NAV_PATH_COMPLETE);
    xdo("key alt+p");
    wait_until(path->is_unseen && find_label("Watched 10–25%"));
    g_assert_cmpfloat(path->length, >, 8);
    xdo("key alt+p");
    wait_until(!path->is_unseen);
    g_assert_cmpfloat(path->length, <, 7.2);
}

static void test_one_overlay_paints_the_ground(NsWindow *window)
{
    open_level(window, YARD);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.colour-by", "s", "time");
    wait_until(find_label("Time from the start"));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.sight", "s", "guards");
    wait_until(find_label("Watched by a guard") && !find_label("Time from the start"));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.colour-by", "s", "time");
    wait_until(find_label("Time from the start") && !find_label("Watched by a guard"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/sight/the-view-follows-a-drag", test_the_view_follows_a_drag);
    driver_add("/sight/the-watch-follows-the-timeline", test_the_watch_follows_the_timeline);
    driver_add("/sight/the-unseen-path-goes-round", test_the_unseen_path_goes_round);
    driver_add("/sight/one-overlay-paints-the-ground", test_one_overlay_paints_the_ground);
    return g_test_run();
}
