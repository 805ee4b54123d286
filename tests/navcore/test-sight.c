/* Walls and doors stop sight, blows and jumps, and attackers do not move their target. */
#include "play.h"

static uint64_t add_attacker(Play *play, NavBehavior behavior, NavVec3 at, uint64_t target)
{
    NavAgent agent = play_stander(play, at);
    agent.behavior = behavior;
    agent.target = target;
    agent.needs_sight = behavior == NAV_BEHAVIOR_GUARD;
    return play_add(play, agent);
}

/* With the geometry, or as a game has it from an asset. */
static Play *start(Scene *scene, bool is_from_asset)
{
    Play *play = play_new(scene);
    if (is_from_asset)
        scene_reload(scene);
    nav_sim_set_mesh(play->sim, 0, scene->mesh, NULL, NULL);
    return play;
}

static void set_door(Play *play, NavVec3 low, NavVec3 high)
{
    NavObstacle door = play_box(play, low, high);
    door.flags = NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &door, 0, 0, NULL), ==, NAV_OK);
}

static void test_blow_through_wall(Scene *scene)
{
    scene_add_yard(scene, 6);
    scene_add_box(scene, xyz(-0.05, 0, -6), xyz(0.05, 3, 6));
    for (int is_from_asset = 0; is_from_asset < 2; is_from_asset++) {
        g_autoptr(Play) play = start(scene, is_from_asset);
        uint64_t player = play_add(play, play_stander(play, xyz(-0.6, 0, 0)));
        uint64_t chaser = add_attacker(play, NAV_BEHAVIOR_CHASER, xyz(3, 0, 0), player);
        play_for(play, 5);
        nav_sim_strike(play->sim, player);
        play_for(play, 1);
        g_assert_cmpfloat(plan_distance(play_position(play, chaser), play_position(play, player)), <, 1.5);
        g_assert_cmpfloat(play_state(play, player)->health, ==, 15);
        g_assert_cmpfloat(play_state(play, chaser)->health, ==, 15);
    }
}

static void test_goes_round_to_strike(Scene *scene)
{
    scene_add_yard(scene, 6);
    scene_add_box(scene, xyz(-0.05, 0, -6), xyz(0.05, 3, 0));
    for (int i = 0; i < 8; i++) {
        g_autoptr(Play) play = start(scene, i % 2);
        double z = (double[]){-3, -0.6, -0.1, 0.3}[i / 2];
        uint64_t player = play_add(play, play_stander(play, xyz(-0.6, 0, z)));
        uint64_t chaser = add_attacker(play, NAV_BEHAVIOR_CHASER, xyz(0.6, 0, z - 0.5), player);
        for (; play_state(play, player)->health == 15; play_tick(play))
            g_assert_cmpfloat(play->seconds, <, 8);
        NavVec3 from = play_position(play, chaser), to = play_position(play, player);
        g_assert_true(from.x < 0 || from.z + (to.z - from.z) * from.x / (from.x - to.x) > 0);
    }
}

static void test_strikes_on_a_slope(Scene *scene)
{
    scene_add_yard(scene, 8);
    scene_add_ramp(scene, xyz(0, 0, -2), xyz(6, 4.5, 2));
    for (int i = 0; i < 4; i++) {
        g_autoptr(Play) play = play_new(scene);
        uint64_t player = play_add(play, play_stander(play, xyz(2.4, 1.8, 0)));
        add_attacker(play, i % 2 ? NAV_BEHAVIOR_GUARD : NAV_BEHAVIOR_CHASER,
                     i / 2 ? xyz(-4, 0, 0) : xyz(5.2, 3.9, 0), player);
        for (; play_state(play, player)->health == 15; play_tick(play))
            g_assert_cmpfloat(play->seconds, <, 8);
    }
}

