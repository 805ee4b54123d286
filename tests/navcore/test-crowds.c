/* Agents among others. With `-m thorough` the random cases are many more. */
#include "play.h"

/* NS_SEED picks one case out. */
static guint32 first_seed(void)
{
    return g_getenv("NS_SEED") ? (guint32)g_ascii_strtoull(g_getenv("NS_SEED"), NULL, 10) : 1;
}

static guint32 last_seed(guint32 usual)
{
    return g_getenv("NS_SEED") ? first_seed() : usual * (g_test_thorough() ? 40 : 1);
}

static Placement draw_placement(GRand *random)
{
    return (Placement){g_rand_double_range(random, 0, 360),
                       {g_rand_double_range(random, -50, 50), 0, g_rand_double_range(random, -50, 50)}};
}

static void test_swaps_finish(Scene *scene)
{
    scene_add_yard(scene, 15);
    static const int counts[] = {2, 3, 8, 32};
    for (size_t k = 0; k < G_N_ELEMENTS(counts); k++) {
        g_autoptr(Play) play = play_new(scene);
        for (int i = 0; i < counts[k]; i++) {
            double x = 10 * cos(2 * G_PI * i / counts[k]), z = 10 * sin(2 * G_PI * i / counts[k]);
            play_add(play, play_walker(play, xyz(x, 0, z), xyz(-x, 0, -z)));
        }
        play_to_rest(play, counts[k] < 8 ? 8 : 25);
        g_test_message("%d swap in %.1f s", counts[k], play->seconds - 1);
        play_assert_arrived(play, 0.11);
        g_assert_cmpfloat(play->closest, >, 0.97);
    }
}

static void test_crowds_share_a_doorway(void)
{
    for (guint32 seed = first_seed(); seed <= last_seed(3); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new(draw_placement(random));
        scene_add_rooms(scene, seed % 3 ? 1.6 : 1.3);
        g_autoptr(Play) play = play_new(scene);
        for (int i = 0; i < 20; i++) {
            double side = i % 2 ? 1 : -1, x = i < 10 ? 5 : 8, z = (i % 10 - i % 2) - 4;
            NavAgent agent = play_walker(play, xyz(side * x, 0, z), xyz(-side * (13 - x), 0, z));
            agent.priority = seed % 2 ? 50 : (uint32_t)g_rand_int_range(random, 0, 100);
            play_add(play, agent);
        }
        play_to_rest(play, 80);
        g_test_message("doorway %u took %.1f s", seed, play->seconds - 1);
        play_assert_arrived(play, 0.11);
        g_assert_cmpfloat(play->closest, >, 0.97);
    }
}

static void test_a_corridor_for_one(Scene *scene)
{
    scene_add_box(scene, xyz(-12, -0.2, -4), xyz(-4, 0, 4));
    scene_add_box(scene, xyz(-4, -0.2, -0.7), xyz(4, 0, 0.7));
    scene_add_box(scene, xyz(4, -0.2, -4), xyz(12, 0, 4));
    scene_add_box(scene, xyz(-12, -3.2, -4), xyz(12, -3, 4));
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 6; i++)
        play_add(play, play_walker(play, xyz(i % 2 ? 7 : -7, 0, i - i % 2 - 2),
                                   xyz(i % 2 ? -10 : 10, 0, i - i % 2 - 2)));
    while (play_goes_on(play, 45))
        for (uint64_t id = 1; id <= 6; id++)
            g_assert_cmpfloat_with_epsilon(play_position(play, id).y, 0, 0.01);
    g_test_message("corridor took %.1f s", play->seconds - 1);
    play_assert_arrived(play, 0.11);
}

static void test_a_standing_agent_makes_way(Scene *scene)
{
    scene_add_rooms(scene, 1.6);
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_stander(play, xyz(0, 0, 0)));
    play_add(play, play_walker(play, xyz(-6, 0, 0), xyz(6, 0, 0)));
    play_to_rest(play, 8);
    play_assert_arrived(play, 0.01);
    g_assert_cmpfloat(play->closest, >, 0.97);
}

static void test_one_that_made_way_goes_back(Scene *scene)
{
    scene_add_rooms(scene, 1.6);
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(1, 0, 0), xyz(0, 0, 0)));
    play_add(play, play_walker(play, xyz(-8, 0, 0), xyz(6, 0, 0)));
    play_to_rest(play, 12);
    play_assert_arrived(play, 0.01);
    g_assert_cmpfloat(play_state(play, 1)->travelled, >, 2);
}

static void test_the_cornered_one_gets_out(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -4), xyz(0, 0, 4));
    scene_add_box(scene, xyz(0, -0.2, -0.7), xyz(5, 0, 0.7));
    g_autoptr(Play) play = play_new(scene);
    NavAgent senior = play_walker(play, xyz(1, 0, 0), xyz(4.4, 0, 0));
    senior.priority = 0;
    play_add(play, senior);
    play_add(play, play_walker(play, xyz(4, 0, 0), xyz(-6, 0, 0)));
    play_to_rest(play, 25);
    play_assert_arrived(play, 0.11);
}

