/* Loading and dropping the tiles of an opened asset. */
#include "play.h"

static const NavBounds everywhere = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}};

static NavAsset *open_bytes(GBytes *bytes)
{
    NavAsset *asset;
    g_assert_cmpint(
        nav_asset_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    return asset;
}

static NavMesh *load(NavAsset *asset, const NavBounds *regions, size_t count)
{
    g_assert_cmpint(nav_asset_load_tiles(asset, 0, regions, count, NULL), ==, NAV_OK);
    return nav_asset_mesh(asset, 0);
}

static NavBounds round_x(double x, double reach)
{
    return (NavBounds){{x - reach, 0, -reach}, {x + reach, 0, reach}};
}

static NavPathStatus find_path(NavMesh *mesh, NavVec3 from, NavVec3 to, double *cost)
{
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    nav_query_create(mesh, NULL, &query, NULL);
    nav_path_create(NULL, &path, NULL);
    g_assert_cmpint(nav_query_path(query, from, to, 0.5, path, NULL), ==, NAV_OK);
    *cost = nav_path_cost(path);
    return nav_path_status(path);
}

/* 200 m of road, with a gap at 100 m that a link crosses, and a teleport from 150 m to 190 m. */
static Scene *new_road(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(0, -1, 2), xyz(99, 0, 8));
    scene_add_box(scene, xyz(101, -1, 2), xyz(200, 0, 8));
    scene_add_link(scene, xyz(98, 0, 5), xyz(102, 0, 5), 2);
    NavLink *teleport = scene_add_link(scene, xyz(150, 0, 5), xyz(195, 0, 5), 0);
    teleport->motion = NAV_MOTION_TELEPORT;
    teleport->cost = 45;
    return scene;
}

static GBytes *write_road(void)
{
    g_autoptr(Scene) scene = new_road();
    scene_bake(scene);
    return mesh_to_bytes(scene->mesh);
}

