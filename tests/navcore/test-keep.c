/* Bounds and anchors choose which ground a bake keeps. */
#include "rounds.h"
#include "scene.h"

static void test_mesh_reaches_the_bounds(Scene *scene)
{
    scene_add_box(scene, xyz(-40, -0.2, -40), xyz(40, 0, 40));
    scene_add_box(scene, xyz(-40, 5.8, -40), xyz(40, 6, 40));
    scene_add_bounds(scene, xyz(-15, 0, -5), xyz(15, 1, 5));
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 300, 1.5);
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 1);
    g_assert_true(scene_connects(scene, xyz(-14.96, 0, 0), xyz(0, 0, 4.96)));
    g_assert_false(scene_is_walkable(scene, xyz(0, 0, 5.04)));
}

static void test_bounds_add_up_and_keep_areas(Scene *scene)
{
    scene_add_box(scene, xyz(-20, -0.2, -20), xyz(20, 0, 20));
    scene_add_bounds(scene, xyz(-10, -1, -5), xyz(0, 1, 5));
    scene_add_bounds(scene, xyz(0, -1, -2), xyz(10, 1, 2));
    scene->adds_volumes = true;
    scene->area = 5;
    scene_add_box(scene, xyz(5, -1, -9), xyz(15, 1, 9));
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 140, 1.5);
    g_assert_true(scene_connects(scene, xyz(-9, 0, 4), xyz(9, 0, 0)));
    NavPoint point;
    g_assert_true(nav_query_height(scene->query, scene_to_world(scene, xyz(9, 0, 0)), 1, &point));
    const NavTile *tile = nav_mesh_tile(scene->mesh, nav_polygon_ref_tile(point.polygon));
    g_assert_cmpuint(nav_tile_polygon_area_id(tile, nav_polygon_ref_index(point.polygon)), ==, 5);
}

static void test_geometry_outside_still_blocks(Scene *scene)
{
    scene_add_box(scene, xyz(-20, -0.2, -20), xyz(20, 0, 20));
    scene_add_box(scene, xyz(5.2, 0, -9), xyz(6, 3, 9));
    scene_add_box(scene, xyz(-9, 1.5, -9), xyz(-2, 2, 9));
    scene_add_bounds(scene, xyz(-5, -1, -5), xyz(5, 1, 5));
    scene->settings.drop_height = scene->settings.jump_distance = 3;
    scene_bake(scene);
    g_assert_true(scene_is_walkable(scene, xyz(4.6, 0, 0)));
    g_assert_false(scene_is_walkable(scene, xyz(4.8, 0, 0)));
    g_assert_false(scene_is_walkable(scene, xyz(-4, 0, 0)));
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 0);
}

static void assert_bakes_as_fresh(Scene *scene, NavBaker *baker)
{
    scene_bake(scene);
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
    assert_same_bytes(mesh, scene->mesh);
}

static void test_bounds_and_anchors_come_and_go(void)
{
    for (guint32 seed = 1; seed <= count_rounds(2, 6, 200); seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        scene->settings.drop_height = 2;
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        assert_bakes_as_fresh(scene, baker);
        scene->placement.yaw = 37 * (seed - 1);
        scene_add_bounds(scene, xyz(-9, -2, -6), xyz(18, 0.5 * (seed % 8), 12));
        scene_add_to_baker(scene, baker);
        assert_bakes_as_fresh(scene, baker);
        scene_add_anchor(scene, xyz(3, 0, 3));
        scene_add_to_baker(scene, baker);
        assert_bakes_as_fresh(scene, baker);
        nav_baker_remove_object(baker, scene->objects->len - 1);
        g_array_set_size(scene->objects, scene->objects->len - 1);
        assert_bakes_as_fresh(scene, baker);
        nav_baker_remove_anchor(baker, 0);
        g_array_set_size(scene->anchors, 0);
        assert_bakes_as_fresh(scene, baker);
    }
}

static void test_anchors_follow_links(Scene *scene)
{
    for (int i = 0; i < 5; i++)
        scene_add_box(scene, xyz(5 * i, -1, 0), xyz(5 * i + 5, 2 * i, 5));
    scene->settings.drop_height = 2;
    scene_add_anchor(scene, xyz(7, 2, 2));
    scene_add_link(scene, xyz(9, 2, 2), xyz(11, 4, 2), 0)->flags = NAV_LINK_ONE_WAY | NAV_LINK_OFF;
    scene_add_link(scene, xyz(22, 8, 2), xyz(12, 4, 2), 0)->flags = NAV_LINK_ONE_WAY;
    scene_bake(scene);
    for (int i = 0; i < 5; i++)
        g_assert_cmpint(scene_is_walkable(scene, xyz(5 * i + 2, 2 * i, 2)), ==, i < 3);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 2 + 2);
    g_assert_cmpuint(nav_mesh_link_faults(scene->mesh, 1), ==, NAV_LINK_START_LOOSE);
}

static void test_a_lost_anchor_keeps_nothing(Scene *scene)
{
    scene_add_box(scene, xyz(-5, -1, -5), xyz(5, 0, 5));
    scene_add_anchor(scene, xyz(0, NAV_ANCHOR_REACH + 0.1, 0));
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_polygon_count(scene->mesh), ==, 0);
}

static void test_hollow_shell(Scene *scene)
{
    scene_add_box(scene, xyz(-5, -1, -5), xyz(5, 0, 5));
    scene_add_box(scene, xyz(-9, -9, -9), xyz(9, 9, 9));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    for (int is_hollow = 0; is_hollow < 2; is_hollow++) {
        scene_last_object(scene)->flags = is_hollow ? NAV_OBJECT_HOLLOW : 0;
        scene_bake(scene);
        g_assert_cmpint(scene_is_walkable(scene, xyz(0, 0, 0)), ==, is_hollow);
        scene_add_to_baker(scene, baker);
        scene_assert_bakes_as_fresh(scene, baker, NULL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/keep/mesh-reaches-the-bounds", test_mesh_reaches_the_bounds);
    add_placed_test("/keep/bounds-add-up-and-keep-areas", test_bounds_add_up_and_keep_areas);
    add_placed_test("/keep/geometry-outside-still-blocks", test_geometry_outside_still_blocks);
    g_test_add_func("/keep/bounds-and-anchors-come-and-go", test_bounds_and_anchors_come_and_go);
    add_placed_test("/keep/anchors-follow-links", test_anchors_follow_links);
    add_placed_test("/keep/a-lost-anchor-keeps-nothing", test_a_lost_anchor_keeps_nothing);
    add_placed_test("/keep/hollow-shell", test_hollow_shell);
    return g_test_run();
}
