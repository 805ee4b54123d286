/* Ends of paths and links, anchors and agents go to the nearest mesh, but never through anything. */
#include "play.h"

/* Four walls round a floor that is too small for a mesh, centred on (5, 0). */
static void add_closet(Scene *scene, double wall_height)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(3.9, 0, 0.9), xyz(6.1, wall_height, 1.1));
    scene_add_box(scene, xyz(3.9, 0, -1.1), xyz(6.1, wall_height, -0.9));
    scene_add_box(scene, xyz(3.9, 0, -1.1), xyz(4.1, wall_height, 1.1));
    scene_add_box(scene, xyz(5.9, 0, -1.1), xyz(6.1, wall_height, 1.1));
}

/* In the scene's space; NAN if it snaps to nothing. */
static NavVec3 snap(const Scene *scene, NavVec3 at)
{
    NavPoint point;
    return nav_query_snap(scene->query, scene_to_world(scene, at), 2, &point)
               ? scene_to_local(scene, point.position)
               : xyz(NAN, NAN, NAN);
}

static NavPathStatus find_status(const Scene *scene, NavVec3 from, NavVec3 to)
{
    g_autoptr(NavPath) path = scene_find_path(scene, from, to);
    return nav_path_status(path);
}

static void test_walls(Scene *scene)
{
    add_closet(scene, 0.6);
    scene_bake(scene);
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(5, 0, 0)), ==, NAV_PATH_INVALID);
    g_assert_cmpint(find_status(scene, xyz(4.1, 0, 0), xyz(-5, 0, 0)), ==, NAV_PATH_INVALID);
    g_assert_true(isnan(snap(scene, xyz(4, 0.1, 0)).x));
    /* Against the outside, on it, and above the wall. */
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(3.85, 0, 0)).x, 3.4, 0.06);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(3.9, 0, 0)).x, 3.4, 0.06);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(4.2, 1.2, 0)).x, 3.4, 0.06);

    scene_reload(scene);
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(5, 0, 0)), ==, NAV_PATH_COMPLETE);
}

static void test_sheets(Scene *scene)
{
    scene_add_yard(scene, 10);
    const NavVec3 corners[] = {{9.2, 0, -10},  {9.2, 0, 10},  {9.2, 3, 10},  {9.2, 3, -10},
                               {-9.2, 0, -10}, {-9.2, 0, 10}, {-9.2, 3, 10}, {-9.2, 3, -10}};
    scene_add_triangles(scene, corners, 8, (uint32_t[]){0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}, 4);
    scene_bake(scene);
    /* One faces the yard and the other away from it. */
    for (int side = -1; side <= 1; side += 2) {
        g_assert_true(isnan(snap(scene, xyz(side * 9.3, 0, 0)).x));
        g_assert_cmpfloat_with_epsilon(snap(scene, xyz(side * 9.1, 0, 0)).x, side * 8.7, 0.06);
    }
}

static void test_floors(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(-5, 2.2, -5), xyz(5, 2.4, 5));
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(0, 2.3, 0)).y, 2.4, 0.01);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(0, 2.0, 0)).y, 2.4, 0.01);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(0, 1.98, 0)).y, 0, 0.01);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(0, -0.4, 0)).y, 0, 0.01);
    g_assert_true(isnan(snap(scene, xyz(0, -0.42, 0)).y));
}

static void test_farther_mesh_in_sight(Scene *scene)
{
    /* A passage too narrow for a mesh. Its mouth is farther than the mesh beyond its walls. */
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(0, 0, 0.3), xyz(4, 3, 0.4));
    scene_add_box(scene, xyz(0, 0, -0.4), xyz(4, 3, -0.3));
    scene_bake(scene);
    NavVec3 snapped = snap(scene, xyz(1.2, 0, 0));
    g_assert_cmpfloat(snapped.x, <, -0.3);
    g_assert_cmpfloat(fabs(snapped.z), <, 0.4);
}

static void test_edge_partly_hidden(Scene *scene)
{
    /* A slot to one side of the point is the only way through a long wall. */
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(9, 0, -10), xyz(9.02, 3, 0.5));
    scene_add_box(scene, xyz(9, 0, 1.3), xyz(9.02, 3, 10));
    scene_bake(scene);
    NavVec3 snapped = snap(scene, xyz(9.7, 0, 0));
    g_assert_cmpfloat_with_epsilon(snapped.x, 8.6, 0.16);
    g_assert_cmpfloat_with_epsilon(snapped.z, 1.3, 0.3);
}

