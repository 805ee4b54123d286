/* What a bake makes of lifts, and the paths that take them. */
#include "lift-rig.h"

static size_t count_landings(const Scene *scene, size_t stop)
{
    size_t count;
    nav_mesh_lift_landings(scene->mesh, 0, stop, &count);
    return count;
}

static void assert_one_ride(const Scene *scene, NavVec3 from, NavVec3 to, uint32_t first, uint32_t last)
{
    g_autoptr(NavPath) path = scene_find_path(scene, from, to);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    g_assert_cmpuint(nav_path_link_count(path), ==, 1);
    NavRide ride = nav_link_ride(&nav_path_link(path, 0)->link);
    g_assert_cmpuint(ride.lift, ==, LIFT_ID);
    g_assert_cmpuint(ride.from, ==, first);
    g_assert_cmpuint(ride.to, ==, last);
}

static void test_one_link_for_a_ride(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 4, 0x4);
    rig_bake(rig);
    for (int pass = 0; pass < 2; pass++, scene_reload(scene)) {
        assert_one_ride(scene, xyz(-5, 0, 2), xyz(-5, 12, 0), 0, 3);
        assert_one_ride(scene, xyz(8, 8, 2), xyz(-5, 4, 0), 2, 1);
        g_assert_cmpuint(count_landings(scene, 2), ==, 1);
        g_assert_cmpint(nav_query_switch_link(scene->query, LIFT_ID, false, NULL), ==, NAV_OK);
        g_assert_false(scene_connects(scene, xyz(-5, 0, 2), xyz(-5, 12, 0)));
        g_assert_cmpint(nav_query_switch_link(scene->query, LIFT_ID, true, NULL), ==, NAV_OK);
    }
}

static void test_walls_and_gaps(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 5, 0);
    scene_add_box(scene, xyz(-0.1, 4, -7), xyz(0, 7, 7));
    scene_add_box(scene, xyz(-0.2, 8, -7), xyz(0, 11, 0.1));
    scene_add_box(scene, xyz(-0.2, 8, 1.3), xyz(0, 11, 7));
    rig->stops[3] = scene_to_world(scene, xyz(1.95, 12.35, 0));
    rig->stops[4] = scene_to_world(scene, xyz(2.1, 16, 0));
    rig_add_stop(rig, xyz(1.5, 16.5, 0));
    rig_bake(rig);
    const size_t expected[] = {1, 0, 1, 1, 0, 0};
    for (size_t stop = 0; stop < G_N_ELEMENTS(expected); stop++) {
        g_assert_cmpuint(count_landings(scene, stop), ==, expected[stop]);
        g_assert_false(nav_mesh_lift_is_blocked(scene->mesh, 0, stop, NULL));
    }
    NavVec3 door = scene_to_local(scene, *nav_mesh_lift_landings(scene->mesh, 0, 2, &(size_t){0}));
    g_assert_cmpfloat_with_epsilon(door.z, 0.7, 0.15);
}

static void test_landing_at_a_corner(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 1, 0);
    rig_add_stop(rig, xyz(1.5, 4, 0));
    scene_add_box(scene, xyz(3, 3.8, 1.5), xyz(9, 4, 7));
    rig_bake(rig);
    assert_one_ride(scene, xyz(-5, 0, 2), xyz(7, 4, 5), 0, 1);
    rig_start(rig);
    uint64_t rider = rig_add(rig, rig_walker(rig, xyz(7, 4, 5), xyz(-5, 0, 2)));
    rig_run_to_rest(rig, 30);
    g_assert_cmpfloat_with_epsilon(rig_position(rig, rider).y, 0, 0.05);
}

