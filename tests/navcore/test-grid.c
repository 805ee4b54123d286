#include "scene.h"

enum {
    WATER = 4,
    MUD = 9,
    SIDE = 24, /* of the random maps */
};

static const int way_x[8] = {1, 1, 0, -1, -1, -1, 0, 1}, way_z[8] = {0, 1, 1, 1, 0, -1, -1, -1};

static NavGridGraph *make_grid(const Scene *scene, NavGridSettings settings)
{
    NavGridGraph *grid;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    return grid;
}

static NavPath *find_path(const Scene *scene, const NavGridGraph *grid, NavVec3 from, NavVec3 to)
{
    NavPath *path;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_grid_path(scene->query, grid, scene_to_world(scene, from),
                                        scene_to_world(scene, to), 0.4, path, NULL),
                    ==, NAV_OK);
    return path;
}

static size_t count_corners(const NavPath *path)
{
    size_t count;
    nav_path_corners(path, &count);
    return count;
}

static NavVec3 end_of(const NavPath *path)
{
    return nav_path_corners(path, &(size_t){0})[count_corners(path) - 1];
}

static Scene *new_floor(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-10, -1, -10), xyz(10, 0, 10));
    return scene;
}

static void add_volume(Scene *scene, uint32_t area, NavVec3 low, NavVec3 high)
{
    scene->area = area;
    scene->adds_volumes = true;
    scene_add_box(scene, low, high);
}

