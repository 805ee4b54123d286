/* One agent at a time: its limits, its path, its orders, and a world that changes under it. */
#include "play.h"
#include "rounds.h"

static void test_limits_hold(Scene *scene)
{
    scene_add_yard(scene, 15);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(-10, 0, 0), xyz(10, 0, 0)));
    NavAgentState before = *play_state(play, id);
    double fastest = 0;
    while (play_goes_on(play, 7)) {
        const NavAgentState *now = play_state(play, id);
        fastest = fmax(fastest, play_speed(play, id));
        g_assert_cmpfloat(plan_distance(now->velocity, before.velocity), <=, 8.0 / 60 + 1e-6);
        g_assert_cmpfloat(fabs(remainder(now->yaw - before.yaw, 360)), <=, 2 + 1e-9);
        g_assert_cmpfloat_with_epsilon(now->remaining_distance, 10 - play_position(play, id).x, 0.01);
        g_assert_cmpuint(now->locomotion, ==,
                         play_speed(play, id) > 2.75  ? NAV_LOCOMOTION_RUN
                         : play_speed(play, id) > 0.1 ? NAV_LOCOMOTION_WALK
                                                      : NAV_LOCOMOTION_IDLE);
        before = *now;
    }
    g_assert_cmpfloat_with_epsilon(fastest, 3.5, 1e-6);
    play_assert_arrived(play, 0.002);
}

static void test_angular_speed_can_limit_turning(Scene *scene)
{
    scene_add_rooms(scene, 1.4);
    static const double rates[] = {45, 120, 720};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent agent = play_walker(play, xyz(-3, 0, 4), xyz(2, 0, 4));
        agent.walks_forward = 1;
        agent.angular_speed = rates[i];
        agent.yaw = 90 * (double)i;
        uint64_t id = play_add(play, agent);
        double yaw = play_state(play, id)->yaw, sideways = 0;
        while (play_goes_on(play, 8 + 450 / rates[i])) {
            const NavAgentState *state = play_state(play, id);
            g_assert_cmpfloat(fabs(remainder(state->yaw - yaw, 360)), <=, rates[i] / 60 + 1e-9);
            yaw = state->yaw;
            sideways +=
                fabs(state->velocity.x * cos(yaw * G_PI / 180) - state->velocity.z * sin(yaw * G_PI / 180)) /
                60;
        }
        /* Only a wall that it brushes moves it sideways. */
        g_assert_cmpfloat(sideways, <, 0.1);
        play_assert_arrived(play, 0.002);
    }
}

static void test_frames_of_any_length(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_yard(scene, 15);
    static const double rates[] = {7, 30, 60, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(Play) play = play_new(scene);
        uint64_t id = play_add(play, play_walker(play, xyz(-10, 0, 0), xyz(10, 0, 0)));
        g_autoptr(NavSim) framed = NULL;
        g_assert_cmpint(nav_sim_copy(play->sim, &framed, NULL), ==, NAV_OK);
        double shown = 0;
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            g_assert_cmpint(nav_sim_advance(framed, (float)(1 / rates[i]), NULL), ==, NAV_OK);
            double x = nav_sim_smooth_position(framed, nav_sim_find_agent(framed, id)).x;
            if (frame > rates[i])
                g_assert_cmpfloat_with_epsilon((x - shown) * rates[i], 3.5, 0.01);
            shown = x;
        }
        play_for(play, 3);
        g_assert_cmpuint(nav_sim_tick(framed), ==, nav_sim_tick(play->sim));
        g_assert_cmpmem(nav_sim_find_agent(framed, id), sizeof(NavAgentState), play_state(play, id),
                        sizeof(NavAgentState));
        g_assert_cmpint(nav_sim_advance(framed, -1, NULL), ==, NAV_ERROR_INVALID);
        g_assert_cmpint(nav_sim_advance(framed, NAN, NULL), ==, NAV_ERROR_INVALID);
        g_assert_cmpint(nav_sim_advance(framed, NAV_MAX_ADVANCE + 1, NULL), ==, NAV_ERROR_INVALID);
    }
}

static void test_no_speed_overshoots_or_orbits(Scene *scene)
{
    scene_add_yard(scene, 60);
    static const double speeds[] = {1, 3.5, 20, 200}, accelerations[] = {2, 8, 500};
    for (int i = 0; i < 24; i++) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent agent = play_walker(play, xyz(-20, 0, 0), xyz(50, 0, 0));
        agent.speed = speeds[i % 4];
        agent.acceleration = accelerations[i / 4 % 3];
        agent.brakes = i < 12;
        agent.angular_speed = 20;
        uint64_t id = play_add(play, agent);
        while (play_position(play, id).x < -14)
            play_tick(play);
        /* A goal beside it, nearer than it can turn. */
        NavVec3 goal = xyz(play_position(play, id).x + 0.5, 0, 2);
        nav_sim_set_destination(play->sim, id, scene_to_world(scene, goal));
        while (play_goes_on(play, 25))
            g_assert_cmpfloat(play_position(play, id).z, <=, 2.01);
        g_assert_cmpfloat(plan_distance(play_position(play, id), goal), <, 0.002);
    }
}

