/* Routes, lanes, guards, chasers and spawn points, and that a run repeats. */
#include "play.h"

static const NavVec3 square[] = {{-6, 0, -6}, {6, 0, -6}, {6, 0, 6}, {-6, 0, 6}};

static NavAgent patroller(const Play *play)
{
    NavAgent agent = play_stander(play, square[0]);
    agent.route = 1;
    return agent;
}

static void append_if_new(GString *seen, char letter)
{
    if (seen->len == 0 || seen->str[seen->len - 1] != letter)
        g_string_append_c(seen, letter);
}

/* The corners of the square that the first agent comes to, as digits. */
static char *list_visits(Play *play, double seconds, double within)
{
    GString *seen = g_string_new(NULL);
    for (; play->seconds < seconds && nav_sim_agent_count(play->sim) > 0; play_tick(play))
        for (int i = 0; i < 4; i++)
            if (plan_distance(play_position(play, 1), square[i]) <= within)
                append_if_new(seen, (char)('0' + i));
    return g_string_free(seen, FALSE);
}

/* The first agent's states, as letters. */
static char *list_states(Play *play, double seconds)
{
    GString *seen = g_string_new(NULL);
    for (double end = play->seconds + seconds; play->seconds < end; play_tick(play))
        append_if_new(seen, "-iprcahd"[play_state(play, 1)->state]);
    return g_string_free(seen, FALSE);
}

static void test_route_modes(Scene *scene)
{
    scene_add_yard(scene, 10);
    static const char *const starts[] = {"012301230", "0123", "012321012", "0"};
    for (int i = 0; i < 8; i++) {
        g_autoptr(Play) play = play_new(scene);
        play_set_route(play, 1, i % 4, square, NULL, 4);
        NavAgent agent = patroller(play);
        agent.graph = i < 4 ? NAV_GRAPH_MESH : NAV_GRAPH_LANE;
        play_add(play, agent);
        g_autofree char *visits = list_visits(play, 45, i < 4 ? 0.06 : 1e-6);
        g_assert_true(g_str_has_prefix(visits, starts[i % 4]));
        g_assert_cmpuint(strlen(visits), >=, i % 4 == NAV_ROUTE_ONCE ? 4 : 9);
        g_assert_cmpint(play_speed(play, 1) == 0, ==, i % 4 == NAV_ROUTE_ONCE);
    }
}

static void test_waits_and_vanishing(Scene *scene)
{
    scene_add_yard(scene, 10);
    g_autoptr(Play) play = play_new(scene);
    play_set_route(play, 1, NAV_ROUTE_ONCE, square, (double[]){0, 2, 0, 0}, 4);
    NavAgent agent = patroller(play);
    agent.vanishes = 1;
    play_add(play, agent);
    int ticks = 0;
    for (; nav_sim_agent_count(play->sim) > 0; play_tick(play)) {
        ticks += play_speed(play, 1) == 0 && plan_distance(play_position(play, 1), square[1]) < 0.01;
        g_assert_cmpfloat(play->seconds, <, 16);
    }
    g_assert_cmpfloat_with_epsilon(ticks, 120, 3);
}

static void test_a_lane_needs_no_mesh(Scene *scene)
{
    g_autoptr(Play) play = play_new(scene);
    g_assert_cmpint(nav_sim_set_mesh(play->sim, 0, NULL, NULL, NULL), ==, NAV_OK);
    play_set_route(play, 1, NAV_ROUTE_LOOP, square, NULL, 4);
    NavAgent agent = patroller(play);
    agent.graph = NAV_GRAPH_LANE;
    play_add(play, agent);
    for (double yaw = 0; play->seconds < 20; play_tick(play)) {
        NavVec3 at = play_position(play, 1);
        g_assert_cmpfloat_with_epsilon(fmax(fabs(at.x), fabs(at.z)), 6, 1e-6);
        g_assert_cmpfloat(fabs(remainder(play_state(play, 1)->yaw - yaw, 360)), <=, 2 + 1e-9);
        yaw = play_state(play, 1)->yaw;
    }
    g_assert_cmpfloat(play_state(play, 1)->travelled, >, 68);
}

static void test_a_patroller_gives_up_a_point(Scene *scene)
{
    scene_add_yard(scene, 10);
    g_autoptr(Play) play = play_new(scene);
    play_set_route(play, 1, NAV_ROUTE_LOOP, square, NULL, 4);
    NavObstacle crate = play_box(play, xyz(4, 0, -8), xyz(8, 2, -4));
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
    play_add(play, patroller(play));
    g_autofree char *visits = list_visits(play, 34, 0.1);
    g_assert_true(g_str_has_prefix(visits, "02302"));
}

