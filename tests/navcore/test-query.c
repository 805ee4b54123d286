#include "rounds.h"
#include "scene.h"

static double turn_of(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/* The ground's borders, as pairs of points. */
static GArray *list_borders(const NavMesh *mesh)
{
    GArray *borders = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        const NavTile *tile = nav_mesh_tile(mesh, t);
        for (uint32_t i = 0; i < nav_tile_polygon_count(tile); i++) {
            for (uint32_t k = 0, count = nav_tile_corner_count(tile, i); k < count; k++) {
                NavVec3 ends[2] = {nav_tile_vertex(tile, nav_tile_corner(tile, i, k)),
                                   nav_tile_vertex(tile, nav_tile_corner(tile, i, (k + 1) % count))};
                if (nav_tile_edge_is_border(tile, i, k) && ends[0].y < 1)
                    g_array_append_vals(borders, ends, 2);
            }
        }
    }
    return borders;
}

static bool can_see(const GArray *borders, NavVec3 from, NavVec3 to)
{
    const NavVec3 *ends = (const NavVec3 *)borders->data;
    for (guint i = 0; i < borders->len; i += 2)
        if ((turn_of(from, to, ends[i]) > 0) != (turn_of(from, to, ends[i + 1]) > 0) &&
            (turn_of(ends[i], ends[i + 1], from) > 0) != (turn_of(ends[i], ends[i + 1], to) > 0))
            return false;
    return true;
}

/* The peer for paths: Dijkstra over points just inside each corner that juts into the mesh. */
static double shortest_by_sight(const GArray *borders, NavVec3 from, NavVec3 to)
{
    const NavVec3 *ends = (const NavVec3 *)borders->data;
    g_autofree NavVec3 *points = g_new(NavVec3, borders->len + 2); /* Y is the distance so far */
    guint count = 0;
    points[count++] = xyz(to.x, INFINITY, to.z);
    for (guint i = 0; i < borders->len; i += 2) {
        for (guint k = 0; k < borders->len; k += 2) {
            NavVec3 a = ends[i], b = ends[k], c = ends[k + 1];
            if (ends[i + 1].x != b.x || ends[i + 1].z != b.z || turn_of(a, b, c) >= 0)
                continue;
            double first = 1e-5 / plan_distance(a, b), second = 1e-5 / plan_distance(b, c);
            points[count++] = xyz(b.x + (b.z - a.z) * first + (c.z - b.z) * second, INFINITY,
                                  b.z - (b.x - a.x) * first - (c.x - b.x) * second);
        }
    }
    for (NavVec3 here = xyz(from.x, 0, from.z);;) {
        guint nearest = 0;
        for (guint i = 0; i < count; i++) {
            double distance = here.y + plan_distance(here, points[i]);
            if (distance < points[i].y && can_see(borders, here, points[i]))
                points[i].y = distance;
            nearest = points[i].y < points[nearest].y ? i : nearest;
        }
        if (nearest == 0)
            return points[0].y;
        here = points[nearest];
        points[nearest] = points[--count];
    }
}

static void test_paths_and_rays_match_a_sight_graph(void)
{
    for (guint32 level = 1; level <= 4; level++) {
        g_autoptr(Scene) scene = scene_new_maze(level);
        scene_bake(scene);
        g_autoptr(GArray) borders = list_borders(scene->mesh);
        uint64_t seed = level;
        for (guint i = 0; i < count_rounds(90, 300, 300); i++) {
            NavPoint from, to, end;
            g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &from));
            g_assert_true(nav_query_random_point(scene->query, &from, &seed, &to));
            if (from.position.y > 1)
                continue;
            g_assert_cmpint(nav_query_raycast(scene->query, from, to.position, &end, NULL), ==,
                            !can_see(borders, from.position, to.position));
            g_autoptr(NavPath) path = scene_find_path(scene, from.position, to.position);
            if (i % 30 == 0)
                g_assert_cmpfloat_with_epsilon(nav_path_cost(path),
                                               shortest_by_sight(borders, from.position, to.position), 1e-3);
        }
    }
}

/* Ends on vertices and legs along walls are where a search can lose its way. */
static void test_paths_between_vertices(void)
{
    g_autoptr(Scene) scene = scene_new_maze(5);
    scene_bake(scene);
    g_autoptr(GArray) borders = list_borders(scene->mesh);
    const NavVec3 *ends = (const NavVec3 *)borders->data;
    for (guint i = 0; i < borders->len; i += 2) {
        g_autoptr(NavPath) along = scene_find_path(scene, ends[i], ends[i + 1]);
        g_assert_cmpfloat_with_epsilon(nav_path_cost(along), plan_distance(ends[i], ends[i + 1]), 1e-4);
        g_autoptr(NavPath) there = scene_find_path(scene, ends[i], ends[i * 7 % borders->len]);
        g_autoptr(NavPath) back = scene_find_path(scene, ends[i * 7 % borders->len], ends[i]);
        if (nav_path_status(there) == NAV_PATH_COMPLETE)
            g_assert_cmpfloat_with_epsilon(nav_path_cost(there), nav_path_cost(back), 1e-3);
    }
}

