/* The window still answers, within a cap on memory, with each number at the ends of its range. A bake may
 * take long, but undo must get the level and its navmesh back. `-m thorough` tries more values, also in Play.
 */
#include <sys/resource.h>

#include "document/edit/objects.h"
#include "document/edit/settings.h"
#include "driver.h"
#include "model/kinds/object.h"

#define LEVELS NS_SOURCE_DIR "/tests/editor/released/version-1/"
#define MEMORY_CAP ((rlim_t)4 << 30)
#define PATIENCE_SECONDS (g_test_thorough() ? 1.5 : 0.2)

static NsLiveBake *bake_of(NsWindow *window)
{
    return ns_workspace_get_bake(ns_window_get_workspace(window));
}

static void open_with_overlays(NsWindow *window, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(NsDocument) before = g_object_ref(document_of(window));
    ns_window_open(window, file);
    wait_until(document_of(window) != before);
    wait_for_mesh(window);
    xdo("key shift+x F9");
    NsPathPreview *preview = ns_workspace_get_path(ns_window_get_workspace(window));
    ns_path_preview_set_start(preview, ns_vec3(0, 0.5, -5));
    ns_path_preview_set_goal(preview, ns_vec3(4, 0.5, 11));
    if (g_test_thorough())
        xdo("key F5");
}

static void watch_and_undo(NsWindow *window, const char *what, double value)
{
    if (!ns_document_get_undo_name(document_of(window)))
        return;
    g_test_message("%s = %g", what, value);
    g_autoptr(GTimer) timer = g_timer_new();
    wait_until(!ns_live_bake_get_busy(bake_of(window)) || g_timer_elapsed(timer, NULL) > PATIENCE_SECONDS);
    settle_rounds(g_test_thorough() ? 3 : 1);
    ns_document_undo(document_of(window));
    wait_until(ns_live_bake_get_current_mesh(bake_of(window)));
    g_test_message("took %.2f s", g_timer_elapsed(timer, NULL));
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void try_property(NsWindow *window, NsId id, const NsProperty *property)
{
    NsRange range = ns_property_get_range(property);
    const double values[] = {range.max, range.min, 1e-6, MIN(range.max, 5000)};
    g_autoptr(NsSelection) ids = ns_selection_new(&id, 1);
    g_autofree char *what = g_strconcat(
        ns_level_find_object(ns_document_get_level(document_of(window)), id)->name, " ", property->key, NULL);
    ns_document_select(document_of(window), ns_selection_ref(ids));
    for (gsize i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(values) : 1); i++) {
        ns_document_begin(document_of(window), what);
        for (guint component = 0; component < ns_property_get_component_count(property); component++)
            ns_edit_property(document_of(window), ids, property, component, values[i], NULL);
        ns_document_commit(document_of(window));
        watch_and_undo(window, what, values[i]);
    }
}

static gboolean is_tried(const NsProperty *property, const NsObject *object)
{
    return property->type <= NS_VALUE_WHOLE && ns_property_applies(property, object) &&
           property != &ns_property_rotation &&
           (g_test_thorough() || (!property->section && !ns_property_is_per_node(property)));
}

static void try_properties(NsWindow *window, const char *path)
{
    open_with_overlays(window, path);
    g_autoptr(NsLevel) level = ns_level_ref(ns_document_get_level(document_of(window)));
    for (guint i = 0; i < ns_level_get_object_count(level); i++)
        ns_foreach_property (property, ns_level_get_object_at(level, i)->kind)
            if (is_tried(property, ns_level_get_object_at(level, i)))
                try_property(window, ns_level_get_object_at(level, i)->id, property);
}

static void test_properties(NsWindow *window)
{
    try_properties(window, LEVELS "recovery/latest.navlevel");
}

static void test_properties_with_links_and_a_grid(NsWindow *window)
{
    if (g_test_thorough())
        try_properties(window, LEVELS "keep.navlevel");
    else
        g_test_skip("only with -m thorough");
}

static void test_settings(NsWindow *window)
{
    open_with_overlays(window, LEVELS "keep.navlevel");
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        const NavField *field = ns_setting_get_field(setting);
        const double values[] = {field->min, field->max};
        for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
            ns_edit_setting(document_of(window), 0, setting, values[i], NULL);
            watch_and_undo(window, info->key, values[i]);
        }
    }
    NavGridSettings grid = nav_grid_settings_defaults();
    grid.node_size = NAV_MIN_NODE_SIZE;
    g_assert_true(ns_edit_grid(document_of(window), &grid, NULL));
    watch_and_undo(window, "node_size", grid.node_size);
}

int main(int argc, char **argv)
{
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
    setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_CAP, MEMORY_CAP});
#endif
    driver_init(&argc, &argv);
    driver_add("/extremes/settings", test_settings);
    driver_add("/extremes/properties", test_properties);
    driver_add("/extremes/properties-with-links-and-a-grid", test_properties_with_links_and_a_grid);
    return g_test_run();
}