static void test_it_stops_short(Scene *scene)
{
    scene_add_yard(scene, 10);
    g_autoptr(Play) play = play_new(scene);
    NavAgent agent = play_walker(play, xyz(-8, 0, 0), xyz(8, 0, 0));
    agent.stopping_distance = 2;
    uint64_t id = play_add(play, agent);
    play_to_rest(play, 6);
    g_assert_cmpfloat_with_epsilon(play_position(play, id).x, 6, 0.01);
    g_assert_true(play_state(play, id)->flags & NAV_AGENT_ARRIVED);
}

static void test_it_walks_the_path_that_a_query_finds(void)
{
    for (guint32 seed = 1; seed <= count_rounds(2, 6, 200); seed++) {
        g_autoptr(Scene) scene = seed % 2 ? scene_new_random(seed) : scene_new_maze(seed);
        scene->settings.drop_height = scene->settings.jump_distance = scene->settings.jump_height = 1.5;
        g_autoptr(Play) play = play_new(scene);
        g_autoptr(NavPath) path = NULL;
        g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
        uint64_t random = seed;
        for (int trip = 0; trip < 8; trip++) {
            NavPoint from, to;
            nav_query_random_point(scene->query, NULL, &random, &from);
            nav_query_random_point(scene->query, &from, &random, &to);
            g_assert_cmpint(nav_query_path(scene->query, from.position, to.position, 1, path, NULL), ==,
                            NAV_OK);
            NavAgent agent = nav_agent_defaults();
            agent.position = from.position;
            agent.destination = to.position;
            agent.has_destination = 1;
            agent.speed = trip % 2 ? 3.5 : 9;
            uint64_t id = play_add(play, agent);
            g_test_message("seed %u, trip %d", seed, trip);
            size_t links = nav_path_link_count(path);
            play_to_rest(play, play->seconds + 3 + nav_path_length(path) / 2 + (double)links);
            const NavAgentState *state = play_state(play, id);
            g_assert_cmpfloat(plan_distance(state->position, to.position), <, 0.002);
            g_assert_cmpfloat(state->travelled, <=, 1.04 * nav_path_length(path) + 0.5 + 1.5 * (double)links);
            nav_sim_remove_agent(play->sim, id);
        }
    }
}

static void add_pond(Scene *scene)
{
    scene_add_yard(scene, 12);
    scene->adds_volumes = true;
    scene->area = 5;
    scene_add_box(scene, xyz(-3, -1, -4), xyz(3, 1, 4));
}

static void test_costs_and_masks(Scene *scene)
{
    add_pond(scene);
    for (int way = 0; way < 3; way++) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent agent = play_walker(play, xyz(-9, 0, 0), xyz(9, 0, 0));
        agent.costs[5] = way == 1 ? 6 : 0;
        agent.avoided = way == 2 ? 1U << 5 : 0;
        uint64_t id = play_add(play, agent);
        bool is_wet = false;
        while (play_goes_on(play, 9))
            is_wet |= fabs(play_position(play, id).x) < 2.9 && fabs(play_position(play, id).z) < 3.9;
        g_assert_cmpint(is_wet, ==, way == 0);
        play_assert_arrived(play, 0.002);
    }
}

static void test_it_leaves_an_avoided_area_by_the_shortest_way(Scene *scene)
{
    add_pond(scene);
    g_autoptr(Play) play = play_new(scene);
    NavAgent agent = play_walker(play, xyz(-2.5, 0, 0), xyz(9, 0, 0));
    agent.avoided = 1U << 5;
    uint64_t id = play_add(play, agent);
    while (play_goes_on(play, 10))
        g_assert_false(fabs(play_position(play, id).x) < 2.4 && fabs(play_position(play, id).z) < 3.9);
    play_assert_arrived(play, 0.002);
}

