#include "carving.h"
#include "rounds.h"

static NavObstacle box_between(const Scene *scene, NavVec3 low, NavVec3 high)
{
    NavVec3 centre = xyz((low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2);
    return obstacle_at(NAV_OBSTACLE_BOX, scene_to_world(scene, centre),
                       xyz(high.x - low.x, high.y - low.y, high.z - low.z), scene->placement.yaw, 0);
}

/* The scene's query then has the carved mesh. */
static NavMesh *carve_scene(Scene *scene, const NavObstacle *obstacles, size_t count)
{
    g_autoptr(NavCarver) carver = carver_new();
    for (size_t i = 0; i < count; i++)
        set_or_fail(carver, i, obstacles[i]);
    g_autoptr(NavMesh) carved = carve_or_fail(carver, scene->mesh);
    check_carving(carved, scene->mesh, obstacles, count);
    nav_query_set_mesh(scene->query, carved);
    return carved;
}

static NavMesh *carve_box(Scene *scene, NavVec3 low, NavVec3 high)
{
    return carve_scene(scene, (NavObstacle[]){box_between(scene, low, high)}, 1);
}

static void test_gap(Scene *scene)
{
    scene_add_box(scene, xyz(-8, -1, -3), xyz(8, 0, 3));
    scene_bake(scene);
    const double gaps[] = {0.8, 0.999, 1.005, 1.4};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        NavObstacle crates[] = {box_between(scene, xyz(-1, 0, -3), xyz(1, 1, -gaps[i] / 2)),
                                box_between(scene, xyz(-1, 0, gaps[i] / 2), xyz(1, 1, 3))};
        carve_scene(scene, crates, 2);
        g_assert_cmpint(scene_connects(scene, xyz(-5, 0, 0), xyz(5, 0, 0)), ==, gaps[i] > 1);
    }
}

static void test_patch(Scene *scene)
{
    scene_add_box(scene, xyz(-6, -0.1, -6), xyz(6, 0, 6));
    scene_add_box(scene, xyz(-6, 2.4, -6), xyz(6, 2.5, 6));
    scene_bake(scene);
    NavVec3 corners[] = {xyz(-1, 0, -7), xyz(-1, 0, 5.4), xyz(1, 0, 5.4), xyz(1, 0, -7)};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        corners[i] = scene_to_world(scene, corners[i]);
    g_autoptr(NavCarver) carver = carver_new();
    g_assert_cmpint(nav_carver_add_patch(carver, corners, 2, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_carver_add_patch(carver, corners, 4, NULL), ==, NAV_OK);
    g_autoptr(NavMesh) carved = carve_or_fail(carver, scene->mesh);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh) - nav_mesh_area(carved), 2 * 10.9, 0.1);
    nav_query_set_mesh(scene->query, carved);
    g_assert_true(scene_connects(scene, xyz(-5, 0, 0), xyz(5, 0, 0)));
}

