/* Agents on lifts, and on links with a duration. */
#include "../rounds.h"
#include "lift-rig.h"

static const Placement turned = {37, {300, 5, -200}};

static void assert_timed(Rig *rig, NavAgent agent)
{
    g_autoptr(NavPath) path = scene_find_path(rig->scene, scene_to_local(rig->scene, agent.position),
                                              scene_to_local(rig->scene, agent.destination));
    rig_start(rig);
    rig_add(rig, agent);
    double taken = rig_run_to_rest(rig, 100), said = nav_path_seconds(path, rig->scene->query, &agent);
    g_test_message("it takes %.2f s, and its path says %.2f s", taken, said);
    g_assert_cmpfloat_with_epsilon(said, taken, 0.1 * taken);
}

static void test_seconds(void)
{
    const double widths[] = {1.1, 2, 3, 6};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(Scene) scene = scene_new(turned);
        g_autoptr(Rig) rig = rig_new(scene);
        rig->lift.extent.x = rig->lift.extent.z = widths[i];
        rig->lift.speed = i % 2 ? 8 : 2;
        rig->lift.wait = (double)(i % 2);
        rig_add_storeys(rig, 3, 0x4);
        rig_bake(rig);
        assert_timed(rig, rig_walker(rig, xyz(-2, 0, 0), xyz(-2, 4, 1)));
        assert_timed(rig, rig_walker(rig, xyz(-9, 4, 5), xyz(9, 8, 0)));
        assert_timed(rig, rig_walker(rig, xyz(widths[i] + 1, 8, 3), xyz(-3, 0, 0)));
        assert_timed(rig, rig_walker(rig, xyz(-0.6, 4, 0), xyz(-1, 0, 0)));
    }
}

/* In rows on a storey, well back from the lift. */
static NavVec3 place_in_crowd(const Rig *rig, int storey, int index, unsigned eastern, double nearest)
{
    int row = index / 7;
    double back = nearest + 1.6 * row;
    return xyz(eastern >> storey & 1 ? rig->lift.extent.x + back : -back, 4 * storey, 1.6 * (index % 7 - 3));
}

static void add_crowd(Rig *rig, int count)
{
    for (int i = 0; i < count; i++)
        rig_add(rig, rig_walker(rig, place_in_crowd(rig, 0, i, 0, 3), place_in_crowd(rig, 1, i, 0, 8)));
}

static void test_as_many_as_fit(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 2, 0);
    rig_bake(rig);
    scene_reload(scene);
    rig_start(rig);
    add_crowd(rig, 14);
    g_test_message("%.1f s", rig_run_to_rest(rig, 60));
    g_assert_cmpuint(rig->most_riders, ==, 9);
}

static void run_random_crowds(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Scene) scene = scene_new((Placement){g_rand_double_range(random, 0, 360), {0, 0, 0}});
    g_autoptr(Rig) rig = rig_new(scene);
    int storeys = g_rand_int_range(random, 2, 5), each = g_rand_int_range(random, 3, 9), goals[4] = {0};
    unsigned eastern = g_rand_int(random);
    rig->lift.extent.x = g_rand_int_range(random, 2, 8) / 2.0;
    rig->lift.extent.z = g_rand_int_range(random, 3, 8) / 2.0;
    rig->lift.speed = 4;
    rig->lift.wait = g_rand_int_range(random, 0, 2);
    rig_add_storeys(rig, storeys, eastern);
    for (int i = 0; i < storeys && seed % 2; i++) {
        double wall = eastern >> i & 1 ? rig->lift.extent.x : -0.2;
        scene_add_box(scene, xyz(wall, 4 * i, -7), xyz(wall + 0.2, 4 * i + 3, -0.7));
        scene_add_box(scene, xyz(wall, 4 * i, 0.7), xyz(wall + 0.2, 4 * i + 3, 7));
    }
    rig_start(rig);
    for (int i = 0; i < storeys * each; i++) {
        int from = i % storeys, to = (from + g_rand_int_range(random, 1, storeys)) % storeys;
        rig_add(rig, rig_walker(rig, place_in_crowd(rig, from, i / storeys, eastern, 3),
                                place_in_crowd(rig, to, goals[to]++, eastern, 8)));
    }
    double seconds = rig_run_to_rest(rig, 12.0 * storeys * each);
    g_test_message("seed %u: %d agents on %d storeys, %u at a time of %u, in %.0f s", seed, storeys * each,
                   storeys, rig->most_riders, nav_lift_capacity(&rig->lift, 0.5), seconds);
}