static void test_bars_and_cracks(Scene *scene)
{
    scene_add_yard(scene, 10);
    for (int i = -50; i < 50; i++)
        scene_add_box(scene, xyz(8.9, 0, i * 0.2), xyz(8.96, 3, i * 0.2 + 0.06));
    scene_add_box(scene, xyz(-9, 0, -10), xyz(-8.9, 3, -0.0005));
    scene_add_box(scene, xyz(-9, 0, 0.0005), xyz(-8.9, 3, 10));
    scene_add_box(scene, xyz(-10, 0.45, 8.9), xyz(10, 3, 9));
    scene_bake(scene);
    for (int i = 0; i < 10; i++)
        g_assert_true(isnan(snap(scene, xyz(9.4, 0, i * 0.02)).x));
    g_assert_true(isnan(snap(scene, xyz(-9.4, 0, 0)).x));
    g_assert_true(isnan(snap(scene, xyz(0, 0, 9.4)).x));
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(8.9, 0, 0.03)).x, 8.4, 0.06);
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(-8.9, 0, 8.9)).x, -8.4, 0.06);
}

static void test_top_of_a_crate(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(-0.5, 0, -0.5), xyz(0.5, 1, 0.5));
    scene_bake(scene);
    g_assert_true(isnan(snap(scene, xyz(0, 1, 0)).x));
    g_assert_true(isnan(snap(scene, xyz(0.3, 1, 0.3)).x));
    g_assert_cmpfloat_with_epsilon(snap(scene, xyz(0.7, 1, 0)).x, 1, 0.06);
}

static void test_kerbs(Scene *scene)
{
    add_closet(scene, 0.4);
    scene->area = NAV_AREA_NOT_WALKABLE;
    scene_add_box(scene, xyz(4.1, 0, -0.9), xyz(5.9, 0.01, 0.9));
    scene_bake(scene);
    g_assert_false(scene_is_walkable(scene, xyz(5, 0, 0)));
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(5, 0, 0)), ==, NAV_PATH_COMPLETE);
}

static void test_links(Scene *scene)
{
    scene_add_ledge(scene, 3);
    scene_add_box(scene, xyz(0.9, 3, -10), xyz(1, 6, 10));
    scene_add_link(scene, xyz(-0.6, 0, 0), xyz(0.7, 3, 0), 0)->motion = NAV_MOTION_CLIMB;
    scene_bake(scene);
    for (int pass = 0; pass < 2; pass++, scene_reload(scene)) {
        g_assert_cmpuint(nav_mesh_link_faults(scene->mesh, 0), ==, NAV_LINK_END_LOOSE);
        g_assert_cmpint(find_status(scene, xyz(-4, 0, 0), xyz(4, 3, 0)), ==, NAV_PATH_PARTIAL);
    }
}

static void test_anchors(Scene *scene)
{
    add_closet(scene, 3);
    scene_add_anchor(scene, xyz(5, 0, 0));
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_polygon_count(scene->mesh), ==, 0);
}

static void test_grid(Scene *scene)
{
    add_closet(scene, 3);
    scene_bake(scene);
    NavGridSettings settings = nav_grid_settings_defaults();
    g_autoptr(NavGridGraph) grid = NULL;
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        nav_query_grid_path(scene->query, grid, scene_to_world(scene, xyz(-5, 0, 0)),
                            scene_to_world(scene, xyz(is_inside ? 4.2 : 3.8, 0, 0)), 2, path, NULL);
        g_assert_cmpint(nav_path_status(path), ==, is_inside ? NAV_PATH_INVALID : NAV_PATH_COMPLETE);
    }
}

static void test_agents(Scene *scene)
{
    add_closet(scene, 3);
    g_autoptr(Play) play = play_new(scene);
    uint64_t visitor = play_add(play, play_walker(play, xyz(-5, 0, 0), xyz(4.8, 0, 0)));
    uint64_t prisoner = play_add(play, play_stander(play, xyz(5, 0, 0)));
    uint64_t buried = play_add(play, play_stander(play, xyz(-5, -0.6, 5)));
    for (int tick = 0; tick < 6 * NAV_TICKS_PER_SECOND; tick++)
        g_assert_cmpint(nav_sim_step(play->sim, NULL), ==, NAV_OK);
    g_assert_cmpfloat_with_epsilon(play_position(play, visitor).x, 3.4, 0.06);
    g_assert_true(play_state(play, visitor)->flags & NAV_AGENT_UNREACHABLE);
    g_assert_cmpuint(play_state(play, visitor)->path_status, ==, NAV_PATH_PARTIAL);
    g_assert_true(play_state(play, prisoner)->flags & NAV_AGENT_OFF_MESH);
    g_assert_true(play_state(play, buried)->flags & NAV_AGENT_OFF_MESH);
}

