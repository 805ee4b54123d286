/* Crouch ground is where a crouched body fits and a standing one does not. */
#include "../rounds.h"
#include "play.h"

static const NavVec3 WEST = {-6, 0, 0}, EAST = {6, 0, 0};

/* A passage 4 m long and as wide as the floor. */
static void add_duct(Scene *scene, double headroom)
{
    scene_add_box(scene, xyz(-10, -0.2, -2), xyz(10, 0, 2));
    scene_add_box(scene, xyz(-2, headroom, -2), xyz(2, headroom + 0.1, 2));
    scene->settings.crouch_height = 1.1;
}

static bool is_crouched(const NavMesh *mesh, NavPoint point)
{
    return nav_tile_polygon_is_crouched(nav_mesh_tile(mesh, nav_polygon_ref_tile(point.polygon)),
                                        nav_polygon_ref_index(point.polygon));
}

static NavPoint ground_at(const Scene *scene, NavVec3 at)
{
    NavPoint point;
    g_assert_true(nav_query_height(scene->query, scene_to_world(scene, at), 0.3, &point));
    return point;
}

static bool crouches_at(const Scene *scene, NavVec3 at)
{
    return is_crouched(scene->mesh, ground_at(scene, at));
}

static void test_limits(Scene *scene)
{
    add_duct(scene, 1.2);
    scene->settings.crouch_height = 1.205;
    scene_bake(scene);
    g_assert_false(scene_connects(scene, WEST, EAST));
    g_assert_false(nav_mesh_has_crouch_ground(scene->mesh));
    scene->settings.crouch_height = 1.2;
    scene_bake(scene);
    for (int is_reloaded = 0; is_reloaded < 2; is_reloaded++, scene_reload(scene)) {
        g_assert_true(scene_connects(scene, WEST, EAST));
        for (int i = -250; i <= 250; i += 10)
            g_assert_true(crouches_at(scene, xyz(0.0099 * i, 0, 0.005 * i)));
        g_assert_false(crouches_at(scene, xyz(-2.525, 0, 1)) || crouches_at(scene, xyz(2.525, 0, -1)));
        g_assert_false(crouches_at(scene, xyz(0, 1.3, 0)));
    }
    scene->settings.crouch_height = 1;
    scene->settings.height = 1.2;
    scene_bake(scene);
    g_assert_false(nav_mesh_has_crouch_ground(scene->mesh));
}

static void test_seconds_on_a_grid(Scene *scene)
{
    add_duct(scene, 1.2);
    scene_bake(scene);
    g_autoptr(NavGridGraph) grid = NULL;
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.node_size = 0.5;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, EAST);
    double on_mesh = nav_path_seconds(path, scene->query, NULL);
    g_assert_cmpint(nav_query_grid_path(scene->query, grid, scene_to_world(scene, WEST),
                                        scene_to_world(scene, EAST), 2, path, NULL),
                    ==, NAV_OK);
    g_assert_cmpfloat(nav_path_seconds(path, scene->query, NULL), >, 0.95 * on_mesh);
}

static void test_walls_leave_none(Scene *scene)
{
    scene_add_rooms(scene, 1.2);
    scene_add_box(scene, xyz(3, 0, 1), xyz(3.3, 3, 1.3));
    scene_bake(scene);
    size_t polygons = nav_mesh_polygon_count(scene->mesh);
    scene->settings.crouch_height = 1;
    scene_bake(scene);
    g_assert_false(nav_mesh_has_crouch_ground(scene->mesh));
    g_assert_cmpuint(nav_mesh_polygon_count(scene->mesh), ==, polygons);
}

