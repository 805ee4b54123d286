#include "scene.h"

enum {
    NO_GROUND = NAV_AREA_NOT_WALKABLE,
    WATER = 4,
    MUD = 9,
};

static void add_box(Scene *scene, uint32_t area, bool is_volume, NavVec3 low, NavVec3 high)
{
    scene->area = area;
    scene->adds_volumes = is_volume;
    scene_add_box(scene, low, high);
}

static void add_floor(Scene *scene)
{
    add_box(scene, NAV_AREA_WALKABLE, false, xyz(-15, -1, -15), xyz(15, 0, 15));
}

static uint32_t area_at(const Scene *scene, NavVec3 at)
{
    NavPoint ground;
    if (!nav_query_height(scene->query, scene_to_world(scene, at), 0.3, &ground))
        return NO_GROUND;
    return nav_tile_polygon_area_id(nav_mesh_tile(scene->mesh, nav_polygon_ref_tile(ground.polygon)),
                                    nav_polygon_ref_index(ground.polygon));
}

static void test_borders_lie_where_they_are_drawn(Scene *scene)
{
    add_floor(scene);
    add_box(scene, WATER, true, xyz(-8, -1, -5), xyz(-2, 1, 20));
    add_box(scene, MUD, false, xyz(3, -1, -5), xyz(9, 0, 15));
    scene_bake(scene);
    static const double borders[] = {-8, -2, 3, 9};
    static const uint32_t areas[] = {NAV_AREA_WALKABLE, WATER, NAV_AREA_WALKABLE, MUD, NAV_AREA_WALKABLE};
    for (int row = 0; row < 180; row++) {
        for (int i = 0; i < 4; i++) {
            g_assert_cmpuint(area_at(scene, xyz(borders[i] - 0.04, 0, -4.5 + 0.1 * row)), ==, areas[i]);
            g_assert_cmpuint(area_at(scene, xyz(borders[i] + 0.04, 0, -4.5 + 0.1 * row)), ==, areas[i + 1]);
        }
    }
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 1);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 29 * 29, 2);
}

static void test_a_volume_marks_only_its_own_storey(Scene *scene)
{
    add_floor(scene);
    add_box(scene, NAV_AREA_WALKABLE, false, xyz(-5, 2.8, -5), xyz(5, 3, 5));
    add_box(scene, WATER, true, xyz(-3, 3, -3), xyz(0, 4, 3));
    add_box(scene, MUD, true, xyz(0, -1, -3), xyz(3, 0, 3));
    scene_bake(scene);
    g_assert_cmpuint(area_at(scene, xyz(-1, 3, 0)), ==, WATER);
    g_assert_cmpuint(area_at(scene, xyz(-1, 0, 0)), ==, NAV_AREA_WALKABLE);
    g_assert_cmpuint(area_at(scene, xyz(1, 3, 0)), ==, NAV_AREA_WALKABLE);
    g_assert_cmpuint(area_at(scene, xyz(1, 0, 0)), ==, MUD);
}

static void test_overlaps(Scene *scene)
{
    add_floor(scene);
    add_box(scene, MUD, false, xyz(-12, -1, -4), xyz(-4, 0, 4));
    add_box(scene, NAV_AREA_NOT_WALKABLE, false, xyz(10, -1, -4), xyz(13, 0, 4));
    add_box(scene, NAV_AREA_NOT_WALKABLE, true, xyz(5, -1, -4), xyz(7, 1, 4));
    add_box(scene, MUD, true, xyz(0, -1, -3), xyz(14, 1, 3));
    add_box(scene, WATER, true, xyz(-8, -1, -2), xyz(2, 1, 2));
    scene_bake(scene);
    static const struct {
        double x;
        uint32_t area;
    } expected[] = {{-10, MUD},     {-6, WATER}, {1, WATER},     {3, MUD},
                    {6, NO_GROUND}, {8.5, MUD},  {11, NO_GROUND}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpuint(area_at(scene, xyz(expected[i].x, 0, 0)), ==, expected[i].area);
}

static void test_the_radius_is_kept_from_not_walkable(Scene *scene)
{
    add_floor(scene);
    add_box(scene, NAV_AREA_NOT_WALKABLE, true, xyz(-5, -1, -20), xyz(-4.98, 1, 20));
    add_box(scene, NAV_AREA_NOT_WALKABLE, false, xyz(5, -1, -15), xyz(5.1, 0.05, 15));
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 3);
    for (int z = -12; z <= 12; z++) {
        g_assert_true(scene_is_walkable(scene, xyz(-5.55, 0, z)) &&
                      scene_is_walkable(scene, xyz(4.45, 0, z)));
        g_assert_false(scene_is_walkable(scene, xyz(-5.45, 0, z)) ||
                       scene_is_walkable(scene, xyz(4.55, 0, z)));
    }
}

