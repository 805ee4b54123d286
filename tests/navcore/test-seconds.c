/* The seconds of paths, held against those of a simulated agent. */
#include "../rounds.h"
#include "play.h"

#define TICK (1.0 / NAV_TICKS_PER_SECOND)

static double simulate(const Scene *scene, const NavAgent *agent, const NavRoute *route)
{
    g_autoptr(NavSim) sim = NULL;
    g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    if (route)
        g_assert_cmpint(nav_sim_set_route(sim, agent->route, route, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_agent(sim, 1, agent, NULL), ==, NAV_OK);
    const NavAgentState *state;
    do {
        g_assert_cmpint(nav_sim_step(sim, NULL), ==, NAV_OK);
        g_assert_cmpuint(nav_sim_tick(sim), <, 20000);
        state = nav_sim_agent(sim, 0);
    } while (!(state->flags & NAV_AGENT_ARRIVED) || plan_distance(state->goal, agent->destination) > 1e-6);
    return (double)nav_sim_tick(sim) * TICK;
}

/* Every other goal is near its start, where speeding up and braking are most of the time. */
static void compare_random_paths(Scene *scene, NavAgent agent, uint64_t seed)
{
    g_autoptr(NavPath) path = NULL;
    scene_bake(scene);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    for (int i = 0; i < 12; i++) {
        NavPoint from, to;
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &from));
        g_assert_true(nav_query_random_point(scene->query, &from, &seed, &to));
        if (i % 2)
            nav_query_nearest(scene->query, xyz(from.position.x + 0.3 * i, to.position.y, from.position.z), 9,
                              &to);
        g_assert_cmpint(nav_query_path(scene->query, from.position, to.position, 1, path, NULL), ==, NAV_OK);
        if (nav_path_status(path) != NAV_PATH_COMPLETE)
            continue;
        agent.position = from.position;
        agent.destination = to.position;
        agent.has_destination = 1;
        double taken = simulate(scene, &agent, NULL);
        g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, &agent), taken,
                                       0.1 * taken + 2 * TICK);
    }
}

static void test_random_paths(void)
{
    for (guint32 seed = 1; seed <= (guint32)count_rounds(1, 3, 60); seed++) {
        g_autoptr(Scene) linked = scene_new_linked(seed);
        g_autoptr(Scene) maze = scene_new_maze(seed);
        compare_random_paths(linked, nav_agent_defaults(), seed);
        compare_random_paths(maze, nav_agent_defaults(), seed);
    }
}

static void test_other_agents(void)
{
    NavAgent agents[6];
    for (size_t i = 0; i < G_N_ELEMENTS(agents); i++)
        agents[i] = nav_agent_defaults();
    agents[0].speed = 1.2;
    agents[1].speed = 8;
    agents[2].acceleration = 3;
    agents[3].brakes = 0;
    agents[4].stopping_distance = 1.5;
    agents[5].walks_forward = 1;
    for (guint32 i = 0; i < G_N_ELEMENTS(agents); i++) {
        g_autoptr(Scene) maze = scene_new_maze(i + 1);
        compare_random_paths(maze, agents[i], i);
    }
}

static void test_links(Scene *scene)
{
    scene_add_ledge(scene, 3);
    scene_add_link(scene, xyz(-0.8, 0, 0), xyz(0.8, 3, 0), 0);
    const NavVec3 ends[] = {xyz(-7, 0, 0), xyz(7, 3, 0)};
    for (uint32_t motion = NAV_MOTION_JUMP; motion <= NAV_MOTION_TELEPORT; motion++) {
        g_array_index(scene->links, NavLink, 0).motion = motion;
        g_autoptr(Play) play = play_new(scene);
        for (int way = 0; way < 2; way++) {
            g_autoptr(NavPath) path = scene_find_path(scene, ends[way], ends[!way]);
            NavAgent agent = play_walker(play, ends[way], ends[!way]);
            double taken = simulate(scene, &agent, NULL);
            g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, NULL), taken, 0.03 * taken);
            size_t count;
            const NavVec3 *corners = nav_path_corners(path, &count);
            double link =
                nav_link_seconds(&nav_path_link(path, 0)->link, corners[1], corners[2], scene->query, NULL);
            g_assert_cmpfloat_with_epsilon(nav_walk_seconds(12.4, NULL) + link, taken, 0.03 * taken);
        }
    }
}

static void test_legs_of_a_route(Scene *scene)
{
    scene_add_rooms(scene, 2);
    g_autoptr(Play) play = play_new(scene);
    const NavVec3 points[] = {xyz(-6, 0, 3), xyz(-4, 0, 1), xyz(-2, 0, 0),
                              xyz(3, 0, 3),  xyz(3, 0, 1),  xyz(3, 0, 4)};
    NavVec3 placed[G_N_ELEMENTS(points)], velocity = {0, 0, 0};
    size_t last = G_N_ELEMENTS(points) - 1;
    for (size_t i = 0; i <= last; i++)
        placed[i] = scene_to_world(scene, points[i]);
    double seconds = 0;
    for (size_t i = 1; i <= last; i++) {
        g_autoptr(NavPath) path = scene_find_path(scene, points[i - 1], points[i]);
        seconds +=
            nav_path_leg_seconds(path, scene->query, NULL, i < last ? &placed[i + 1] : NULL, &velocity);
    }
    NavAgent agent = play_walker(play, points[0], points[last]);
    agent.route = 1;
    double taken =
        simulate(scene, &agent, &(NavRoute){sizeof(NavRoute), placed, NULL, last + 1, NAV_ROUTE_ONCE, NULL});
    g_assert_cmpfloat_with_epsilon(seconds, taken, 0.05 * taken);
}

static void test_one_who_cannot_move(void)
{
    NavAgent agent = nav_agent_defaults();
    agent.speed = 0;
    g_assert_true(isinf(nav_walk_seconds(1, &agent)));
    agent.speed = NAN;
    g_assert_true(isinf(nav_walk_seconds(1, &agent)));
    g_assert_cmpfloat(nav_walk_seconds(0, NULL), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/seconds/random-paths", test_random_paths);
    g_test_add_func("/seconds/other-agents", test_other_agents);
    add_placed_test("/seconds/links", test_links);
    add_placed_test("/seconds/legs-of-a-route", test_legs_of_a_route);
    g_test_add_func("/seconds/one-who-cannot-move", test_one_who_cannot_move);
    return g_test_run();
}