static void test_crowds(void)
{
    for (guint32 seed = 1; seed <= (guint32)count_rounds(2, 4, 100); seed++)
        run_random_crowds(seed);
}

/* Those who wait fill the only way off the platform. */
static void test_dead_end(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig->lift.extent.x = rig->lift.extent.z = 2;
    rig_add_storeys(rig, 2, 0);
    for (int i = 0; i < 2; i++) {
        scene_add_box(scene, xyz(-5, 4 * i, -7), xyz(0, 4 * i + 3, -0.7));
        scene_add_box(scene, xyz(-5, 4 * i, 0.7), xyz(0, 4 * i + 3, 7));
    }
    rig_start(rig);
    for (int i = 0; i < 12; i++)
        rig_add(rig, rig_walker(rig, place_in_crowd(rig, i % 2, i / 2, 0, 7),
                                place_in_crowd(rig, 1 - i % 2, i / 2, 0, 12)));
    g_test_message("%.1f s", rig_run_to_rest(rig, 80));

    rig_start(rig);
    for (int i = 0; i < 8; i++)
        rig_add(rig, rig_walker(rig, xyz(-1 - 0.55 * (i - i % 2), 4 * (i % 2), 0),
                                place_in_crowd(rig, 1 - i % 2, i / 2, 0, 12)));
    g_test_message("%.1f s, from inside the corridors", rig_run_to_rest(rig, 150));
}