static void test_floor_under_the_platform(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    scene_add_box(scene, xyz(-8, -4.2, -8), xyz(8, -4, 8));
    scene_add_box(scene, xyz(-8, -0.2, -8), xyz(8, 0, 8));
    scene_add_box(scene, xyz(-8, 3.8, -4), xyz(0, 4, 4));
    rig_add_stop(rig, xyz(1.5, 0.2, 0));
    rig_add_stop(rig, xyz(1.5, 4, 0));
    rig_bake(rig);
    g_assert_false(scene_is_walkable(scene, xyz(1.5, 0, 0)));
    g_assert_false(scene_is_walkable(scene, xyz(3.4, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(3.6, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(1.5, -4, 0)));
    g_assert_cmpuint(count_landings(scene, 0), ==, 4);
    assert_one_ride(scene, xyz(6, 0, 0), xyz(-5, 4, 0), 0, 1);
    g_autoptr(NavPath) round = scene_find_path(scene, xyz(6, 0, 0), xyz(-5, 0, 0));
    g_assert_cmpuint(nav_path_link_count(round), ==, 0);
}

static void test_sideways(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    scene_add_box(scene, xyz(-12, -0.2, -12), xyz(20, 0, 20));
    rig_add_stop(rig, xyz(0, 0.2, 0));
    rig_add_stop(rig, xyz(8, 0.2, 8));
    rig_add_stop(rig, xyz(8, 9, -8));
    rig_bake(rig);
    g_assert_false(scene_is_walkable(scene, xyz(4, 0, 4)));
    g_assert_false(scene_is_walkable(scene, xyz(5.4, 0, 2.6)));
    g_assert_true(scene_is_walkable(scene, xyz(2, 0, 6)));
    g_assert_false(scene_is_walkable(scene, xyz(9, 0, 4)));
    g_assert_true(scene_is_walkable(scene, xyz(8, 0, -3)));
}

static void test_across_the_platform(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 2, 0);
    scene_add_box(scene, xyz(3, -0.2, -4), xyz(9, 0, 4));
    rig_bake(rig);
    assert_one_ride(scene, xyz(-5, 0, 0), xyz(6, 0, 0), 0, 0);
}

static void test_blocked_and_small(Scene *scene)
{
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 3, 0);
    scene_add_box(scene, xyz(0, 7, 1), xyz(3, 7.2, 1.2));
    rig_bake(rig);
    uint64_t blocker = SHAFT_ID;
    g_assert_false(nav_mesh_lift_is_blocked(scene->mesh, 0, 1, NULL));
    g_assert_true(nav_mesh_lift_is_blocked(scene->mesh, 0, 2, &blocker));
    g_assert_cmpuint(blocker, !=, SHAFT_ID);
    g_assert_true(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 4, 0)));
    g_assert_false(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 8, 0)));
    rig->lift.extent.z = 0.99;
    rig_bake(rig);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 0);
    rig->lift.extent.z = 1;
    rig_bake(rig);
    g_assert_cmpuint(nav_lift_capacity(&rig->lift, 0.5), ==, 3);
    g_assert_true(scene_connects(scene, xyz(-5, 0, 0), xyz(-5, 8, 0)));
}

static size_t count_links_taken(const Scene *scene, NavVec3 from, NavVec3 to)
{
    g_autoptr(NavPath) path = scene_find_path(scene, from, to);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    return nav_path_link_count(path);
}

/* The platform is far quicker than walking, and starts behind the walker. */
static void test_wait_counts(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    g_autoptr(Rig) rig = rig_new(scene);
    scene_add_box(scene, xyz(-5, -0.2, -8), xyz(65, 0, -1.5));
    rig_add_stop(rig, xyz(0, 0, 0));
    rig_add_stop(rig, xyz(60, 0, 0));
    rig->lift.speed = 30;
    rig_bake(rig);
    g_assert_cmpuint(count_links_taken(scene, xyz(8, 0, -4), xyz(55, 0, -4)), ==, 1);
    g_assert_cmpint(nav_mesh_prepare(scene->mesh, NULL, NULL), ==, NAV_OK);
    g_assert_cmpuint(count_links_taken(scene, xyz(8, 0, -4), xyz(55, 0, -4)), ==, 1);
    rig->lift.wait = 10;
    rig_bake(rig);
    g_assert_cmpuint(count_links_taken(scene, xyz(8, 0, -4), xyz(55, 0, -4)), ==, 0);
}

static void test_anchors_and_edits(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){37, {20, 0, 20}});
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 3, 0);
    scene_add_anchor(scene, xyz(-5, 0, 0));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    for (size_t count = 3; count > 0; count--) {
        rig->lift.stop_count = count;
        scene->settings.height -= 0.1;
        rig_bake(rig);
        g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, count);
        g_assert_cmpint(nav_baker_set_lift(baker, &rig->lift, SHAFT_ID, NULL), ==, NAV_OK);
        g_autoptr(NavMesh) edited = bake_or_fail(baker, &scene->settings, NULL);
        assert_same_bytes(edited, scene->mesh);
    }
    nav_baker_remove_lift(baker, LIFT_ID);
    scene_assert_bakes_as_fresh(scene, baker, NULL);
}

