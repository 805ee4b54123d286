/* What a long bake shows before it has a mesh. */
#include "document/edit/settings.h"
#include "live/live-bake.h"
#include "live/tile-feed.h"
#include "nav/level-baker.h"
#include "nav/segment-links.h"
#include "support.h"

#define FIELD(size)                                                                                          \
    LEVEL("'objects': [{'name': 'Field', 'shape': 'box', 'position': [0, -0.5, 0], 'size': [" size           \
          ", 1, " size "]}, {'name': 'Near', 'shape': 'box', 'position': [50, 1, 50], 'size': [4, 2, 4]},"   \
          "{'name': 'Far', 'shape': 'box', 'position': [-50, 1, -50], 'size': [4, 2, 4]}]")

static NsCamera camera_at(double x, double z)
{
    NsCamera camera = ns_camera_default();
    camera.pivot = ns_vec3(x, 0, z);
    camera.pitch = 80;
    return camera;
}

static void test_the_frustum_holds_what_is_on_screen(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        NsCamera camera = camera_at(1e4, -3);
        camera.orthographic = round % 2;
        ns_camera_orbit(&camera, g_rand_double_range(random, 0, 360), g_rand_double_range(random, -170, 10));
        NavVec3 point = camera.pivot;
        for (int axis = 0; axis < 3; axis++)
            point = ns_vec3_with_axis(point, axis,
                                      ns_vec3_axis(point, axis) + g_rand_double_range(random, -40, 40));
        double x = 0, y = 0;
        gboolean is_on_screen = ns_camera_project(&camera, point, &x, &y) && x > 0 && x < camera.width &&
                                y > 0 && y < camera.height;
        NsFrustum frustum = ns_camera_get_frustum(&camera);
        g_assert_cmpint(ns_frustum_meets(&frustum, (NavBounds){point, point}), ==, is_on_screen);
        NsFrustum corner = ns_camera_get_frustum_of(&camera, 200, 100, 400, 200);
        g_assert_cmpint(ns_frustum_meets(&corner, (NavBounds){point, point}), ==,
                        is_on_screen && x < 400 && y < 200);
        g_assert_true(ns_frustum_meets(&frustum, ns_bounds_add((NavBounds){point, point}, camera.pivot)));
    }
}

/* Bakes with a feed, on one thread so that the patches come in the order of their ranks. */
static GArray *bake_patches(NsLevelBaker *baker, NsDocument *document, NavMesh **mesh)
{
    NsCamera camera = camera_at(50, 50);
    const NsLevel *level = ns_document_get_level(document);
    NsTileFeed *feed = ns_tile_feed_new(&camera, ns_level_get_bounds(level));
    *mesh = ns_level_baker_bake(
        baker, level, 0, &(NsBakeOptions){.threads = 1, .preview = ns_tile_feed_get_preview(feed)}, NULL);
    assert_is_fresh_bake(*mesh, level);
    NsTileCounts counts = ns_tile_feed_count(feed);
    g_assert_cmpuint(counts.built, ==, ns_level_baker_get_tiles_built(baker));
    g_assert_cmpuint(counts.left + counts.left_in_view, ==, 0);
    GArray *patches = ns_tile_feed_take(feed);
    ns_tile_feed_free(feed);
    return patches;
}

static void test_tiles_in_view_come_first(void)
{
    g_autoptr(NsDocument) document = open_text(FIELD("150"));
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    g_autoptr(NavMesh) mesh = NULL;
    g_autoptr(GArray) patches = bake_patches(baker, document, &mesh);
    NsCamera camera = camera_at(50, 50);
    NsFrustum frustum = ns_camera_get_frustum(&camera);
    guint seen = 0;
    for (guint i = 0; i < patches->len; i++) {
        NavBounds column = g_array_index(patches, NsPatch, i).column;
        column.min.y = -1;
        column.max.y = 2;
        if (ns_frustum_meets(&frustum, column))
            g_assert_cmpuint(seen++, ==, i);
    }
    g_assert_cmpuint(seen, >, 1);
    g_assert_cmpuint(seen, <, patches->len / 4);
}

