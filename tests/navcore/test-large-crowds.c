/* What a large or long-running crowd may cost. */
#include "play.h"

static void *allocate(void *user, size_t size)
{
    ++*(size_t *)user;
    return g_malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    g_free(memory);
}

static void run_for(NavSim *sim, int seconds)
{
    for (int tick = 0; tick < seconds * NAV_TICKS_PER_SECOND; tick++)
        g_assert_cmpint(nav_sim_step(sim, NULL), ==, NAV_OK);
}

static void set_route(NavSim *sim, uint64_t id, NavRouteMode mode, const NavVec3 points[2])
{
    NavRoute route = nav_route_defaults();
    route.mode = mode;
    route.points = points;
    route.count = 2;
    g_assert_cmpint(nav_sim_set_route(sim, id, &route, NULL), ==, NAV_OK);
}

static void add_patrols(NavSim *sim, uint64_t count)
{
    for (uint64_t id = 1; id <= count; id++) {
        double angle = 2 * G_PI * (double)id / (double)count;
        const NavVec3 points[] = {{13 * cos(angle), 0, 13 * sin(angle)},
                                  {13 * cos(angle + 2), 0, 13 * sin(angle + 2)}};
        set_route(sim, id, NAV_ROUTE_LOOP, points);
        NavAgent agent = nav_agent_defaults();
        agent.position = points[0];
        agent.route = id;
        g_assert_cmpint(nav_sim_set_agent(sim, id, &agent, NULL), ==, NAV_OK);
    }
}

/* They cross the yard, take a link to its far side and vanish. */
static void add_stream(NavSim *sim, uint64_t id)
{
    const NavVec3 points[] = {{-14, 0, -14}, {20, 0, 0}};
    set_route(sim, id, NAV_ROUTE_ONCE, points);
    NavAgent agent = nav_agent_defaults();
    agent.position = points[0];
    agent.route = id;
    agent.vanishes = true;
    g_assert_cmpint(nav_sim_set_spawn(sim, id, &agent, 1, 6, 0, NULL), ==, NAV_OK);
}