static void test_door_hides(Scene *scene)
{
    scene_add_rooms(scene, 2);
    for (int is_from_asset = 0; is_from_asset < 2; is_from_asset++) {
        g_autoptr(Play) play = start(scene, is_from_asset);
        set_door(play, xyz(-0.05, 0, -1), xyz(0.05, 2.5, 1));
        uint64_t player = play_add(play, play_stander(play, xyz(-0.6, 0, 0)));
        uint64_t guard = add_attacker(play, NAV_BEHAVIOR_GUARD, xyz(4, 0, 0), player);
        uint64_t chaser = add_attacker(play, NAV_BEHAVIOR_CHASER, xyz(2, 0, 2), player);
        for (; play->seconds < 5; play_tick(play))
            g_assert_cmpuint(play_state(play, guard)->state, ==, NAV_STATE_IDLE);
        g_assert_cmpfloat(play_state(play, player)->health, ==, 15);
        nav_sim_remove_agent(play->sim, chaser);
        g_array_set_size(play->agents, 2);
        nav_sim_remove_obstacle(play->sim, 1);
        play_for(play, 3);
        g_assert_cmpfloat(play_state(play, player)->health, <, 15);
    }
}

/* Two banks, with a gap of 3 m between them. */
static void add_banks(Scene *scene)
{
    scene_add_box(scene, xyz(-8, -1, -4), xyz(-1.5, 0, 4));
    scene_add_box(scene, xyz(1.5, -1, -4), xyz(8, 0, 4));
}

/* Where in Z a path crosses the gap, or NAN. */
static double find_crossing(Play *play, NavObstacle obstacle)
{
    obstacle.flags = NAV_OBSTACLE_CARVES;
    nav_sim_set_obstacle(play->sim, 1, &obstacle, 0, 0, NULL);
    play_tick(play);
    nav_query_set_mesh(play->scene->query, nav_sim_mesh(play->sim, 0));
    double z = NAN;
    for (int way = -1; way <= 1; way += 2) {
        g_autoptr(NavPath) path = scene_find_path(play->scene, xyz(5 * way, 0, 0), xyz(-5 * way, 0, 0));
        g_assert_true(way < 0 || isnan(z) == (nav_path_status(path) == NAV_PATH_PARTIAL));
        size_t count;
        if (nav_path_status(path) == NAV_PATH_COMPLETE)
            z = scene_to_local(play->scene, nav_path_corners(path, &count)[nav_path_link(path, 0)->corner]).z;
    }
    return z;
}

static void test_door_stops_jumps(Scene *scene)
{
    add_banks(scene);
    for (int is_generated = 1; is_generated >= 0; is_generated--) {
        scene->settings.jump_distance = is_generated ? 3.2 : 0;
        if (!is_generated)
            scene_add_link(scene, xyz(-2.1, 0, 0), xyz(2.1, 0, 0), 6);
        g_autoptr(Play) play = play_new(scene);
        g_assert_true(isnan(find_crossing(play, play_box(play, xyz(-0.05, 0, -4), xyz(0.05, 3, 4)))));
        g_assert_cmpuint(nav_mesh_link_faults(nav_sim_mesh(play->sim, 0), 0), ==, NAV_LINK_COVERED);
        /* Half open, it leaves the rest of a wide link. */
        double z = find_crossing(play, play_box(play, xyz(-0.05, 0, -4), xyz(0.05, 3, 1)));
        g_assert_cmpfloat(z, >=, 1.45);
        g_assert_cmpfloat(z, <=, 1.8);
        /* The arc clears a low one, and a raised one clears the head. */
        g_assert_cmpfloat(fabs(find_crossing(play, play_box(play, xyz(-0.05, -1, -4), xyz(0.05, 0.2, 4)))), <,
                          0.3);
        g_assert_cmpfloat(fabs(find_crossing(play, play_box(play, xyz(-0.05, 2.45, -4), xyz(0.05, 5, 4)))), <,
                          0.3);
        g_assert_true(isnan(find_crossing(play, play_box(play, xyz(-0.05, 2.2, -4), xyz(0.05, 5, 4)))));
        /* A round pillar takes its radius and the agent's. */
        NavObstacle pillar = play_box(play, xyz(-1, 0, -1), xyz(1, 3, 1));
        pillar.shape = NAV_OBSTACLE_CYLINDER;
        g_assert_cmpfloat_with_epsilon(fabs(find_crossing(play, pillar)), 1.6, 0.15);
    }
}

static void test_teleport_passes_door(Scene *scene)
{
    add_banks(scene);
    scene_add_link(scene, xyz(-2.1, 0, 0), xyz(2.1, 0, 0), 0)->motion = NAV_MOTION_TELEPORT;
    g_autoptr(Play) play = play_new(scene);
    g_assert_false(isnan(find_crossing(play, play_box(play, xyz(-0.05, 0, -4), xyz(0.05, 3, 4)))));
}

