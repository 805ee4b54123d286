/* The bake's promises: each limit means what it says, wherever the level stands. */
#include "scene.h"

static void add_floor(Scene *scene, double half)
{
    scene_add_box(scene, xyz(-half, -0.2, -half), xyz(half, 0, half));
}

static void test_step(Scene *scene)
{
    add_floor(scene, 6);
    scene_add_box(scene, xyz(0, 0, -6), xyz(6, 0.4, 6));
    for (int over = -1; over <= 1; over++) {
        scene->settings.step_height = 0.4 + 0.01 * over;
        scene_bake(scene);
        g_assert_cmpint(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 0.4, 0)), ==, over >= 0);
    }
}

static void test_slope(Scene *scene)
{
    double rise = 4 * tan(G_PI / 3);
    add_floor(scene, 10);
    scene_add_ramp(scene, xyz(0, 0, -3), xyz(4, rise, 3));
    scene_add_box(scene, xyz(4, 0, -3), xyz(8, rise, 3));
    for (int i = 0; i < 4; i++) {
        scene->settings.max_slope = i & 1 ? 60 : 59.5;
        scene->settings.step_height = i & 2 ? 0.4 : 0;
        scene_bake(scene);
        g_assert_cmpint(scene_is_walkable(scene, xyz(2, rise / 2, 0)), ==, i & 1);
        g_assert_cmpint(scene_connects(scene, xyz(-3, 0, 0), xyz(6, rise, 0)), ==, i & 1);
    }
}

static void test_headroom(Scene *scene)
{
    add_floor(scene, 6);
    scene_add_box(scene, xyz(0, 2, -7), xyz(0.02, 2.3, 7));
    for (int over = 0; over <= 1; over++) {
        scene->settings.height = 2 + 0.01 * over;
        scene_bake(scene);
        g_assert_cmpint(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 0, 0)), ==, !over);
    }
}

static bool is_doorway_open(Placement placement, double radius, double width, double depth)
{
    g_autoptr(Scene) scene = scene_new(placement);
    scene->settings.radius = radius;
    add_floor(scene, 5);
    scene_add_box(scene, xyz(0, 0, -6), xyz(depth, 3, -width / 2));
    scene_add_box(scene, xyz(0, 0, width / 2), xyz(depth, 3, 6));
    scene_bake(scene);
    return scene_connects(scene, xyz(-3, 0, 0), xyz(3.5, 0, 0));
}

static void test_doorway(void)
{
    for (int yaw = 0; yaw < 90; yaw += 2) {
        Placement placement = {yaw, {0.013 * yaw, 0, -0.007 * yaw}};
        double radius = yaw % 3 ? 0.5 : 0.2, depth = yaw % 4 ? 0.02 : 1.5;
        g_assert_true(is_doorway_open(placement, radius, 2 * radius + 0.02, depth));
        g_assert_false(is_doorway_open(placement, radius, 2 * radius - 0.02, depth));
    }
}

/* From a point of the floor to the nearest of its ledges, the pillar and the pole. */
static double true_clearance(NavVec3 p)
{
    double to_pillar = hypot(fmax(fabs(p.x) - 1, 0), fmax(fabs(p.z) - 2, 0));
    double to_pole = hypot(fmax(fabs(p.x - 4) - 0.01, 0), fmax(fabs(p.z - 4) - 0.01, 0));
    return fmin(fmin(to_pillar, to_pole), 8 - fmax(fabs(p.x), fabs(p.z)));
}

static void test_edges_keep_the_radius(Scene *scene)
{
    add_floor(scene, 8);
    scene_add_box(scene, xyz(-1, 0, -2), xyz(1, 3, 2));
    scene_add_box(scene, xyz(3.99, 0, 3.99), xyz(4.01, 3, 4.01));
    scene_bake(scene);
    for (int i = 0; i < 500 * 500; i++) {
        int column = i % 500, row = i / 500;
        NavVec3 p = xyz(-8 + 0.032 * column, 0, -8 + 0.032 * row);
        double clearance = true_clearance(p);
        if ((clearance < 0.49 || clearance > 0.55) && clearance < 0.8)
            g_assert_cmpint(scene_is_walkable(scene, p), ==, clearance > 0.5);
    }
}