static void test_area_in_a_duct(Scene *scene)
{
    add_duct(scene, 1.2);
    scene->adds_volumes = true;
    scene->area = 31;
    scene_add_box(scene, xyz(1, -1, -3), xyz(4, 0.5, 3));
    scene_bake(scene);
    for (int x = 0; x < 4; x++) {
        NavPoint point = ground_at(scene, xyz(1.5 * x, 0, 0));
        g_assert_cmpuint(nav_query_area(scene->query, point), ==, x == 1 || x == 2 ? 31 : NAV_AREA_WALKABLE);
        g_assert_cmpint(is_crouched(scene->mesh, point), ==, x < 2);
    }
    NavFilter filter = nav_filter_defaults();
    filter.speed = 3;
    filter.costs[31] = 5;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, EAST);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), 3.5 + 3.5 * 2 + 1.5 * 10 + 1.5 * 5 + 2, 0.3);
    filter.avoided = 1U << 31;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_assert_false(scene_connects(scene, WEST, xyz(2, 0, 0)));
}

static void test_paths_follow_the_speed(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(-2, 1.2, -2), xyz(2, 3, 2));
    scene->settings.crouch_height = 1;
    scene_bake(scene);
    g_assert_cmpint(nav_mesh_prepare(scene->mesh, NULL, NULL), ==, NAV_OK);
    g_autoptr(NavPath) round = scene_find_path(scene, WEST, EAST);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(round), 13.4, 0.15);
    NavFilter filter = nav_filter_defaults();
    filter.speed = 1.65;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_autoptr(NavPath) under = scene_find_path(scene, WEST, EAST);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(under), 12.5, 0.05);
}

static void test_drop_from_a_vent(Scene *scene)
{
    scene_add_ledge(scene, 3);
    scene_add_box(scene, xyz(0, 4.2, -10), xyz(12, 8, 10));
    scene->settings.crouch_height = 1.1;
    scene->settings.drop_height = 3;
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(3, 3, 0), WEST));
    g_assert_true(nav_mesh_link(scene->mesh, 0)->flags & NAV_LINK_CROUCHED);
}

static void test_carving(Scene *scene)
{
    add_duct(scene, 1.2);
    g_autoptr(Play) play = play_new(scene);
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        NavObstacle crate = play_box(play, xyz(-0.5, is_inside ? 0.9 : 1.3, -2), xyz(0.5, 2, 2));
        crate.flags = NAV_OBSTACLE_CARVES;
        g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
        play_tick(play);
        nav_query_set_mesh(scene->query, nav_sim_mesh(play->sim, 0));
        g_assert_cmpint(scene_connects(scene, WEST, EAST), ==, !is_inside);
        g_assert_true(is_crouched(nav_sim_mesh(play->sim, 0), ground_at(scene, xyz(1.5, 0, 0))));
    }
}

static void test_agent(Scene *scene)
{
    add_duct(scene, 1.2);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, WEST, EAST));
    double arrival = 0, lowest = 0;
    while (play_goes_on(play, 15)) {
        const NavAgentState *state = play_state(play, id);
        double x = fabs(play_position(play, id).x);
        if (x < 2.45 || x > 2.55) {
            g_assert_cmpint(state->locomotion == NAV_LOCOMOTION_CROUCH, ==, x < 2.5);
            g_assert_cmpfloat(state->height, ==, x < 2.5 ? 1.1 : 2);
        }
        if (x < 2.4)
            g_assert_cmpfloat_with_epsilon(play_speed(play, id), 1.5, 1e-6);
        lowest = fmax(lowest, state->crouch);
        arrival = state->flags & NAV_AGENT_ARRIVED ? arrival : play->seconds;
    }
    g_assert_true(lowest == 1 && play_state(play, id)->crouch == 0);
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, EAST);
    g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, NULL), arrival, 0.03 * arrival);
}

static void test_crowd_in_a_narrow_duct(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(-2, 1.2, -10), xyz(2, 4, 10));
    scene_add_box(scene, xyz(-2, 0, -10), xyz(2, 1.2, -0.65));
    scene_add_box(scene, xyz(-2, 0, 0.65), xyz(2, 1.2, 10));
    scene->settings.crouch_height = 1.1;
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 6; i++) {
        double x = i % 2 ? 7 : -7, z = 1.5 * i - 4;
        play_add(play, play_walker(play, xyz(x, 0, z), xyz(-x, 0, z)));
    }
    play_to_rest(play, 60);
    play_assert_arrived(play, 0.6);
}

