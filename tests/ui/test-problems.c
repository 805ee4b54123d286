/* Checks and the Problems panel. */
#include "document/edit/objects.h"
#include "driver.h"
#include "tools/height-cut.h"

#define V ns_vec3
#define KEEP                                                                                                 \
    "'objects': [" FLOOR ", {'name': 'Keep', 'shape': 'box', 'position': [0, 1.5, 0], 'size': [4, 3, 4]}]"

static void test_a_ladder_makes_a_check_pass(NsWindow *window)
{
    open_level(window, LEVEL(KEEP));
    wait_until(find_label("Problems (0)"));
    guint32 plain = color_at(window, V(0, 3, 0));
    xdo("key shift+p");
    click(pixel_of_point(window, V(6, 0, 6)));
    click(pixel_of_point(window, V(0, 3, 0)));
    wait_until(find_label("Problems (1)"));
    wait_until(find_label("Fails. No path to the goal"));

    xdo("key j");
    click(pixel_of_point(window, V(0.5, 1.5, 2)));
    wait_until(find_label("Problems (0)"));
    g_assert_cmphex(color_at(window, V(0, 3, 0)), !=, plain);
    xdo("key F9");
    wait_until(find_label("1 check passes"));
}

static void test_a_problem_is_framed_and_fixed(NsWindow *window)
{
    open_level(window, LEVEL(KEEP ", 'agents': [{'name': '<b>Lost</b> & found', 'position': [8, 5, -8]}]"));
    wait_until(find_label("Problems (1)"));
    click_label("Problems (1)");
    GtkWidget *viewport = GTK_WIDGET(ns_window_get_viewport(window));
    wait_until(find_label("“<b>Lost</b> & found”: No navmesh") &&
               gtk_widget_get_width(find_label("No navmesh within")) > 0);
    g_assert_cmpint(gtk_widget_get_height(viewport), >,
                    3 * gtk_widget_get_height(find_widget("NsProblemsPanel", 0)));
    click_label("No navmesh within");
    g_assert_nonnull(ns_edit_get_single(document_of(window)));
    assert_near(ns_viewport_get_camera(ns_window_get_viewport(window))->pivot, V(8, 2.5, -8), 1);

    click_label("Move onto the Navmesh");
    wait_until(find_label("No problems"));
    assert_near(ns_edit_get_single(document_of(window))->position, V(8, 0, -8), 0.01);
    xdo("key ctrl+z");
    wait_until(find_label("No navmesh within"));

    click_label("No navmesh within");
    xdo("key F9 Escape");
    g_assert_null(find_widget("NsProblemsPanel", 0));
    g_assert_null(ns_edit_get_single(document_of(window)));
}

static void test_a_failed_check_leads_to_its_fixes(NsWindow *window)
{
    open_level(
        window,
        LEVEL(KEEP
              ", 'agent_types': [{'name': 'Small'}, {'name': 'Large', 'radius': 1}],"
              "'checks': [{'name': 'Check', 'from': [6, 0, 6], 'to': [0, 3, 0], 'agent_type': 'Large'}]"));
    xdo("key F9");
    wait_until(find_label("Find Fixes") && gtk_widget_get_width(find_label("Find Fixes")) > 0);
    g_assert_null(find_label("Check “Check”"));
    click_label("Find Fixes");
    g_assert_cmpuint(ns_workspace_get_agent_type(ns_window_get_workspace(window)), ==, 1);
    wait_until(find_label("Each of these completes the path") &&
               gtk_widget_get_width(find_label("Add a link")) > 0);
    click_label("Add a link");
    wait_until(find_label("1 check passes"));
    g_assert_null(find_label("No path to the goal"));
}

static void test_a_group_opens(NsWindow *window)
{
    open_level(
        window,
        LEVEL(KEEP
              ", 'agents': [{'name': 'A', 'position': [8, 5, -8]}, {'name': 'B', 'position': [8, 5, 0]}, "
              "{'name': 'C', 'position': [8, 5, 8]}]"));
    xdo("key F9");
    wait_until(find_label("off the navmesh (3") &&
               gtk_widget_get_width(find_label("off the navmesh (3")) > 0);
    g_assert_null(find_label("“B”"));
    click_label("off the navmesh (3");
    wait_until(find_label("“B”") && gtk_widget_get_width(find_label("“B”")) > 0);
    click_label("“B”");
    g_assert_cmpstr(ns_edit_get_single(document_of(window))->name, ==, "B");
    click_label("off the navmesh (3");
    g_assert_null(find_label("“B”"));
}