static gboolean overlap_in_plan(NavBounds a, NavBounds b)
{
    return MIN(a.max.x, b.max.x) - MAX(a.min.x, b.min.x) > 1e-3 &&
           MIN(a.max.z, b.max.z) - MAX(a.min.z, b.min.z) > 1e-3;
}

/* No ground is drawn twice, and an old tile goes only where a patch overlaps it. */
static void assert_covers(const NsInterim *interim, const NavMesh *mesh, const GArray *patches)
{
    g_autoptr(GPtrArray) tiles = ns_interim_list_tiles(interim, mesh);
    for (guint i = 0; i < tiles->len; i++)
        for (guint k = 0; k < i; k++)
            g_assert_false(
                overlap_in_plan(nav_tile_bounds(tiles->pdata[i]), nav_tile_bounds(tiles->pdata[k])));
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++) {
        gboolean is_covered = FALSE;
        for (guint k = 0; k < patches->len; k++)
            is_covered |= overlap_in_plan(nav_tile_bounds(nav_mesh_tile(mesh, i)),
                                          g_array_index(patches, NsPatch, k).column);
        g_assert_cmpint(g_ptr_array_find(tiles, nav_mesh_tile(mesh, i), NULL), ==, !is_covered);
    }
    for (guint k = 0; k < patches->len; k++)
        g_assert_true(g_ptr_array_find(tiles, g_array_index(patches, NsPatch, k).tile, NULL));
}

static void test_patches_replace_what_they_overlap(void)
{
    g_autoptr(NsDocument) document = open_text(FIELD("150"));
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    g_autoptr(NavMesh) first = NULL, second = NULL, third = NULL;
    g_array_unref(bake_patches(baker, document, &first));
    move_object(document, "Near", ns_vec3(52, 1, 52));
    g_autoptr(GArray) moved = bake_patches(baker, document, &second);
    g_assert_cmpuint(moved->len, ==, 1);
    g_autoptr(NsInterim) earlier = ns_interim_new(NULL, moved);
    assert_covers(earlier, first, moved);

    /* The tiles are now of another size. */
    g_assert_true(ns_edit_setting(document, 0, NS_SETTING_RADIUS, 0.37, NULL));
    g_autoptr(GArray) finer = bake_patches(baker, document, &third);
    g_array_set_size(finer, 25);
    g_autoptr(NsInterim) later = ns_interim_new(earlier, finer);
    assert_covers(later, first, finer);
}

static void count_signal(guint *count)
{
    ++*count;
}

/* The field takes far longer to bake than the test waits. */
static void test_the_view_is_shown_before_there_is_a_mesh(void)
{
    g_autoptr(NsDocument) document = open_text(FIELD("8000"));
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    guint meshes = 0;
    g_signal_connect_swapped(bake, "mesh-changed", G_CALLBACK(count_signal), &meshes);
    const NsCamera cameras[] = {camera_at(50, 50), camera_at(-1900, 1900)};
    for (gsize i = 0; i < G_N_ELEMENTS(cameras); i++) {
        ns_live_bake_set_view(bake, &cameras[i]);
        ns_live_bake_set_live(bake, TRUE);
        wait_until(ns_live_bake_is_view_current(bake));
        g_autoptr(GPtrArray) tiles =
            ns_interim_list_tiles(ns_live_bake_get_interim(bake), ns_live_bake_get_mesh(bake));
        gboolean has_pivot = FALSE;
        for (guint k = 0; k < tiles->len; k++)
            has_pivot |= ns_bounds_overlap(nav_tile_bounds(tiles->pdata[k]),
                                           ns_bounds_add((NavBounds){cameras[i].pivot, cameras[i].pivot},
                                                         ns_vec3_add(cameras[i].pivot, ns_vec3(0, 1, 0))));
        g_assert_true(has_pivot);
        if (i == 0) {
            g_assert_nonnull(ns_live_bake_get_interim(bake));
            g_assert_null(ns_live_bake_get_mesh(bake));
            g_assert_cmpuint(meshes, ==, 0);
        }
    }
    ns_live_bake_cancel(bake);
    g_assert_null(ns_live_bake_get_interim(bake));
}