static void bake_yard(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -1, -10), xyz(10, 0, 10));
    scene_add_ramp(scene, xyz(-4, 0, -9), xyz(0, 3, -5));
    scene_add_box(scene, xyz(0, 2.8, -9), xyz(6, 3, -5));
    scene_add_box(scene, xyz(20, -1, -2), xyz(24, 0, 2));
    scene_bake(scene);
}

static void test_path_results(Scene *scene)
{
    bake_yard(scene);
    size_t count;
    g_autoptr(NavPath) up = scene_find_path(scene, xyz(-8, 0, -7), xyz(4, 3, -7));
    g_assert_cmpint(nav_path_status(up), ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(up), 12, 1e-3);
    g_assert_cmpfloat_with_epsilon(nav_path_length(up), 13, 0.06);
    nav_path_corners(up, &count);
    g_assert_cmpuint(count, ==, 2);

    g_autoptr(NavPath) partial = scene_find_path(scene, xyz(0, 0, 0), xyz(22, 0, 0));
    g_assert_cmpint(nav_path_status(partial), ==, NAV_PATH_PARTIAL);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(partial), 9.5, 0.05);

    g_autoptr(NavPath) invalid = scene_find_path(scene, xyz(0, 0, 0), xyz(15, 0, 0));
    g_assert_cmpint(nav_path_status(invalid), ==, NAV_PATH_INVALID);
    nav_path_corners(invalid, &count);
    g_assert_cmpuint(count, ==, 0);
    g_assert_cmpint(nav_query_path(scene->query, xyz(NAN, 0, 0), xyz(0, 0, 0), 2, invalid, NULL), ==,
                    NAV_ERROR_INVALID);
}

static void test_nearest_and_height(Scene *scene)
{
    bake_yard(scene);
    NavPoint point;
    g_assert_true(nav_query_nearest(scene->query, scene_to_world(scene, xyz(500, 0, 0)), INFINITY, &point));
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, point.position).x, 23.5, 0.05);
    g_assert_false(nav_query_nearest(scene->query, scene_to_world(scene, xyz(0, 2.01, 5)), 2, &point));
    g_assert_true(nav_query_nearest(scene->query, scene_to_world(scene, xyz(0, 1.99, 5)), 2, &point));
    for (int upper = 0; upper < 2; upper++) {
        g_assert_true(
            nav_query_height(scene->query, scene_to_world(scene, xyz(3, 1.4 + 0.2 * upper, -7)), 10, &point));
        g_assert_cmpfloat_with_epsilon(scene_to_local(scene, point.position).y, 3 * upper, 0.01);
    }
    g_assert_false(nav_query_height(scene->query, scene_to_world(scene, xyz(9.8, 0, 0)), 10, &point));
}

static void test_raycast(Scene *scene)
{
    bake_yard(scene);
    NavPoint start, end;
    NavVec3 normal;
    g_assert_true(nav_query_nearest(scene->query, scene_to_world(scene, xyz(-8, 0, -7)), 1, &start));
    g_assert_true(
        nav_query_raycast(scene->query, start, scene_to_world(scene, xyz(30, 0, -7)), &end, &normal));
    NavVec3 hit = scene_to_local(scene, end.position);
    g_assert_cmpfloat_with_epsilon(hit.x, 5.5, 0.05);
    g_assert_cmpfloat_with_epsilon(hit.y, 3, 0.01);
    NavVec3 back = xyz(end.position.x + normal.x, end.position.y, end.position.z + normal.z);
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, back).x, hit.x - 1, 0.01);
    g_assert_false(nav_query_raycast(scene->query, end, back, &end, NULL));
    g_assert_cmpfloat(plan_distance(end.position, back), <, 1e-6);
}

static void test_random_points_go_by_area(Scene *scene)
{
    scene_add_box(scene, xyz(0, -1, 0), xyz(31, 0, 11));
    scene_add_box(scene, xyz(-20, -1, 0), xyz(-9, 0, 11));
    scene_bake(scene);
    uint64_t seed = 0;
    int by_quarter[4] = {0};
    for (int i = 0; i < 8000; i++) {
        NavPoint point, near;
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &point));
        double x = scene_to_local(scene, point.position).x;
        by_quarter[(x > 0) + (x > 10.5) + (x > 20.5)]++;
        g_assert_true(nav_query_random_point(scene->query, &point, &seed, &near));
        g_assert_cmpint(scene_to_local(scene, near.position).x > 0, ==, x > 0);
    }
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat_with_epsilon(by_quarter[i], 2000, 150);
}

static void test_empty_mesh(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_bake(scene);
    NavPoint point;
    g_assert_false(nav_query_nearest(scene->query, xyz(0, 0, 0), INFINITY, &point));
    g_assert_false(nav_query_random_point(scene->query, NULL, &(uint64_t){0}, &point));
    g_autoptr(NavPath) path = scene_find_path(scene, xyz(0, 0, 0), xyz(1, 0, 1));
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_INVALID);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/query/paths-and-rays-match-a-sight-graph", test_paths_and_rays_match_a_sight_graph);
    g_test_add_func("/query/paths-between-vertices", test_paths_between_vertices);
    add_placed_test("/query/path-results", test_path_results);
    add_placed_test("/query/nearest-and-height", test_nearest_and_height);
    add_placed_test("/query/raycast", test_raycast);
    add_placed_test("/query/random-points", test_random_points_go_by_area);
    g_test_add_func("/query/empty-mesh", test_empty_mesh);
    return g_test_run();
}