static void test_open_ground(void)
{
    g_autoptr(Scene) scene = new_floor();
    scene_bake(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
    g_assert_cmpuint(nav_grid_graph_node_count(grid), ==, 20 * 20);
    g_autoptr(NavPath) path = find_path(scene, grid, xyz(-9.4, 0, -9.4), xyz(9.1, 0, 0.9));
    g_assert_cmpfloat_with_epsilon(nav_path_length(path), 9 + 10 * G_SQRT2, 1e-9);
    g_assert_cmpuint(count_corners(path), ==, 3);
    size_t count;
    nav_path_ground_points(path, &count);
    g_assert_cmpuint(count, ==, 20);

    settings.neighbours = 4;
    g_autoptr(NavGridGraph) square = make_grid(scene, settings);
    g_autoptr(NavPath) longer = find_path(scene, square, xyz(-9.4, 0, -9.4), xyz(9.1, 0, 0.9));
    g_assert_cmpfloat_with_epsilon(nav_path_length(longer), 29, 1e-9);
    g_assert_cmpuint(count_corners(longer), ==, 3);
}

/* Each node beside a wall is exactly a radius from it. */
static void test_a_level_of_tiles(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    scene->settings.min_region_area = 0;
    uint8_t areas[SIDE][SIDE] = {0};
    for (int i = 0; i < 30; i++) {
        int x = 2 * g_rand_int_range(random, 0, SIDE / 2), z = 2 * g_rand_int_range(random, 0, SIDE / 2);
        add_volume(scene, NAV_AREA_NOT_WALKABLE, xyz(x, -1, z), xyz(x + 2, 1, z + 2));
        areas[z][x] = areas[z][x + 1] = areas[z + 1][x] = areas[z + 1][x + 1] = NAV_AREA_NOT_WALKABLE;
    }
    scene_bake(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
    g_autoptr(NavGridGraph) map = NULL;
    g_assert_cmpint(nav_grid_graph_create_from_map(*areas, SIDE, SIDE, &settings, NULL, &map, NULL), ==,
                    NAV_OK);
    g_assert_cmpuint(nav_grid_graph_node_count(grid), ==, nav_grid_graph_node_count(map));
    for (size_t i = 0; i < nav_grid_graph_node_count(grid); i++)
        g_assert_cmphex(nav_grid_graph_node(grid, i).ways, ==, nav_grid_graph_node(map, i).ways);
}

static void test_storeys(Scene *scene)
{
    scene_add_box(scene, xyz(-12, -1, -12), xyz(12, 0, 12));
    scene_add_ramp(scene, xyz(-9, 0, -3), xyz(0, 3, 3));
    scene_add_box(scene, xyz(0, 2.8, -6), xyz(8, 3, 6));
    scene_bake(scene);
    g_autoptr(NavGridGraph) grid = make_grid(scene, nav_grid_settings_defaults());
    g_autoptr(NavPath) path = find_path(scene, grid, xyz(5, 0, 0), xyz(5, 3, 0));
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat(nav_path_length(path), >, 24);
    size_t count;
    const NavVec3 *points = nav_path_ground_points(path, &count);
    for (size_t i = 0; i < count; i++)
        g_assert_true(nav_query_nearest(scene->query, points[i], 0.101, &(NavPoint){0}));
}

static void test_a_wall_between_nodes(void)
{
    g_autoptr(Scene) scene = new_floor();
    scene_add_box(scene, xyz(1, 0, -10), xyz(1.1, 1, 10));
    scene_bake(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.node_size = 4;
    g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
    g_autoptr(NavPath) partial = find_path(scene, grid, xyz(-6, 0, 2), xyz(6, 0, 2));
    g_assert_cmpint(nav_path_status(partial), ==, NAV_PATH_PARTIAL);
    g_assert_cmpfloat(end_of(partial).x, ==, -2);
    g_autoptr(NavPath) this_side = find_path(scene, grid, xyz(-6, 0, 2), xyz(0.3, 0, 2));
    g_assert_cmpint(nav_path_status(this_side), ==, NAV_PATH_COMPLETE);
    g_autoptr(NavPath) invalid = find_path(scene, grid, xyz(-6, 0, 2), xyz(1e300, 0, 2));
    g_assert_cmpint(nav_path_status(invalid), ==, NAV_PATH_INVALID);
}

static void test_what_blocks(void)
{
    g_autoptr(Scene) scene = new_floor();
    add_volume(scene, WATER, xyz(-0.2, -1, -11), xyz(0.2, 1, 5.3));
    add_volume(scene, MUD, xyz(3, -1, -11), xyz(5, 1, 11));
    scene_bake(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
    settings.blocked = 1 << WATER | 1 << MUD;
    g_autoptr(NavGridGraph) blocked = make_grid(scene, settings);
    g_assert_cmpuint(nav_grid_graph_node_count(blocked), ==, 18 * 20);
    g_autoptr(NavPath) built = find_path(scene, blocked, xyz(-2.5, 0, 0.5), xyz(8.5, 0, 0.5));
    NavFilter filter = nav_filter_defaults();
    filter.avoided = settings.blocked;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_autoptr(NavPath) filtered = find_path(scene, grid, xyz(-2.5, 0, 0.5), xyz(8.5, 0, 0.5));
    g_assert_cmpint(nav_path_status(filtered), ==, NAV_PATH_PARTIAL);
    g_assert_cmpfloat(end_of(filtered).x, ==, 2.5);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(filtered), 7 + 4 * G_SQRT2, 1e-9);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(built), nav_path_cost(filtered), 1e-9);
}

/* With the larger nodes, the fence takes none of them but lies across their steps. */
static void test_carving(void)
{
    g_autoptr(Scene) scene = new_floor();
    scene_bake(scene);
    NavObstacle fence = nav_obstacle_defaults();
    fence.transform[0][0] = 0.4;
    fence.transform[2][2] = 10;
    fence.flags = NAV_OBSTACLE_CARVES;
    NavCarver *carver;
    g_autoptr(NavMesh) carved = NULL;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_carver_set_obstacle(carver, 1, &fence, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_carver_carve(carver, scene->mesh, &carved, NULL), ==, NAV_OK);
    nav_carver_destroy(carver);
    nav_query_set_mesh(scene->query, carved);
    for (uint32_t i = 0; i < 4; i++) {
        NavGridSettings settings = nav_grid_settings_defaults();
        settings.node_size = i & 2 ? 2 : 1;
        settings.obstacles_block = i & 1;
        g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
        g_autoptr(NavPath) path = find_path(scene, grid, xyz(-4.6, 0, 0.6), xyz(4.6, 0, 0.6));
        g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
        g_assert_cmpint(nav_path_length(path) > 12, ==, settings.obstacles_block);
    }
}

typedef struct Map {
    uint8_t areas[SIDE * SIDE];
    NavFilter filter;
    uint32_t neighbours;
} Map;

static bool is_open(const Map *map, int x, int z)
{
    return x >= 0 && z >= 0 && x < SIDE && z < SIDE &&
           !((map->filter.avoided | 1 << NAV_AREA_NOT_WALKABLE) >> map->areas[z * SIDE + x] & 1);
}

/* Bellman and Ford's way, over squares and the ways into them. Each corner adds a millionth. */
static bool relax(const Map *map, double costs[SIDE * SIDE][8])
{
    bool has_changed = false;
    for (int i = 0; i < SIDE * SIDE * 8; i += map->neighbours == 4 ? 2 : 1) {
        int from = i / 8, way = i % 8, x = from % SIDE + way_x[way], z = from / SIDE + way_z[way];
        if (!is_open(map, x, z) || !is_open(map, x, from / SIDE) || !is_open(map, from % SIDE, z))
            continue;
        int to = z * SIDE + x;
        double step = hypot(way_x[way], way_z[way]) *
                      (map->filter.costs[map->areas[from]] + map->filter.costs[map->areas[to]]) / 2;
        for (int before = 0; before < 8; before++) {
            double cost = costs[from][before] + step + (before != way) * 1e-6;
            has_changed |= cost < costs[to][way];
            costs[to][way] = fmin(costs[to][way], cost);
        }
    }
    return has_changed;
}

static NavVec3 middle_of(int square)
{
    return xyz(square % SIDE + 0.5, 0, floor((double)square / SIDE) + 0.5);
}

static void check_path(const NavPath *path, int goal, double costs[SIDE * SIDE][8])
{
    NavVec3 end = end_of(path);
    int reached = (int)end.z * SIDE + (int)end.x;
    g_assert_cmpint(nav_path_status(path), ==, reached == goal ? NAV_PATH_COMPLETE : NAV_PATH_PARTIAL);
    double least = INFINITY;
    for (int way = 0; way < 8; way++)
        least = fmin(least, costs[reached][way]);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path) + (double)(count_corners(path) - 2) * 1e-6, least,
                                   1e-9);
    for (int i = 0; i < SIDE * SIDE * 8; i++)
        if (isfinite(costs[i / 8][i % 8]))
            g_assert_cmpfloat(plan_distance(middle_of(i / 8), middle_of(goal)), >,
                              plan_distance(end, middle_of(goal)) - 1e-9);
}