static double hills(double x, double z)
{
    return 1.5 * sin(x * 0.3) * cos(z * 0.25);
}

static double on_terrain(NavVec3 p)
{
    double x = floor(p.x), z = floor(p.z), u = p.x - x, v = p.z - z;
    double side = u > v ? hills(x + 1, z) : hills(x, z + 1);
    return hills(x, z) + (side - hills(x, z)) * fmax(u, v) + (hills(x + 1, z + 1) - side) * fmin(u, v);
}

static void test_mesh_lies_on_terrain(Scene *scene)
{
    scene_add_terrain(scene, 15, hills);
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 29 * 29, 2);
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        NavPoint point;
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &point));
        NavVec3 p = scene_to_local(scene, point.position);
        g_assert_cmpfloat_with_epsilon(p.y, on_terrain(p), 0.04);
    }
}

static void test_mesh_lies_on_floors_beside_a_step(Scene *scene)
{
    add_floor(scene, 8);
    scene_add_box(scene, xyz(-3, 0, -3), xyz(3, 0.3, 3));
    scene_bake(scene);
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        NavPoint point;
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &point));
        NavVec3 p = scene_to_local(scene, point.position);
        double outside = fmax(fabs(p.x), fabs(p.z)) - 3;
        if (fabs(outside) > 0.01)
            g_assert_cmpfloat_with_epsilon(p.y, outside > 0 ? 0 : 0.3, 0.01);
    }
}

static void test_solids_and_rooms(Scene *scene)
{
    add_floor(scene, 12);
    scene_add_box(scene, xyz(-10, -1, -4), xyz(-2, 5, 4));
    const NavVec3 sheet[] = {{2, 4, -4}, {2, 4, 4}, {10, 4, 4}, {10, 4, -4}};
    scene_add_triangles(scene, sheet, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
    scene_bake(scene);
    g_assert_false(scene_is_walkable(scene, xyz(-6, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(-6, 5, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(6, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(6, 4, 0)));
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 3);
}

static void test_cracks(Scene *scene)
{
    scene_add_box(scene, xyz(-6, -1, -3), xyz(0, 0, 3));
    scene_add_box(scene, xyz(0.06, -1, -3), xyz(6, 0, 3));
    scene_add_box(scene, xyz(6.07, -1, -3), xyz(12, 0, 3));
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 0, 0)));
    g_assert_false(scene_connects(scene, xyz(3, 0, 0), xyz(9, 0, 0)));
    scene->settings.max_gap = 0.07;
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(-3, 0, 0), xyz(9, 0, 0)));
    scene->settings.max_gap = 0;
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 3);
}

static void test_spiral(Scene *scene)
{
    enum {
        PIECES = 96
    };
    NavVec3 vertices[2 * PIECES + 2];
    uint32_t indices[6 * PIECES];
    for (uint32_t i = 0; i <= PIECES; i++) {
        double angle = i * G_PI / 16, y = i * 2.5 / 32;
        vertices[2 * i] = xyz(2 * cos(angle), y, 2 * sin(angle));
        vertices[2 * i + 1] = xyz(5 * cos(angle), y, 5 * sin(angle));
        for (uint32_t k = 0; k < 6 && i < PIECES; k++)
            indices[6 * i + k] = 2 * i + (uint32_t[]){0, 2, 3, 0, 3, 1}[k];
    }
    scene_add_triangles(scene, vertices, G_N_ELEMENTS(vertices), indices, 2 * (size_t)PIECES);
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 1);
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    nav_query_path(scene->query, scene_to_world(scene, xyz(0, 0.625, 2.5)),
                   scene_to_world(scene, xyz(0, 5.625, 2.5)), 1, path, NULL);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), 2 * 2 * G_PI * 2.5, 0.5);
}

static void test_open_treads(Scene *scene)
{
    add_floor(scene, 10);
    for (int i = 0; i < 12; i++)
        scene_add_box(scene, xyz(0.3 * i, 0.25 * i + 0.2, -1), xyz(0.3 * i + 0.32, 0.25 * i + 0.25, 1));
    scene_add_box(scene, xyz(3.6, 2.8, -3), xyz(8, 3, 3));
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(6, 0, 0), xyz(6, 3, 0)));
    scene->settings.step_height = 0.2;
    scene_bake(scene);
    g_assert_false(scene_connects(scene, xyz(6, 0, 0), xyz(6, 3, 0)));
}

