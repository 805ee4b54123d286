/* Agents in corridors, doors and on ladders, where they cannot pass one another. With `-m thorough` there are
 * 200 random levels, and NS_SEED picks one out. */
#include "../rounds.h"
#include "play.h"

#define APART 0.97 /* as a share of two radii */

static void assert_all_rest_at_goals(Play *play, double most_seconds)
{
    play_to_rest(play, most_seconds);
    play_assert_arrived(play, 0.15);
    g_assert_cmpfloat(play->closest, >, APART);
    double travelled = play_travelled(play);
    play_for(play, 3);
    g_assert_cmpfloat(play_travelled(play), ==, travelled);
}

/* A room for x < 0, and a corridor from it. */
static void add_dead_end(Scene *scene, double length, double width)
{
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(0, 0, 4));
    scene_add_box(scene, xyz(0, -0.2, -width / 2), xyz(length, 0, width / 2));
}

static void test_a_dead_end_fills_in_any_order(Scene *scene)
{
    add_dead_end(scene, 14, 1.5);
    static const double depths[][6] = {{2, 4, 6, 8, 10, 12}, {12, 10, 8, 6, 4, 2}, {6, 12, 2, 10, 4, 8}};
    for (size_t k = 0; k < G_N_ELEMENTS(depths); k++) {
        g_autoptr(Play) play = play_new(scene);
        for (int i = 0; i < 6; i++)
            play_add(play, play_walker(play, xyz(-1 - 1.2 * i, 0, 0), xyz(depths[k][i], 0, 0)));
        assert_all_rest_at_goals(play, 45);
    }
}

static Play *reverse_in_dead_end(Scene *scene)
{
    add_dead_end(scene, 12, 1.5);
    Play *play = play_new(scene);
    for (int i = 0; i < 5; i++)
        play_add(play, play_walker(play, xyz(3 + 2 * i, 0, 0), xyz(11 - 2 * i, 0, 0)));
    return play;
}

static void test_a_file_comes_out_to_reverse(Scene *scene)
{
    g_autoptr(Play) play = reverse_in_dead_end(scene);
    while (play_goes_on(play, 45))
        for (uint64_t id = 1; id <= 5; id++)
            if (play_state(play, id)->flags & NAV_AGENT_ARRIVED)
                g_assert_cmpfloat(plan_distance(play_state(play, id)->position, play_state(play, id)->goal),
                                  <, 1.1);
    assert_all_rest_at_goals(play, 50);
}

static void test_slow_turners_reverse_too(Scene *scene)
{
    g_autoptr(Play) play = reverse_in_dead_end(scene);
    for (guint i = 0; i < play->agents->len; i++) {
        NavAgent agent = g_array_index(play->agents, NavAgent, i);
        agent.walks_forward = 1;
        g_assert_cmpint(nav_sim_set_agent(play->sim, i + 1, &agent, NULL), ==, NAV_OK);
    }
    assert_all_rest_at_goals(play, 90);
}

static void test_two_pass_at_a_niche(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -0.6), xyz(10, 0, 0.6));
    scene_add_box(scene, xyz(5, -0.2, 0), xyz(6.2, 0, 1.9));
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(-9, 0, 0), xyz(2, 0, 0)));
    play_add(play, play_walker(play, xyz(0, 0, 0), xyz(-8, 0, 0)));
    assert_all_rest_at_goals(play, 25);
}

static void test_a_bystander_goes_back(Scene *scene)
{
    add_dead_end(scene, 30, 1.5);
    scene_add_box(scene, xyz(30, -0.2, -4), xyz(38, 0, 4));
    scene_add_box(scene, xyz(9, -0.2, 0), xyz(10.5, 0, 3));
    g_autoptr(Play) play = play_new(scene);
    uint64_t bystander = play_add(play, play_stander(play, xyz(5, 0, 0)));
    play_add(play, play_walker(play, xyz(-4, 0, 0), xyz(35, 0, 0)));
    while (play_goes_on(play, 22))
        g_assert_cmpfloat(play_position(play, bystander).x, <, 10.5);
    assert_all_rest_at_goals(play, 25);
    g_assert_cmpfloat(plan_distance(play_position(play, bystander), xyz(5, 0, 0)), <, 0.06);
}

static void test_without_a_solution_they_wait(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -0.7), xyz(10, 0, 0.7));
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(-2, 0, 0), xyz(9, 0, 0)));
    play_add(play, play_walker(play, xyz(8, 0, 0), xyz(-9, 0, 0)));
    play_for(play, 10);
    double travelled = play_travelled(play);
    play_for(play, 100);
    g_assert_cmpfloat(play_travelled(play), ==, travelled);
    g_assert_cmpfloat(play->closest, >, APART);
    for (uint64_t id = 1; id <= 2; id++) {
        const NavAgentState *state = play_state(play, id);
        g_assert_cmpuint(state->flags & (NAV_AGENT_BLOCKED | NAV_AGENT_ARRIVED), ==, NAV_AGENT_BLOCKED);
        g_assert_cmpfloat(plan_distance(state->blocked_at, state->position), <, 2);
        g_assert_cmpfloat(plan_distance(state->blocked_at, play_state(play, 1)->blocked_at), ==, 0);
    }
    nav_sim_remove_agent(play->sim, 2);
    play_for(play, 5);
    g_assert_cmpuint(play_state(play, 1)->flags & (NAV_AGENT_BLOCKED | NAV_AGENT_ARRIVED), ==,
                     NAV_AGENT_ARRIVED);
}

