#include "scene.h"

enum {
    NO_GROUND = NAV_AREA_NOT_WALKABLE,
    WATER = 4,
    MUD = 9,
};

static void add_box(Scene *scene, uint32_t area, bool is_volume, NavVec3 low, NavVec3 high)
{
    scene->area = area;
    scene->adds_volumes = is_volume;
    scene_add_box(scene, low, high);
}

static void add_floor(Scene *scene)
{
    add_box(scene, NAV_AREA_WALKABLE, false, xyz(-15, -1, -15), xyz(15, 0, 15));
}

static uint32_t area_at(const Scene *scene, NavVec3 at)
{
    NavPoint ground;
    if (!nav_query_height(scene->query, scene_to_world(scene, at), 0.3, &ground))
        return NO_GROUND;
    return nav_tile_polygon_area_id(nav_mesh_tile(scene->mesh, nav_polygon_ref_tile(ground.polygon)),
                                    nav_polygon_ref_index(ground.polygon));
}

static void test_borders_lie_where_they_are_drawn(Scene *scene)
{
    add_floor(scene);
    add_box(scene, WATER, true, xyz(-8, -1, -5), xyz(-2, 1, 20));
    add_box(scene, MUD, false, xyz(3, -1, -5), xyz(9, 0, 15));
    scene_bake(scene);
    static const double borders[] = {-8, -2, 3, 9};
    static const uint32_t areas[] = {NAV_AREA_WALKABLE, WATER, NAV_AREA_WALKABLE, MUD, NAV_AREA_WALKABLE};
    for (int row = 0; row < 180; row++) {
        for (int i = 0; i < 4; i++) {
            g_assert_cmpuint(area_at(scene, xyz(borders[i] - 0.04, 0, -4.5 + 0.1 * row)), ==, areas[i]);
            g_assert_cmpuint(area_at(scene, xyz(borders[i] + 0.04, 0, -4.5 + 0.1 * row)), ==, areas[i + 1]);
        }
    }
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 1);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 29 * 29, 2);
}

static void test_a_volume_marks_only_its_own_storey(Scene *scene)
{
    add_floor(scene);
    add_box(scene, NAV_AREA_WALKABLE, false, xyz(-5, 2.8, -5), xyz(5, 3, 5));
    add_box(scene, WATER, true, xyz(-3, 3, -3), xyz(0, 4, 3));
    add_box(scene, MUD, true, xyz(0, -1, -3), xyz(3, 0, 3));
    scene_bake(scene);
    g_assert_cmpuint(area_at(scene, xyz(-1, 3, 0)), ==, WATER);
    g_assert_cmpuint(area_at(scene, xyz(-1, 0, 0)), ==, NAV_AREA_WALKABLE);
    g_assert_cmpuint(area_at(scene, xyz(1, 3, 0)), ==, NAV_AREA_WALKABLE);
    g_assert_cmpuint(area_at(scene, xyz(1, 0, 0)), ==, MUD);
}

static void test_overlaps(Scene *scene)
{
    add_floor(scene);
    add_box(scene, MUD, false, xyz(-12, -1, -4), xyz(-4, 0, 4));
    add_box(scene, NAV_AREA_NOT_WALKABLE, false, xyz(10, -1, -4), xyz(13, 0, 4));
    add_box(scene, NAV_AREA_NOT_WALKABLE, true, xyz(5, -1, -4), xyz(7, 1, 4));
    add_box(scene, MUD, true, xyz(0, -1, -3), xyz(14, 1, 3));
    add_box(scene, WATER, true, xyz(-8, -1, -2), xyz(2, 1, 2));
    scene_bake(scene);
    static const struct {
        double x;
        uint32_t area;
    } expected[] = {{-10, MUD},     {-6, WATER}, {1, WATER},     {3, MUD},
                    {6, NO_GROUND}, {8.5, MUD},  {11, NO_GROUND}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpuint(area_at(scene, xyz(expected[i].x, 0, 0)), ==, expected[i].area);
}

static void test_the_radius_is_kept_from_not_walkable(Scene *scene)
{
    add_floor(scene);
    add_box(scene, NAV_AREA_NOT_WALKABLE, true, xyz(-5, -1, -20), xyz(-4.98, 1, 20));
    add_box(scene, NAV_AREA_NOT_WALKABLE, false, xyz(5, -1, -15), xyz(5.1, 0.05, 15));
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 3);
    for (int z = -12; z <= 12; z++) {
        g_assert_true(scene_is_walkable(scene, xyz(-5.55, 0, z)) &&
                      scene_is_walkable(scene, xyz(4.45, 0, z)));
        g_assert_false(scene_is_walkable(scene, xyz(-5.45, 0, z)) ||
                       scene_is_walkable(scene, xyz(4.55, 0, z)));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/areas/borders", test_borders_lie_where_they_are_drawn);
    add_placed_test("/areas/storeys", test_a_volume_marks_only_its_own_storey);
    add_placed_test("/areas/overlaps", test_overlaps);
    add_placed_test("/areas/not-walkable", test_the_radius_is_kept_from_not_walkable);
    return g_test_run();
}
