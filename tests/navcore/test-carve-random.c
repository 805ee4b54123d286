/* Random obstacles on seeded random levels. `-m thorough` tries many more. */
#include "carve/cutter.h"
#include "carving.h"
#include "rounds.h"

enum {
    MOST_OBSTACLES = 14
};

static double draw_length(GRand *random)
{
    switch (g_rand_int_range(random, 0, 16)) {
    case 0:
        return g_rand_double_range(random, 0.01, 0.1);
    case 1:
        return g_rand_double_range(random, 5, 60);
    default:
        return 0.25 * g_rand_int_range(random, 1, 12);
    }
}

static NavObstacle draw_loose(const Scene *scene, GRand *random)
{
    uint64_t seed = g_rand_int(random);
    NavPoint ground;
    g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &ground));
    double width = draw_length(random), height = draw_length(random), depth = draw_length(random);
    NavVec3 at = ground.position;
    at.y += height / 2 + (g_rand_int_range(random, 0, 4) ? 0 : g_rand_double_range(random, -3, 3));
    NavObstacleShape shape = g_rand_int_range(random, 0, 3);
    if (g_rand_boolean(random))
        return obstacle_at(shape, xyz(round(at.x), at.y, round(at.z)), xyz(width, height, depth), 0, 0);
    double tilt = g_rand_boolean(random) ? 0 : g_rand_double_range(random, -90, 90);
    return obstacle_at(shape, at, xyz(width, height, depth), g_rand_double_range(random, 0, 360), tilt);
}

/* A box whose cut runs along an edge of the mesh or through a vertex, to within a few lattice units. */
static NavObstacle draw_aligned(const Scene *scene, GRand *random)
{
    const NavMesh *mesh = scene->mesh;
    const NavTile *tile = nav_mesh_tile(mesh, (size_t)g_rand_int_range(random, 0, (gint32)mesh->tile_count));
    uint32_t edge = (uint32_t)g_rand_int_range(random, 0, (gint32)tile->edge_count);
    if (tile->first_seam[NAV_SIDES] > 0 && g_rand_boolean(random))
        edge = tile->seams[g_rand_int_range(random, 0, (gint32)tile->first_seam[NAV_SIDES])].edge;
    NavVec3 a = nav_tile_to_world(tile, nav_tile_edge_start(tile, edge)),
            b = nav_tile_to_world(tile, nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)));
    double unit = tile->cell_size / NAV_CELL_UNITS, angle = atan2(a.z - b.z, b.x - a.x);
    const double askew[] = {0, 0, G_PI, G_PI, 2e-5, G_PI - 1e-4, G_PI / 4, 1};
    angle += askew[g_rand_int_range(random, 0, G_N_ELEMENTS(askew))];
    double width = draw_length(random), depth = draw_length(random);
    double beyond = nav_weld_reach(tile->cell_size) + g_rand_int_range(random, 2, 15) / 2.0;
    double aside = depth / 2 + mesh->settings.radius + unit * beyond;
    NavVec3 at = nav_mix(a, b, g_rand_int_range(random, 0, 3) / 2.0);
    at = xyz(at.x + sin(angle) * aside, at.y + 0.5, at.z + cos(angle) * aside);
    return obstacle_at(NAV_OBSTACLE_BOX, at, xyz(width, 1.5, depth), angle * 180 / G_PI, 0);
}

static NavObstacle draw_twin(const Scene *scene, GRand *random, NavObstacle original)
{
    double unit = scene->mesh->settings.cell_size / NAV_CELL_UNITS;
    for (int i = 0; i < 8; i++)
        original.transform[i < 4 ? 0 : 2][i % 4] += unit * g_rand_int_range(random, -2, 3);
    return original;
}

static void check_paths(NavMesh *carved, NavMesh *baked)
{
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_query_create(carved, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    uint64_t seed = 0;
    NavPoint from, to;
    for (int i = 0; i < 4 && nav_query_random_point(query, NULL, &seed, &from); i++) {
        g_assert_true(nav_query_random_point(query, &from, &seed, &to));
        g_assert_cmpint(nav_query_path(query, from.position, to.position, 0.01, path, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
        size_t count;
        const NavVec3 *points = nav_path_ground_points(path, &count);
        for (size_t k = 1; k < count; k++)
            g_assert_true(
                nav_query_nearest(query, nav_mix(points[k - 1], points[k], 0.5), 0.01, &(NavPoint){0}));
        double cost = nav_path_cost(path);
        g_assert_cmpint(nav_query_path(query, to.position, from.position, 0.01, path, NULL), ==, NAV_OK);
        g_assert_cmpfloat_with_epsilon(nav_path_cost(path), cost, 1e-3);
        nav_query_set_mesh(query, baked);
        g_assert_cmpint(nav_query_path(query, from.position, to.position, 0.03, path, NULL), ==, NAV_OK);
        g_assert_cmpfloat(nav_path_cost(path), <, cost + 0.05);
        nav_query_set_mesh(query, carved);
    }
}

static void check_against_fresh(NavMesh *carved, NavMesh *baked, const NavObstacle *obstacles, size_t count)
{
    g_autoptr(NavCarver) carver = carver_new();
    for (size_t i = 0; i < count; i++)
        set_or_fail(carver, i, obstacles[count - 1 - i]);
    g_autoptr(NavMesh) fresh = carve_or_fail(carver, baked);
    assert_same_mesh(carved, fresh);
}

static size_t change_some(const Scene *scene, GRand *random, NavCarver *carver, NavObstacle *obstacles,
                          size_t count)
{
    for (int changes = g_rand_int_range(random, 1, 8); changes > 0; changes--) {
        int kind = g_rand_int_range(random, 0, 10);
        if (kind == 0 && count > 0) {
            nav_carver_remove_obstacle(carver, --count);
            continue;
        }
        size_t id = (size_t)g_rand_int_range(random, 0, MOST_OBSTACLES);
        id = MIN(id, count);
        if (kind == 1 && id > 0)
            obstacles[id] = draw_twin(scene, random, obstacles[id - 1]);
        else
            obstacles[id] = kind < 6 ? draw_aligned(scene, random) : draw_loose(scene, random);
        set_or_fail(carver, id, obstacles[id]);
        count += id == count;
    }
    return count;
}

static void test_level(gconstpointer seed)
{
    g_autoptr(Scene) scene = scene_new_random(GPOINTER_TO_UINT(seed));
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(NavCarver) carver = carver_new();
    scene_bake(scene);
    NavObstacle obstacles[MOST_OBSTACLES];
    size_t count = 0;
    for (guint round = 0; round < count_rounds(5, 12, 12); round++) {
        count = change_some(scene, random, carver, obstacles, count);
        g_autoptr(NavMesh) carved = carve_or_fail(carver, scene->mesh);
        check_carving(carved, scene->mesh, obstacles, count);
        check_against_fresh(carved, scene->mesh, obstacles, count);
        check_paths(carved, scene->mesh);
    }
    while (count > 0)
        nav_carver_remove_obstacle(carver, --count);
    g_autoptr(NavMesh) restored = carve_or_fail(carver, scene->mesh);
    g_assert_true(restored == scene->mesh);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 1; seed <= 1000; seed++) {
        /* These cut along a riser, or end on one. The last has a path along a sliver. */
        bool is_hard = seed == 35 || seed == 74 || seed == 135 || seed == 218 || seed == 249;
        if (seed > 20 && !is_hard && !g_test_thorough())
            continue;
        g_autofree char *name = g_strdup_printf("/carve-random/%u", seed);
        g_test_add_data_func(name, GUINT_TO_POINTER(seed), test_level);
    }
    return g_test_run();
}