static void test_a_guard(Scene *scene)
{
    scene_add_yard(scene, 20);
    g_autoptr(Play) play = play_new(scene);
    play_set_route(play, 1, NAV_ROUTE_LOOP, square, NULL, 4);
    NavAgent guard = patroller(play), player = play_stander(play, xyz(10, 0, 9));
    guard.behavior = NAV_BEHAVIOR_GUARD;
    guard.target = 2;
    guard.sight_range = 7;
    player.health = 1000;
    play_add(play, guard);
    play_add(play, player);
    g_autofree char *first = list_states(play, 14);
    g_assert_true(g_str_has_prefix(first, "ipiprcaca"));
    g_assert_cmpfloat(play_state(play, 2)->health, <, 1000);
    nav_sim_warp(play->sim, 2, scene_to_world(scene, xyz(-19, 0, -19)));
    g_autofree char *then = list_states(play, 3.5);
    g_assert_nonnull(strstr(then, "cip"));
}

static void test_a_wall_hides_the_target(Scene *scene)
{
    scene_add_rooms(scene, 2);
    for (uint32_t needs_sight = 0; needs_sight < 2; needs_sight++) {
        g_autoptr(Play) play = play_new(scene);
        NavAgent guard = play_stander(play, xyz(-2, 0, 4));
        guard.behavior = NAV_BEHAVIOR_GUARD;
        guard.target = 2;
        guard.needs_sight = needs_sight;
        play_add(play, guard);
        play_add(play, play_stander(play, xyz(2, 0, 4)));
        g_autofree char *states = list_states(play, 1.5);
        g_assert_cmpstr(states, ==, needs_sight ? "i" : "irc");
    }
}

static void test_a_chaser_takes_the_long_way(Scene *scene)
{
    scene_add_yard(scene, 12);
    scene_add_box(scene, xyz(0, 2.3, -3), xyz(8, 2.5, 3));
    scene_add_ramp(scene, xyz(-8, 0, -1.5), xyz(0, 2.5, 1.5));
    g_autoptr(Play) play = play_new(scene);
    NavAgent chaser = play_stander(play, xyz(5, 0, 0));
    chaser.behavior = NAV_BEHAVIOR_CHASER;
    chaser.target = 2;
    play_add(play, chaser);
    play_add(play, play_stander(play, xyz(5, 2.5, 0)));
    for (; play_state(play, 1)->state != NAV_STATE_ATTACK; play_tick(play)) {
        g_assert_cmpfloat(play_speed(play, 1), <=, 2.5 + 1e-6);
        g_assert_cmpfloat(play->seconds, <, 14);
    }
    g_assert_cmpfloat_with_epsilon(play_position(play, 1).y, 2.5, 0.01);
    g_assert_cmpfloat(plan_distance(play_position(play, 1), xyz(5, 0, 0)), <=, 1.5);
    g_assert_cmpfloat(play_facing_error(play, 1, xyz(5, 0, 0)), <=, 5);
    g_autofree char *states = list_states(play, 15);
    g_assert_cmpstr(states, ==, "aicaicai");
    g_assert_true(play_state(play, 2)->flags & NAV_AGENT_DEAD);
}

static void test_a_chaser_catches_a_walker(Scene *scene)
{
    scene_add_yard(scene, 20);
    g_autoptr(Play) play = play_new(scene);
    NavAgent chaser = play_stander(play, xyz(-19, 0, 0)),
             walker = play_walker(play, xyz(-15, 0, 0), xyz(19, 0, 0));
    chaser.behavior = NAV_BEHAVIOR_CHASER;
    chaser.target = 2;
    walker.speed = 1.5;
    play_add(play, chaser);
    play_add(play, walker);
    g_autofree char *states = list_states(play, 5.5);
    g_assert_cmpstr(states, ==, "icai");
    g_assert_cmpfloat(play_state(play, 2)->health, ==, 10);
}