static void test_orders(Scene *scene)
{
    scene_add_rooms(scene, 2);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(-8, 0, 4), xyz(8, 0, 4)));
    play_for(play, 1);
    nav_sim_stop(play->sim, id);
    play_for(play, 1);
    g_assert_cmpfloat(play_speed(play, id), ==, 0);
    size_t count;
    g_assert_nonnull(nav_sim_agent_corners(play->sim, id, &count));

    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_calculate_path(play->sim, id, scene_to_world(scene, xyz(8, 0, 4)), path, NULL),
                    ==, NAV_OK);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat_with_epsilon(nav_path_length(path), play_state(play, id)->remaining_distance, 0.05);

    nav_sim_resume(play->sim, id);
    play_for(play, 0.5);
    nav_sim_warp(play->sim, id, scene_to_world(scene, xyz(8, 0.3, -4)));
    play_to_rest(play, 6);
    play_assert_arrived(play, 0.002);

    nav_sim_set_destination(play->sim, id, scene_to_world(scene, xyz(8, 0, -4)));
    play_for(play, 1);
    nav_sim_reset_path(play->sim, id);
    play_for(play, 1);
    g_assert_null(nav_sim_agent_corners(play->sim, id, &count));
    g_assert_cmpfloat(play_position(play, id).z, >, 0);

    NavVec3 origin = scene_to_world(scene, xyz(0, 0, 0)), way = scene_to_world(scene, xyz(0.6, 0, -0.8));
    nav_sim_steer(play->sim, id, xyz(way.x - origin.x, 0, way.z - origin.z));
    play_for(play, 5);
    g_assert_cmpfloat(plan_distance(play_position(play, id), xyz(9.5, 0, -4.5)), <, 0.1);
}

static void test_off_the_mesh_and_out_of_reach(Scene *scene)
{
    scene_add_ledge(scene, 3);
    g_autoptr(Play) play = play_new(scene);
    uint64_t lost = play_add(play, play_walker(play, xyz(0, 30, 0), xyz(-5, 0, 0)));
    uint64_t hopeful = play_add(play, play_walker(play, xyz(-8, 0, 0), xyz(5, 3, 0)));
    uint64_t far = play_add(play, play_walker(play, xyz(-5, 0, 4), xyz(-500, 0, 4)));
    play_to_rest(play, 5);
    g_assert_true(play_state(play, lost)->flags & NAV_AGENT_OFF_MESH);
    g_assert_cmpfloat_with_epsilon(play_position(play, lost).y, 30, 1e-6);
    g_assert_cmpuint(play_state(play, hopeful)->path_status, ==, NAV_PATH_PARTIAL);
    g_assert_cmpuint(play_state(play, hopeful)->flags, ==, NAV_AGENT_HAS_GOAL | NAV_AGENT_UNREACHABLE);
    g_assert_cmpfloat_with_epsilon(play_position(play, hopeful).x, -0.5, 0.05);
    g_assert_cmpfloat_with_epsilon(play_position(play, far).x, -9.5, 0.05);

    scene_add_link(scene, xyz(-0.8, 0, 3), xyz(0.8, 3, 3), 0)->motion = NAV_MOTION_CLIMB;
    scene_bake(scene);
    g_assert_cmpint(nav_sim_set_mesh(play->sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    play_to_rest(play, 15);
    g_assert_cmpuint(play_state(play, hopeful)->flags, ==, NAV_AGENT_HAS_GOAL | NAV_AGENT_ARRIVED);
}

static void test_a_door_shuts_and_opens(Scene *scene)
{
    scene_add_rooms(scene, 2);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, xyz(-8, 0, 0), xyz(8, 0, 0)));
    play_for(play, 1);
    NavObstacle door = play_box(play, xyz(-0.2, 0, -1), xyz(0.2, 2, 1));
    door.flags = NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &door, 0, 0, NULL), ==, NAV_OK);
    play_to_rest(play, 5);
    g_assert_cmpfloat(play_position(play, id).x, <, -0.55);
    nav_sim_remove_obstacle(play->sim, 1);
    play_to_rest(play, 10);
    play_assert_arrived(play, 0.002);
}

static void test_it_does_not_dither(Scene *scene)
{
    scene_add_yard(scene, 14);
    scene_add_box(scene, xyz(-1, 0, -4), xyz(1, 3, 4));
    g_autoptr(Play) play = play_new(scene);
    NavAgent agent = play_walker(play, xyz(-12, 0, 0), xyz(12, 0, 0));
    agent.speed = 1;
    uint64_t id = play_add(play, agent);
    double aside = 0;
    /* Each way in turn is made a little the longer. */
    for (int turn = 0; turn < 20; turn++) {
        double z = turn % 2 ? 4 : -4;
        NavObstacle stub = play_box(play, xyz(-1, 0, z - 0.5), xyz(1, 2, z + 0.5));
        stub.flags = NAV_OBSTACLE_CARVES;
        g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &stub, 0, 0, NULL), ==, NAV_OK);
        play_for(play, 0.25);
        g_assert_cmpfloat(fabs(play_position(play, id).z), >, aside);
        aside = fabs(play_position(play, id).z);
    }
}

