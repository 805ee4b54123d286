/* A lift's tool, its list of stops, and its platform in play. */
#include "driver.h"
#include "model/kinds/lift.h"

#define GALLERY "'objects': [" FLOOR ", {'shape': 'box', 'position': [-4.5, 3.9, 0], 'size': [6, 0.2, 4]}]"

static void test_draw_and_add_stops(NsWindow *window)
{
    open_level(window, LEVEL(GALLERY));
    NsDocument *document = document_of(window);
    xdo("key shift+y");
    drag(1, pixel_of_point(window, ns_vec3(-1.5, 0, 1.5)), pixel_of_point(window, ns_vec3(1.5, 0, 4.5)));
    xdo("key 4 Return Return");
    wait_until(ns_document_get_modified(document) && find_label("Add Stop"));
    assert_near(ns_lift_get_stop(find_named(document, "Lift"), 1), ns_vec3(0, 4, 3), 1e-6);
    click_label("Add Stop");
    wait_until(ns_lift_get_stop_count(find_named(document, "Lift")) == 3);
    assert_near(ns_lift_get_stop(find_named(document, "Lift"), 2), ns_vec3(0, 8, 3), 1e-6);
    xdo("key ctrl+z");
    wait_until(ns_lift_get_stop_count(find_named(document, "Lift")) == 2);
}

static gboolean is_dark(NsWindow *window, NavVec3 point)
{
    return (color_at(window, point) & 0xff) < 0x90;
}

static void test_the_platform_follows_the_timeline(NsWindow *window)
{
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    NavVec3 below = {0.8, 0, 0.7}, above = {0.8, 4, 0.7};
    open_level(window, LEVEL(GALLERY ", 'lifts': [{'position': [0, -0.1, 0], 'points': [[0, 3.9, 0]]}], "
                                     "'agents': [{'position': [3, 0, 0], 'destination': [-6, 4, 0]}]"));
    g_assert_true(is_dark(window, below) && !is_dark(window, above));
    ns_playback_step(playback);
    wait_until(ns_playback_get_sim(playback));
    while (nav_sim_tick(ns_playback_get_sim(playback)) < 480)
        ns_playback_step(playback);
    g_assert_true(!is_dark(window, below) && is_dark(window, above));
    ns_playback_seek(playback, 10);
    wait_until(is_dark(window, below) && !is_dark(window, above));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/lifts/draw-and-add-stops", test_draw_and_add_stops);
    driver_add("/lifts/the-platform-follows-the-timeline", test_the_platform_follows_the_timeline);
    return g_test_run();
}