static void test_storeys(Scene *scene)
{
    scene_add_box(scene, xyz(-6, -0.1, -6), xyz(6, 0, 6));
    scene_add_box(scene, xyz(-6, 2.4, -6), xyz(6, 2.5, 6));
    scene_bake(scene);
    const struct {
        double bottom, top;
        bool cuts_lower, cuts_upper;
    } cases[] = {{0, 1, true, false},     {0, 0.02, true, false},  {0, 2.5, true, false},
                 {2.5, 3, false, true},   {1.9, 2.4, true, false}, {2, 2.4, false, false},
                 {-0.3, 0, false, false}, {0, 4, true, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        carve_box(scene, xyz(-1, cases[i].bottom, -1), xyz(1, cases[i].top, 1));
        g_assert_cmpint(scene_is_walkable(scene, xyz(0, 0, 0)), !=, cases[i].cuts_lower);
        g_assert_cmpint(scene_is_walkable(scene, xyz(0, 2.5, 0)), !=, cases[i].cuts_upper);
    }
}

static void test_ramp(Scene *scene)
{
    scene_add_box(scene, xyz(-12, -1, -6), xyz(12, 0, 6));
    const NavVec3 ramp[] = {{-8, 0, -3}, {-8, 0, 3}, {8, 8, 3}, {8, 8, -3}};
    scene_add_triangles(scene, ramp, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
    scene_bake(scene);

    /* The ground is above this one's top on the uphill side. */
    carve_box(scene, xyz(-0.1, 3.95, -0.1), xyz(0.1, 4.1, 0.1));
    g_assert_false(scene_is_walkable(scene, xyz(0.59, 4.3, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(0.62, 4.3, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(0, 0, 0)));

    NavObstacle plank = obstacle_at(NAV_OBSTACLE_BOX, scene_to_world(scene, xyz(0, 4.1, 0)), xyz(16, 0.2, 1),
                                    scene->placement.yaw, atan(0.5) * 180 / G_PI);
    carve_scene(scene, &plank, 1);
    g_assert_false(scene_is_walkable(scene, xyz(-6, 1, 0.9)));
    g_assert_false(scene_is_walkable(scene, xyz(6, 7, 0.9)));
    g_assert_true(scene_is_walkable(scene, xyz(4, 0, 0)));

    carve_box(scene, xyz(-50, 0, -50), xyz(50, 3, 50));
    g_assert_false(scene_is_walkable(scene, xyz(-2.1, 2.95, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(-1.8, 3.1, 0)));
}

static void test_any_size_and_number(Scene *scene)
{
    scene_add_box(scene, xyz(-25, -1, -25), xyz(25, 0, 25));
    scene_bake(scene);
    NavMesh *nothing = carve_box(scene, xyz(-1e5, 0, -1e5), xyz(1e5, 1, 1e5));
    g_assert_cmpuint(nav_mesh_polygon_count(nothing), ==, 0);
    g_assert_false(nav_query_nearest(scene->query, scene->placement.offset, 1000, &(NavPoint){0}));
    g_assert_false(nav_query_random_point(scene->query, NULL, &(uint64_t){0}, &(NavPoint){0}));

    NavObstacle many[400];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(many); i++) {
        double x = g_rand_double_range(random, -15, 15), z = g_rand_double_range(random, -15, 15);
        double side = g_rand_double_range(random, 0.01, 1);
        many[i] = obstacle_at(i % 3, scene_to_world(scene, xyz(x, 0.5, z)), xyz(side, 1, side), (double)i, 0);
    }
    many[0] =
        obstacle_at(NAV_OBSTACLE_CYLINDER, scene_to_world(scene, xyz(115, 0, 0)), xyz(200, 2, 200), 0, 0);
    carve_scene(scene, many, count_rounds(150, G_N_ELEMENTS(many), G_N_ELEMENTS(many)));
}

static Scene *bake_yard(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-40, -1, -8), xyz(40, 0, 8));
    scene_bake(scene);
    return scene;
}

/* Whether the mesh has the hole of a crate of a metre, and just there. */
static bool has_hole_at(Scene *scene, NavCarver *carver, double x)
{
    g_autoptr(NavMesh) carved = carve_or_fail(carver, scene->mesh);
    nav_query_set_mesh(scene->query, carved);
    return !scene_is_walkable(scene, xyz(x - 0.99, 0, 0)) && !scene_is_walkable(scene, xyz(x + 0.99, 0, 0));
}

static void move_crate(NavCarver *carver, double x, double yaw, uint32_t flags)
{
    NavObstacle crate = obstacle_at(NAV_OBSTACLE_BOX, xyz(x, 0.5, 0), xyz(1, 1, 1), yaw, 0);
    crate.move_threshold = 0.1;
    crate.flags = flags;
    set_or_fail(carver, 7, crate);
}

static void test_move_threshold(void)
{
    g_autoptr(Scene) scene = bake_yard();
    g_autoptr(NavCarver) carver = carver_new();
    move_crate(carver, 0, 0, NAV_OBSTACLE_CARVES);
    g_autoptr(NavMesh) first = carve_or_fail(carver, scene->mesh);
    move_crate(carver, 0.06, 0, NAV_OBSTACLE_CARVES);
    nav_carver_advance(carver, 10);
    g_autoptr(NavMesh) second = carve_or_fail(carver, first);
    g_assert_true(second == first);
    move_crate(carver, 0.12, 0, NAV_OBSTACLE_CARVES);
    g_assert_true(has_hole_at(scene, carver, 0.12));
    move_crate(carver, 0.12, 45, NAV_OBSTACLE_CARVES);
    g_assert_true(has_hole_at(scene, carver, 0.3));
    move_crate(carver, 0.12, 45, 0);
    g_assert_false(has_hole_at(scene, carver, 0.12));
}

static void test_only_stationary(void)
{
    const uint32_t flags = NAV_OBSTACLE_CARVES | NAV_OBSTACLE_CARVES_ONLY_STATIONARY;
    g_autoptr(Scene) scene = bake_yard();
    g_autoptr(NavCarver) carver = carver_new();
    move_crate(carver, 0, 0, flags);
    g_assert_true(has_hole_at(scene, carver, 0));
    move_crate(carver, 3, 0, flags);
    for (int tick = 0; tick < 30; tick++) {
        g_autoptr(NavMesh) carved = carve_or_fail(carver, scene->mesh);
        g_assert_true(carved == scene->mesh);
        g_assert_false(nav_carver_is_carving(carver, 7));
        move_crate(carver, 3.05, 0, flags);
        nav_carver_advance(carver, 1.0 / 60);
    }
    g_assert_true(nav_carver_is_carving(carver, 7));
    g_assert_true(has_hole_at(scene, carver, 3.05));
    nav_carver_remove_obstacle(carver, 7);
    nav_carver_remove_obstacle(carver, 8);
    g_assert_false(nav_carver_is_carving(carver, 7));
}

static NavPathStatus cross(Scene *scene, NavVec3 *take_off)
{
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_path(scene->query, scene_to_world(scene, xyz(-8, 0, 0)),
                                   scene_to_world(scene, xyz(8, 0, 0)), 1, path, NULL),
                    ==, NAV_OK);
    size_t count;
    if (nav_path_link_count(path) > 0)
        *take_off = scene_to_local(scene, nav_path_corners(path, &count)[nav_path_link(path, 0)->corner]);
    g_assert_cmpint(scene_connects(scene, xyz(-8, 0, 0), xyz(8, 0, 0)), ==,
                    nav_path_status(path) == NAV_PATH_COMPLETE);
    return nav_path_status(path);
}

static void bake_with_link(Scene *scene, double width)
{
    NavLink link = nav_link_defaults();
    nav_link_set_ends(&link, scene_to_world(scene, xyz(-2, 0, 0)), scene_to_world(scene, xyz(2, 0, 0)),
                      width);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_assert_cmpint(nav_baker_set_link(baker, &link, NULL), ==, NAV_OK);
    nav_mesh_unref(scene->mesh);
    scene->mesh = bake_or_fail(baker, &scene->settings, NULL);
}

static void test_links(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -1, -6), xyz(-1, 0, 6));
    scene_add_box(scene, xyz(1, -1, -6), xyz(10, 0, 6));
    scene_bake(scene);
    NavVec3 take_off = {0, 0, 0};
    bake_with_link(scene, 0);
    g_assert_cmpuint(nav_mesh_link_faults(carve_box(scene, xyz(-5, 0, -1), xyz(-4, 1, 1)), 0), ==, 0);
    g_assert_cmpint(cross(scene, &take_off), ==, NAV_PATH_COMPLETE);
    for (int x = -2; x <= 2; x += 4) {
        NavMesh *covered = carve_box(scene, xyz(x - 0.2, 0, -1), xyz(x + 0.2, 1, 1));
        g_assert_cmpuint(nav_mesh_link_faults(covered, 0), ==, NAV_LINK_COVERED);
        g_assert_cmpint(cross(scene, &take_off), ==, NAV_PATH_PARTIAL);
    }
    bake_with_link(scene, 6);
    for (int x = -2; x <= 2; x += 4) {
        NavMesh *narrowed = carve_box(scene, xyz(x - 0.2, 0, -4), xyz(x + 0.2, 1, 1));
        g_assert_cmpuint(nav_mesh_link_faults(narrowed, 0), ==, 0);
        g_assert_cmpint(cross(scene, &take_off), ==, NAV_PATH_COMPLETE);
        g_assert_cmpfloat(take_off.z, >=, 1.5);
    }
}

