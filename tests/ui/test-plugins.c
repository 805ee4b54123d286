/* The example plugin, built outside the tree and found by the editor as it starts. */
#include "document/edit/objects.h"
#include "driver.h"

#define V ns_vec3
#define WALL "{'name': 'Wall', 'shape': 'box', 'position': [0, 1.5, -4], 'size': [8, 3, 0.4]}"
#define YARD "'objects': [" FLOOR ", " WALL "]"

static void install_plugins(void)
{
    const char *script =
        "mkdir -p \"$1\" && cd \"$1\" && echo > '<b>&.so' && cp -r \"$0\"/data/examples/cover-points "
        "\"$0\"/editor/plugin/include \"$0\"/navcore/include . && "
        "cc -shared -fPIC -Iinclude cover-points/*.c -lm -o cover-points.so";
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "navsmith", "plugins", NULL);
    const char *words[] = {"/bin/sh", "-c", script, NS_SOURCE_DIR, folder, NULL};
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

static guint count_marks(NsWindow *window)
{
    g_autoptr(GPtrArray) routes =
        ns_level_list_markup(ns_document_get_level(document_of(window)), &ns_kind_route);
    return routes->len;
}

static void mark_cover(void)
{
    xdo("key F10");
    click_label("Mark Cover Points");
}

static void run_command(const char *search)
{
    xdo("key ctrl+k");
    xdo("type '%s'", search);
    xdo("key Return");
}

static void test_skipped_plugin_is_reported(NsWindow *window)
{
    open_level(window, LEVEL(YARD));
    wait_until(find_label("The plugin “<b>&.so” was skipped"));
    click_label("Details");
    wait_until(find_label("Skipped: it cannot be loaded"));
    g_assert_nonnull(find_label("Adds the .cover export"));
}

static void test_overlay_follows_the_level(NsWindow *window)
{
    NsLiveOverlays *overlays = ns_workspace_get_overlays(ns_window_get_workspace(window));
    open_level(window, LEVEL(YARD));
    click_label("Overlays");
    click_label("Cover Points");
    wait_until(ns_live_overlays_get_drawing(overlays));
    const GArray *figures = ns_live_overlays_get_drawing(overlays)->figures;
    NavVec3 shield = V(0, 0, -100);
    for (guint i = 0; i < figures->len; i++) {
        const NsFigure *figure = &g_array_index(figures, NsFigure, i);
        if (figure->kind == NS_FIGURE_TRIANGLE && figure->points[0].z > shield.z)
            shield = ns_triangle_get_middle(figure->points);
    }
    guint32 drawn = color_at(window, shield);
    g_assert_cmpuint(drawn >> 8 & 0xFF, >, (drawn >> 16) + 50);

    run_command("cover points view");
    g_assert_cmphex(color_at(window, shield), !=, drawn);
    run_command("cover points view");
    wait_until(ns_live_overlays_get_drawing(overlays));
    select_named(document_of(window), "Wall");
    ns_edit_delete(document_of(window));
    wait_until(ns_live_overlays_get_drawing(overlays)->figures->len == 0);
}

static void test_marks_are_one_step_and_checked(NsWindow *window)
{
    open_level(window, LEVEL(YARD));
    g_autofree char *before = encode_level(document_of(window));
    mark_cover();
    wait_until(count_marks(window) > 0);
    guint count = count_marks(window);
    g_autoptr(NsDocument) reopened = save_and_reopen(document_of(window));
    g_assert_nonnull(find_named(reopened, "Cover 1")->properties);

    NsId first = find_named(document_of(window), "Cover 1")->id;
    select_named(document_of(window), "Cover 2");
    g_action_group_activate_action(G_ACTION_GROUP(window), "lock", NULL);
    mark_cover();
    wait_until(!ns_level_find_object(ns_document_get_level(document_of(window)), first));
    g_assert_cmpuint(count_marks(window), ==, count);
    g_assert_true(find_named(document_of(window), "Cover 2")->locked);

    move_object(document_of(window), "Wall", V(0, 1.5, 4));
    g_autofree char *problems = g_strdup_printf("Problems (%u)", count);
    wait_until(find_label(problems));
    xdo("key F9");
    wait_until(find_label("No wall gives cover here"));

    xdo("key ctrl+z ctrl+z ctrl+z ctrl+z");
    g_autofree char *after = encode_level(document_of(window));
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    driver_init_with_home(&argc, &argv, install_plugins);
    driver_add("/plugins/skipped-plugin-is-reported", test_skipped_plugin_is_reported);
    driver_add("/plugins/overlay-follows-the-level", test_overlay_follows_the_level);
    driver_add("/plugins/marks-are-one-step-and-checked", test_marks_are_one_step_and_checked);
    return g_test_run();
}