static void test_streamed(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    g_autoptr(Rig) rig = rig_new(scene);
    scene_add_box(scene, xyz(2, -0.2, 2), xyz(8, 0, 8));
    scene_add_box(scene, xyz(92, -0.2, 2), xyz(98, 0, 8));
    rig_add_stop(rig, xyz(9.5, 0, 5));
    rig_add_stop(rig, xyz(90.5, 0, 5));
    rig_bake(rig);
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    const NavBounds regions[] = {{{3, 0, 3}, {9, 0, 9}}, {{90, 0, 3}, {99, 0, 9}}};
    for (size_t count = 1; count <= 2; count++) {
        g_assert_cmpint(nav_asset_load_tiles(asset, 0, regions, count, NULL), ==, NAV_OK);
        g_assert_cmpuint(nav_mesh_lift_count(nav_asset_mesh(asset, 0)), ==, 1);
        g_assert_cmpuint(nav_mesh_link_count(nav_asset_mesh(asset, 0)), ==, 2 * (count - 1));
    }
    assert_same_bytes(nav_asset_mesh(asset, 0), scene->mesh);
}

static void assert_refused(NavLift lift, const char *field)
{
    NavError error;
    g_assert_cmpint(nav_lift_check(&lift, &error), ==, NAV_ERROR_INVALID);
    g_assert_true(g_str_has_prefix(error.message, field));
}

static void test_refusals(void)
{
    NavLift good = nav_lift_defaults(), bad[6];
    good.id = NAV_MAX_LIFT_ID;
    good.stops = &(NavVec3){0, 0, 0};
    good.stop_count = 1;
    g_assert_cmpint(nav_lift_check(&good, NULL), ==, NAV_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        bad[i] = good;
    bad[0].id++;
    bad[1].stop_count = NAV_MAX_LIFT_STOPS + 1;
    bad[2].stops = &(NavVec3){NAN, 0, 0};
    bad[3].speed = 0;
    bad[4].wait = -1;
    bad[5].extent.z = 0;
    const char *const fields[] = {"id", "stops", "stops", "speed", "wait", "extent"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_refused(bad[i], fields[i]);
}

static NavStatus try_everything(const Rig *rig, const NavAllocator *allocator)
{
    g_autoptr(NavBaker) baker = NULL;
    g_autoptr(NavMesh) mesh = NULL;
    g_autoptr(NavAsset) asset = NULL;
    g_autoptr(NavSim) sim = NULL;
    g_autoptr(NavSim) copy = NULL;
    g_autoptr(GBytes) bytes = mesh_to_bytes(rig->scene->mesh);
    bool is_done = nav_baker_create(allocator, &baker, NULL) == NAV_OK &&
                   nav_baker_set_lift(baker, &rig->lift, SHAFT_ID, NULL) == NAV_OK &&
                   nav_baker_bake(baker, &rig->scene->settings, NULL, &mesh, NULL) == NAV_OK &&
                   nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), allocator, &asset,
                                  NULL) == NAV_OK &&
                   nav_sim_create(1, allocator, &sim, NULL) == NAV_OK &&
                   nav_sim_set_mesh(sim, 0, nav_asset_mesh(asset, 0), NULL, NULL) == NAV_OK &&
                   nav_sim_copy(sim, &copy, NULL) == NAV_OK;
    return is_done ? NAV_OK : NAV_ERROR_NO_MEMORY;
}

static void test_no_memory(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {20, 0, 10}});
    g_autoptr(Rig) rig = rig_new(scene);
    rig_add_storeys(rig, 2, 0);
    rig_bake(rig);
    for (long first = 0, left = -1; left < 0; first++) {
        left = first;
        NavAllocator allocator = allocator_failing_after(&left);
        NavStatus status = try_everything(rig, &allocator);
        g_assert_true(status == NAV_OK || left < 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/lifts/one-link-for-a-ride", test_one_link_for_a_ride);
    add_placed_test("/lifts/walls-and-gaps", test_walls_and_gaps);
    add_placed_test("/lifts/landing-at-a-corner", test_landing_at_a_corner);
    add_placed_test("/lifts/floor-under-the-platform", test_floor_under_the_platform);
    add_placed_test("/lifts/sideways", test_sideways);
    add_placed_test("/lifts/across-the-platform", test_across_the_platform);
    add_placed_test("/lifts/blocked-and-small", test_blocked_and_small);
    g_test_add_func("/lifts/wait-counts", test_wait_counts);
    g_test_add_func("/lifts/anchors-and-edits", test_anchors_and_edits);
    g_test_add_func("/lifts/streamed", test_streamed);
    g_test_add_func("/lifts/refusals", test_refusals);
    g_test_add_func("/lifts/no-memory", test_no_memory);
    return g_test_run();
}