static void test_a_steady_tick_allocates_nothing(void)
{
    const size_t patrols = 24;
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_yard(scene, 15);
    for (int i = 0; i < 9; i++) {
        NavVec3 at = xyz(6 * (i % 3) - 6, 0, 2 * (i - i % 3) - 6);
        scene_add_box(scene, xyz(at.x - 1, 0, at.z - 0.5), xyz(at.x + 1, 2, at.z + 0.5));
    }
    scene_add_box(scene, xyz(17, -0.2, -3), xyz(23, 0, 3));
    scene_add_link(scene, xyz(14.4, 0, 0), xyz(17.8, 0, 0), 0);
    scene_bake(scene);
    size_t allocations = 0;
    g_autoptr(NavSim) sim = NULL;
    g_assert_cmpint(nav_sim_create(1, &(NavAllocator){allocate, release, &allocations}, &sim, NULL), ==,
                    NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    add_patrols(sim, patrols);
    add_stream(sim, 100);

    /* It is steady once no path sets a new record for its length. */
    size_t settled = 0;
    double travelled = 0;
    uint64_t newest = 0;
    for (int spell = 0; spell < 10 && allocations != settled; spell++) {
        settled = allocations;
        travelled = nav_sim_agent(sim, 0)->travelled;
        newest = nav_sim_agent(sim, nav_sim_agent_count(sim) - 1)->id;
        run_for(sim, 60);
    }
    g_assert_cmpuint(settled, >, 0);
    g_assert_cmpuint(allocations, ==, settled);
    g_assert_cmpfloat(nav_sim_agent(sim, 0)->travelled - travelled, >, 100);
    g_assert_cmpuint(nav_sim_agent(sim, patrols)->id, >, newest + 6);
}

static void test_a_large_crowd_sets_out_within_a_second(void)
{
    const int rows = 55;
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_yard(scene, 65);
    scene_bake(scene);
    g_autoptr(NavSim) sim = NULL;
    g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    for (int i = 0; i < rows * rows; i++) {
        int row = i / rows, column = i % rows;
        NavAgent agent = nav_agent_defaults();
        agent.position = xyz(2 * column - rows, 0, 2 * row - rows);
        agent.destination = xyz(agent.position.x + 8, 0, agent.position.z);
        agent.has_destination = true;
        g_assert_cmpint(nav_sim_set_agent(sim, (uint64_t)i + 1, &agent, NULL), ==, NAV_OK);
    }
    run_for(sim, 1);
    for (size_t i = 0; i < nav_sim_agent_count(sim); i++)
        g_assert_cmpint(nav_sim_agent(sim, i)->path_status, ==, NAV_PATH_COMPLETE);
}

static void give_order(NavSim *sim, guint32 seed, uint64_t agent_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    uint64_t id = (uint64_t)g_rand_int_range(random, 1, (gint32)agent_count + 1);
    NavVec3 place = xyz(g_rand_double_range(random, -8, 8), 0, g_rand_double_range(random, -4, 4));
    NavObstacle crate = nav_obstacle_defaults();
    crate.transform[0][3] = place.x;
    crate.transform[2][3] = place.z;
    crate.flags = g_rand_boolean(random) ? NAV_OBSTACLE_CARVES : 0;
    NavAgent agent = nav_agent_defaults();
    agent.position = place;
    switch (g_rand_int_range(random, 0, 24)) {
    case 0:
        nav_sim_stop(sim, id);
        break;
    case 1:
    case 2:
        nav_sim_resume(sim, id);
        break;
    case 3:
        nav_sim_strike(sim, id);
        break;
    case 4:
        nav_sim_hurt(sim, id, 6);
        break;
    case 5:
        nav_sim_steer(sim, id, place);
        break;
    case 6:
        nav_sim_warp(sim, id, place);
        break;
    case 7:
        nav_sim_reset_path(sim, id);
        break;
    case 8:
        nav_sim_remove_agent(sim, id);
        break;
    case 9:
    case 10:
        g_assert_cmpint(nav_sim_set_agent(sim, id, &agent, NULL), ==, NAV_OK);
        break;
    case 11:
        g_assert_cmpint(nav_sim_set_obstacle(sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
        break;
    default:
        nav_sim_set_destination(sim, id, place);
    }
}

/* A tick skips the agents that it knows to have nothing to decide, and a fresh copy knows of none. */
static void test_sleeping_agents_changes_nothing(void)
{
    const uint64_t count = 30;
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_rooms(scene, 1.6);
    g_autoptr(Play) play = play_new(scene);
    for (uint64_t i = 0; i < count; i++) {
        double x = (i % 2 ? 1 : -1) * (2 + 0.2 * (double)i), z = (double)(i % 7) - 3;
        play_add(play, play_walker(play, xyz(x, 0, z), xyz(-x, 0, z)));
    }
    for (guint32 tick = 0; tick < 2400; tick++) {
        if (tick % 4 == 0)
            give_order(play->sim, tick, count);
        g_autoptr(NavSim) copy = NULL;
        g_assert_cmpint(nav_sim_copy(play->sim, &copy, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_step(play->sim, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_step(copy, NULL), ==, NAV_OK);
        g_assert_cmpuint(nav_sim_agent_count(copy), ==, nav_sim_agent_count(play->sim));
        for (size_t i = 0; i < nav_sim_agent_count(copy); i++)
            g_assert_cmpmem(nav_sim_agent(copy, i), sizeof(NavAgentState), nav_sim_agent(play->sim, i),
                            sizeof(NavAgentState));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/large-crowds/a-steady-tick-allocates-nothing", test_a_steady_tick_allocates_nothing);
    g_test_add_func("/large-crowds/a-large-crowd-sets-out-within-a-second",
                    test_a_large_crowd_sets_out_within_a_second);
    g_test_add_func("/large-crowds/sleeping-agents-changes-nothing", test_sleeping_agents_changes_nothing);
    return g_test_run();
}
