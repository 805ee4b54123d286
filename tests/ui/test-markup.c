/* Marking a level up, and sharing its areas. */
#include "document/edit/markup.h"
#include "driver.h"
#include "model/kinds/agent.h"
#include "model/kinds/link.h"

#define V ns_vec3
#define KEEP "{'name': 'Keep', 'shape': 'box', 'position': [0, 1.5, 0], 'size': [4, 3, 4]}"
#define YARD LEVEL("'agent_types': [{'name': 'Humanoid', 'drop_height': 3}], 'objects': [" FLOOR "," KEEP "]")

static const NsLevel *level_of(NsWindow *window)
{
    return ns_document_get_level(document_of(window));
}

static void click_at(NsWindow *window, NavVec3 point)
{
    click(pixel_of_point(window, point));
}

static void test_an_area_and_its_volume(NsWindow *window)
{
    open_level(window, YARD);
    guint32 plain = color_at(window, V(6, 0, 6));
    click_label("Areas");
    click_label("Add Area");
    xdo("type Water");
    xdo("key Tab 5 Return");
    g_assert_cmpfloat(ns_level_find_area_named(level_of(window), "Water")->cost, ==, 5);

    click_at(window, V(8, 0, -6));
    xdo("key 8");
    drag(1, pixel_of_point(window, V(4, 0, 4)), pixel_of_point(window, V(8, 0, 8)));
    xdo("key Return Escape Escape");
    g_assert_true(nav_mesh_area_ids(wait_for_mesh(window)) >> NS_BUILT_IN_AREAS & 1);
    g_assert_cmphex(color_at(window, V(6, 0, 6)), !=, plain);
    g_assert_nonnull(find_label("Water"));
}

/* Opens the area mask that is on show, and gives its box for the area Jump. */
static GtkCheckButton *open_area_mask(void)
{
    GtkWidget *button = find_widget_in(find_widget("NsAreaMaskButton", 0), "GtkMenuButton");
    gtk_menu_button_popup(GTK_MENU_BUTTON(button));
    settle_rounds(2);
    GtkWidget *first = find_widget_in(button, "GtkCheckButton");
    GtkWidget *jump = gtk_widget_get_first_child(gtk_widget_get_next_sibling(gtk_widget_get_parent(first)));
    g_assert_cmpstr(gtk_check_button_get_label(GTK_CHECK_BUTTON(jump)), ==, "Jump");
    return GTK_CHECK_BUTTON(jump);
}

static void untick_jump(void)
{
    GtkCheckButton *jump = open_area_mask();
    g_assert_true(gtk_check_button_get_active(jump));
    click(pixel_of_widget(GTK_WIDGET(jump), 0.1));
    g_assert_false(gtk_check_button_get_active(jump));
    xdo("key Escape");
    wait_until(find_label("All but 1"));
}

static void test_a_ticked_area_is_allowed(NsWindow *window)
{
    NsWorkspace *workspace = ns_window_get_workspace(window);
    open_level(window, LEVEL("'objects': [" FLOOR "], 'agents': [{'name': 'Scout', 'position': [0, 0, 0]}]"));
    click_label("Areas");
    untick_jump();
    g_assert_cmphex(ns_workspace_get_avoided(workspace), ==, 1U << NAV_AREA_JUMP);
    ns_workspace_set_avoided(workspace, 0); /* as a path's fix does */
    wait_until(!find_label("All but 1"));

    click_label("Scout");
    click_label("Inspector");
    gtk_expander_set_expanded(
        GTK_EXPANDER(gtk_widget_get_ancestor(find_label("Steering"), GTK_TYPE_EXPANDER)), TRUE);
    settle_rounds(2);
    untick_jump();
    g_assert_cmphex(ns_as_agent(find_named(document_of(window), "Scout"))->avoided, ==, 1U << NAV_AREA_JUMP);
}

