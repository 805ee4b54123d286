/* Importing brush maps and heightmaps in the window. */
#include "driver.h"
#include "model/kinds/agent.h"

static void import_by(NsWindow *window, const char *action, const char *path)
{
    open_level(window, LEVEL("'objects': [{'shape': 'box', 'position': [0, -9, 0]}]"));
    gtk_widget_activate_action(GTK_WIDGET(window), action, NULL);
    choose_file(path);
    wait_until(ns_level_get_object_count(ns_document_get_level(document_of(window))) > 1);
}

static void test_brush_map(NsWindow *window)
{
    import_by(window, "win.import", NS_SOURCE_DIR "/tests/maps/keep.map");
    answer_dialog("Add");
    NsDocument *document = document_of(window);
    wait_until(ns_as_agent(find_named(document, "keep/Player"))->type == 1);
    g_assert_cmpuint(ns_workspace_get_agent_type(ns_window_get_workspace(window)), ==, 1);
    g_assert_cmpuint(nav_mesh_door_count(wait_for_mesh(window)), ==, 1);
    wait_until(find_label("not exported: Scraps"));
    select_named(document, "keep/Door gate");
    wait_until(find_label("It follows keep.map"));
    ns_document_undo(document);
    ns_document_undo(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, 1);
}

static void test_heightmap(NsWindow *window)
{
    static const guint16 samples[17 * 17];
    g_assert_true(g_file_set_contents(test_path("plain.r16"), (const char *)samples, sizeof samples, NULL));
    import_by(window, "win.import-heightmap", test_path("plain.r16"));
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(wait_for_mesh(window)), 15 * 15, 0.1);
    g_autoptr(NsDocument) again = save_and_reopen(document_of(window));
    assert_near(find_named(again, "plain")->size, ns_vec3(16, 2, 16), 0);
}

static gboolean shows_navmesh(NsWindow *window, NavVec3 point)
{
    guint32 color = color_at(window, point);
    return (color & 0xff) > (color >> 16) + 40;
}

/* It has so many tiles that distant ones are drawn flat, and hillocks stand through those. */
static void test_large_terrain(NsWindow *window)
{
    static guint16 samples[141 * 141];
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = i % 141 % 2 && i / 141 % 2 ? G_MAXUINT16 : 0;
    g_assert_true(g_file_set_contents(test_path("wide.r16"), (const char *)samples, sizeof samples, NULL));
    open_level(window,
               LEVEL("'objects': [{'shape': 'heightmap', 'file': 'wide.r16', 'size': [1400, 1.5, 1400]}]"));
    const NavVec3 hillock = {10, 0.75, 10};
    wait_until(shows_navmesh(window, hillock));
    NsViewport *viewport = ns_window_get_viewport(window);
    NsCamera camera = *ns_viewport_get_camera(viewport);
    camera.pivot = hillock;
    camera.distance = 15;
    ns_viewport_set_camera(viewport, &camera);
    settle_rounds(3);
    wait_until(shows_navmesh(window, hillock));
}

static void test_opening_says_what_is_left_out(NsWindow *window)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open", NULL);
    choose_file(NS_SOURCE_DIR "/tests/maps/keep.map");
    wait_until(find_label("parts left out of the bake"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/imports/brush-map", test_brush_map);
    driver_add("/imports/heightmap", test_heightmap);
    driver_add("/imports/large-terrain", test_large_terrain);
    driver_add("/imports/opening-says-what-is-left-out", test_opening_says_what_is_left_out);
    return g_test_run();
}