static void test_the_better_priority_keeps_its_line(Scene *scene)
{
    scene_add_yard(scene, 12);
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(8, 0, 0), xyz(-8, 0, 0)));
    NavAgent senior = play_walker(play, xyz(-8, 0, 0), xyz(8, 0, 0));
    senior.priority = 10;
    play_add(play, senior);
    double widest[2] = {0, 0};
    while (play_goes_on(play, 8))
        for (int i = 0; i < 2; i++)
            widest[i] = fmax(widest[i], fabs(play_position(play, i + 1).z));
    g_assert_cmpfloat(widest[1], <, widest[0] / 2);
}

static void test_a_crowd_settles(void)
{
    for (guint32 seed = first_seed(); seed <= last_seed(2); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new(draw_placement(random));
        scene_add_yard(scene, 15);
        g_autoptr(Play) play = play_new(scene);
        for (int x = -12; x < 0; x += 2)
            for (int z = -12; z < -2; z += 2)
                play_add(play, play_walker(play, xyz(x, 0, z), xyz(8, 0, 8)));
        play_to_rest(play, 25);
        g_test_message("settled in %.1f s", play->seconds - 1);
        play_assert_arrived(play, 5.5);
        double travelled = play_state(play, 30)->travelled;
        play_for(play, 4);
        g_assert_cmpfloat(play_state(play, 30)->travelled, ==, travelled);
    }
}

static void test_agents_at_one_place_part(Scene *scene)
{
    scene_add_yard(scene, 8);
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 6; i++)
        play_add(play, play_stander(play, xyz(1, 0, 1)));
    play_to_rest(play, 6);
    play->closest = INFINITY;
    play_tick(play);
    g_assert_cmpfloat(play->closest, >, 0.95);
}

static void test_storeys_do_not_meet(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(-10, 2.1, -10), xyz(10, 2.3, 10));
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(-8, 0, 0), xyz(8, 0, 0)));
    play_add(play, play_walker(play, xyz(8, 2.3, 0), xyz(-8, 2.3, 0)));
    play_to_rest(play, 6);
    g_assert_cmpfloat_with_epsilon(play_state(play, 1)->travelled, 16, 0.01);
}

/* Each has a goal of its own that it can reach, on a level with storeys and generated links. */
static void add_wanderers(Play *play, uint64_t seed, int count)
{
    for (int tries = 0; tries < 20 * count && (int)play->agents->len < count; tries++) {
        NavPoint from, to;
        g_assert_true(nav_query_random_point(play->query, NULL, &seed, &from));
        g_assert_true(nav_query_random_point(play->query, &from, &seed, &to));
        bool has_room = nav_query_reachable(play->query, to, from);
        for (guint i = 0; i < play->agents->len; i++) {
            const NavAgent *other = &g_array_index(play->agents, NavAgent, i);
            has_room &= plan_distance(other->position, from.position) > 2 &&
                        plan_distance(other->destination, to.position) > 3;
        }
        if (has_room)
            play_add(play, play_walker(play, scene_to_local(play->scene, from.position),
                                       scene_to_local(play->scene, to.position)));
    }
}

static void test_wanderers_arrive(void)
{
    for (guint32 seed = first_seed(); seed <= last_seed(6); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(Scene) scene = seed % 2 ? scene_new_random(seed) : scene_new_maze(seed);
        scene->settings.drop_height = scene->settings.jump_distance = scene->settings.jump_height = 1.5;
        g_autoptr(Play) play = play_new(scene);
        add_wanderers(play, seed, 30);
        play_to_rest(play, 150);
        g_test_message("wandered for %.0f s, as close as %.2f", play->seconds, play->closest);
        play_assert_arrived(play, 1.1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/crowds/swaps-finish", test_swaps_finish);
    add_placed_test("/crowds/a-corridor-for-one", test_a_corridor_for_one);
    add_placed_test("/crowds/a-standing-agent-makes-way", test_a_standing_agent_makes_way);
    add_placed_test("/crowds/one-that-made-way-goes-back", test_one_that_made_way_goes_back);
    add_placed_test("/crowds/the-cornered-one-gets-out", test_the_cornered_one_gets_out);
    add_placed_test("/crowds/the-better-priority-keeps-its-line", test_the_better_priority_keeps_its_line);
    add_placed_test("/crowds/agents-at-one-place-part", test_agents_at_one_place_part);
    add_placed_test("/crowds/storeys-do-not-meet", test_storeys_do_not_meet);
    g_test_add_func("/crowds/share-a-doorway", test_crowds_share_a_doorway);
    g_test_add_func("/crowds/settle", test_a_crowd_settles);
    g_test_add_func("/crowds/wanderers-arrive", test_wanderers_arrive);
    return g_test_run();
}
