/* The order at the top of workspace.c: by the time a widget hears of a change, all that it reads has
 * followed. */
#include "document/edit/objects.h"
#include "support.h"
#include "workspace/workspace.h"

#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Crate', 'shape': 'box', 'position': [6, 1, 6], 'size': [2, 2, 2]}]")

static NsWorkspace *open_yard(void)
{
    NsWorkspace *workspace = ns_workspace_new();
    g_autoptr(NsDocument) document = open_text(YARD);
    ns_workspace_set_document(workspace, document, NULL);
    ns_path_preview_set_start(ns_workspace_get_path(workspace), ns_vec3(-5, 0, 0));
    ns_path_preview_set_goal(ns_workspace_get_path(workspace), ns_vec3(5, 0, 0));
    wait_until(ns_live_report_get_state(ns_workspace_get_report(workspace)) == NS_REPORT_CURRENT);
    return workspace;
}

static void on_level_changed(NsWorkspace *workspace, G_GNUC_UNUSED NsLevel *before,
                             G_GNUC_UNUSED NsLevel *after, GString *log)
{
    g_assert_true(ns_live_bake_get_busy(ns_workspace_get_bake(workspace)));
    g_assert_cmpint(ns_live_report_get_state(ns_workspace_get_report(workspace)), ==, NS_REPORT_BUSY);
    g_assert_false(ns_live_survey_is_current(ns_workspace_get_survey(workspace)));
    g_string_append(log, "level ");
}

static void on_mesh_changed(NsWorkspace *workspace, GString *log)
{
    gboolean has_mesh = ns_live_bake_get_mesh(ns_workspace_get_bake(workspace)) != NULL;
    g_assert_cmpint(ns_markup_preview_get_mesh(ns_workspace_get_markup(workspace)) != NULL, ==, has_mesh);
    g_assert_cmpint(ns_live_survey_is_current(ns_workspace_get_survey(workspace)), ==, has_mesh);
    g_assert_cmpint(ns_path_preview_get(ns_workspace_get_path(workspace))->is_pending, ==, has_mesh);
    g_string_append(log, "mesh ");
}

static void log_late_follower(GString *log)
{
    g_string_append(log, "follower ");
}

static void log_busy(NsLiveBake *bake, G_GNUC_UNUSED GParamSpec *spec, GString *log)
{
    g_string_append(log, ns_live_bake_get_busy(bake) ? "busy " : "idle ");
}

static void test_order(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(NsWorkspace) workspace = open_yard();
    NsLiveBake *bake = ns_workspace_get_bake(workspace);
    g_signal_connect(workspace, "level-changed", G_CALLBACK(on_level_changed), log);
    g_signal_connect(workspace, "mesh-changed", G_CALLBACK(on_mesh_changed), log);
    /* Connected after the workspace's own handlers, and yet run before them. */
    g_signal_connect_swapped(bake, "level-changed", G_CALLBACK(log_late_follower), log);
    g_signal_connect_swapped(bake, "mesh-changed", G_CALLBACK(log_late_follower), log);
    g_signal_connect(bake, "notify::busy", G_CALLBACK(log_busy), log);

    move_object(ns_workspace_get_document(workspace), "Crate", ns_vec3(0, 1, 0));
    wait_until(!ns_live_bake_get_busy(bake));
    g_assert_cmpstr(log->str, ==, "busy follower level follower mesh idle ");
    /* The crate now stands on the straight line, which is 10 m long. */
    const NsPreviewedPath *path = ns_path_preview_get(ns_workspace_get_path(workspace));
    wait_until(!path->is_pending);
    g_assert_cmpfloat(path->length, >, 10.2);

    move_object(ns_workspace_get_document(workspace), "Crate", ns_vec3(1, 1, 0));
    g_string_truncate(log, 0);
    g_assert_true(ns_live_bake_clear(bake, NULL));
    g_assert_cmpstr(log->str, ==, "follower mesh idle ");
    g_assert_cmpuint(path->line->len, ==, 0);
    ns_workspace_close(workspace);
}

