#include "base/polygon.h"
#include "support.h"

enum {
    MAX_CORNERS = 400,
    GRID = 8
};

typedef struct Shape {
    NavVec3 points[MAX_CORNERS]; /* counter-clockwise in X and Y */
    uint32_t count;
} Shape;

static void add_point(Shape *shape, double x, double y)
{
    g_assert_cmpuint(shape->count, <, MAX_CORNERS);
    shape->points[shape->count++] = ns_vec3(x, y, 0);
}

static double signed_area(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return ns_vec3_cross(ns_vec3_sub(b, a), ns_vec3_sub(c, a)).z / 2;
}

/* Ear clipping always keeps the signed area, so the triangles cover the shape exactly if none is turned over.
 */
static void assert_covered(const Shape *shape, NavVec3 rotation, uint32_t first)
{
    NsTransform placement = ns_transform_compose(ns_vec3(100, -20, 3), rotation, ns_vec3(1, 1, 1));
    NavVec3 placed[MAX_CORNERS];
    uint32_t corners[MAX_CORNERS];
    double wanted = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        placed[i] = ns_transform_point(&placement, shape->points[i]);
        corners[i] = (first + i) % shape->count;
        wanted += signed_area(ns_vec3(0, 0, 0), shape->points[i], shape->points[(i + 1) % shape->count]);
    }
    g_autofree uint32_t *triangles = ns_polygon_triangulate(placed, corners, shape->count);
    double area = 0;
    for (gsize i = 0; i + 2 < shape->count; i++) {
        area += fabs(signed_area(shape->points[triangles[3 * i]], shape->points[triangles[3 * i + 1]],
                                 shape->points[triangles[3 * i + 2]]));
    }
    g_assert_cmpfloat_with_epsilon(area, wanted, 1e-6);
}

static void assert_covered_anyhow(const Shape *shape)
{
    static const NavVec3 rotations[] = {{0, 0, 0},   {90, 0, 0},    {0, -90, 0},
                                        {180, 0, 0}, {31, 47, 113}, {-70, 5, 9}};
    for (gsize i = 0; i < G_N_ELEMENTS(rotations); i++) {
        for (uint32_t first = 0; first < shape->count; first += 1 + shape->count / 16)
            assert_covered(shape, rotations[i], first);
    }
}

static void assert_outline(const double (*points)[2], gsize count)
{
    Shape shape = {0};
    for (gsize i = 0; i < count; i++)
        add_point(&shape, points[i][0], points[i][1]);
    assert_covered_anyhow(&shape);
}

static void test_concave(void)
{
    static const double dart[][2] = {{0, 0}, {4, 2}, {0, 4}, {1, 2}};
    static const double corner[][2] = {{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8}, {0, 8}};
    assert_outline(dart, G_N_ELEMENTS(dart));
    assert_outline(corner, G_N_ELEMENTS(corner));
}

static void test_hole(void)
{
    static const double ring[][2] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0},
                                     {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}};
    assert_outline(ring, G_N_ELEMENTS(ring));
}

static void test_repeated_corners(void)
{
    static const double corner[][2] = {{0, 0}, {8, 0}, {8, 0}, {8, 4}, {4, 4},
                                       {4, 4}, {4, 8}, {0, 8}, {0, 0}};
    assert_outline(corner, G_N_ELEMENTS(corner));
}

static void test_random_stars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        Shape shape = {0};
        int count = g_rand_int_range(random, 4, 60);
        for (int i = 0; i < count; i++) {
            double radius = g_rand_double_range(random, 0.5, 10);
            add_point(&shape, radius * cos(2 * G_PI * i / count), radius * sin(2 * G_PI * i / count));
        }
        assert_covered_anyhow(&shape);
    }
}

/* The outline of a random tree of corridors one cell wide, with a corner at every grid point. Such plans
 * are full of corners that lie exactly on diagonals. */
static void trace_corridor(Shape *shape, GRand *random, gboolean seen[GRID][GRID], int x, int y, int heading)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int right_corners[4][2] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    seen[x][y] = TRUE;
    for (int turn = 3; turn <= 5; turn++) {
        int side = (heading + turn) % 4;
        int next_x = x + steps[side][0];
        int next_y = y + steps[side][1];
        add_point(shape, 2 * x + right_corners[side][0], 2 * y + right_corners[side][1]);
        if (MIN(next_x, next_y) >= 0 && MAX(next_x, next_y) < GRID && !seen[next_x][next_y] &&
            g_rand_double(random) < 0.7)
            trace_corridor(shape, random, seen, next_x, next_y, side);
    }
    add_point(shape, 2 * x + right_corners[(heading + 2) % 4][0],
              2 * y + right_corners[(heading + 2) % 4][1]);
}

static void test_random_mazes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 40; round++) {
        Shape shape = {0};
        gboolean seen[GRID][GRID] = {0};
        trace_corridor(&shape, random, seen, GRID / 2, GRID / 2, 0);
        assert_covered_anyhow(&shape);
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/import/polygon/concave", test_concave);
    g_test_add_func("/import/polygon/hole", test_hole);
    g_test_add_func("/import/polygon/repeated-corners", test_repeated_corners);
    g_test_add_func("/import/polygon/random-stars", test_random_stars);
    g_test_add_func("/import/polygon/random-mazes", test_random_mazes);
    return g_test_run();
}
