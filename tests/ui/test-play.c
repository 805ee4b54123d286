/* Placing agents, and playing with them. */
#include "driver.h"

#define V ns_vec3
#define LADDER "{'name': 'Ladder', 'shape': 'ladder', 'position': [0, 1.5, 5], 'size': [6, 3, 0.3]}"
#define PLAYER "{'name': 'Player', 'position': [-6, 0, 0], 'speed': 6}"

static NsPlayback *playback_of(NsWindow *window)
{
    return ns_workspace_get_playback(ns_window_get_workspace(window));
}

static const NavAgentState *agent_at(NsWindow *window, size_t index)
{
    wait_until(ns_playback_get_sim(playback_of(window)));
    return nav_sim_agent(ns_playback_get_sim(playback_of(window)), index);
}

static guint64 tick_of(NsWindow *window)
{
    return nav_sim_tick(ns_playback_get_sim(playback_of(window)));
}

static void test_an_agent_is_placed_and_sent(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "]"));
    click_label("Inspector"); /* whose empty Team must not take the keys */
    click(pixel_of_point(window, V(0, 0, -8)));
    xdo("key i");
    click(pixel_of_point(window, V(-4, 0, 2)));
    NavVec3 start = find_named(document_of(window), "Agent")->position;
    assert_near(start, V(-4, 0, 2), 0.3);

    xdo("key F5");
    assert_near(agent_at(window, 0)->position, start, 0.01);
    click(pixel_of_point(window, V(3, 0, 3)));
    wait_until(agent_at(window, 0)->flags & NAV_AGENT_ARRIVED);
    assert_near(agent_at(window, 0)->position, V(3, 0, 3), 0.2);

    xdo("key F5");
    guint64 paused = tick_of(window);
    xdo("key F7");
    g_assert_cmpuint(tick_of(window), ==, paused + 1);
    click(pixel_of_widget(find_widget_in(find_widget("NsPlayBar", 0), "GtkScale"), 0.02));
    wait_until(tick_of(window) < paused / 2);

    xdo("key F8");
    g_assert_false(ns_playback_get_active(playback_of(window)));
    assert_near(find_named(document_of(window), "Agent")->position, start, 0);
}

static void test_the_player_is_driven_and_followed(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "], 'agents': [" PLAYER
                             ", {'name': 'Dummy', 'position': [-5, 0, 0.5]}]"));
    click_label("Player");
    xdo("mousemove 600 300 key F5");
    g_assert_cmpfloat(agent_at(window, 1)->health, ==, 15);
    xdo("key space");
    wait_until(agent_at(window, 1)->health == 10);
    xdo("key x shift+f keydown s");
    wait_until(agent_at(window, 0)->travelled > 3);
    xdo("keyup s");
    wait_until(agent_at(window, 0)->locomotion == NAV_LOCOMOTION_IDLE);
    g_assert_cmpfloat(agent_at(window, 0)->health, ==, 10);

    const NsCamera *camera = ns_viewport_get_camera(ns_window_get_viewport(window));
    wait_until(ns_plan_distance(camera->pivot, agent_at(window, 0)->position) < 0.05);
    drag(3, (Pixel){600, 150}, (Pixel){600, 600});
    xdo("click --repeat 30 --delay 5 4");
    wait_until(camera->pitch == 80 && camera->distance == 3);
}

/* If the camera followed, it would move the ground under the pointer, and so the agent again. */
static void test_a_followed_agent_is_dragged(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "], 'agents': [" PLAYER "]"));
    click_label("Player");
    xdo("mousemove 600 300 key F7");
    agent_at(window, 0);
    xdo("key shift+f q");
    drag(1, pixel_of_point(window, V(-6, 0, 0)), pixel_of_point(window, V(-4, 0, 2)));
    assert_near(find_named(document_of(window), "Player")->position, V(-4, 0, 2), 0.6);
    assert_near(agent_at(window, 0)->position, V(-4, 0, 2), 0.6);
}

static gboolean is_dark(guint32 color)
{
    return (color & 0xff) < 0x80;
}

static gboolean is_lime(guint32 color)
{
    return (color >> 8 & 0xff) > (color & 0xff) + 50;
}

static void test_a_ladder_shows_in_play(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "," LADDER "], 'agents': [" PLAYER "]"));
    g_assert_true(is_dark(color_at(window, V(-2.7, 2, 5.15))));
    xdo("mousemove 600 100 key F7");
    agent_at(window, 0);
    g_assert_true(is_dark(color_at(window, V(-2.7, 2, 5.15))));
}

static void test_an_agent_is_framed_and_its_fields_stay(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "], 'agents': [" PLAYER
                             ", {'name': 'Lost', 'position': [0, 9, 0]}]"));
    click_label("Lost");
    wait_until(find_label("Off the navmesh") && gtk_widget_get_width(find_label("Facing")) > 0);
    int place = pixel_of_widget(find_label("Facing"), 0).y;
    click_label("Player");
    xdo("mousemove 600 300 key f");
    g_assert_cmpint(pixel_of_widget(find_label("Facing"), 0).y, ==, place);
    int head = pixel_of_point(window, V(-6, 2, 0)).y;
    g_assert_cmpint(head, >, pixel_of_widget(find_widget("NsViewBar", 0), 0).y + 50);
}

static void test_a_crowd_keeps_its_colours(NsWindow *window)
{
    g_autoptr(GString) agents =
        g_string_new(PLAYER ", {'name': 'G', 'position': [5, 0, 5], 'behavior': 'guard'}");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(agents, ", {'name': 'Extra %d', 'position': [-9, 0, -9]}", i);
    g_autofree char *level = g_strdup_printf(LEVEL("'objects': [" FLOOR "], 'agents': [%s]"), agents->str);
    open_level(window, level);
    g_assert_true(is_lime(color_at(window, V(-6, 1, 0))));
    g_assert_false(is_lime(color_at(window, V(5, 1, 5))));
}

static void test_a_blockage_is_named(NsWindow *window)
{
    open_level(
        window,
        LEVEL("'objects': [{'name': 'Plank', 'shape': 'box', 'size': [8, 0.2, 1.4]}], "
              "'agents': [{'name': 'Eastward', 'position': [-0.6, 0.1, 0], 'destination': [3.4, 0.1, 0]}, "
              "{'name': 'Westward', 'position': [0.6, 0.1, 0], 'destination': [-3.4, 0.1, 0]}]"));
    click_label("Eastward");
    xdo("mousemove 600 300 key F5");
    wait_until(agent_at(window, 0)->flags & NAV_AGENT_BLOCKED);
    wait_until(find_label("No room to pass") && find_label("Blocked at "));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/play/an-agent-is-placed-and-sent", test_an_agent_is_placed_and_sent);
    driver_add("/play/the-player-is-driven-and-followed", test_the_player_is_driven_and_followed);
    driver_add("/play/a-followed-agent-is-dragged", test_a_followed_agent_is_dragged);
    driver_add("/play/a-ladder-shows-in-play", test_a_ladder_shows_in_play);
    driver_add("/play/an-agent-is-framed-and-its-fields-stay", test_an_agent_is_framed_and_its_fields_stay);
    driver_add("/play/a-crowd-keeps-its-colours", test_a_crowd_keeps_its_colours);
    driver_add("/play/a-blockage-is-named", test_a_blockage_is_named);
    return g_test_run();
}
