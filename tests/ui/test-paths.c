/* Why there is no path, and the colours of reach. */
#include "driver.h"

#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [5, 0, -5], 'size': [6, 2, 6]}]")

static void test_a_fix_is_one_click(NsWindow *window)
{
    NsWorkspace *workspace = ns_window_get_workspace(window);
    NsFixSearch *search = ns_workspace_get_fix_search(workspace);
    open_level(window, YARD);
    xdo("key p");
    click(pixel_of_point(window, ns_vec3(-1, 0, -5)));
    click(pixel_of_point(window, ns_vec3(5, 1, -5)));
    wait_until(ns_fix_search_get(search)->state == NS_FIX_SEARCH_DONE);
    NsBreak gap = g_array_index(ns_fix_search_get(search)->breaks, NsBreak, 0);
    assert_near(gap.start, ns_vec3(1.5, 0, -5), 0.6);

    click_label("Raise Step Height from 0.4 to 1 m");
    wait_until(ns_path_preview_get(ns_workspace_get_path(workspace))->status == NAV_PATH_COMPLETE);
    g_assert_null(find_label("Why No Path?"));
    xdo("key ctrl+z");
    g_assert_false(ns_document_get_modified(document_of(window)));
    wait_until(find_label("Raise Step Height from 0.4 to 1 m"));

    move_object(document_of(window), "Plinth", ns_vec3(5, -0.25, -5));
    g_assert_null(find_label("Raise Step Height"));
    wait_until(find_label("Raise Step Height from 0.4 to 0.75 m"));

    ns_fix_search_restart(search);
    ns_fix_search_stop(search);
    click_label("Restart");
    wait_until(find_label("Add a link"));
    xdo("key Escape");
    g_assert_cmpint(ns_fix_search_get(search)->state, ==, NS_FIX_SEARCH_IDLE);
    g_assert_null(find_label("Why No Path?"));
}

static void test_a_loose_end_is_explained(NsWindow *window)
{
    NsPathPreview *path = ns_workspace_get_path(ns_window_get_workspace(window));
    open_level(window, YARD);
    ns_path_preview_set_start(path, ns_vec3(-1, 0, -5));
    ns_path_preview_set_goal(path, ns_vec3(40, 0, 0));
    wait_until(find_label("The goal is off the navmesh. No surface"));
    ns_path_preview_set_goal(path, ns_vec3(5, 1, -5));
    wait_until(find_label("Raise Step Height"));
    g_assert_null(find_label("The goal is off"));
}

static guint red_at(NsWindow *window, NavVec3 point)
{
    return color_at(window, point) >> 16;
}

static void test_colours_follow_the_bake(NsWindow *window)
{
    NavVec3 top = {5.3, 1, -5.6}, ground = {-3.7, 0, 0.4};
    open_level(window, YARD);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.colour-by", "s", "island");
    wait_until(ns_reach_preview_get_shading(ns_workspace_get_reach(ns_window_get_workspace(window))));
    g_assert_cmpuint(red_at(window, top), >, red_at(window, ground) + 60);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.colour-by", "s", "time");
    wait_until(find_label("click a start"));
    xdo("key p");
    click(pixel_of_point(window, ns_vec3(-4, 0, -1)));
    wait_until(find_label("Unreachable"));
    g_assert_cmpuint(red_at(window, top), <, 110);
    g_assert_cmpuint(red_at(window, ground), >, 200);
    move_object(document_of(window), "Plinth", ns_vec3(5, -0.8, -5));
    wait_until(!find_label("Unreachable"));
}

#define ARENA                                                                                                \
    LEVEL(                                                                                                   \
        "'objects': [" FLOOR ", {'shape': 'doorway', 'position': [0, 1.5, 0], 'size': [20, 3, 0.3]}], "      \
        "'spawns': [{'position': [0, 0, -8], 'team': 'Red <1>'}, {'position': [0, 0, 8], 'team': 'Blue'}], " \
        "'objectives': [{'name': 'Flag & Pole', 'position': [0, 0, -1]}]")

static void test_teams_race(NsWindow *window)
{
    open_level(window, ARENA);
    xdo("key shift+i");
    wait_until(find_label("● Red <1>"));
    g_assert_nonnull(find_label("2.5 s"));
    g_assert_nonnull(find_label("Where teams meet"));
    g_assert_cmpuint(red_at(window, ns_vec3(5.3, 0, -7.4)), >, red_at(window, ns_vec3(5.3, 0, 7.4)) + 40);

    click(pixel_of_widget(find_widget_in(find_widget("NsTimesCard", 0), "NsNumberEntry"), 0.5));
    xdo("key 1 Return");
    wait_until(find_label("7.1 s"));
    click(pixel_of_point(window, ns_vec3(4, 0, 4)));
    wait_until(!find_label("Where teams meet"));
    click_label("Clear Starts");
    wait_until(find_label("Where teams meet"));
}

static void test_chokepoints_are_listed(NsWindow *window)
{
    open_level(window, ARENA);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-chokepoints", NULL);
    wait_until(find_label("Width, and share"));
    NsViewport *viewport = ns_window_get_viewport(window);
    double distance = ns_viewport_get_camera(viewport)->distance;
    click(pixel_of_widget(find_widget_in(find_widget("NsChokepointCard", 0), "GtkButton"), 0.5));
    wait_until(ns_viewport_get_camera(viewport)->distance < distance);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-chokepoints", NULL);
    wait_until(!find_label("Width, and share"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/paths/a-fix-is-one-click", test_a_fix_is_one_click);
    driver_add("/paths/a-loose-end-is-explained", test_a_loose_end_is_explained);
    driver_add("/paths/colours-follow-the-bake", test_colours_follow_the_bake);
    driver_add("/paths/teams-race", test_teams_race);
    driver_add("/paths/chokepoints-are-listed", test_chokepoints_are_listed);
    return g_test_run();
}