static void test_doors(Scene *scene)
{
    scene_add_yard(scene, 10);
    scene_add_box(scene, xyz(0, 0, 0.8), xyz(1, 3, 1));
    scene_add_box(scene, xyz(0, 0, -1), xyz(1, 3, -0.8));
    scene_add_box(scene, xyz(0.8, 0, -1), xyz(1, 3, 1));
    g_autoptr(Play) play = play_new(scene);
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(0.4, 0, 0)), ==, NAV_PATH_COMPLETE);
    NavObstacle door = play_box(play, xyz(0, 0, -0.8), xyz(0.1, 2.5, 0.8));
    door.flags |= NAV_OBSTACLE_CARVES;
    nav_sim_set_obstacle(play->sim, 1, &door, 0, 0, NULL);
    play_tick(play);
    nav_query_set_mesh(scene->query, nav_sim_mesh(play->sim, 0));
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(0.4, 0, 0)), ==, NAV_PATH_INVALID);
    g_assert_cmpint(find_status(scene, xyz(-5, 0, 0), xyz(0.05, 0, 0)), ==, NAV_PATH_COMPLETE);
}

/* A mesh answers for the geometry that it was baked from, whatever has become of the baker. */
static void test_after_edits(Scene *scene)
{
    add_closet(scene, 3);
    scene_bake(scene);
    NavBaker *baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) before = bake_or_fail(baker, &scene->settings, NULL);
    for (uint64_t id = 0; id <= scene->objects->len; id++)
        nav_baker_remove_object(baker, id);
    nav_mesh_unref(bake_or_fail(baker, &scene->settings, NULL));
    nav_baker_destroy(baker);
    nav_query_set_mesh(scene->query, before);
    g_assert_true(isnan(snap(scene, xyz(5, 0, 0)).x));
}

static void test_rays(Scene *scene)
{
    add_closet(scene, 3);
    scene_bake(scene);
    double share;
    NavVec3 from = scene_to_world(scene, xyz(-30, 1, 0)), to = scene_to_world(scene, xyz(70, 1, 0));
    g_assert_true(nav_mesh_cast_ray(scene->mesh, from, to, &share));
    g_assert_cmpfloat_with_epsilon(share, 0.339, 1e-9);
    g_assert_true(nav_mesh_cast_ray(scene->mesh, to, from, &share));
    g_assert_cmpfloat_with_epsilon(share, 0.639, 1e-9);
    g_assert_false(nav_mesh_cast_ray(scene->mesh, from, scene_to_world(scene, xyz(3.89, 1, 0)), NULL));
    to = scene_to_world(scene, xyz(3.5, 1, 0));
    g_assert_false(nav_mesh_sweep_cylinder(scene->mesh, from, to, 0.39, 1, NULL));
    g_assert_true(nav_mesh_sweep_cylinder(scene->mesh, from, to, 0.41, 1, NULL));
    g_assert_false(nav_mesh_cast_ray(scene->mesh, from, xyz(NAN, 0, 0), NULL));
}

static void test_no_memory_for_an_index(Scene *scene)
{
    add_closet(scene, 3);
    scene_bake(scene);
    long count = G_MAXLONG;
    NavAllocator allocator = allocator_failing_after(&count);
    g_autoptr(NavBaker) baker = NULL;
    nav_baker_create(&allocator, &baker, NULL);
    scene_add_to_baker(scene, baker);
    for (long allowed = 0; allowed < 2; allowed++) {
        count = G_MAXLONG;
        scene->settings.cell_size = 0.15 + 0.01 * (double)allowed;
        g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
        nav_query_set_mesh(scene->query, mesh);
        count = allowed;
        g_assert_cmpfloat_with_epsilon(snap(scene, xyz(3.85, -0.3, 0)).x, 3.4, 0.06);
        g_assert_cmpint(count, <, 0);
        nav_query_set_mesh(scene->query, scene->mesh);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/snapping/walls", test_walls);
    add_placed_test("/snapping/sheets", test_sheets);
    add_placed_test("/snapping/floors", test_floors);
    add_placed_test("/snapping/farther-mesh-in-sight", test_farther_mesh_in_sight);
    add_placed_test("/snapping/edge-partly-hidden", test_edge_partly_hidden);
    add_placed_test("/snapping/bars-and-cracks", test_bars_and_cracks);
    add_placed_test("/snapping/top-of-a-crate", test_top_of_a_crate);
    add_placed_test("/snapping/kerbs", test_kerbs);
    add_placed_test("/snapping/links", test_links);
    add_placed_test("/snapping/anchors", test_anchors);
    add_placed_test("/snapping/grid", test_grid);
    add_placed_test("/snapping/agents", test_agents);
    add_placed_test("/snapping/doors", test_doors);
    add_placed_test("/snapping/after-edits", test_after_edits);
    add_placed_test("/snapping/rays", test_rays);
    add_placed_test("/snapping/no-memory-for-an-index", test_no_memory_for_an_index);
    return g_test_run();
}
