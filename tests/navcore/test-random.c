/* The invariants on seeded random levels. `-m thorough` tries many more. */
#include "scene.h"

static void check_paths(const Scene *scene)
{
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    NavFilter filter = nav_filter_defaults();
    filter.avoided = 1 << 3;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    uint64_t seed = 0;
    NavPoint from, to;
    for (int i = 0; i < 40 && nav_query_random_point(scene->query, NULL, &seed, &from); i++) {
        g_assert_true(nav_query_random_point(scene->query, &from, &seed, &to));
        g_assert_cmpint(nav_query_path(scene->query, from.position, to.position, 0.01, path, NULL), ==,
                        NAV_OK);
        g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
        size_t count;
        const NavVec3 *points = nav_path_ground_points(path, &count);
        for (size_t k = 1; k < count; k++) {
            NavVec3 a = points[k - 1], b = points[k],
                    middle = xyz((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
            g_assert_true(nav_query_nearest(scene->query, middle, 0.01, &(NavPoint){0}));
        }
        double cost = nav_path_cost(path);
        g_assert_cmpint(nav_query_path(scene->query, to.position, from.position, 0.01, path, NULL), ==,
                        NAV_OK);
        g_assert_cmpfloat_with_epsilon(nav_path_cost(path), cost, 1e-3);
    }
}

static void check_scene(Scene *scene)
{
    scene_bake(scene);
    check_paths(scene);
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = NULL;
    NavError error = {0};
    nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, &error);
    g_assert_cmpstr(error.message, ==, "");

    NavBakeOptions options = nav_bake_options_defaults();
    options.flags |= NAV_BAKE_SCALAR;
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) without_avx = bake_or_fail(baker, &scene->settings, &options);
    assert_same_bytes(without_avx, scene->mesh);
}

static void test_blockout(gconstpointer seed)
{
    g_autoptr(Scene) scene = scene_new_random(GPOINTER_TO_UINT(seed));
    check_scene(scene);
    g_assert_cmpfloat(nav_mesh_area(scene->mesh), >, 50);
}

static void test_soup(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-12, -1, -12), xyz(12, 0, 12));
    for (int i = 0; i < 150; i++) {
        NavVec3 corners[3];
        scene->area = GPOINTER_TO_UINT(seed) % 3 == 0 ? (uint32_t)i % 6 : NAV_AREA_WALKABLE;
        double x = g_rand_double_range(random, -12, 12), z = g_rand_double_range(random, -12, 12);
        double y = i % 3 ? 0 : g_rand_double_range(random, 0, 8), size = g_rand_double_range(random, 0.01, 5);
        for (int k = 0; k < 3; k++)
            corners[k] =
                xyz(x + g_rand_double_range(random, -size, size), y + g_rand_double_range(random, -0.3, 0.5),
                    z + g_rand_double_range(random, -size, size));
        scene_add_triangles(scene, corners, 3, (uint32_t[]){0, 1, 2}, 1);
    }
    scene->settings.radius = g_rand_double_range(random, 0.15, 0.5);
    scene->settings.min_region_area = 0;
    check_scene(scene);
    g_assert_cmpuint(nav_mesh_polygon_count(scene->mesh), >, 0);
}

static void add_seed(guint seed)
{
    g_autofree char *blockout = g_strdup_printf("/random/blockout/%u", seed);
    g_autofree char *soup = g_strdup_printf("/random/soup/%u", seed);
    g_test_add_data_func(blockout, GUINT_TO_POINTER(seed), test_blockout);
    g_test_add_data_func(soup, GUINT_TO_POINTER(seed), test_soup);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    /* Area borders that nearly meet, very steep stairs, and round corners that just cross a cell's side. */
    static const guint awkward[] = {30, 33, 88, 90, 106, 546, 972, 1837, 2048, 2106, 3834};
    guint count = g_test_thorough() ? 1000 : 25;
    for (guint seed = 1; seed <= count; seed++)
        add_seed(seed);
    for (size_t i = 0; i < G_N_ELEMENTS(awkward); i++)
        if (awkward[i] > count)
            add_seed(awkward[i]);
    return g_test_run();
}