static void check_map(const Scene *scene, const Map *map, int start)
{
    double costs[SIDE * SIDE][8];
    for (int i = 0; i < SIDE * SIDE * 8; i++)
        costs[i / 8][i % 8] = i / 8 == start ? 0 : INFINITY;
    while (relax(map, costs))
        continue;
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.neighbours = map->neighbours;
    g_autoptr(NavGridGraph) grid = NULL;
    g_assert_cmpint(nav_grid_graph_create_from_map(map->areas, SIDE, SIDE, &settings, NULL, &grid, NULL), ==,
                    NAV_OK);
    g_assert_cmpint(nav_query_set_filter(scene->query, &map->filter, NULL), ==, NAV_OK);
    for (int goal = 0; goal < SIDE * SIDE; goal += 5) {
        g_autoptr(NavPath) path = find_path(scene, grid, middle_of(start), middle_of(goal));
        if (is_open(map, goal % SIDE, goal / SIDE))
            check_path(path, goal, costs);
        else
            g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_INVALID);
    }
}

/* A path is the cheapest, has the fewest corners of those, and if partial ends as near as any can. */
static void test_random_maps(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_bake(scene);
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Map map = {.filter = nav_filter_defaults(), .neighbours = seed % 2 ? 4 : 8};
        map.filter.costs[2] = seed % 3 ? 2.5 : 1;
        map.filter.avoided = seed % 5 ? 0 : 1 << 3;
        for (int i = 0; i < SIDE * SIDE; i++)
            map.areas[i] = g_rand_double(random) < 0.1 * (seed % 11) ? g_rand_int_range(random, 1, 4) : 0;
        int start = g_rand_int_range(random, 0, SIDE * SIDE);
        map.areas[start] = NAV_AREA_WALKABLE;
        check_map(scene, &map, start);
    }
}

/* Long searches jump, unless an area is avoided, even one that is out of the way. */
static void test_jumping_changes_no_cost(void)
{
    for (guint32 seed = 0; seed < 2; seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        scene_add_box(scene, xyz(40, -1, 0), xyz(45, 0, 5));
        scene_last_object(scene)->area = WATER;
        scene_bake(scene);
        NavGridSettings settings = nav_grid_settings_defaults();
        settings.node_size = 0.3;
        g_autoptr(NavGridGraph) grid = make_grid(scene, settings);
        NavFilter filter = nav_filter_defaults();
        NavPoint a, b;
        for (uint64_t state = 0, i = 0; i < 60; i++) {
            filter.avoided = 1 << WATER;
            g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
            g_assert_true(nav_query_random_point(scene->query, NULL, &state, &a));
            g_assert_true(nav_query_random_point(scene->query, NULL, &state, &b));
            g_autoptr(NavPath) stepped = find_path(scene, grid, a.position, b.position);
            filter.avoided = 0;
            g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
            g_autoptr(NavPath) jumped = find_path(scene, grid, a.position, b.position);
            g_assert_cmpint(nav_path_status(jumped), ==, nav_path_status(stepped));
            g_assert_cmpfloat_with_epsilon(nav_path_cost(jumped), nav_path_cost(stepped), 1e-9);
        }
    }
}

static void test_refusals(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-60, -1, -60), xyz(60, 0, 60));
    scene_bake(scene);
    NavGridGraph *grid;
    NavGridSettings settings = nav_grid_settings_defaults();
    g_assert_cmpint(nav_grid_graph_create_from_map((uint8_t[]){32}, 1, 1, &settings, NULL, &grid, NULL), ==,
                    NAV_ERROR_INVALID);
    settings.node_size = 0.05;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_ERROR_LIMIT);
    settings.neighbours = 6;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_ERROR_INVALID);
    g_assert_null(grid);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grid/open-ground", test_open_ground);
    add_placed_test("/grid/storeys", test_storeys);
    g_test_add_func("/grid/a-wall-between-nodes", test_a_wall_between_nodes);
    g_test_add_func("/grid/what-blocks", test_what_blocks);
    g_test_add_func("/grid/carving", test_carving);
    g_test_add_func("/grid/random-maps", test_random_maps);
    g_test_add_func("/grid/jumping-changes-no-cost", test_jumping_changes_no_cost);
    g_test_add_func("/grid/refusals", test_refusals);
    g_test_add_func("/grid/a-level-of-tiles", test_a_level_of_tiles);
    return g_test_run();
}