static void test_it_goes_round_what_does_not_carve(Scene *scene)
{
    scene_add_yard(scene, 12);
    g_autoptr(Play) play = play_new(scene);
    NavObstacle wall = play_box(play, xyz(-0.5, 0, -5), xyz(0.5, 2, 5));
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &wall, 0, 0, NULL), ==, NAV_OK);
    uint64_t id = play_add(play, play_walker(play, xyz(-9, 0, 0), xyz(9, 0, 0)));
    while (play_goes_on(play, 11)) {
        NavVec3 at = play_position(play, id);
        g_assert_cmpfloat(hypot(fmax(fabs(at.x) - 0.5, 0), fmax(fabs(at.z) - 5, 0)), >, 0.48);
    }
    play_assert_arrived(play, 0.002);
}

static void test_a_cart_runs_nobody_over(Scene *scene)
{
    scene_add_yard(scene, 12);
    scene_add_box(scene, xyz(-12, 2.3, -12), xyz(12, 2.5, 12));
    for (int carves = 0; carves < 2; carves++) {
        g_autoptr(Play) play = play_new(scene);
        play_set_route(play, 1, NAV_ROUTE_ONCE, (NavVec3[]){{-9, 0, 0}, {9, 0, 0}}, NULL, 2);
        NavObstacle cart = play_box(play, xyz(-10, 0, -1), xyz(-8, 1.5, 1));
        cart.flags = carves ? NAV_OBSTACLE_CARVES : 0;
        g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &cart, 1, 3, NULL), ==, NAV_OK);
        play_add(play, play_stander(play, xyz(-3, 0, 0.3)));
        play_add(play, play_walker(play, xyz(8, 0, 0), xyz(-10, 0, 0)));
        for (int tick = 0; tick < 600; tick++) {
            play_tick(play);
            const NavObstacle *now = nav_sim_obstacle(play->sim, 1);
            double x = scene_to_local(scene, xyz(now->transform[0][3], 0, now->transform[2][3])).x;
            for (uint64_t id = 1; id <= 2; id++) {
                NavVec3 at = play_position(play, id);
                g_assert_cmpfloat(hypot(fmax(fabs(at.x - x) - 1, 0), fmax(fabs(at.z) - 1, 0)), >, 0.35);
                g_assert_cmpfloat_with_epsilon(at.y, 0, 0.01);
            }
        }
        play_assert_arrived(play, 0.06);
        g_assert_cmpfloat(play_position(play, 1).x, <, 2);
    }
}

static void test_it_keeps_to_the_grid(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_rooms(scene, 3);
    g_autoptr(Play) play = play_new(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.neighbours = 4;
    g_autoptr(NavGridGraph) grid = NULL;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    nav_sim_set_grid(play->sim, grid);
    NavAgent agent = play_walker(play, xyz(-7.5, 0, 3.5), xyz(7.3, 0, -3.7));
    agent.graph = NAV_GRAPH_GRID;
    agent.speed = 1.5;
    uint64_t id = play_add(play, agent);
    play_to_rest(play, 20);
    play_assert_arrived(play, 0.002);
    g_assert_cmpfloat_with_epsilon(play_state(play, id)->travelled, 22, 1.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/agents/limits-hold", test_limits_hold);
    add_placed_test("/agents/angular-speed-can-limit-turning", test_angular_speed_can_limit_turning);
    g_test_add_func("/agents/frames-of-any-length", test_frames_of_any_length);
    add_placed_test("/agents/no-speed-overshoots-or-orbits", test_no_speed_overshoots_or_orbits);
    add_placed_test("/agents/it-stops-short", test_it_stops_short);
    add_placed_test("/agents/costs-and-masks", test_costs_and_masks);
    add_placed_test("/agents/it-leaves-an-avoided-area", test_it_leaves_an_avoided_area_by_the_shortest_way);
    add_placed_test("/agents/orders", test_orders);
    add_placed_test("/agents/off-the-mesh-and-out-of-reach", test_off_the_mesh_and_out_of_reach);
    add_placed_test("/agents/a-door-shuts-and-opens", test_a_door_shuts_and_opens);
    add_placed_test("/agents/it-does-not-dither", test_it_does_not_dither);
    add_placed_test("/agents/it-goes-round-what-does-not-carve", test_it_goes_round_what_does_not_carve);
    add_placed_test("/agents/a-cart-runs-nobody-over", test_a_cart_runs_nobody_over);
    g_test_add_func("/agents/it-walks-the-path-that-a-query-finds",
                    test_it_walks_the_path_that_a_query_finds);
    g_test_add_func("/agents/it-keeps-to-the-grid", test_it_keeps_to_the_grid);
    return g_test_run();
}