static void test_hits_interrupt_and_kill(Scene *scene)
{
    scene_add_yard(scene, 20);
    g_autoptr(Play) play = play_new(scene);
    NavAgent chaser = play_stander(play, xyz(-18, 0, 0));
    chaser.behavior = NAV_BEHAVIOR_CHASER;
    chaser.target = 2;
    play_add(play, chaser);
    play_add(play, play_stander(play, xyz(18, 0, 0)));
    play_for(play, 1);
    nav_sim_hurt(play->sim, 1, 10);
    g_autofree char *wounded = list_states(play, 1);
    g_assert_cmpstr(wounded, ==, "hc");
    nav_sim_hurt(play->sim, 1, 10);
    g_autofree char *killed = list_states(play, 2);
    g_assert_cmpstr(killed, ==, "hd");
    g_assert_cmpfloat(play_speed(play, 1), ==, 0);
}

static void test_a_spawn_point_keeps_its_numbers(Scene *scene)
{
    scene_add_yard(scene, 10);
    g_autoptr(Play) play = play_new(scene);
    NavAgent agent = play_walker(play, xyz(-8, 0, 0), xyz(6, 0, 0));
    g_assert_cmpint(nav_sim_set_spawn(play->sim, 1, &agent, 1, 3, 4, NULL), ==, NAV_OK);
    play_for(play, 1.5);
    g_assert_cmpuint(nav_sim_agent_count(play->sim), ==, 2);
    play_for(play, 5);
    g_assert_cmpuint(nav_sim_agent_count(play->sim), ==, 3);
    nav_sim_hurt(play->sim, nav_sim_agent(play->sim, 0)->id, 100);
    nav_sim_hurt(play->sim, nav_sim_agent(play->sim, 1)->id, 100);
    play_for(play, 5);
    g_assert_cmpuint(nav_sim_agent_count(play->sim), ==, 2);
    g_assert_cmpuint(nav_sim_agent(play->sim, 1)->id, ==, NAV_SPAWNED_ID | 4);
}

static void fill_busy_level(Play *play)
{
    play_set_route(play, 1, NAV_ROUTE_RANDOM, square, NULL, 4);
    NavObstacle cart = play_box(play, xyz(-1, 0, -1), xyz(1, 2, 1)),
                crate = play_box(play, xyz(2, 0, 2), xyz(4, 2, 4));
    cart.flags = NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &cart, 1, 2, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 2, &crate, 0, 0, NULL), ==, NAV_OK);
    for (int i = 0; i < 12; i++) {
        NavAgent agent = play_stander(play, xyz(-9, 0, 1.5 * i - 9));
        agent.route = 1;
        agent.behavior = i % 3;
        agent.target = 1;
        agent.health = 500;
        play_add(play, agent);
    }
}

static void test_a_copy_runs_on_alike(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_yard(scene, 12);
    scene_add_box(scene, xyz(4, 0, 4), xyz(9, 0.9, 9));
    scene->settings.drop_height = scene->settings.jump_height = 1;
    g_autoptr(Play) play = play_new(scene);
    fill_busy_level(play);
    for (int round = 0; round < 6; round++) {
        g_autoptr(NavSim) copy = NULL;
        g_assert_cmpint(nav_sim_copy(play->sim, &copy, NULL), ==, NAV_OK);
        for (int tick = 0; tick < 150; tick++) {
            play_tick(play);
            g_assert_cmpint(nav_sim_step(copy, NULL), ==, NAV_OK);
        }
        for (uint64_t id = 1; id <= 12; id++)
            g_assert_cmpmem(&nav_sim_find_agent(copy, id)->position, sizeof(NavVec3),
                            &play_state(play, id)->position, sizeof(NavVec3));
    }
    g_assert_cmpfloat(play_state(play, 1)->travelled, >, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/behaviours/route-modes", test_route_modes);
    add_placed_test("/behaviours/waits-and-vanishing", test_waits_and_vanishing);
    add_placed_test("/behaviours/a-lane-needs-no-mesh", test_a_lane_needs_no_mesh);
    add_placed_test("/behaviours/a-patroller-gives-up-a-point", test_a_patroller_gives_up_a_point);
    add_placed_test("/behaviours/a-guard", test_a_guard);
    add_placed_test("/behaviours/a-wall-hides-the-target", test_a_wall_hides_the_target);
    add_placed_test("/behaviours/a-chaser-takes-the-long-way", test_a_chaser_takes_the_long_way);
    add_placed_test("/behaviours/a-chaser-catches-a-walker", test_a_chaser_catches_a_walker);
    add_placed_test("/behaviours/hits-interrupt-and-kill", test_hits_interrupt_and_kill);
    add_placed_test("/behaviours/a-spawn-point-keeps-its-numbers", test_a_spawn_point_keeps_its_numbers);
    g_test_add_func("/behaviours/a-copy-runs-on-alike", test_a_copy_runs_on_alike);
    return g_test_run();
}