static NavPath *find_path(const Scene *scene, const NavFilter *filter, NavVec3 from, NavVec3 to)
{
    g_assert_cmpint(nav_query_set_filter(scene->query, filter, NULL), ==, NAV_OK);
    return scene_find_path(scene, from, to);
}

static void test_a_band_is_crossed_at_the_cheapest_angle(Scene *scene)
{
    add_floor(scene);
    add_box(scene, MUD, true, xyz(-3, -1, -20), xyz(3, 1, 20));
    scene_bake(scene);
    NavFilter filter = nav_filter_defaults();
    for (int cost = 1; cost <= 81; cost *= 3) {
        double cheapest = INFINITY;
        for (int i = 0; i < 26000; i++)
            cheapest = fmin(cheapest, hypot(18, 26 - i / 1000.0) + cost * hypot(6, i / 1000.0));
        filter.costs[MUD] = cost;
        g_autoptr(NavPath) path = find_path(scene, &filter, xyz(-12, 0, -13), xyz(12, 0, 13));
        g_assert_cmpfloat_with_epsilon(nav_path_cost(path), cheapest, 0.005 * cheapest);
    }
}

/* From the mud to its edge, along that, and in again, at the angle whose sine is the ratio of the costs. */
static void test_a_path_runs_along_a_cheaper_edge(Scene *scene)
{
    add_floor(scene);
    add_box(scene, MUD, true, xyz(0, -1, -20), xyz(20, 1, 20));
    scene_bake(scene);
    NavFilter filter = nav_filter_defaults();
    filter.costs[MUD] = 2;
    g_autoptr(NavPath) path = find_path(scene, &filter, xyz(2, 0, -12), xyz(2, 0, 12));
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), 24 + 2 * 2 * sqrt(3), 0.1);
}

static void test_an_avoided_area_is_no_ground(Scene *scene)
{
    add_floor(scene);
    add_box(scene, WATER, true, xyz(-3, -1, -20), xyz(3, 1, 10));
    add_box(scene, MUD, true, xyz(-3, -1, 10), xyz(3, 1, 20));
    scene_bake(scene);
    NavFilter filter = nav_filter_defaults();
    filter.avoided = 1 << WATER;
    g_autoptr(NavPath) round = find_path(scene, &filter, xyz(-10, 0, 0), xyz(10, 0, 0));
    g_assert_cmpfloat_with_epsilon(nav_path_cost(round), 2 * hypot(7, 10) + 6, 0.35);

    filter.avoided |= 1 << MUD;
    g_autoptr(NavPath) partial = find_path(scene, &filter, xyz(-10, 0, 0), xyz(10, 0, 0));
    g_assert_cmpint(nav_path_status(partial), ==, NAV_PATH_PARTIAL);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(partial), 7, 0.05);
    g_assert_false(scene_is_walkable(scene, xyz(0, 0, 0)) ||
                   scene_connects(scene, xyz(-10, 0, 0), xyz(10, 0, 0)));
    NavPoint start, point;
    g_assert_true(nav_query_nearest(scene->query, scene_to_world(scene, xyz(-1, 0, 0)), 5, &start));
    g_assert_true(nav_query_raycast(scene->query, start, scene_to_world(scene, xyz(10, 0, 0)), &point, NULL));
    for (uint64_t seed = 0, i = 0; i < 100; i++) {
        g_assert_true(nav_query_random_point(scene->query, &start, &seed, &point));
        g_assert_cmpfloat(scene_to_local(scene, point.position).x, <, -2.95);
    }
    filter.costs[MUD] = 0.5;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_ERROR_INVALID);
}

