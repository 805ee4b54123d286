/* What a new user meets: the first sample, the gallery and the tutorial. */
#include "document/samples.h"
#include "model/kinds/agent.h"
#include "model/points.h"
#include "tutorial.h"

#define V ns_vec3

static const NavAgentState *agent_named(NsWindow *window, const char *name)
{
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    wait_until(ns_playback_get_sim(playback));
    return nav_sim_find_agent(ns_playback_get_sim(playback), find_named(document_of(window), name)->id);
}

static void test_the_first_start_is_ready_to_play(NsWindow *window)
{
    ns_window_start(window);
    wait_for_mesh(window);
    wait_until(find_label("Problems (0)"));
    GtkWidget *play = find_widget_in(find_widget("NsSampleBar", 0), "GtkButton");
    click(pixel_of_widget(play, 0.5));
    wait_until(agent_named(window, "Town Guard")->travelled > 0.2);
    click(pixel_of_point(window, V(12, 0, 3.5)));
    wait_until(ns_plan_distance(agent_named(window, "Player")->position, V(12, 0, 3.5)) < 0.5);

    click_label("More Samples");
    click_label("Courtyard");
    wait_until(find_label("Drag Radius, Max Slope"));
    g_assert_false(gtk_widget_get_visible(play));
    click_label("New Level");
    g_assert_null(find_widget("NsSampleBar", 0));
}

static void open_and_wait(NsWindow *window, const char *path)
{
    g_autoptr(NsDocument) before = g_object_ref(document_of(window));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ns_window_open(window, file);
    wait_until(document_of(window) != before);
}

static void test_a_shipped_sample_is_not_overwritten(NsWindow *window)
{
    g_autofree char *shipped = read_file(NS_SAMPLES_DIR "/lane.navlevel");
    g_assert_cmpint(g_mkdir_with_parents(test_path("samples"), 0700), ==, 0);
    const char *path = test_path("samples/lane.navlevel");
    g_assert_true(g_file_set_contents(path, shipped, -1, NULL));
    open_and_wait(window, path);
    xdo("key ctrl+a Delete ctrl+s");
    choose_file(test_path("mine"));
    wait_until(!ns_document_get_modified(document_of(window)));
    g_autofree char *after = read_file(path);
    g_assert_cmpstr(after, ==, shipped);

    /* Someone's own level is theirs, whatever it is called. */
    open_and_wait(window, write_file("samples/lane.navlevel", LEVEL("'objects': [" FLOOR "]")));
    g_assert_nonnull(ns_document_get_path(document_of(window)));
    wait_until((ns_window_start(window), find_label("lane.navlevel")));
}

static NavVec3 place_in(json_t *track, size_t frame)
{
    NavVec3 place;
    g_assert_cmpint(json_unpack(json_array_get(track, frame), "[FFF]", &place.x, &place.y, &place.z), ==, 0);
    return place;
}

/* Twice round in order, and never off the editor's navmesh by more than a corner that it may cut. */
static void assert_patrols_in_godot(NsWindow *window)
{
    g_autoptr(json_t) track = tutorial_run_godot(NULL);
    g_autoptr(GArray) points = ns_object_get_points(find_named(document_of(window), "Route"));
    g_autoptr(NavQuery) query = ns_query_new(wait_for_mesh(window), NULL);
    g_autoptr(NavPath) path = NULL;
    nav_path_create(NULL, &path, NULL);
    guint visits = 0;
    for (size_t frame = 0; frame < json_array_size(track); frame++) {
        NavVec3 place = place_in(track, frame);
        visits += ns_vec3_distance(place, ns_point_at(points, visits % points->len)) < 0.5;
        nav_query_path(query, place, place, 0.35, path, NULL);
        g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    }
    g_assert_cmpuint(points->len, ==, 4);
    g_assert_cmpuint(visits, >, 2 * points->len);
}

static gboolean is_rewritten(const char *path, const char *before)
{
    g_autofree char *now = read_file(path);
    return !g_str_equal(now, before);
}

static gboolean is_after_target(const NavAgentState *guard)
{
    return guard->state == NAV_STATE_CHASE || guard->state == NAV_STATE_ATTACK;
}

static void test_the_tutorial(NsWindow *window)
{
    tutorial_build_room(window);
    tutorial_add_patrol(window);
    xdo("key F5");
    wait_until(agent_named(window, "Guard")->travelled > 0.2);
    xdo("key F8");
    tutorial_add_player(window);
    xdo("key F5");
    wait_until(agent_named(window, "Player"));
    click(pixel_of_point(window, V(9, 1.5, 7)));
    click(pixel_of_point(window, V(2.5, 0.5, 2)));
    wait_until(agent_named(window, "Player")->travelled > 0.2);
    wait_until(is_after_target(agent_named(window, "Guard")));
    xdo("key F8");
    tutorial_export(window);
    if (!find_godot()) {
        g_test_skip(NO_GODOT);
        return;
    }
    assert_patrols_in_godot(window);

    xdo("key q");
    click_label("Route");
    drag(1, pixel_of_point(window, V(6.5, 0.5, 6)), pixel_of_point(window, V(1, 0.5, 7)));
    g_autoptr(GArray) points = ns_object_get_points(find_named(document_of(window), "Route"));
    assert_near(ns_point_at(points, 3), V(1, 0.5, 7), 0.3);
    g_autofree char *before = read_file(test_path("yard-greybox.tscn"));
    xdo("key ctrl+shift+e");
    wait_until(is_rewritten(test_path("yard-greybox.tscn"), before));
    assert_patrols_in_godot(window);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/first-hour/ready-to-play", test_the_first_start_is_ready_to_play);
    driver_add("/first-hour/a-shipped-sample-is-not-overwritten", test_a_shipped_sample_is_not_overwritten);
    driver_add("/first-hour/the-tutorial", test_the_tutorial);
    return g_test_run();
}