static void test_an_order_interrupts_a_plan(Scene *scene)
{
    g_autoptr(Play) play = reverse_in_dead_end(scene);
    play_for(play, 4);
    NavAgent *changed = &g_array_index(play->agents, NavAgent, 2);
    changed->destination = scene_to_world(scene, xyz(-7, 0, 3));
    nav_sim_set_destination(play->sim, 3, changed->destination);
    assert_all_rest_at_goals(play, 50);
}

static void test_a_copy_follows_the_same_plan(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    g_autoptr(Play) play = reverse_in_dead_end(scene);
    while (play_goes_on(play, 45)) {
        g_autoptr(NavSim) copy = NULL;
        g_assert_cmpint(nav_sim_copy(play->sim, &copy, NULL), ==, NAV_OK);
        for (int tick = 0; tick < 40; tick++) {
            play_tick(play);
            g_assert_cmpint(nav_sim_step(copy, NULL), ==, NAV_OK);
        }
        for (size_t i = 0; i < nav_sim_agent_count(copy); i++)
            g_assert_cmpmem(nav_sim_agent(copy, i), sizeof(NavAgentState), nav_sim_agent(play->sim, i),
                            sizeof(NavAgentState));
    }
}

static void test_a_tower_of_ladders(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -5), xyz(0, 0, 5));
    scene_add_box(scene, xyz(0, 0, -1.3), xyz(2.6, 3, 1.3));
    scene_add_box(scene, xyz(2.6, 0, -1.3), xyz(5.2, 6, 1.3));
    scene_add_box(scene, xyz(5.2, 0, -5), xyz(15, 9, 5));
    for (int i = 0; i < 3; i++)
        scene_add_link(scene, xyz(2.6 * i - 0.6, 3 * i, 0), xyz(2.6 * i + 0.6, 3 * i + 3, 0), 0)->motion =
            NAV_MOTION_CLIMB;
    g_autoptr(Play) play = play_new(scene);
    for (int z = -3; z <= 3; z += 2) {
        play_add(play, play_walker(play, xyz(-4, 0, z), xyz(13, 9, z)));
        play_add(play, play_walker(play, xyz(9, 9, z), xyz(-8, 0, z)));
    }
    assert_all_rest_at_goals(play, 90);
    g_test_message("climbed in %.0f s", play->seconds - 4);
}

enum {
    COLUMNS = 4,
    SITES = 3 * COLUMNS,
    SITE_PITCH = 11,
    TYPES = 3,
};

/* A room, or a bend or a junction of corridors. */
typedef struct Site {
    NavVec3 at;
    double half;
    guint group;
} Site;

static void add_slab(Scene *scene, NavVec3 from, NavVec3 to, double half)
{
    scene_add_box(scene, xyz(fmin(from.x, to.x) - half, from.y - 0.2, fmin(from.z, to.z) - half),
                  xyz(fmax(from.x, to.x) + half, from.y, fmax(from.z, to.z) + half));
}

static NavVec3 along(const Site *from, const Site *to, double distance, double y)
{
    double share = distance / SITE_PITCH;
    return xyz(from->at.x + share * (to->at.x - from->at.x), y, from->at.z + share * (to->at.z - from->at.z));
}

/* By a ladder if they are on different storeys, and otherwise by a corridor or by a hall with a door in it.
 */
static void join_sites(Scene *scene, GRand *random, const Site *one, const Site *other)
{
    double half = g_rand_double_range(random, 0.6, 1.1), middle = SITE_PITCH / 2.0, y = one->at.y;
    if (y != other->at.y) {
        add_slab(scene, one->at, along(one, other, middle - half, y), half);
        add_slab(scene, other->at, along(one, other, middle + half, other->at.y), half);
        scene_add_link(scene, along(one, other, middle - 0.8, y),
                       along(one, other, middle + 0.8, other->at.y), 0)
            ->motion = NAV_MOTION_CLIMB;
        return;
    }
    add_slab(scene, one->at, other->at, half);
    if (g_rand_int_range(random, 0, 4) == 0) {
        add_slab(scene, one->at, along(one, other, middle - 2.2, y), 2);
        add_slab(scene, other->at, along(one, other, middle + 2.2, y), 2);
    }
}