static void test_door_shuts_before_a_jump(Scene *scene)
{
    add_banks(scene);
    scene_add_link(scene, xyz(-2.1, 0, 0), xyz(2.1, 0, 0), 6);
    for (int tenths = 1; tenths < 30; tenths += 7) {
        g_autoptr(Play) play = play_new(scene);
        uint64_t id = play_add(play, play_walker(play, xyz(-7, 0, 0), xyz(7, 0, 0)));
        while (play_position(play, id).x < -2.1 - tenths / 10.0)
            play_tick(play);
        set_door(play, xyz(-0.05, 0, -4), xyz(0.05, 3, 1));
        for (; play_position(play, id).x < 0; play_tick(play))
            g_assert_cmpfloat(play->seconds, <, 10);
        g_assert_cmpfloat(play_position(play, id).z, >, 1.45);
    }
}

static void test_obstacle_that_is_not_carved(Scene *scene)
{
    add_banks(scene);
    scene_add_link(scene, xyz(-2.1, 0, 0), xyz(2.1, 0, 0), 6);
    for (int moves = 0; moves < 2; moves++) {
        g_autoptr(Play) play = play_new(scene);
        NavObstacle slab = play_box(play, xyz(-0.05, 0, -4), xyz(0.05, 3, 1));
        play_set_route(play, 1, NAV_ROUTE_ONCE, (NavVec3[]){{0, 0, -1.5}, {0, 0, -20}}, NULL, 2);
        nav_sim_set_obstacle(play->sim, 1, &slab, moves, 0.3, NULL);
        uint64_t id = play_add(play, play_walker(play, xyz(-4, 0, 0), xyz(7, 0, 0)));
        for (; play_position(play, id).x < 0; play_tick(play))
            g_assert_cmpfloat(play->seconds, <, 10);
        g_assert_cmpfloat(play_position(play, id).z, >, 1.45 - moves * 0.3 * play->seconds);
    }
}

static void test_two_targets_in_a_corridor(Scene *scene)
{
    scene_add_box(scene, xyz(-12, -1, -0.9), xyz(12, 0, 0.9));
    g_autoptr(Play) play = play_new(scene);
    NavAgent stander = play_stander(play, xyz(0, 0, 0));
    stander.health = 1e6;
    uint64_t near = play_add(play, stander), far = play_add(play, play_stander(play, xyz(8, 0, 0)));
    add_attacker(play, NAV_BEHAVIOR_CHASER, xyz(-5, 0, 0), far);
    add_attacker(play, NAV_BEHAVIOR_CHASER, xyz(-8, 0, 0), near);
    play_for(play, 20);
    g_assert_cmpfloat(plan_distance(play_position(play, near), xyz(0, 0, 0)), <, 0.05);
}

static void test_target_stands_its_ground(Scene *scene)
{
    scene_add_yard(scene, 16);
    for (int count = 6; count <= 24; count *= 4) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent stander = play_stander(play, xyz(0, 0, 0));
        stander.health = 1e6;
        uint64_t player = play_add(play, stander);
        play_add(play, play_stander(play, xyz(-1.2, 0, 0.3)));
        for (int i = 0; i < count; i++)
            add_attacker(play, i % 3 ? NAV_BEHAVIOR_CHASER : NAV_BEHAVIOR_GUARD,
                         xyz(-8 - 1.5 * floor(i / 6.0), 0, 1.5 * (i % 6)), player);
        for (; play->seconds < 40; play_tick(play))
            g_assert_cmpfloat(plan_distance(play_position(play, player), xyz(0, 0, 0)), <, 0.05);
        g_assert_cmpfloat(play_state(play, player)->health, <, 1e6 - 100);
    }
}

static uint64_t add_sentry(Play *play, double view_angle, uint64_t target)
{
    NavAgent guard = play_stander(play, xyz(0, 0, 0));
    NavVec3 ahead = play_stander(play, xyz(0, 0, 1)).position;
    guard.yaw = atan2(ahead.x - guard.position.x, ahead.z - guard.position.z) * 180 / G_PI;
    guard.behavior = NAV_BEHAVIOR_GUARD;
    guard.view_angle = view_angle;
    guard.target = target;
    return play_add(play, guard);
}