static void test_rebake_recuts_only_what_changed(void)
{
    g_autoptr(Scene) scene = bake_yard();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavCarver) carver = carver_new();
    NavObstacle crates[] = {box_between(scene, xyz(-22, 0, -1), xyz(-20, 1, 1)),
                            box_between(scene, xyz(30, 0, 2), xyz(31, 1, 3))};
    set_or_fail(carver, 0, crates[0]);
    set_or_fail(carver, 1, crates[1]);
    g_autoptr(NavMesh) baked = bake_or_fail(baker, &scene->settings, NULL);
    g_autoptr(NavMesh) before = carve_or_fail(carver, baked);
    scene_add_box(scene, xyz(31, 0, 3), xyz(33, 3, 4));
    g_assert_cmpint(nav_baker_set_object(baker, 1, &g_array_index(scene->objects, NavObject, 1), NULL), ==,
                    NAV_OK);
    g_autoptr(NavMesh) rebaked = bake_or_fail(baker, &scene->settings, NULL);
    g_autoptr(NavMesh) after = carve_or_fail(carver, rebaked);
    check_carving(after, rebaked, crates, 2);
    size_t reused = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(after); i++) {
        bool is_same = nav_mesh_tile(after, i) == nav_mesh_tile(before, i);
        g_assert_cmpint(is_same, ==, nav_mesh_tile(rebaked, i) == nav_mesh_tile(baked, i));
        reused += is_same && nav_mesh_tile(after, i) != nav_mesh_tile(rebaked, i);
    }
    g_assert_cmpuint(reused, ==, 4);

    scene->settings.radius = 0.3;
    g_autoptr(NavMesh) slimmer = bake_or_fail(baker, &scene->settings, NULL);
    g_autoptr(NavMesh) last = carve_or_fail(carver, slimmer);
    check_carving(last, slimmer, crates, 2);
    g_autoptr(GBytes) stored = mesh_to_bytes(last);
    g_autoptr(GBytes) as_baked = mesh_to_bytes(slimmer);
    g_assert_true(g_bytes_equal(stored, as_baked));
}

