/* An hour of play takes no more memory at its end than it did early on. */
#include "play.h"

enum {
    TICKS_PER_MINUTE = 60 * NAV_TICKS_PER_SECOND,
    HEADER = 16 /* keeps a block's size, and its alignment */
};

typedef struct Ledger {
    size_t bytes, peak;
} Ledger;

static void *allocate(void *user, size_t size)
{
    Ledger *ledger = user;
    char *block = g_malloc(size + HEADER);
    memcpy(block, &size, sizeof size);
    ledger->bytes += size;
    ledger->peak = MAX(ledger->peak, ledger->bytes);
    return block + HEADER;
}

static void release(void *user, void *memory)
{
    char *block = (char *)memory - HEADER;
    size_t size;
    memcpy(&size, block, sizeof size);
    ((Ledger *)user)->bytes -= size;
    g_free(block);
}

static void set_route(NavSim *sim, uint64_t id, NavRouteMode mode, NavVec3 from, NavVec3 to)
{
    NavRoute route = {sizeof route, (NavVec3[]){from, to}, (double[]){1, 1}, 2, mode, NULL};
    g_assert_cmpint(nav_sim_set_route(sim, id, &route, NULL), ==, NAV_OK);
}

/* Creeps climb to the far end and vanish there, and a cart carves wherever it waits. */
static void set_stage(NavSim *sim)
{
    set_route(sim, 1, NAV_ROUTE_ONCE, xyz(-6, 0, 3), xyz(6, 3, 3));
    set_route(sim, 2, NAV_ROUTE_PING_PONG, xyz(-4, 0, -4), xyz(-4, 0, 4));
    NavAgent creep = nav_agent_defaults();
    creep.position = xyz(-6, 0, 3);
    creep.route = 1;
    creep.vanishes = 1;
    g_assert_cmpint(nav_sim_set_spawn(sim, 1, &creep, 1, 6, 0, NULL), ==, NAV_OK);
    NavObstacle cart = nav_obstacle_defaults();
    cart.flags |= NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(sim, 1, &cart, 2, 3, NULL), ==, NAV_OK);
}

/* Each crate has a new id and a new place, so that nothing can be kept for either. */
static void replace_crate(NavSim *sim, GRand *random, uint64_t id)
{
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][3] = g_rand_double_range(random, 2.5, 4);
    crate.transform[1][3] = 3.5;
    crate.transform[2][3] = g_rand_double_range(random, -4, 4);
    nav_sim_remove_obstacle(sim, id - 1);
    g_assert_cmpint(nav_sim_set_obstacle(sim, id, &crate, 0, 0, NULL), ==, NAV_OK);
}

static void test_an_hour(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    scene_add_ledge(scene, 3);
    scene_add_link(scene, xyz(-0.8, 0, 0), xyz(0.8, 3, 0), 0);
    scene_bake(scene);
    Ledger ledger = {0};
    NavSim *sim;
    g_assert_cmpint(nav_sim_create(1, &(NavAllocator){allocate, release, &ledger}, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    set_stage(sim);

    size_t early_peak = 0;
    for (uint64_t tick = 0; tick < (uint64_t)60 * TICKS_PER_MINUTE; tick++) {
        if (tick % NAV_TICKS_PER_SECOND == 0)
            replace_crate(sim, random, 10 + tick / NAV_TICKS_PER_SECOND);
        g_assert_cmpint(nav_sim_step(sim, NULL), ==, NAV_OK);
        /* By then a jam has been solved, which takes memory once. */
        if (tick == (uint64_t)20 * TICKS_PER_MINUTE)
            early_peak = ledger.peak;
    }
    uint64_t spawned = nav_sim_agent(sim, nav_sim_agent_count(sim) - 1)->id & ~NAV_SPAWNED_ID;
    g_test_message("%" G_GUINT64_FORMAT " spawned; the peak was %zu bytes after 20 minutes, and %zu in all",
                   spawned, early_peak, ledger.peak);
    g_assert_cmpuint(spawned, >, 1000);
    g_assert_cmpfloat(nav_mesh_area(nav_sim_mesh(sim, 0)), <, nav_mesh_area(scene->mesh));
    /* A leak of eight bytes for each agent or crate would be more than this. */
    g_assert_cmpuint(ledger.peak, <=, early_peak + 8000);
    nav_sim_destroy(sim);
    g_assert_cmpuint(ledger.bytes, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/soak/an-hour", test_an_hour);
    return g_test_run();
}
