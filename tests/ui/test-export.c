/* Custom properties, the Export dialog, and a .navmesh opened read-only. */
#include "driver.h"
#include "export/target-edits.h"
#include "exporting.h"
#include "file/json.h"

#define MARKUP                                                                                               \
    "'objects': [" FLOOR "], 'agent_types': [{'name': 'Man'}, {'name': 'Ox', 'radius': 2}], "                \
    "'routes': [{'name': '<b>Round', 'points': [[2, 0, 8], [4, 0, 8]]}]"

static GBytes *encode_options(const NsExportInput *input, GError **error)
{
    char *text = g_strdup_printf("%u %u", input->agent_type, ns_export_get_option(input, "loud"));
    ns_export_warn_of_kind(input, &ns_kind_route);
    return g_bytes_new_take(text, strlen(text));
}

static const NsExportOption OPTIONS[] = {{.key = "loud", .label = "Loudly"}, {0}};
static const NsExportFormat FORMAT = {"opts", "Options", .encode = encode_options, .options = OPTIONS};

static void assert_file(const char *name, const char *expected)
{
    g_autofree char *text = read_file(test_path(name));
    assert_contains(text, expected);
}

static void test_the_dialog(NsWindow *window)
{
    open_level(window, LEVEL(MARKUP ", 'exports': [{'file': 'a.opts', 'agent_type': 'Ox'}]"));
    xdo("key ctrl+e");
    wait_until(find_label("holds no route: \"<b>Round\""));
    g_assert_nonnull(find_label("Not written yet"));
    click_label("Loudly");
    gtk_widget_activate_action(find_widget("NsExportDialog", 0), "export.add", "u", 0);
    choose_file(test_path("game"));
    wait_until(find_label("game.navmesh"));
    click_label("Export All");
    wait_until(find_label("Exported 2 files"));
    assert_file("a.opts", "1 1");
    click_label("Loudly");
    wait_until(find_label("Out of date"));
    xdo("key ctrl+z");
    wait_until(!find_label("Out of date") && !find_label("Checking"));
    xdo("key Escape");
    wait_until(!find_widget("NsExportDialog", 0));

    write_file("a.opts", "old");
    click(pixel_of_point(window, ns_vec3(3, 0, 3)));
    xdo("key ctrl+s ctrl+shift+e");
    wait_until(!ns_document_is_saving(document_of(window)));
    answer_dialog("Replace");
    wait_until(find_label("Exported 2 files, with 2 warnings"));
    assert_file("a.opts", "1 1");
    assert_file("keep.navlevel", "\"options\": {\"loud\": true}},\n    {\"file\": \"game.navmesh\"}");
}

static void test_a_file_of_someone_else_is_confirmed(NsWindow *window)
{
    write_file("main.tscn", "by hand");
    open_level(window,
               LEVEL("'objects': [" FLOOR "], 'exports': [{'file': 'main.tscn'}, {'file': 'a.obj'}]"));
    xdo("key ctrl+e");
    wait_until(find_label("Not written by Navsmith"));
    click_label("Export All");
    wait_until(find_label("/main.tscn"));
    answer_dialog("Cancel");
    assert_file("main.tscn", "by hand");
    g_assert_false(g_file_test(test_path("a.obj"), G_FILE_TEST_EXISTS));
    click_label("Export All");
    answer_dialog("Replace");
    wait_until(find_label("Exported 2 files"));
    assert_file("main.tscn", "[gd_scene");
    xdo("key Escape");
    wait_until(!find_widget("NsExportDialog", 0));

    write_file("keep.navmesh", "by hand");
    click(pixel_of_point(window, ns_vec3(3, 0, 3)));
    xdo("key ctrl+b");
    answer_dialog("Replace");
    wait_until(find_label("Baked to"));
    assert_file("keep.navmesh", "NAVMESH");
}

static gboolean includes_geometry(NsWindow *window, guint index)
{
    const NsTarget *target = ns_level_get_target(ns_document_get_level(document_of(window)), index);
    return json_is_true(json_object_get(target->options, "geometry"));
}

static void test_the_first_target(NsWindow *window)
{
    open_level(window, LEVEL(MARKUP));
    xdo("key ctrl+e");
    wait_until(find_label("No Targets Yet"));
    click_label("Godot scene (.tscn)");
    choose_file(test_path("game"));
    wait_until(find_label("game.tscn"));
    g_assert_true(includes_geometry(window, 0));
    xdo("key Escape");
    wait_until(!find_widget("NsExportDialog", 0));
}

static void test_imported_art_is_not_sent_back(NsWindow *window)
{
    write_file("art.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    open_level(window, LEVEL("'objects': [" FLOOR ", {'name': 'Art', 'shape': 'mesh', 'file': 'art.obj'}]"));
    g_assert_true(ns_edit_target_path(document_of(window), 0, test_path("game.tscn"), 0, NULL));
    g_assert_false(includes_geometry(window, 0));
}

static void test_custom_properties(NsWindow *window)
{
    open_level(window, LEVEL("'anchors': [{'name': 'Well', 'position': [0, 0, 0]}], " MARKUP));
    click_label("Well");
    wait_until(find_label("Custom Properties"));
    click(pixel_of_widget(find_widget_in(find_widget("NsCustomSection", 0), "GtkButton"), 0.5));
    xdo("key d e p t h Return 1 2 ctrl+s");
    wait_until(!ns_document_is_saving(document_of(window)));
    assert_file("keep.navlevel", "\"properties\": {\"depth\": 12}");
    xdo("key 3 Escape ctrl+z");
    json_t *properties = find_named(document_of(window), "Well")->properties;
    g_assert_cmpstr(json_string_value(json_object_get(properties, "depth")), ==, "");
}

static void test_an_asset_opens_read_only(NsWindow *window)
{
    g_autoptr(NsDocument) level = open_text(LEVEL(MARKUP));
    g_assert_true(export_document(level, test_path("a.navmesh"), NULL));
    g_autoptr(GFile) file = g_file_new_for_path(test_path("a.navmesh"));
    g_object_set(ns_window_get_workspace(window), "live", FALSE, NULL);
    ns_window_open(window, file);
    wait_until(find_label("Read-only"));
    assert_is_fresh_bake(wait_for_mesh(window), ns_document_get_level(level));
    g_assert_nonnull(find_label("<b>Round"));
    xdo("key 1");
    wait_until(find_label("is read-only"));
    xdo("key p");
    click(pixel_of_point(window, ns_vec3(-3, 0, 0)));
    click(pixel_of_point(window, ns_vec3(3, 0, 0)));
    const NsPreviewedPath *path = ns_path_preview_get(ns_workspace_get_path(ns_window_get_workspace(window)));
    wait_until(!path->is_pending);
    g_assert_cmpfloat_with_epsilon(path->length, 6, 0.3);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "save"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_assert_true(ns_export_register(&FORMAT, NULL));
    driver_add("/export/the-first-target", test_the_first_target);
    driver_add("/export/the-dialog", test_the_dialog);
    driver_add("/export/a-file-of-someone-else-is-confirmed", test_a_file_of_someone_else_is_confirmed);
    driver_add("/export/custom-properties", test_custom_properties);
    driver_add("/export/an-asset-opens-read-only", test_an_asset_opens_read_only);
    driver_add("/export/imported-art", test_imported_art_is_not_sent_back);
    return g_test_run();
}