static void test_a_softlock_is_walked(NsWindow *window)
{
    open_level(window, LEVEL(KEEP ", 'agent_types': [{'name': 'Humanoid', 'drop_height': 3}], "
                                  "'checks': [{'name': 'Stay', 'from': [-1, 3, 0], 'to': [1, 3, 0]}]"));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.colour-by", "s", "zone");
    wait_until(find_label("From the start"));
    xdo("key F9");
    wait_until(find_label("no path to the goal") && gtk_widget_get_width(find_label("Play This Path")) > 0);
    click_label("Play This Path");
    click_label("Inspector");
    wait_until(find_label("Passes, but Problems lists a softlock"));
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    wait_until(ns_playback_get_sim(playback) &&
               nav_sim_agent(ns_playback_get_sim(playback), 0)->position.y < 0.01);
    g_assert_null(ns_document_get_undo_name(document_of(window)));
    wait_until(ns_plan_distance(ns_viewport_get_camera(ns_window_get_viewport(window))->pivot,
                                nav_sim_agent(ns_playback_get_sim(playback), 0)->position) < 0.01);
    xdo("key F8");
    gboolean follows;
    g_object_get(ns_window_get_viewport(window), "follow", &follows, NULL);
    g_assert_false(follows);
    click_label("Add a Way Back");
    wait_until(find_label("1 check passes"));
}

static void test_the_cut_goes_to_a_problem(NsWindow *window)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(ns_window_get_workspace(window));
    open_level(window,
               LEVEL(KEEP ", 'agents': [{'name': 'Sentry', 'behavior': 'guard', 'position': [0, 3, 0]}]"));
    g_object_set(toolbox, "height-cut", TRUE, NULL);
    xdo("key F9");
    wait_until(find_label("“Sentry”") && gtk_widget_get_width(find_label("“Sentry”")) > 0);
    g_assert_cmpfloat(ns_toolbox_get_cut_height(toolbox), ==, 1.5);
    click_label("“Sentry”");
    g_assert_cmpfloat(ns_toolbox_get_cut_height(toolbox), ==, 4.5);
    g_object_set(toolbox, "floor-height", 0.0, NULL);
    ns_viewport_frame(ns_window_get_viewport(window));
    g_assert_cmpfloat(ns_toolbox_get_cut_height(toolbox), ==, 4.5);
}

static void test_the_way_back_clears_a_railing(NsWindow *window)
{
    open_level(window,
               LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [0, 1.5, 0], 'size': [6, 3, 6]}, "
                     "{'shape': 'railing', 'position': [0, 3.5, 0], 'size': [6, 1, 6], 'loop': true, "
                     "'points': [[-3, 0, -3], [3, 0, -3], [3, 0, 3], [-3, 0, 3]]}], "
                     "'agent_types': [{'name': 'Humanoid', 'drop_height': 4, 'vault_height': 1.2}], "
                     "'checks': [{'name': 'Stay', 'from': [-1, 3, 0], 'to': [1, 3, 0]}]"));
    xdo("key F9");
    wait_until(find_label("Add a Way Back") && gtk_widget_get_width(find_label("Add a Way Back")) > 0);
    click_label("Add a Way Back");
    wait_until(find_label("No problems"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/problems/a-ladder-makes-a-check-pass", test_a_ladder_makes_a_check_pass);
    driver_add("/problems/framed-and-fixed", test_a_problem_is_framed_and_fixed);
    driver_add("/problems/a-failed-check-leads-to-its-fixes", test_a_failed_check_leads_to_its_fixes);
    driver_add("/problems/a-group-opens", test_a_group_opens);
    driver_add("/problems/a-softlock-is-walked", test_a_softlock_is_walked);
    driver_add("/problems/the-cut-goes-to-a-problem", test_the_cut_goes_to_a_problem);
    driver_add("/problems/the-way-back-clears-a-railing", test_the_way_back_clears_a_railing);
    return g_test_run();
}