static void set_waypoints(NsDocument *document, guint count)
{
    NsObject *route = ns_object_copy(find_named(document, "Round"));
    g_autoptr(GArray) old = route->points;
    route->points = g_array_set_size(g_array_copy(old), count);
    ns_edit_replace(document, "Edit", route);
}

/* A walk that is out of date must never name a waypoint that has gone. */
static void test_routes_follow_in_the_background(void)
{
    g_autoptr(NsWorkspace) workspace = ns_workspace_new();
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" FLOOR
                        "], 'routes': [{'name': 'Round', 'points': [[0, 0, 0], [3, 0, 0], [3, 0, 4]]}]"));
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    NsId id = find_named(document, "Round")->id;
    ns_workspace_set_document(workspace, document, NULL);
    wait_until(ns_markup_preview_get_walk(markup, id));
    g_assert_cmpfloat_with_epsilon(ns_markup_preview_get_walk(markup, id)->length, 12, 0.01);
    set_waypoints(document, 2);
    g_assert_null(ns_markup_preview_get_walk(markup, id));
    wait_until(!ns_markup_preview_is_busy(markup));
    g_assert_cmpfloat_with_epsilon(ns_markup_preview_get_walk(markup, id)->length, 6, 0.01);
    ns_document_undo(document);
    ns_workspace_close(workspace);
}

static void test_many_obstacles_are_carved_in_the_background(void)
{
    g_autoptr(GString) obstacles = g_string_new(NULL);
    for (int i = 0; i < 40; i++)
        g_string_append_printf(obstacles, "%s{'shape': 'box', 'carve': true, 'position': [%d, 0, %d]}",
                               i ? ", " : "", 2 * (i % 8) - 7, 3 * (i / 8) - 6);
    g_autofree char *text =
        g_strdup_printf(LEVEL("'objects': [" FLOOR "], 'obstacles': [%s]"), obstacles->str);
    g_autoptr(NsDocument) document = open_text(text);
    g_autoptr(NsWorkspace) workspace = ns_workspace_new();
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    ns_workspace_set_document(workspace, document, NULL);
    wait_until(ns_markup_preview_get_mesh(markup));
    double carved = nav_mesh_area(ns_markup_preview_get_mesh(markup));

    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_markup (obstacle, ns_document_get_level(document), NS_ANY_KIND)
        ns_level_remove_object(draft, obstacle->id);
    ns_document_apply(document, "Delete", draft);
    g_assert_true(ns_markup_preview_is_busy(markup));
    wait_until(!ns_markup_preview_is_busy(markup));
    g_assert_true(ns_markup_preview_get_mesh(markup) ==
                  ns_live_bake_get_mesh(ns_workspace_get_bake(workspace)));
    ns_document_undo(document);
    ns_document_redo(document);
    ns_document_undo(document);
    wait_until(!ns_markup_preview_is_busy(markup));
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(ns_markup_preview_get_mesh(markup)), carved, 1e-6);
    ns_workspace_close(workspace);
}

/* Each round drops the workspace a little later, so that it goes during each kind of job. */
static void test_going_away_while_busy(void)
{
    for (guint round = 0; round < 6; round++) {
        NsWorkspace *workspace = open_yard();
        gpointer document = ns_workspace_get_document(workspace);
        g_object_add_weak_pointer(document, &document);
        g_object_set(ns_workspace_get_survey(workspace), "show-rejected", TRUE, NULL);
        g_object_set(ns_workspace_get_reach(workspace), "colour-by", "time", NULL);
        ns_document_begin(document, "Drag");
        move_object(document, "Crate", ns_vec3(0, 1, 0));
        for (guint i = 0; i < round; i++)
            g_main_context_iteration(NULL, ns_live_bake_get_busy(ns_workspace_get_bake(workspace)));
        g_object_unref(workspace);
        g_assert_null(document);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/workspace/order", test_order);
    g_test_add_func("/workspace/routes", test_routes_follow_in_the_background);
    g_test_add_func("/workspace/many-obstacles", test_many_obstacles_are_carved_in_the_background);
    g_test_add_func("/workspace/going-away-while-busy", test_going_away_while_busy);
    return g_test_run();
}