static GPtrArray *bundle_links(NsDocument *document, const GPtrArray *earlier)
{
    g_autoptr(NavMesh) mesh = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    g_autoptr(GArray) segment_links = ns_list_segment_links(mesh);
    return ns_bundle_segment_links(segment_links, earlier);
}

static void test_unchanged_links_keep_their_bundle(void)
{
    g_autoptr(NsDocument) document = open_text(FIELD("110"));
    g_assert_true(ns_edit_setting(document, 0, NS_SETTING_DROP_HEIGHT, 3, NULL));
    g_autoptr(GPtrArray) before = bundle_links(document, NULL);
    move_object(document, "Far", ns_vec3(-49, 1, -49));
    g_autoptr(GPtrArray) after = bundle_links(document, before);
    g_assert_cmpuint(after->len, ==, 2);
    for (guint i = 0; i < after->len; i++)
        g_assert_cmpint(g_ptr_array_find(before, after->pdata[i], NULL), ==,
                        ((const NsSegmentLinkBundle *)after->pdata[i])->bounds.min.x > 0);
}

static void test_links_in_view_come_first(void)
{
    g_autoptr(NsDocument) document = open_text(FIELD("110"));
    g_assert_true(ns_edit_setting(document, 0, NS_SETTING_DROP_HEIGHT, 3, NULL));
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    g_autoptr(NavMesh) mesh =
        ns_level_baker_bake(baker, ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    g_autoptr(GArray) drops = ns_list_segment_links(mesh);

    g_assert_true(ns_edit_setting(document, 0, NS_SETTING_JUMP_HEIGHT, 3, NULL));
    const NsLevel *level = ns_document_get_level(document);
    NsCamera camera = camera_at(50, 50);
    NsTileFeed *feed = ns_tile_feed_new(&camera, ns_level_get_bounds(level));
    nav_mesh_unref(ns_level_baker_bake(baker, level, 0,
                                       &(NsBakeOptions){.preview = ns_tile_feed_get_preview(feed)}, NULL));
    g_assert_true(ns_tile_feed_count(feed).has_links);
    g_autoptr(GArray) segment_links = NULL;
    g_autoptr(GArray) linked = ns_tile_feed_take_links(feed, &segment_links);
    ns_tile_feed_free(feed);
    g_autoptr(NsInterim) first = ns_interim_new_linked(NULL, linked, segment_links);
    g_autoptr(NsInterim) again = ns_interim_new_linked(first, linked, segment_links);
    g_autoptr(GArray) shown = ns_interim_list_segment_links(again, drops);
    guint far_drops = 0, near_jumps = 0;
    for (guint i = 0; i < shown->len; i++) {
        const NavLink *link = &g_array_index(shown, NavLink, i);
        far_drops += link->start[0].x < 0 && link->kind == NAV_LINK_DROP;
        near_jumps += link->start[0].x > 0 && link->kind == NAV_LINK_JUMP;
    }
    g_assert_cmpuint(far_drops, >=, 4);
    g_assert_cmpuint(near_jumps, ==, segment_links->len);
    g_assert_cmpuint(near_jumps, >=, 4);
    g_assert_cmpuint(far_drops + near_jumps, ==, shown->len);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/interim/the-frustum-holds-what-is-on-screen", test_the_frustum_holds_what_is_on_screen);
    g_test_add_func("/interim/tiles-in-view-come-first", test_tiles_in_view_come_first);
    g_test_add_func("/interim/patches-replace-what-they-overlap", test_patches_replace_what_they_overlap);
    g_test_add_func("/interim/the-view-is-shown-before-there-is-a-mesh",
                    test_the_view_is_shown_before_there_is_a_mesh);
    g_test_add_func("/interim/links-in-view-come-first", test_links_in_view_come_first);
    g_test_add_func("/interim/unchanged-links-keep-their-bundle", test_unchanged_links_keep_their_bundle);
    return g_test_run();
}
