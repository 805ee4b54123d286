#include "document/edit/settings.h"
#include "live/bake-job.h"
#include "live/live-bake.h"
#include "live/path-preview.h"
#include "support.h"

#define YARD LEVEL("'objects': [" FLOOR ", {'name': 'Crate', 'shape': 'box', 'size': [2, 4, 2]}]")

static void assert_has_mesh(NsLiveBake *bake)
{
    g_assert_nonnull(ns_live_bake_get_mesh(bake));
}

static void test_a_drag_is_followed_and_is_one_step(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, TRUE);
    g_signal_connect(bake, "mesh-changed", G_CALLBACK(assert_has_mesh), NULL);
    ns_document_begin(document, "Drag");
    for (int i = 1; i <= 50; i++) {
        g_assert_true(ns_edit_setting(document, 0, NS_SETTING_RADIUS, 0.5 + 0.01 * i, NULL));
        g_main_context_iteration(NULL, FALSE);
    }
    ns_document_commit(document);
    wait_until(ns_live_bake_get_current_mesh(bake));
    assert_is_fresh_bake(ns_live_bake_get_mesh(bake), ns_document_get_level(document));
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(ns_live_bake_get_mesh(bake)), 18 * 18 - 12 - G_PI, 2);

    ns_document_undo(document);
    g_assert_false(ns_document_get_modified(document));
    g_assert_null(ns_document_get_undo_name(document));
    wait_until(ns_live_bake_get_current_mesh(bake));
    assert_is_fresh_bake(ns_live_bake_get_mesh(bake), ns_document_get_level(document));
}

static void test_stale_without_live(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, TRUE);
    wait_until(ns_live_bake_get_current_mesh(bake));
    ns_live_bake_set_live(bake, FALSE);
    move_object(document, "Crate", ns_vec3(3, 0, 3));
    g_assert_true(ns_live_bake_get_status(bake)->stale);
    g_assert_false(ns_live_bake_get_busy(bake));
    assert_has_mesh(bake);
    ns_document_undo(document);
    g_assert_false(ns_live_bake_get_status(bake)->stale);
}

static void test_bake_writes_the_asset_and_clear_removes_it(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    ns_live_bake_bake(bake);
    wait_until(ns_live_bake_get_current_mesh(bake) && !ns_live_bake_get_busy(bake));
    g_autoptr(GMappedFile) file = g_mapped_file_new(test_path("keep.navmesh"), FALSE, NULL);
    g_autoptr(GBytes) written = g_mapped_file_get_bytes(file);
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(written, NULL), g_bytes_get_size(written), NULL, &asset, NULL), ==,
        NAV_OK);
    assert_is_fresh_bake(nav_asset_mesh(asset, 0), ns_document_get_level(document));
    g_assert_true(ns_live_bake_clear(bake, NULL));
    g_assert_null(ns_live_bake_get_mesh(bake));
    g_assert_false(g_file_test(test_path("keep.navmesh"), G_FILE_TEST_EXISTS));
}

static void test_a_failed_or_cancelled_bake_keeps_the_mesh(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, TRUE);
    wait_until(ns_live_bake_get_current_mesh(bake));
    g_autoptr(NavMesh) first = nav_mesh_ref(ns_live_bake_get_mesh(bake));
    move_object(document, "Crate", ns_vec3(1e8, 0, 0));
    wait_until(ns_live_bake_get_status(bake)->error);
    assert_contains(ns_live_bake_get_status(bake)->error, "Crate");
    move_object(document, "Crate", ns_vec3(1, 0, 0));
    ns_live_bake_cancel(bake);
    wait_until(!ns_live_bake_get_busy(bake));
    g_assert_true(ns_live_bake_get_mesh(bake) == first);
    g_assert_true(ns_live_bake_get_status(bake)->stale);
}

static void test_which_stale_jobs_are_dropped(void)
{
    g_assert_false(
        ns_stale_job_should_drop((NsStaleJob){.elapsed = 0.01, .progress = 0.5, .in_gesture = TRUE}));
    g_assert_true(ns_stale_job_should_drop((NsStaleJob){.elapsed = 2, .progress = 0.1, .since_edit = 1}));
    NsStaleJob dragged = {.elapsed = 0.05, .progress = 0.1, .in_gesture = TRUE};
    g_assert_false(ns_stale_job_should_drop(dragged));
    dragged.is_past_view = TRUE;
    g_assert_true(ns_stale_job_should_drop(dragged));
}

static void test_the_walker_reaches_the_goal(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NavMesh) mesh = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    g_autoptr(NsPathPreview) preview = ns_path_preview_new();
    NavFilter filter = nav_filter_defaults();
    ns_path_preview_set_mesh(preview, mesh, &filter);
    ns_path_preview_set_start(preview, ns_vec3(-5, 0, 0));
    ns_path_preview_set_goal(preview, ns_vec3(5, 0, 0));
    wait_until(!ns_path_preview_get(preview)->is_pending);
    g_assert_cmpfloat_with_epsilon(ns_path_preview_get(preview)->length, 10.55, 0.05);
    const NavAgentState *figure = &ns_path_preview_get(preview)->figure;
    for (int i = 0; i < 2000 && ns_path_preview_is_walking(preview); i++) {
        ns_path_preview_advance(preview, 0.02);
        g_assert_cmpfloat(fmax(fabs(figure->position.x), fabs(figure->position.z)), >, 1.3);
    }
    g_assert_false(ns_path_preview_is_walking(preview));
    assert_near(figure->position, ns_vec3(5, 0, 0), 1e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/live-bake/a-drag-is-followed-and-is-one-step", test_a_drag_is_followed_and_is_one_step);
    g_test_add_func("/live-bake/stale-without-live", test_stale_without_live);
    g_test_add_func("/live-bake/bake-and-clear", test_bake_writes_the_asset_and_clear_removes_it);
    g_test_add_func("/live-bake/failure-keeps-the-mesh", test_a_failed_or_cancelled_bake_keeps_the_mesh);
    g_test_add_func("/live-bake/which-stale-jobs-are-dropped", test_which_stale_jobs_are_dropped);
    g_test_add_func("/live-bake/the-walker-reaches-the-goal", test_the_walker_reaches_the_goal);
    return g_test_run();
}
