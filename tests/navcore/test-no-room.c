/* Agents with no room to pass one another must come to rest, and each must say truly whether it has arrived
 * or is blocked. With `-m thorough` there are 400 random corridors, and NS_SEED picks one out. */
#include "../rounds.h"
#include "play.h"

enum {
    MOST_ARMS = 3,
    TYPES = 2,
    MOST_SECONDS = 400,
    /* Longer than they wait before trying again. */
    STILL_SECONDS = 70,
};

static const double radii[TYPES] = {0.5, 0.4};

/* Gives how many are blocked. */
static guint assert_all_settle(Play *play)
{
    /* A later try may still get one more to its goal. */
    for (int still = 0; still < STILL_SECONDS; still++) {
        double travelled = play_travelled(play);
        play_for(play, 1);
        still = play_travelled(play) == travelled ? still : -1;
        g_assert_cmpfloat(play->seconds, <, MOST_SECONDS);
    }
    g_assert_cmpfloat(play_travelled(play), <, 80 * play->agents->len);
    g_assert_cmpfloat(play->closest, >, 0.97);
    guint blocked = 0;
    for (guint i = 0; i < play->agents->len; i++) {
        const NavAgentState *state = play_state(play, i + 1);
        bool is_there = plan_distance(state->position, state->goal) < 0.15;
        if (state->flags & NAV_AGENT_ARRIVED) {
            g_assert_true(is_there);
            continue;
        }
        g_assert_true(state->flags & NAV_AGENT_BLOCKED);
        g_assert_cmpfloat(plan_distance(state->position, state->blocked_at), <, 1.5 * play->agents->len);
        blocked++;
    }
    return blocked;
}

static void test_two_swap_ends_of_a_plank(Scene *scene)
{
    scene_add_box(scene, xyz(-7, -0.2, -0.75), xyz(7, 0, 0.75));
    g_autoptr(Play) play = play_new(scene);
    play_add(play, play_walker(play, xyz(-5, 0, 0), xyz(5, 0, 0)));
    play_add(play, play_walker(play, xyz(5, 0, 0), xyz(-5, 0, 0)));
    g_assert_cmpuint(assert_all_settle(play), >, 0);
    g_assert_cmpfloat(play_travelled(play), <, 30);
    uint64_t waiting = play_state(play, 1)->flags & NAV_AGENT_BLOCKED ? 1 : 2;
    nav_sim_remove_agent(play->sim, 3 - waiting);
    play_for(play, 6);
    g_assert_cmpuint(play_state(play, waiting)->flags & (NAV_AGENT_BLOCKED | NAV_AGENT_ARRIVED), ==,
                     NAV_AGENT_ARRIVED);
}

/* Arms from the origin, along +X, -Z or -X. Two make a line or an L, and three a T. */
typedef struct Corridor {
    NavVec3 ends[MOST_ARMS];
    int arms;
} Corridor;

static Corridor add_corridor(Scene *scene, GRand *random)
{
    double half = g_rand_double_range(random, 0.55, 0.85), first = g_rand_double_range(random, 3, 12),
           second = g_rand_double_range(random, 3, 12), third = g_rand_double_range(random, 0.3, 3);
    int shape = g_rand_int_range(random, 0, 4);
    Corridor corridor = {
        {xyz(first, 0, 0), shape == 2 ? xyz(0, 0, -second) : xyz(-second, 0, 0), xyz(0, 0, -third)},
        shape == 3 ? 3 : 2};
    bool has_walls = shape < 2 && g_rand_boolean(random);
    for (int i = 0; i < corridor.arms; i++) {
        NavVec3 end = corridor.ends[i];
        scene_add_box(scene, xyz(fmin(end.x, 0) - half, -0.2, end.z - half),
                      xyz(fmax(end.x, 0) + half, 0, half));
    }
    for (int side = -1; has_walls && side <= 1; side += 2)
        scene_add_box(scene, xyz(-second - half, -0.2, side * (half + 0.1) - 0.1),
                      xyz(first + half, 3, side * (half + 0.1) + 0.1));
    return corridor;
}

static NavVec3 draw_place(const Corridor *corridor, GRand *random)
{
    NavVec3 end = corridor->ends[g_rand_int_range(random, 0, corridor->arms)];
    double share = fmin(g_rand_double_range(random, 0, 1.3), 1);
    return xyz(share * end.x, 0, share * end.z);
}

static bool has_room(const Play *play, const NavAgent *agent)
{
    for (guint i = 0; i < play->agents->len; i++) {
        const NavAgent *other = &g_array_index(play->agents, NavAgent, i);
        if (plan_distance(other->position, agent->position) < 1.1 ||
            plan_distance(other->destination, agent->destination) < 1.1)
            return false;
    }
    return true;
}

static void test_random_corridors(void)
{
    const char *chosen = g_getenv("NS_SEED");
    guint32 first = chosen ? (guint32)g_ascii_strtoull(chosen, NULL, 10) : 1;
    for (guint32 seed = first; seed <= (chosen ? first : count_rounds(2, 30, 400)); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new((Placement){g_rand_double_range(random, 0, 360), {3, 0, 7}});
        scene->settings.min_region_area = 0;
        Corridor corridor = add_corridor(scene, random);
        bool is_mixed = seed % 3 == 0;
        scene->settings.radius = radii[is_mixed];
        g_autoptr(Play) play = play_new(scene);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        NavSettings settings = scene->settings;
        settings.radius = radii[0];
        g_autoptr(NavMesh) wide = bake_or_fail(baker, &settings, NULL);
        g_assert_cmpint(nav_sim_set_mesh(play->sim, 1, wide, NULL, NULL), ==, NAV_OK);
        guint count = (guint)g_rand_int_range(random, 2, 7);
        for (int tries = 0; tries < 100 && play->agents->len < count; tries++) {
            NavVec3 from = draw_place(&corridor, random);
            NavAgent agent = play_walker(play, from, draw_place(&corridor, random));
            agent.type = play->agents->len % 2;
            if (seed % 2) {
                agent.speed = g_rand_double_range(random, 1.5, 4.5);
                agent.priority = (uint32_t)g_rand_int_range(random, 49, 52);
            }
            if (has_room(play, &agent))
                play_add(play, agent);
        }
        g_test_message("seed %u has %u agents", seed, play->agents->len);
        assert_all_settle(play);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/no-room/two-swap-ends-of-a-plank", test_two_swap_ends_of_a_plank);
    g_test_add_func("/no-room/random-corridors", test_random_corridors);
    return g_test_run();
}