/* Endless streams fill the platform at both ends, and one waits between. */
static void test_nobody_starves(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig->lift.extent.x = rig->lift.extent.z = 1.5;
    rig->lift.speed = 4;
    rig_add_storeys(rig, 3, 0);
    rig_start(rig);
    for (uint64_t id = 1; id <= 2; id++) {
        NavAgent agent = rig_walker(rig, xyz(-6, id == 1 ? 0 : 8, 3), xyz(-8, id == 1 ? 8 : 0, -4));
        NavRoute route = nav_route_defaults();
        route.points = &agent.destination;
        route.count = 1;
        route.mode = NAV_ROUTE_ONCE;
        agent.route = id;
        agent.vanishes = 1;
        g_assert_cmpint(nav_sim_set_route(rig->sim, id, &route, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_set_spawn(rig->sim, id, &agent, 1, 4, 0, NULL), ==, NAV_OK);
    }
    rig_run_until_riding(rig, 1);
    uint64_t id = rig_add(rig, rig_walker(rig, xyz(-4, 4, 0), xyz(-10, 8, 4)));
    while (rig_position(rig, id).y < 7.9) {
        rig_tick(rig);
        g_assert_cmpuint(nav_sim_tick(rig->sim), <, 90UL * NAV_TICKS_PER_SECOND);
    }
}

static Rig *start_ride(Scene *scene, int agents)
{
    Rig *rig = rig_new(scene);
    rig->lift.extent.x = rig->lift.extent.z = 2;
    rig_add_storeys(rig, 3, 0);
    rig_start(rig);
    add_crowd(rig, agents);
    rig_run_until_riding(rig, (uint32_t)MIN(agents, 4));
    return rig;
}

static void test_mishaps(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = start_ride(scene, 7);
    uint64_t riders[4] = {0}, count = 0;
    for (uint64_t id = 1; id <= 7; id++)
        if (nav_sim_find_agent(rig->sim, id)->locomotion == NAV_LOCOMOTION_RIDE)
            riders[count++ % 4] = id;
    g_assert_cmpuint(count, ==, 4);
    nav_sim_hurt(rig->sim, riders[0], 100);
    nav_sim_remove_agent(rig->sim, riders[1]);
    nav_sim_warp(rig->sim, riders[2], scene_to_world(scene, xyz(-6, 8, 0)));
    nav_sim_set_destination(rig->sim, riders[3], scene_to_world(scene, xyz(-12, 0, 0)));
    rig_run_to_rest(rig, 90);
    g_assert_cmpint(nav_sim_find_agent(rig->sim, riders[0])->locomotion, ==, NAV_LOCOMOTION_RIDE);
    g_assert_cmpfloat_with_epsilon(rig_position(rig, riders[2]).y, 4, 0.01);
    g_assert_cmpfloat_with_epsilon(rig_position(rig, riders[3]).y, 0, 0.01);
    g_assert_cmpuint(nav_sim_lift(rig->sim, LIFT_ID)->riders, ==, 0);
}

static void test_edited(void)
{
    for (int edit = 0; edit < 5; edit++) {
        g_autoptr(Scene) scene = scene_new(turned);
        g_autoptr(Rig) rig = start_ride(scene, 5);
        if (edit == 0)
            rig->lift.speed = 5;
        for (int i = 0; edit == 1 && i < 3; i++)
            rig->stops[i] = scene_to_world(scene, xyz(1, 4 * i, 3));
        if (edit == 2)
            rig->lift.extent.z = 1.2;
        if (edit >= 3)
            rig->lift.stop_count = edit == 3;
        rig_bake(rig);
        rig_tick(rig);
        if (edit < 2)
            g_assert_cmpuint(nav_sim_lift(rig->sim, LIFT_ID)->riders, ==, 4);
        rig_run_to_rest(rig, 90);
        for (uint64_t id = 1; id <= rig->agents; id++)
            g_assert_cmpfloat_with_epsilon(rig_position(rig, id).y, edit < 3 ? 4 : 0, 0.01);
    }
}

static void test_copy(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = start_ride(scene, 6);
    g_autoptr(NavSim) copy = NULL;
    g_assert_cmpint(nav_sim_copy(rig->sim, &copy, NULL), ==, NAV_OK);
    rig_run_to_rest(rig, 60);
    while (nav_sim_tick(copy) < nav_sim_tick(rig->sim))
        g_assert_cmpint(nav_sim_step(copy, NULL), ==, NAV_OK);
    for (size_t i = 0; i < 6; i++)
        g_assert_cmpfloat(nav_sim_agent(copy, i)->travelled, ==, nav_sim_agent(rig->sim, i)->travelled);
}

static void run_for(Rig *rig, int seconds)
{
    for (int i = 0; i < seconds * NAV_TICKS_PER_SECOND; i++)
        rig_tick(rig);
}

static void test_called_and_switched(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = start_ride(scene, 5);
    g_assert_cmpint(nav_sim_switch_link(rig->sim, LIFT_ID, false, NULL), ==, NAV_OK);
    nav_sim_call_lift(rig->sim, LIFT_ID, 2);
    run_for(rig, 15);
    int delivered = 0;
    for (uint64_t id = 1; id <= 5; id++)
        delivered += rig_position(rig, id).y > 3.9;
    g_assert_cmpint(delivered, ==, 4);
    g_assert_cmpuint(nav_sim_lift(rig->sim, LIFT_ID)->stop, ==, 1);

    g_assert_cmpint(nav_sim_switch_link(rig->sim, LIFT_ID, true, NULL), ==, NAV_OK);
    run_for(rig, 1);
    rig_run_to_rest(rig, 60);
    nav_sim_call_lift(rig->sim, LIFT_ID, 2);
    nav_sim_call_lift(rig->sim, LIFT_ID, 40);
    run_for(rig, 4);
    const NavLiftState *lift = nav_sim_lift(rig->sim, LIFT_ID);
    g_assert_false(lift->is_moving);
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, lift->position).y, 8, 1e-9);
}

static void test_two_sizes(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 2, 0);
    scene->settings.radius = 0.7;
    rig_bake(rig);
    g_autoptr(NavMesh) wide = nav_mesh_ref(scene->mesh);
    scene->settings.radius = 0.3;
    rig_bake(rig);
    rig_start(rig);
    g_assert_cmpint(nav_sim_set_mesh(rig->sim, 1, wide, NULL, NULL), ==, NAV_OK);
    for (int i = 0; i < 12; i++) {
        NavAgent agent = rig_walker(rig, place_in_crowd(rig, i % 2, i / 2, 0, 3 + i % 3),
                                    place_in_crowd(rig, 1 - i % 2, i / 2, 0, 10));
        agent.type = i % 3 == 2;
        rig_add(rig, agent);
    }
    rig_run_to_rest(rig, 120);
}