static void test_suppressing_a_generated_link(NsWindow *window)
{
    open_level(window, YARD);
    click_at(window, V(0.5, 1.5, 2));
    wait_until(find_label("Generated Drop"));
    click_label("Suppress");
    g_assert_true(ns_link_only_suppresses(find_named(document_of(window), "No Drop")));
    wait_for_mesh(window);
    NsMarkupPreview *markup = ns_workspace_get_markup(ns_window_get_workspace(window));
    g_assert_cmpuint(ns_markup_preview_get_segment_links(markup)->len, ==, 3);
}

static void test_a_ladder_mends_a_route(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key u");
    click_at(window, V(6, 0, 6));
    click_at(window, V(0, 3, 0));
    xdo("key Return");
    wait_until(find_label("No path from 1 to 2"));
    click_label("Reverse Direction");
    wait_until(find_label("No path from 2 to 1"));

    xdo("key j");
    click_at(window, V(0.5, 1.5, 2));
    wait_for_mesh(window);
    click_label("Route");
    wait_until(find_label(" m in "));
}

static void test_an_agent_type_of_its_own(NsWindow *window)
{
    open_level(window, YARD);
    click(pixel_of_widget(find_widget("NsAgentTypeChooser", 0), 0.96));
    wait_until(find_label("Rename"));
    xdo("type Ogre");
    xdo("key Return");
    g_assert_cmpstr(ns_level_get_agent_type_name(level_of(window), 1), ==, "Ogre");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(ns_window_get_viewport(window))));
    click(pixel_of_widget(find_widget("NsNumberEntry", 0), 0.5));
    xdo("key ctrl+a 2 Return");
    g_assert_cmpuint(nav_mesh_island_count(wait_for_mesh(window)), ==, 1);
    g_assert_cmpfloat(ns_level_get_settings(level_of(window), 0).radius, ==, 0.5);
}

static void test_using_a_project(NsWindow *window)
{
    const char *project =
        write_file("game.navproject", "{'format': 'navproject', 'version': 1, 'areas': [{'name': 'Ice'}]}");
    open_level(window, YARD);
    click_label("Areas");
    click_label("Use…");
    choose_file(project);
    wait_until(find_label("shared through “game.navproject”"));
    g_assert_nonnull(ns_level_find_area_named(level_of(window), "Ice"));
    click_label("Detach");
    g_assert_null(ns_level_get_project(level_of(window)));
}

static void assert_file_holds(const char *part)
{
    g_autofree char *text = read_file(test_path("keep.navlevel"));
    assert_contains(text, part);
}

static void test_saving_asks_before_it_overwrites(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key g");
    click_at(window, V(6, 0, 6));
    write_file("keep.navlevel", LEVEL("'objects': [{'name': 'Pulled', 'shape': 'box'}]"));
    xdo("key ctrl+s");
    answer_dialog("Cancel");
    wait_until(!find_label("Overwrite"));
    assert_file_holds("Pulled");

    xdo("mousemove 600 400 key ctrl+s");
    wait_until(find_label("Overwrite the Changes on Disk?"));
    click(pixel_of_widget(find_widget("GtkButton", 1), 0.5));
    wait_until(!ns_document_get_modified(document_of(window)));
    assert_file_holds("Anchor");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/markup/a-ticked-area-is-allowed", test_a_ticked_area_is_allowed);
    driver_add("/markup/an-area-and-its-volume", test_an_area_and_its_volume);
    driver_add("/markup/suppressing-a-generated-link", test_suppressing_a_generated_link);
    driver_add("/markup/a-ladder-mends-a-route", test_a_ladder_mends_a_route);
    driver_add("/markup/an-agent-type-of-its-own", test_an_agent_type_of_its_own);
    driver_add("/markup/using-a-project", test_using_a_project);
    driver_add("/markup/saving-asks-before-it-overwrites", test_saving_asks_before_it_overwrites);
    return g_test_run();
}