/* Sites on a grid, joined as a tree and now and then in a ring. A third of them, and the first, are rooms. */
static Scene *draw_level(GRand *random)
{
    Scene *scene = scene_new(
        (Placement){g_rand_double_range(random, 0, 360), {g_rand_double_range(random, -50, 50), 0, 7}});
    Site sites[SITES];
    for (guint i = 0; i < SITES; i++) {
        guint row = i / COLUMNS;
        bool is_room = i == 0 || g_rand_int_range(random, 0, 3) == 0;
        sites[i] =
            (Site){xyz(SITE_PITCH * (i % COLUMNS), g_rand_int_range(random, 0, 5) ? 0 : 3, SITE_PITCH * row),
                   is_room ? g_rand_double_range(random, i ? 1.5 : 4, 4.5) : 0.6, i};
        add_slab(scene, sites[i].at, sites[i].at, sites[i].half);
    }
    for (guint groups = SITES; groups > 1;) {
        guint one = (guint)g_rand_int_range(random, 0, SITES),
              other = one + (g_rand_boolean(random) ? 1 : COLUMNS);
        if (other >= SITES || (other == one + 1 && other % COLUMNS == 0))
            continue;
        guint kept = sites[one].group, merged = sites[other].group;
        if (kept != merged || g_rand_int_range(random, 0, 30) == 0)
            join_sites(scene, random, &sites[one], &sites[other]);
        groups -= kept != merged;
        for (guint i = 0; i < SITES; i++)
            sites[i].group = sites[i].group == merged ? kept : sites[i].group;
    }
    return scene;
}

static const double radii[TYPES] = {0.3, 0.5, 0.7};

static bool has_room(const Play *play, const NavAgent *agent)
{
    for (guint i = 0; i < play->agents->len; i++) {
        const NavAgent *other = &g_array_index(play->agents, NavAgent, i);
        double apart = radii[agent->type] + radii[other->type] + 0.1;
        if (plan_distance(other->position, agent->position) < apart ||
            plan_distance(other->destination, agent->destination) < apart)
            return false;
    }
    return true;
}

/* All can get to the first room and back, so there is a solution. */
static void add_agents_of_type(Play *play, GRand *random, uint32_t type, int count)
{
    g_autoptr(NavBaker) baker = scene_fill_baker(play->scene);
    NavSettings settings = play->scene->settings;
    settings.radius = radii[type];
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &settings, NULL);
    g_autoptr(NavQuery) query = NULL;
    NavPoint room, from, to;
    g_assert_cmpint(nav_sim_set_mesh(play->sim, type, mesh, NULL, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_true(nav_query_nearest(query, scene_to_world(play->scene, xyz(0, 1.5, 0)), 2, &room));
    uint64_t seed = g_rand_int(random);
    for (int tries = 0; tries < 200 && count > 0; tries++) {
        g_assert_true(nav_query_random_point(query, &room, &seed, &from));
        g_assert_true(nav_query_random_point(query, &room, &seed, &to));
        NavAgent agent = play_walker(play, scene_to_local(play->scene, from.position),
                                     scene_to_local(play->scene, to.position));
        agent.type = type;
        agent.speed = g_rand_double_range(random, 2.5, 4.5);
        agent.priority = (uint32_t)g_rand_int_range(random, 49, 52);
        if (has_room(play, &agent))
            count -= play_add(play, agent) > 0;
    }
}

static void test_random_levels(void)
{
    const char *chosen = g_getenv("NS_SEED");
    guint32 first = chosen ? (guint32)g_ascii_strtoull(chosen, NULL, 10) : 1;
    for (guint32 seed = first; seed <= (chosen ? first : count_rounds(2, 6, 200)); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = draw_level(random);
        scene->settings.radius = radii[0];
        g_autoptr(Play) play = play_new(scene);
        bool is_mixed = seed % 2;
        add_agents_of_type(play, random, 2, is_mixed ? 3 : 0);
        add_agents_of_type(play, random, 1, g_rand_int_range(random, 8, 25));
        add_agents_of_type(play, random, 0, is_mixed ? 8 : 0);
        g_test_message("seed %u has %u agents", seed, play->agents->len);
        assert_all_rest_at_goals(play, 600);
        g_test_message("they took %.0f s", play->seconds - 4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/single-file/a-dead-end-fills-in-any-order", test_a_dead_end_fills_in_any_order);
    add_placed_test("/single-file/a-file-comes-out-to-reverse", test_a_file_comes_out_to_reverse);
    add_placed_test("/single-file/slow-turners-reverse-too", test_slow_turners_reverse_too);
    add_placed_test("/single-file/two-pass-at-a-niche", test_two_pass_at_a_niche);
    add_placed_test("/single-file/a-bystander-goes-back", test_a_bystander_goes_back);
    add_placed_test("/single-file/without-a-solution-they-wait", test_without_a_solution_they_wait);
    add_placed_test("/single-file/an-order-interrupts-a-plan", test_an_order_interrupts_a_plan);
    add_placed_test("/single-file/a-tower-of-ladders", test_a_tower_of_ladders);
    g_test_add_func("/single-file/a-copy-follows-the-same-plan", test_a_copy_follows_the_same_plan);
    g_test_add_func("/single-file/random-levels", test_random_levels);
    return g_test_run();
}