static void test_view_cone(Scene *scene)
{
    static const struct {
        double view_angle, x, z;
        bool is_seen;
    } cases[] = {{90, 4, 4, true},     {90, 4.1, 4, false},   {90, -4, 4.1, true}, {90, 0, -3, false},
                 {270, 4, -3.9, true}, {270, 4, -4.1, false}, {360, 0, -3, true}};
    scene_add_yard(scene, 6);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Play) play = play_new(scene);
        uint64_t player = play_add(play, play_stander(play, xyz(cases[i].x, 0, cases[i].z)));
        uint64_t guard = add_sentry(play, cases[i].view_angle, player);
        play_for(play, 0.2);
        g_assert_cmpint(play_state(play, guard)->state, ==,
                        cases[i].is_seen ? NAV_STATE_REACT : NAV_STATE_IDLE);
    }
}

/* It stays unaware until it is struck, though the player walks into it. */
static void test_sneaking_up(Scene *scene)
{
    scene_add_yard(scene, 6);
    g_autoptr(Play) play = play_new(scene);
    uint64_t player = play_add(play, play_walker(play, xyz(0.4, 0, -5), xyz(0.2, 0, -0.7)));
    uint64_t guard = add_sentry(play, 120, player);
    double yaw = play_state(play, guard)->yaw;
    for (; play->seconds < 4; play_tick(play))
        g_assert_cmpint(play_state(play, guard)->state, ==, NAV_STATE_IDLE);
    g_assert_cmpfloat_with_epsilon(play_state(play, guard)->yaw, yaw, 0.01);
    nav_sim_strike(play->sim, player);
    play_for(play, 4);
    g_assert_cmpfloat(play_state(play, guard)->health, <, 15);
    g_assert_cmpfloat(play_state(play, player)->health, <, 15);
}

static void test_facing_at_waypoint(Scene *scene)
{
    scene_add_yard(scene, 6);
    for (int way = 0; way < 3; way++) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent agent = play_stander(play, xyz(-4, 0, 0));
        NavVec3 points[] = {play_stander(play, xyz(4, 0, 0)).position, agent.position};
        NavRoute route = {sizeof route, points, (double[]){1, 0}, 2, NAV_ROUTE_ONCE, (double[]){-100, NAN}};
        g_assert_cmpint(nav_sim_set_route(play->sim, 1, &route, NULL), ==, NAV_OK);
        agent.route = 1;
        agent.walks_forward = way == 1;
        agent.graph = way == 2 ? NAV_GRAPH_LANE : NAV_GRAPH_MESH;
        uint64_t id = play_add(play, agent);
        int ticks = 0;
        for (; play->seconds < 14; play_tick(play))
            ticks += fabs(play_state(play, id)->yaw + 100) < 0.1 && play_speed(play, id) < 1e-3;
        g_assert_cmpint(ticks, >=, NAV_TICKS_PER_SECOND);
        g_assert_cmpint(ticks, <=, NAV_TICKS_PER_SECOND + 5);
        g_assert_cmpuint(play_state(play, id)->waypoints_visited, ==, 2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/sight/blow-through-wall", test_blow_through_wall);
    add_placed_test("/sight/goes-round-to-strike", test_goes_round_to_strike);
    add_placed_test("/sight/strikes-on-a-slope", test_strikes_on_a_slope);
    add_placed_test("/sight/obstacle-that-is-not-carved", test_obstacle_that_is_not_carved);
    add_placed_test("/sight/two-targets-in-a-corridor", test_two_targets_in_a_corridor);
    add_placed_test("/sight/door-hides", test_door_hides);
    add_placed_test("/sight/door-stops-jumps", test_door_stops_jumps);
    add_placed_test("/sight/teleport-passes-door", test_teleport_passes_door);
    add_placed_test("/sight/door-shuts-before-a-jump", test_door_shuts_before_a_jump);
    add_placed_test("/sight/target-stands-its-ground", test_target_stands_its_ground);
    add_placed_test("/sight/view-cone", test_view_cone);
    add_placed_test("/sight/sneaking-up", test_sneaking_up);
    add_placed_test("/sight/facing-at-waypoint", test_facing_at_waypoint);
    return g_test_run();
}