static void test_paths_cross_what_is_loaded(void)
{
    g_autoptr(GBytes) bytes = write_road();
    g_autoptr(NavAsset) asset = open_bytes(bytes);
    double cost;
    g_assert_cmpuint(nav_mesh_tile_count(nav_asset_mesh(asset, 0)), ==, 0);

    NavBounds regions[] = {round_x(10, 8), round_x(120, 8), round_x(60, 50)};
    g_autoptr(NavMesh) apart = nav_mesh_ref(load(asset, regions, 2));
    g_assert_cmpuint(nav_mesh_tile_count(apart), ==, 2);
    g_assert_cmpuint(nav_mesh_link_count(apart), ==, 0);
    g_assert_true(load(asset, regions, 2) == apart);

    NavMesh *joined = load(asset, regions, 3);
    g_assert_true(nav_mesh_tile(joined, 0) == nav_mesh_tile(apart, 0));
    g_assert_cmpint(find_path(joined, xyz(10, 0, 5), xyz(120, 0, 5), &cost), ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat_with_epsilon(cost, 110, 0.1);
    g_assert_cmpint(find_path(apart, xyz(10, 0, 5), xyz(120, 0, 5), &cost), ==, NAV_PATH_PARTIAL);
    g_assert_cmpint(find_path(joined, xyz(10, 0, 5), xyz(180, 0, 5), &cost), ==, NAV_PATH_INVALID);

    NavMesh *ends = load(asset, (NavBounds[]){round_x(152, 2), round_x(196, 2)}, 2);
    g_assert_cmpuint(nav_mesh_island_count(ends), ==, 2);
    g_assert_cmpint(find_path(ends, xyz(152, 0, 5), xyz(198, 0, 5), &cost), ==, NAV_PATH_COMPLETE);
    g_assert_cmpuint(nav_mesh_tile_count(load(asset, NULL, 0)), ==, 0);
}

/* Whatever was loaded before, the mesh is that of a first load. A path on it is no cheaper than on the whole.
 */
static void test_any_order_of_loads(void)
{
    g_autoptr(Scene) scene = scene_new_linked(4);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    scene->settings.cell_size = scene->settings.radius / 5;
    scene_add_link(scene, xyz(-20, 0, -20), xyz(20, 0, 20), 3);
    scene_bake(scene);
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = open_bytes(bytes);
    guint complete = 0;
    for (uint64_t round = 0, seed = 1; round < 12; round++) {
        NavBounds regions[3];
        for (int i = 0; i < 3; i++) {
            NavVec3 low = xyz(g_rand_double_range(random, -22, 12), 0, g_rand_double_range(random, -22, 12));
            regions[i] = (NavBounds){low, xyz(low.x + 5, 0, low.z + 5)};
        }
        g_autoptr(NavAsset) fresh = open_bytes(bytes);
        NavMesh *mesh = load(asset, regions, 3);
        assert_same_bytes(mesh, load(fresh, regions, 3));
        g_assert_cmpuint(nav_mesh_tile_count(mesh), <, nav_mesh_tile_count(scene->mesh));
        g_autoptr(NavQuery) query = NULL;
        nav_query_create(mesh, NULL, &query, NULL);
        for (int i = 0; i < 5; i++) {
            NavPoint from, to;
            double cost, least;
            g_assert_true(nav_query_random_point(query, NULL, &seed, &from));
            g_assert_true(nav_query_random_point(query, NULL, &seed, &to));
            bool is_complete = find_path(mesh, from.position, to.position, &cost) == NAV_PATH_COMPLETE;
            g_assert_cmpint(is_complete, ==, nav_query_reachable(query, from, to));
            if (!is_complete)
                continue;
            g_assert_cmpint(find_path(scene->mesh, from.position, to.position, &least), ==,
                            NAV_PATH_COMPLETE);
            g_assert_cmpfloat(cost, >=, 0.98 * least);
            complete++;
        }
    }
    g_assert_cmpuint(complete, >, 10);
    assert_same_bytes(load(asset, &everywhere, 1), scene->mesh);
}

static void test_an_agent_walks_on_as_tiles_load(void)
{
    g_autoptr(Scene) scene = new_road();
    g_autoptr(Play) play = play_new(scene);
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = open_bytes(bytes);
    uint64_t id = play_add(play, play_walker(play, xyz(5, 0, 5), xyz(140, 0, 5)));
    for (int second = 0; second < 60; second++) {
        NavBounds regions[] = {round_x(play_position(play, id).x, 15), round_x(140, 5)};
        NavMesh *mesh = load(asset, regions, 2);
        g_assert_cmpuint(nav_mesh_tile_count(mesh), <=, 4);
        g_assert_cmpint(nav_sim_set_mesh(play->sim, 0, mesh, NULL, NULL), ==, NAV_OK);
        play_for(play, 1);
    }
    play_assert_arrived(play, 0.2);
}

static void test_version_3(void)
{
    g_autoptr(GMappedFile) file =
        g_mapped_file_new(g_test_get_filename(G_TEST_DIST, "version-3.navmesh", NULL), FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(NavAsset) opened = open_bytes(bytes);
    g_autoptr(NavAsset) whole = NULL;
    nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &whole, NULL);
    assert_same_bytes(load(opened, &everywhere, 1), nav_asset_mesh(whole, 0));
    g_assert_cmpuint(nav_asset_item_count(opened), ==, nav_asset_item_count(whole));

    g_assert_cmpint(nav_asset_load_tiles(whole, 0, &everywhere, 1, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_asset_load_tiles(opened, 1, &everywhere, 1, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_asset_load_tiles(opened, 0, (NavBounds[]){round_x(NAN, 1)}, 1, NULL), ==,
                    NAV_ERROR_INVALID);
}

static void test_a_failure_keeps_the_mesh(void)
{
    g_autoptr(GBytes) bytes = write_road();
    for (long allowed = 0, left = -1; left < 0; allowed++) {
        left = allowed;
        NavAllocator allocator = allocator_failing_after(&left);
        g_autoptr(NavAsset) asset = NULL;
        NavStatus status =
            nav_asset_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &allocator, &asset, NULL);
        for (int i = 0; i < 2 && status == NAV_OK; i++) {
            NavMesh *before = nav_asset_mesh(asset, 0);
            status = nav_asset_load_tiles(asset, 0, (NavBounds[]){round_x(90 + 20 * i, 15)}, 1, NULL);
            g_assert_cmpint(nav_asset_mesh(asset, 0) == before, ==, status != NAV_OK);
        }
        g_assert_cmpint(status, ==, left < 0 ? NAV_ERROR_NO_MEMORY : NAV_OK);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stream/paths-cross-what-is-loaded", test_paths_cross_what_is_loaded);
    g_test_add_func("/stream/any-order-of-loads", test_any_order_of_loads);
    g_test_add_func("/stream/an-agent-walks-on-as-tiles-load", test_an_agent_walks_on_as_tiles_load);
    g_test_add_func("/stream/version-3", test_version_3);
    g_test_add_func("/stream/a-failure-keeps-the-mesh", test_a_failure_keeps_the_mesh);
    return g_test_run();
}
