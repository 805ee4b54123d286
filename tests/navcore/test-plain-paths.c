/* A quick search, which remembers what it sees, is tried first. An avoided area leaves only the general one.
 */
#include "rounds.h"
#include "scene.h"

/* Rows of equal pillars, where many paths tie and many corners are in line. */
static Scene *scene_new_hall(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-26, -1, -26), xyz(26, 0, 26));
    for (int x = -24; x < 24; x += 4)
        for (int z = -24; z < 24; z += 4)
            scene_add_box(scene, xyz(x, 0, z), xyz(x + 1, 3, z + 1));
    return scene;
}

enum {
    AVOIDED_AREA = 31
};

/* Every third level has ground of several costs. Every other has links, some of them nearly free. */
static NavFilter furnish(Scene *scene, guint32 level)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(level);
    NavFilter filter = nav_filter_defaults();
    scene->adds_volumes = true;
    for (int i = 0; level % 3 == 0 && i < 3; i++) {
        double x = g_rand_double_range(random, -20, 20), z = g_rand_double_range(random, -20, 20);
        scene->area = 20 + i;
        filter.costs[scene->area] = g_rand_double_range(random, 1, 4);
        scene_add_box(scene, xyz(x, -1, z), xyz(x + 5, 1, z + 3));
    }
    for (int i = 0; level % 2 == 0 && i < 6; i++) {
        double x = g_rand_double_range(random, -15, 15), z = g_rand_double_range(random, -15, 15);
        NavLink *link = scene_add_link(scene, xyz(x, 0, z), xyz(x + 2 * i - 5, 0, z + 4), i % 3);
        link->cost = level % 4 == 0 && i < 2 ? 0.5 : -1;
    }
    scene->settings.drop_height = scene->settings.jump_distance = level % 8 == 0 ? 3 : 0;
    filter.costs[NAV_AREA_JUMP] = 2;
    scene->adds_volumes = false;
    scene->area = AVOIDED_AREA;
    scene_add_box(scene, xyz(90, -1, 90), xyz(93, 0, 93));
    return filter;
}

static NavPath *find_path(NavQuery *query, const NavVec3 ends[2])
{
    NavPath *path;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_path(query, ends[0], ends[1], 1, path, NULL), ==, NAV_OK);
    return path;
}

static NavQuery *create_query(NavMesh *mesh, const NavFilter *filter)
{
    NavQuery *query;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_set_filter(query, filter, NULL), ==, NAV_OK);
    return query;
}

/* A third of them are on corners of the mesh. */
static void draw_ends(const Scene *scene, uint64_t *seed, NavVec3 ends[2])
{
    NavPoint points[2];
    for (int k = 0; k < 2; k++) {
        g_assert_true(nav_query_random_point(scene->query, k ? points : NULL, seed, &points[k]));
        const NavTile *tile = nav_mesh_tile(scene->mesh, nav_polygon_ref_tile(points[k].polygon));
        uint32_t corner = nav_tile_corner(tile, nav_polygon_ref_index(points[k].polygon), 0);
        ends[k] = (*seed >> 20) % 3 ? points[k].position : nav_tile_vertex(tile, corner);
    }
}

static void assert_on_the_ground(const Scene *scene, const NavPath *path)
{
    size_t count;
    const NavVec3 *points = nav_path_ground_points(path, &count);
    for (size_t i = 1; i < count && nav_path_link_count(path) == 0; i++) {
        NavVec3 a = points[i - 1], b = points[i];
        NavPoint near;
        g_assert_true(nav_query_nearest(scene->query, xyz((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2),
                                        0.01, &near));
    }
}

static void compare_searches(Scene *scene, guint32 level)
{
    NavFilter filter = furnish(scene, level), avoiding = filter;
    avoiding.avoided = 1U << AVOIDED_AREA;
    scene_bake(scene);
    g_assert_true(nav_mesh_area_ids(scene->mesh) & avoiding.avoided);
    g_assert_cmpint(nav_query_set_filter(scene->query, &avoiding, NULL), ==, NAV_OK);
    g_autoptr(NavQuery) seasoned = create_query(scene->mesh, &filter);
    uint64_t seed = level;
    for (int i = 0; i < 100; i++) {
        NavVec3 ends[2];
        draw_ends(scene, &seed, ends);
        g_autoptr(NavQuery) fresh = create_query(scene->mesh, &filter);
        g_autoptr(NavPath) path = find_path(seasoned, ends);
        g_autoptr(NavPath) first = find_path(fresh, ends);
        g_autoptr(NavPath) peer = find_path(scene->query, ends);
        g_assert_cmpint(nav_path_status(path), ==, nav_path_status(peer));
        g_assert_cmpfloat_with_epsilon(nav_path_cost(path), nav_path_cost(peer), 1e-6);
        assert_on_the_ground(scene, path);
        size_t count, first_count;
        const NavVec3 *points = nav_path_ground_points(path, &count);
        const NavVec3 *first_points = nav_path_ground_points(first, &first_count);
        g_assert_cmpmem(points, count * sizeof *points, first_points, first_count * sizeof *points);
    }
}

static void test_searches_agree(void)
{
    for (guint32 level = 1; level <= count_rounds(3, 9, 300); level++) {
        g_autoptr(Scene) scene = level == 1       ? scene_new_hall()
                                 : level % 4 == 2 ? scene_new_maze(level)
                                                  : scene_new_random(level);
        g_test_message("level %u", level);
        compare_searches(scene, level);
    }
}

static void test_another_mesh_starts_afresh(void)
{
    g_autoptr(Scene) old = scene_new_maze(1);
    g_autoptr(Scene) scene = scene_new_maze(2);
    scene_bake(old);
    scene_bake(scene);
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        NavVec3 ends[2];
        draw_ends(scene, &seed, ends);
        nav_query_set_mesh(old->query, i % 2 ? scene->mesh : old->mesh);
        g_autoptr(NavPath) moved = find_path(old->query, ends);
        g_autoptr(NavPath) path = find_path(scene->query, ends);
        if (i % 2)
            g_assert_cmpfloat(nav_path_cost(moved), ==, nav_path_cost(path));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plain-paths/searches-agree", test_searches_agree);
    g_test_add_func("/plain-paths/another-mesh-starts-afresh", test_another_mesh_starts_afresh);
    return g_test_run();
}