static void test_landing_doors(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 3, 0);
    for (int i = 0; i < 3; i++) {
        scene_add_box(scene, xyz(-0.2, 4 * i, -7), xyz(0, 4 * i + 3, -1));
        scene_add_box(scene, xyz(-0.2, 4 * i, 1), xyz(0, 4 * i + 3, 7));
        scene_add_door(scene, xyz(-0.13, 4 * i, -1), xyz(-0.07, 4 * i + 2.2, 1))->state =
            i == 1 ? NAV_DOOR_LOCKED : NAV_DOOR_CLOSED;
    }
    rig_bake(rig);
    g_assert_false(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 4, 0)));
    assert_timed(rig, rig_walker(rig, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    assert_timed(rig, rig_walker(rig, xyz(-5, 8, 0), xyz(-5, 0, 0)));

    rig_start(rig);
    uint64_t id = rig_add(rig, rig_walker(rig, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    rig_run_until_riding(rig, 1);
    nav_sim_switch_door(rig->sim, 3, NAV_DOOR_LOCKED);
    run_for(rig, 20);
    g_assert_cmpuint(nav_sim_lift(rig->sim, LIFT_ID)->riders, ==, 0);
    g_assert_cmpfloat_with_epsilon(rig_position(rig, id).y, 0, 0.01);
}

static void test_hatch_in_the_shaft(void)
{
    g_autoptr(Scene) scene = scene_new(turned);
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 3, 0);
    NavDoor *hatch = scene_add_door(scene, xyz(0.2, 6.9, -1.5), xyz(3, 7, 1.5));
    hatch->state = NAV_DOOR_LOCKED;
    hatch->open_time = 3;
    rig_bake(rig);
    scene_reload(scene);
    g_assert_true(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 4, 0)));
    g_assert_false(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    g_assert_false(scene_connects(scene, xyz(-5, 8, 0), xyz(-5, 4, 0)));

    hatch->state = NAV_DOOR_CLOSED;
    rig_bake(rig);
    assert_timed(rig, rig_walker(rig, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    rig_start(rig);
    uint64_t id = rig_add(rig, rig_walker(rig, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    rig_run_until_riding(rig, 1);
    for (; rig_position(rig, id).y < 7.5; rig_tick(rig))
        g_assert_cmpfloat(nav_sim_door(rig->sim, 1)->openness, ==, 1);
}

static void test_link_duration(void)
{
    for (uint32_t motion = NAV_MOTION_JUMP; motion <= NAV_MOTION_TELEPORT; motion++) {
        g_autoptr(Scene) scene = scene_new(turned);
        g_autoptr(Rig) rig = rig_new(scene);
        scene_add_ledge(scene, 3);
        NavLink *link = scene_add_link(scene, xyz(-0.8, 0, 0), xyz(0.8, 3, 0), 0);
        link->motion = motion;
        nav_link_set_duration(link, 4.25);
        rig_bake(rig);
        scene_reload(scene);
        g_assert_cmpfloat(nav_link_duration(nav_mesh_link(scene->mesh, 0)), ==, 4.25);
        assert_timed(rig, rig_walker(rig, xyz(-4, 0, 0), xyz(4, 3, 0)));
        rig_start(rig);
        const NavAgentState *agent =
            nav_sim_find_agent(rig->sim, rig_add(rig, rig_walker(rig, xyz(-4, 0, 0), xyz(4, 3, 0))));
        int ticks = 0;
        for (; !(agent->flags & NAV_AGENT_ARRIVED); rig_tick(rig))
            ticks += (agent->flags & NAV_AGENT_AT_LINK) != 0;
        g_assert_cmpfloat_with_epsilon((double)ticks / NAV_TICKS_PER_SECOND, 4.25 + 0.12, 0.15);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lift-rides/seconds", test_seconds);
    g_test_add_func("/lift-rides/as-many-as-fit", test_as_many_as_fit);
    g_test_add_func("/lift-rides/crowds", test_crowds);
    g_test_add_func("/lift-rides/dead-end", test_dead_end);
    g_test_add_func("/lift-rides/nobody-starves", test_nobody_starves);
    g_test_add_func("/lift-rides/mishaps", test_mishaps);
    g_test_add_func("/lift-rides/edited", test_edited);
    g_test_add_func("/lift-rides/copy", test_copy);
    g_test_add_func("/lift-rides/called-and-switched", test_called_and_switched);
    g_test_add_func("/lift-rides/two-sizes", test_two_sizes);
    g_test_add_func("/lift-rides/landing-doors", test_landing_doors);
    g_test_add_func("/lift-rides/hatch-in-the-shaft", test_hatch_in_the_shaft);
    g_test_add_func("/lift-rides/link-duration", test_link_duration);
    return g_test_run();
}