/* What a path costs by the ground under it, a centimetre at a time and on its cheaper side. */
static double walk_and_pay(const Scene *scene, const NavFilter *filter, const NavPath *path)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    double paid = 0;
    for (size_t i = 1; i < count; i++) {
        NavVec3 a = corners[i - 1], b = corners[i];
        int steps = (int)ceil(plan_distance(a, b) / 0.01);
        double aside = 0.001 / plan_distance(a, b);
        for (int step = 0; step < steps; step++) {
            double share = (step + 0.5) / steps, x = a.x + (b.x - a.x) * share, z = a.z + (b.z - a.z) * share;
            paid +=
                fmin(
                    filter->costs[area_at(scene, xyz(x + (b.z - a.z) * aside, 0, z - (b.x - a.x) * aside))],
                    filter->costs[area_at(scene, xyz(x - (b.z - a.z) * aside, 0, z + (b.x - a.x) * aside))]) *
                plan_distance(a, b) / steps;
        }
    }
    return paid;
}

/* No way by a third point is much cheaper, and the cost that is reported is the one that is paid. */
static void test_random_patches(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Scene) scene = scene_new_maze(3);
    for (uint32_t i = 0; i < 30; i++) {
        scene->placement =
            (Placement){g_rand_double_range(random, 0, 90),
                        xyz(g_rand_double_range(random, -22, 22), 0, g_rand_double_range(random, -22, 22))};
        add_box(scene, 2 + i % 4, true, xyz(0, -1, 0),
                xyz(g_rand_double_range(random, 0.5, 12), 1, g_rand_double_range(random, 2, 12)));
    }
    scene->placement = (Placement){0, {0, 0, 0}};
    scene_bake(scene);
    NavFilter filter = nav_filter_defaults();
    filter.avoided = 1 << 5;
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        filter.costs[area] = (double[]){2, 1e6, 1, 3, 9}[area % 5];
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    NavPoint from, to, by;
    g_assert_true(nav_query_nearest(scene->query, xyz(0, 0, 0), 5, &from));
    for (uint64_t seed = 0, i = 0; i < 25; i++, from = to) {
        g_assert_true(nav_query_random_point(scene->query, &from, &seed, &to));
        g_autoptr(NavPath) path = find_path(scene, &filter, from.position, to.position);
        double cost = nav_path_cost(path);
        g_assert_cmpfloat_with_epsilon(walk_and_pay(scene, &filter, path), cost, 0.01 * cost);
        for (int k = 0; k < 4; k++) {
            g_assert_true(nav_query_random_point(scene->query, &from, &seed, &by));
            g_autoptr(NavPath) first = find_path(scene, &filter, by.position, from.position);
            g_autoptr(NavPath) second =
                find_path(scene, &filter, to.position, k ? by.position : from.position);
            g_assert_cmpfloat(cost, <, 1.005 * ((k ? nav_path_cost(first) : 0) + nav_path_cost(second)));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/areas/borders", test_borders_lie_where_they_are_drawn);
    add_placed_test("/areas/storeys", test_a_volume_marks_only_its_own_storey);
    add_placed_test("/areas/overlaps", test_overlaps);
    add_placed_test("/areas/not-walkable", test_the_radius_is_kept_from_not_walkable);
    add_placed_test("/areas/cheapest-angle", test_a_band_is_crossed_at_the_cheapest_angle);
    add_placed_test("/areas/along-an-edge", test_a_path_runs_along_a_cheaper_edge);
    add_placed_test("/areas/avoided", test_an_avoided_area_is_no_ground);
    g_test_add_func("/areas/random-patches", test_random_patches);
    return g_test_run();
}