/* Within the body's radius, and up to `more` over its full height. */
static bool has_ceiling(const Scene *scene, NavVec3 feet, double more)
{
    const NavSettings *agent = &scene->settings;
    NavVec3 head = xyz(feet.x, feet.y + agent->crouch_height, feet.z);
    return nav_mesh_sweep_cylinder(scene->mesh, head, head, agent->radius,
                                   agent->height - agent->crouch_height + more, NULL);
}

/* Against two plain bakes, for the full height and for the crouched one. */
static void compare_with_plain_bakes(Scene *scene, uint64_t seed, int *crouched)
{
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    scene->settings.min_region_area = 0;
    scene->settings.step_height /= 2;
    NavSettings low = scene->settings;
    low.height *= 0.55;
    g_autoptr(NavMesh) tall_mesh = bake_or_fail(baker, &scene->settings, NULL);
    g_autoptr(NavMesh) low_mesh = bake_or_fail(baker, &low, NULL);
    g_autoptr(NavQuery) tall = NULL;
    g_assert_cmpint(nav_query_create(tall_mesh, NULL, &tall, NULL), ==, NAV_OK);
    scene->settings.crouch_height = low.height;
    NavBakeOptions scalar = nav_bake_options_defaults();
    scalar.flags = NAV_BAKE_SCALAR;
    scene_assert_bakes_as_fresh(scene, baker, &scalar);
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), nav_mesh_area(low_mesh),
                                   0.003 * nav_mesh_area(low_mesh));
    for (int i = 0; i < 3000; i++) {
        NavPoint point, same;
        NavWall wall;
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &point));
        /* The two may differ by slivers, and where a plain bake strides over a ridge whatever is above it. */
        if (!is_crouched(scene->mesh, point)) {
            g_assert_true(nav_query_nearest(tall, point.position, low.radius + low.step_height, &same) ||
                          !has_ceiling(scene, point.position, 0));
            continue;
        }
        ++*crouched;
        if (!nav_query_height(tall, point.position, 0.1, &same))
            continue;
        g_assert_cmpint(nav_query_nearest_wall(tall, same, 1, &wall, NULL), ==, NAV_OK);
        g_assert_true(wall.distance < 0.15 * low.radius ||
                      has_ceiling(scene, point.position, low.step_height));
    }
}

static void test_random_levels(void)
{
    int crouched = 0;
    for (guint32 seed = 1; seed <= (guint32)count_rounds(2, 8, 200); seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_test_message("seed %u", seed);
        for (int i = 0; i < 12; i++) {
            NavVec3 low = xyz(g_rand_double_range(random, -15, 15), g_rand_double_range(random, 1, 3),
                              g_rand_double_range(random, -15, 15));
            scene->placement.yaw += 29;
            scene_add_box(scene, low,
                          xyz(low.x + g_rand_double_range(random, 0.02, 5), low.y + 0.2, low.z + 3));
        }
        compare_with_plain_bakes(scene, seed, &crouched);
    }
    g_assert_cmpint(crouched, >, 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/crouching/limits", test_limits);
    add_placed_test("/crouching/walls-leave-none", test_walls_leave_none);
    add_placed_test("/crouching/area-in-a-duct", test_area_in_a_duct);
    add_placed_test("/crouching/paths-follow-the-speed", test_paths_follow_the_speed);
    add_placed_test("/crouching/drop-from-a-vent", test_drop_from_a_vent);
    add_placed_test("/crouching/carving", test_carving);
    add_placed_test("/crouching/seconds-on-a-grid", test_seconds_on_a_grid);
    add_placed_test("/crouching/agent", test_agent);
    add_placed_test("/crouching/crowd-in-a-narrow-duct", test_crowd_in_a_narrow_duct);
    g_test_add_func("/crouching/random-levels", test_random_levels);
    return g_test_run();
}
