/* Moving along the surface, and the nearest wall. */
#include "play.h"

static NavPoint point_at(const Scene *scene, NavVec3 local)
{
    NavPoint point;
    g_assert_true(nav_query_height(scene->query, scene_to_world(scene, local), 0.3, &point));
    return point;
}

static void assert_moves(const Scene *scene, NavVec3 from, NavVec3 to, bool meets_wall, NavVec3 expected)
{
    NavPoint end;
    g_assert_cmpint(
        nav_query_move_along(scene->query, point_at(scene, from), scene_to_world(scene, to), &end), ==,
        meets_wall);
    g_assert_cmpfloat(plan_distance(end.position, scene_to_world(scene, expected)), <, 0.06);
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, end.position).y, expected.y, 0.02);
}

static NavWall find_wall(NavQuery *query, NavPoint from, double reach)
{
    NavWall wall;
    g_assert_cmpint(nav_query_nearest_wall(query, from, reach, &wall, NULL), ==, NAV_OK);
    return wall;
}

/* A yard with a ramp up to a deck, and water. */
static void build_yard(Scene *scene)
{
    scene_add_box(scene, xyz(-30, -1, -30), xyz(30, 0, 30));
    scene_add_ramp(scene, xyz(-8, 0, -2), xyz(0, 4, 2));
    scene_add_box(scene, xyz(0, 3.8, -2), xyz(20, 4, 2));
    scene->adds_volumes = true;
    scene->area = 4;
    scene_add_box(scene, xyz(-20, -1, 10), xyz(-10, 1, 20));
    scene_bake(scene);
}

static void avoid_water(const Scene *scene)
{
    NavFilter filter = nav_filter_defaults();
    filter.avoided = 1 << 4;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
}

static void test_moving(Scene *scene)
{
    build_yard(scene);
    assert_moves(scene, xyz(-12, 0, 0), xyz(5, 0, 0), false, xyz(5, 4, 0));
    assert_moves(scene, xyz(5, 4, 0), xyz(15, 0, 10), true, xyz(15, 4, 1.5));
    assert_moves(scene, xyz(5, 0, 0), xyz(15, 0, 10), false, xyz(15, 0, 10));
    assert_moves(scene, xyz(-25, 0, 28), xyz(25, 0, 50), true, xyz(25, 0, 29.5));
    assert_moves(scene, xyz(20, 0, 25), xyz(40, 0, 40), true, xyz(29.5, 0, 29.5));
    assert_moves(scene, xyz(-18, 0, 8), xyz(-12, 0, 14), false, xyz(-12, 0, 14));
    avoid_water(scene);
    assert_moves(scene, xyz(-18, 0, 8), xyz(-12, 0, 14), true, xyz(-12, 0, 10));
}

static void test_walls(Scene *scene)
{
    build_yard(scene);
    NavWall wall = find_wall(scene->query, point_at(scene, xyz(10, 4, 0.5)), 5);
    g_assert_cmpfloat_with_epsilon(wall.distance, 1, 0.05);
    g_assert_cmpfloat(plan_distance(wall.point.position, scene_to_world(scene, xyz(10, 4, 1.5))), <, 0.06);
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, wall.point.position).y, 4, 0.02);
    NavWall touched = find_wall(scene->query, wall.point, 5);
    g_assert_cmpfloat(touched.distance, <, 1e-3);
    g_assert_cmpfloat(plan_distance(touched.normal, wall.normal), <, 1e-3);

    NavPoint under = point_at(scene, xyz(10, 0, 0.5));
    wall = find_wall(scene->query, under, 5);
    g_assert_cmpuint(wall.point.polygon, ==, 0);
    g_assert_cmpfloat(wall.distance, ==, 5);
    g_assert_cmpfloat_with_epsilon(find_wall(scene->query, under, INFINITY).distance, 9.5, 0.05);
    avoid_water(scene);
    g_assert_cmpfloat_with_epsilon(find_wall(scene->query, point_at(scene, xyz(-15, 0, 8)), 5).distance, 2,
                                   0.05);
}

/* A random walk stays on the mesh. No ray is stopped short of the nearest wall. */
static void test_random_levels(void)
{
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        scene_bake(scene);
        NavPoint at, end, ground;
        for (uint64_t state = seed, step = 0; step < 600; step++, at = end) {
            if (step % 20 == 0)
                g_assert_true(nav_query_random_point(scene->query, NULL, &state, &at));
            double angle = g_rand_double_range(random, 0, 2 * G_PI),
                   length = g_rand_double_range(random, 0, 6);
            NavVec3 to = xyz(at.position.x + length * cos(angle), 0, at.position.z + length * sin(angle));
            NavWall wall = find_wall(scene->query, at, INFINITY);
            g_assert_cmpfloat_with_epsilon(plan_distance(wall.point.position, at.position), wall.distance,
                                           1e-6);
            g_assert_cmpfloat_with_epsilon(hypot(wall.normal.x, wall.normal.z), 1, 1e-9);
            g_assert_cmpfloat(find_wall(scene->query, wall.point, 1).distance, <, 1e-6);
            if (nav_query_raycast(scene->query, at, to, &end, NULL))
                g_assert_cmpfloat(plan_distance(end.position, at.position), >=, wall.distance - 1e-3);

            nav_query_move_along(scene->query, at, to, &end);
            g_assert_cmpfloat(plan_distance(end.position, at.position), <=, length + 1e-3);
            g_assert_true(nav_query_nearest(scene->query, end.position, 1e-3, &ground));
            g_assert_cmpuint(nav_mesh_island(scene->mesh, end.polygon), ==,
                             nav_mesh_island(scene->mesh, at.polygon));
        }
    }
}

static void test_bad_input_and_no_memory(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    build_yard(scene);
    NavPoint start = point_at(scene, xyz(10, 0, 10)), end;
    NavWall wall;
    g_assert_false(nav_query_move_along(scene->query, start, xyz(NAN, 0, 0), &end));
    g_assert_cmpfloat(plan_distance(end.position, start.position), ==, 0);
    g_assert_false(nav_query_move_along(scene->query, (NavPoint){0}, xyz(1, 0, 0), &end));
    assert_moves(scene, xyz(10, 0, 10), xyz(1e100, 0, 10), true, xyz(29.5, 0, 10));
    g_assert_cmpint(nav_query_nearest_wall(scene->query, start, NAN, &wall, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_query_nearest_wall(scene->query, (NavPoint){0}, 1, &wall, NULL), ==,
                    NAV_ERROR_INVALID);

    NavStatus status = NAV_ERROR_NO_MEMORY;
    for (long allowed = 0; status != NAV_OK; allowed++) {
        long left = G_MAXLONG;
        NavAllocator allocator = allocator_failing_after(&left);
        g_autoptr(NavQuery) query = NULL;
        g_assert_cmpint(nav_query_create(scene->mesh, &allocator, &query, NULL), ==, NAV_OK);
        left = allowed;
        status = nav_query_nearest_wall(query, start, INFINITY, &wall, NULL);
        g_assert_cmpint(status, ==, left < 0 ? NAV_ERROR_NO_MEMORY : NAV_OK);
        left = G_MAXLONG;
        g_assert_cmpfloat(find_wall(query, start, INFINITY).distance, ==,
                          find_wall(scene->query, start, INFINITY).distance);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/surface/moving", test_moving);
    add_placed_test("/surface/walls", test_walls);
    g_test_add_func("/surface/random-levels", test_random_levels);
    g_test_add_func("/surface/bad-input-and-no-memory", test_bad_input_and_no_memory);
    return g_test_run();
}