static void test_footprint(void)
{
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    NavObstacle obstacle = obstacle_at(NAV_OBSTACLE_BOX, xyz(1, 2, 3), xyz(2, 1, 4), 30, 0);
    g_assert_cmpuint(nav_obstacle_footprint(&obstacle, 0, corners), ==, 4);
    g_assert_cmpfloat_with_epsilon(plan_distance(corners[0], corners[2]), sqrt(20), 1e-9);
    for (int power = 0; power < 6; power++) {
        double width = pow(10, power);
        obstacle = obstacle_at(NAV_OBSTACLE_CAPSULE, xyz(0, 2, 0), xyz(width, 3, width), 10, 0);
        size_t count = nav_obstacle_footprint(&obstacle, 0.5, corners);
        g_assert_cmpuint(count, >=, 16);
        g_assert_cmpuint(count, <=, NAV_MAX_FOOTPRINT_CORNERS);
        for (size_t i = 0; i < count; i++) {
            NavVec3 a = corners[i], b = corners[(i + 1) % count];
            g_assert_cmpfloat_with_epsilon(a.y, 0.5, 1e-9);
            g_assert_cmpfloat_with_epsilon((a.z * b.x - a.x * b.z) / plan_distance(a, b), width / 2 + 0.5,
                                           1e-6);
        }
    }
}

static void test_bad_obstacles(void)
{
    g_autoptr(NavCarver) carver = carver_new();
    NavObstacle bad[] = {nav_obstacle_defaults(), nav_obstacle_defaults(), nav_obstacle_defaults(), {0}};
    const char *fields[] = {"transform", "shape", "move_threshold", "size"};
    bad[0].transform[1][3] = NAN;
    bad[1].shape = 3;
    bad[2].move_threshold = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        NavError error;
        g_assert_cmpint(nav_carver_set_obstacle(carver, 1, &bad[i], &error), ==, NAV_ERROR_INVALID);
        g_assert_true(g_str_has_prefix(error.message, fields[i]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/carve/gap", test_gap);
    add_placed_test("/carve/patch", test_patch);
    add_placed_test("/carve/storeys", test_storeys);
    add_placed_test("/carve/ramp", test_ramp);
    add_placed_test("/carve/any-size-and-number", test_any_size_and_number);
    add_placed_test("/carve/links", test_links);
    g_test_add_func("/carve/move-threshold", test_move_threshold);
    g_test_add_func("/carve/only-stationary", test_only_stationary);
    g_test_add_func("/carve/rebake-recuts-only-what-changed", test_rebake_recuts_only_what_changed);
    g_test_add_func("/carve/footprint", test_footprint);
    g_test_add_func("/carve/bad-obstacles", test_bad_obstacles);
    return g_test_run();
}