/* Unturned, the platform lies across the corner of four tiles. */
static void test_small_islands(Scene *scene)
{
    scene_add_box(scene, xyz(-1.25, 0, -1.25), xyz(1.25, 1, 1.25));
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 1.5 * 1.5, 0.1);
    scene->settings.min_region_area = 2.4;
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_tile_count(scene->mesh), ==, 0);
}

static void add_sheet(Scene *scene, double half, double y, double rise)
{
    NavVec3 corners[] = {
        {-half, y, -half}, {-half, y + rise, half}, {half, y + rise, half}, {half, y, -half}};
    scene_add_triangles(scene, corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
}

/* Each climbs more in a cell than half the way to the other. */
static void test_close_steep_floors(void)
{
    for (int turn = 0; turn < 4; turn++) {
        double areas[2];
        for (int sheets = 1; sheets <= 2; sheets++) {
            g_autoptr(Scene) scene = scene_new((Placement){90 * turn, {30, 0, 30}});
            scene->settings.cell_size = 0.5;
            scene->settings.height = 0.8;
            scene->settings.step_height = 0.1;
            for (int i = 0; i < sheets; i++)
                add_sheet(scene, 10, 0.85 * i, 18);
            scene_bake(scene);
            areas[sheets - 1] = nav_mesh_area(scene->mesh);
        }
        g_assert_cmpfloat_with_epsilon(areas[0], 19 * 19, 5);
        g_assert_cmpfloat_with_epsilon(areas[1], 2 * areas[0], 0.1);
    }
}

/* Open treads, so that there is ground under them, and the first flights lie across a tile's corner. */
static void assert_flight_connects(double degrees, double radius, double height)
{
    const int steps = 13;
    const double rise = 0.38, tread = rise / tan(degrees * G_PI / 180), half = radius + 0.5;
    for (int i = 0; i < 21; i++) {
        g_autoptr(Scene) scene = scene_new((Placement){37.0 * i, {0.23 * i - 0.9, 0, 0.17 * i - 0.6}});
        scene->settings.radius = radius;
        scene->settings.height = height;
        scene_add_box(scene, xyz(-4, -0.2, -4), xyz(8, 0, 4));
        for (int k = 1; k <= steps; k++)
            scene_add_box(scene, xyz((k - 1) * tread, k * rise - 0.05, -half),
                          xyz(k * tread + (k < steps ? 0.02 : 4), k * rise, half));
        scene_bake(scene);
        g_assert_true(scene_connects(scene, xyz(-2, 0, 0), xyz(steps * tread + 2, steps * rise, 0)));
    }
}

static void test_steep_stairs(void)
{
    assert_flight_connects(68, 0.5, 2);
    assert_flight_connects(75, 0.5, 2);
    assert_flight_connects(62, 1, 2);
    assert_flight_connects(62, 0.5, 1);
}

static void test_coincident_floors_at_any_height(void)
{
    for (int i = 0; i < 40; i++) {
        g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
        double y = 1000.31507 * i;
        add_sheet(scene, 4, y, 0);
        add_sheet(scene, 3, y + (i % 3 - 1) * 0.0009, 0);
        scene_bake(scene);
        g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 49, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/close-steep-floors", test_close_steep_floors);
    g_test_add_func("/limits/steep-stairs", test_steep_stairs);
    g_test_add_func("/limits/coincident-floors-at-any-height", test_coincident_floors_at_any_height);
    add_placed_test("/limits/step", test_step);
    add_placed_test("/limits/slope", test_slope);
    add_placed_test("/limits/headroom", test_headroom);
    g_test_add_func("/limits/doorway", test_doorway);
    add_placed_test("/limits/radius", test_edges_keep_the_radius);
    add_placed_test("/limits/terrain", test_mesh_lies_on_terrain);
    add_placed_test("/limits/floors", test_mesh_lies_on_floors_beside_a_step);
    add_placed_test("/limits/solids", test_solids_and_rooms);
    add_placed_test("/limits/cracks", test_cracks);
    add_placed_test("/limits/spiral", test_spiral);
    add_placed_test("/limits/open-treads", test_open_treads);
    add_placed_test("/limits/small-islands", test_small_islands);
    return g_test_run();
}
