/* The mesh depends on the geometry and the agent, and not on the cell size, the tiles or the level's facing.
 */
#include "scene.h"

static void add_floor(Scene *scene, double half)
{
    scene_add_box(scene, xyz(-half, -0.2, -half), xyz(half, 0, half));
}

/* A line of heights over X, drawn out along Z. */
static void add_profile(Scene *scene, const double (*points)[2], size_t count, double from, double to)
{
    for (size_t i = 0; i + 1 < count; i++) {
        const double *a = points[i], *b = points[i + 1];
        const NavVec3 corners[] = {
            {a[0], a[1], from}, {a[0], a[1], to}, {b[0], b[1], to}, {b[0], b[1], from}};
        scene_add_triangles(scene, corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
    }
}

/* With no underside. */
static void add_pyramid(Scene *scene, NavVec3 foot, double half, double height)
{
    NavVec3 corners[5] = {[4] = {foot.x, foot.y + height, foot.z}};
    for (int k = 0; k < 4; k++)
        corners[k] = xyz(foot.x + (k < 2 ? -half : half), foot.y, foot.z + (k == 1 || k == 2 ? half : -half));
    scene_add_triangles(scene, corners, 5, (uint32_t[]){0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}, 4);
}

static void add_clutter(Scene *scene, GRand *random, int kind)
{
    double x = g_rand_double_range(random, -9, 7), z = g_rand_double_range(random, -9, 7);
    double size = g_rand_double_range(random, 0.05, 1), y = g_rand_double_range(random, 0.02, 0.7);
    if (kind == 0)
        scene_add_box(scene, xyz(x, 0, z), xyz(x + 4 * size, y, z + 2)); /* a kerb, or too high for one */
    else if (kind == 1)
        scene_add_box(scene, xyz(x, 0, z), xyz(x + size / 4, 3, z + 7 * y));
    else if (kind == 2)
        scene_add_box(scene, xyz(x, -0.1, z), xyz(x + 3, 0.0008, z + 3)); /* a decal */
    else if (kind == 3)
        add_profile(scene, (const double[][2]){{x, 0}, {x + size / 4, y}, {x + size / 2, 0}}, 3, z, z + 3);
    else
        add_pyramid(scene, xyz(x, -0.01, z), size / 4, y);
}

/* Slabs with joints that are narrow, wide or overlapping, and kerbs, walls, ridges and rubble on them. */
static Scene *new_ruin(guint32 seed, Placement placement, double radius, double cell_size)
{
    static const double joints[] = {0.001, 0.012, 0.045, -0.03, 0.03, 0.2};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scene = scene_new(placement);
    for (int i = 0; i < 25; i++) {
        int column = i % 5, row = i / 5;
        double joint = joints[g_rand_int_range(random, 0, G_N_ELEMENTS(joints))];
        scene_add_box(scene, xyz(4 * column - 10, -1, 4 * row - 10),
                      xyz(4 * column - 6 - joint, 0, 4 * row - 6 - joint));
    }
    for (int i = 0; i < 60; i++)
        add_clutter(scene, random, i % 8);
    scene->settings.radius = radius;
    scene->settings.cell_size = cell_size;
    scene->settings.max_gap = 0.06;
    scene->settings.min_region_area = 0;
    scene_bake(scene);
    return scene;
}

/* The island at a point of the scene's own space, or -1. */
static gssize island_at(const Scene *scene, NavVec3 local, double reach)
{
    NavPoint point;
    return nav_query_nearest(scene->query, scene_to_world(scene, local), reach, &point)
               ? (gssize)nav_mesh_island(scene->mesh, point.polygon)
               : -1;
}

/* All that one scene has and joins, the other has and joins too. */
static void assert_holds(const Scene *scene, const Scene *smaller)
{
    g_autofree gssize *islands = g_new0(gssize, nav_mesh_island_count(smaller->mesh));
    uint64_t seed = 1;
    for (int i = 0; i < 1500; i++) {
        NavPoint point;
        g_assert_true(nav_query_random_point(smaller->query, NULL, &seed, &point));
        NavVec3 local = scene_to_local(smaller, point.position);
        gssize island = island_at(scene, local, 0.005),
               *known = &islands[nav_mesh_island(smaller->mesh, point.polygon)];
        if (island < 0) {
            /* Simplifying may have cut a corner, and the mesh may go over a low ridge or through it. */
            g_assert_cmpint(island_at(scene, local, 0.45), >=, 0);
            continue;
        }
        *known = *known ? *known : island + 1;
        g_assert_cmpint(*known, ==, island + 1);
    }
}

/* A way within 2 cm of the agent's width may be open or shut, so each variant is held between two radii. */
static void test_any_placement(gconstpointer data)
{
    guint32 seed = GPOINTER_TO_UINT(data);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double radius = g_rand_double_range(random, 0.2, 0.5);
    g_autoptr(Scene) wide = new_ruin(seed, (Placement){0}, radius + 0.01, 0);
    g_autoptr(Scene) narrow = new_ruin(seed, (Placement){0}, radius - 0.01, 0);
    double area = (nav_mesh_area(wide->mesh) + nav_mesh_area(narrow->mesh)) / 2;
    for (int i = 1; i <= 3; i++) {
        Placement placement = {
            g_rand_double_range(random, 0, 360),
            {g_rand_double_range(random, -900, 900), 7.0 * i, g_rand_double_range(random, -9, 9)}};
        g_autoptr(Scene) scene = new_ruin(seed, placement, radius, radius / (i * i));
        g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), area, area / 50);
        assert_holds(scene, wide);
        assert_holds(narrow, scene);
    }
}

static void test_joints_leave_no_holes(Scene *scene)
{
    for (int i = 0; i < 144; i++) {
        int column = i % 12, row = i / 12;
        scene_add_box(scene, xyz(column * 0.5, -0.1, row * 0.5),
                      xyz(column * 0.5 + 0.49, 0, row * 0.5 + 0.49));
    }
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 4.99 * 4.99, 0.05);
}

/* Eight of its bars span one column of the heightfield, so every column may miss them. */
static void test_a_grating_over_a_pit(Scene *scene)
{
    scene_add_box(scene, xyz(-4, -1, -4), xyz(4, -0.6, 4));
    for (int i = 0; i < 90; i++)
        scene_add_box(scene, xyz(i / 18.0 - 2.5, -0.03, -2), xyz(i / 18.0 - 2.49, 0, 2));
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(-1.9, 0, -1.4), xyz(1.9, 0, 1.4)));
    g_assert_false(scene_connects(scene, xyz(0, 0, 0), xyz(3.3, -0.6, 3.3)));
}

static void test_three_floors_a_hair_apart(Scene *scene)
{
    for (int i = 0; i < 3; i++)
        scene_add_box(scene, xyz(2 * i - 6, -0.2, -2), xyz(2 * i + 2, 0.0008 * i, 2));
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 11 * 3, 0.05);
}

static void test_ridges_and_bevels(Scene *scene)
{
    add_profile(scene,
                (const double[][2]){{-6, 0},
                                    {-3.25, 0},
                                    {-3, 0.3},
                                    {-2.75, 0},
                                    {-0.15, 0},
                                    {0, -0.2},
                                    {0.15, 0},
                                    {3, 0},
                                    {3.3, 0.35},
                                    {6, 0.35}},
                10, -2, 2);
    for (int i = 1; i <= 5; i += 2) {
        scene->settings.radius = 0.1 * i;
        scene->settings.step_height = 0.4;
        scene_bake(scene);
        g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 1);
        scene->settings.step_height = 0.19;
        scene_bake(scene);
        g_assert_cmpuint(nav_mesh_island_count(scene->mesh), ==, 4);
    }
}

/* A gutter runs up to a kerb, which is too high there alone. */
static void test_a_short_drop_along_a_kerb(Scene *scene)
{
    add_profile(scene, (const double[][2]){{-4, 0}, {0.1, 0}, {0.25, -0.19}, {0.4, 0}, {4, 0}}, 5, 0, 4);
    scene_add_box(scene, xyz(-4, -1, -4), xyz(4, 0.3, 0));
    scene_bake(scene);
    g_assert_false(scene_is_walkable(scene, xyz(0.25, 0.3, -0.3)));
    g_assert_true(scene_connects(scene, xyz(2, 0.3, -2), xyz(2, 0, 2)));
}

/* Each joint ends at the middle of the next row's slab. */
static void add_slabs(Scene *scene, double bevel, double y)
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 1, 4, 1, 0, 5, 6, 2,
                                       5, 2, 1, 6, 7, 3, 6, 3, 2, 7, 4, 0, 7, 0, 3};
    for (int row = -3; row < 3; row++) {
        for (int column = -3; column < 3; column++) {
            NavVec3 corners[8];
            for (int k = 0; k < 8; k++) {
                double half = k < 4 ? 0.75 - bevel : 0.75;
                corners[k] = xyz(1.5 * column + 0.75 * (row & 1) + (k & 2 ? half : -half),
                                 k < 4 ? y : y - 2 * bevel, 1.5 * row + ((k + 1) & 2 ? half : -half));
            }
            scene_add_triangles(scene, corners, 8, indices, 10);
        }
    }
}

static void test_bevelled_slabs_in_running_bond(Scene *scene)
{
    add_slabs(scene, 0.02, 0);
    add_slabs(scene, 0.05, 5);
    scene_bake(scene);
    for (int y = 0; y <= 5; y += 5)
        for (int x = -12; x <= 8; x++)
            for (int z = -12; z <= 8; z++)
                g_assert_true(scene_is_walkable(scene, xyz(0.25 * x, y, 0.25 * z)));
}

/* The floor runs on under the kerb to the foot of its bevel, where it has a hair of headroom. */
static void test_a_bevelled_kerb_on_a_ledge(Scene *scene)
{
    scene_add_box(scene, xyz(-6, -1, -4), xyz(2, 0, 4));
    add_profile(scene, (const double[][2]){{1.8, 0}, {1.8, 0.1}, {1.988, 0.1}, {2, 0}}, 4, -4, 4);
    scene_bake(scene);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(scene->mesh), 6.988 * 7, 0.05);
}

static double ridge_height(double x)
{
    return -0.95 * fabs(x);
}

static void test_the_mesh_keeps_to_a_sharp_ridge(Scene *scene)
{
    add_profile(scene, (const double[][2]){{-3, ridge_height(3)}, {0, 0}, {3, ridge_height(3)}}, 3, -9, 9);
    for (int i = 0; i < 8; i++) {
        scene->area = 4;
        scene->adds_volumes = true;
        scene_add_box(scene, xyz(-0.05 * i, -3, 2 * i - 8), xyz(0.4 - 0.04 * i, 1, 2 * i - 7));
    }
    scene_bake(scene);
    for (size_t t = 0; t < nav_mesh_tile_count(scene->mesh); t++) {
        const NavTile *tile = nav_mesh_tile(scene->mesh, t);
        for (uint32_t i = 0; i < nav_tile_vertex_count(tile); i++) {
            NavVec3 at = scene_to_local(scene, nav_tile_vertex(tile, i));
            g_assert_cmpfloat_with_epsilon(at.y, ridge_height(at.x), 0.02);
        }
    }
}

static void test_a_spike_is_in_the_way(Scene *scene)
{
    scene_add_box(scene, xyz(-9, -1, -3), xyz(9, 0, 3));
    for (int i = 0; i < 6; i++)
        add_pyramid(scene, xyz(3 * i - 7.5, -0.01, 0), 0.04 + 0.03 * i, i < 5 ? 0.5 : 0.35);
    scene_bake(scene);
    for (int i = 0; i < 6; i++)
        g_assert_cmpint(scene_is_walkable(scene, xyz(3 * i - 7.5, 0, 0.4)), ==, i == 5);
}

/* The floor inside each ramp has headroom under its upper end, and so a barrier of its own. */
static void test_what_is_under_a_ramp_does_not_cut_it(Scene *scene)
{
    scene_add_box(scene, xyz(-6, -1, -1), xyz(8, 0, 40));
    for (int i = 0; i < 10; i++) {
        scene_add_ramp(scene, xyz(0.07 * i, 0, 4 * i), xyz(0.07 * i + 2, 3, 4 * i + 2));
        scene_add_box(scene, xyz(0.07 * i + 2, 0, 4 * i), xyz(6, 3, 4 * i + 2));
    }
    scene->settings.max_slope = 58;
    for (int gap = 0; gap < 3; gap++) {
        scene->settings.max_gap = 0.06 * gap;
        scene_bake(scene);
        for (int i = 0; i < 10; i++)
            g_assert_true(scene_connects(scene, xyz(-3, 0, 4 * i + 1), xyz(4, 3, 4 * i + 1)));
    }
}

static void test_courses_are_no_stair(Scene *scene)
{
    add_floor(scene, 5);
    for (int i = 0; i < 8; i++)
        scene_add_box(scene, xyz(0.06 * i, 0.3 * i, -5), xyz(5, 0.3 * i + 0.3, 5));
    scene_bake(scene);
    g_assert_false(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 2.4, 0)));
}

/* Any two of these courses are within a step. */
static void test_thin_courses_are_no_stair(Scene *scene)
{
    add_floor(scene, 5);
    for (int i = 0; i < 16; i++)
        scene_add_box(scene, xyz(0.055 * i, 0.15 * i, -5), xyz(5, 0.15 * i + 0.15, 5));
    scene_bake(scene);
    g_assert_false(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 2.4, 0)));
    g_assert_false(scene_is_walkable(scene, xyz(-0.45, 0, 0)));
}

static void test_a_ramp_of_tiny_steps(Scene *scene)
{
    add_floor(scene, 5);
    for (int i = 0; i < 40; i++)
        scene_add_box(scene, xyz(0.05 * i, 0.04 * i, -5), xyz(5, 0.04 * i + 0.04, 5));
    scene_bake(scene);
    g_assert_true(scene_connects(scene, xyz(-3, 0, 0), xyz(3, 1.6, 0)));
}

static void test_small_things_count(Scene *scene)
{
    const double hole = 0.05;
    scene_add_box(scene, xyz(-6, -1, -4), xyz(-hole, 0, 4));
    scene_add_box(scene, xyz(hole, -1, -4), xyz(6, 0, 4));
    scene_add_box(scene, xyz(-hole, -1, -4), xyz(hole, 0, -hole));
    scene_add_box(scene, xyz(-hole, -1, hole), xyz(hole, 0, 4));
    scene->area = NAV_AREA_NOT_WALKABLE;
    scene_add_box(scene, xyz(-3.01, -0.1, -0.01), xyz(-2.99, 0, 0.01));
    scene->adds_volumes = true;
    scene_add_box(scene, xyz(2.99, -0.1, -0.01), xyz(3.01, 1, 0.01));
    scene_bake(scene);
    for (int i = -1; i <= 1; i++) {
        g_assert_false(scene_is_walkable(scene, xyz(3 * i, 0, 0.48)));
        g_assert_true(scene_is_walkable(scene, xyz(3 * i, 0, 0.66)));
    }
}

static void test_a_thin_volume_does_not_leak(Scene *scene)
{
    add_floor(scene, 4);
    scene->area = 5;
    scene->adds_volumes = true;
    scene_add_box(scene, xyz(0, -1, -5), xyz(0.02, 2, 5));
    scene_bake(scene);
    NavFilter filter = nav_filter_defaults();
    g_assert_true(scene_connects(scene, xyz(-2, 0, 0), xyz(2, 0, 0)));
    filter.avoided = 1 << 5;
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_assert_false(scene_connects(scene, xyz(-2, 0, 0), xyz(2, 0, 0)));
}

static void test_a_rock_is_solid_but_an_attic_is_not(Scene *scene)
{
    add_floor(scene, 12);
    add_pyramid(scene, xyz(-6, -0.1, 0), 4, 9);
    scene_add_box(scene, xyz(2.2, 3, -3.8), xyz(9.8, 3.2, 3.8));
    add_pyramid(scene, xyz(6, 3, 0), 4, 9);
    scene_bake(scene);
    g_assert_false(scene_is_walkable(scene, xyz(-6, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(6, 0, 0)));
    g_assert_true(scene_is_walkable(scene, xyz(6, 3.2, 0)));
}

static void test_the_mesh_lies_on_each_tread(Scene *scene)
{
    add_floor(scene, 6);
    for (int i = 0; i < 10; i++)
        scene_add_box(scene, xyz(0.3 * i, 0, -1.5), xyz(6, 0.18 * (i + 1), 1.5));
    scene_bake(scene);
    for (int i = 0; i < 20; i++) {
        int tread = i / 2;
        NavVec3 wanted = scene_to_world(
            scene, xyz(0.3 * tread + (i % 2 ? 0.28 : 0.02), 0.18 * (tread + 1), 0.09 * i - 0.9));
        NavPoint point;
        g_assert_true(nav_query_height(scene->query, wanted, 1, &point));
        g_assert_cmpfloat_with_epsilon(point.position.y, wanted.y, 0.01);
    }
}

static double furrows(double x, double z)
{
    return 0.3 * sin(1.3 * x + 0.9 * z);
}

static void test_buried_ground_leaves_no_dents(Scene *scene)
{
    scene_add_terrain(scene, 8, furrows);
    scene_add_box(scene, xyz(-4, -1, -4), xyz(4, 0.35, 4));
    scene_bake(scene);
    for (int i = 0; i < 900; i++) {
        int column = i % 30, row = i / 30;
        NavVec3 wanted = scene_to_world(scene, xyz(0.2 * column - 3, 0.35, 0.2 * row - 3));
        NavPoint point;
        g_assert_true(nav_query_height(scene->query, wanted, 1, &point));
        g_assert_cmpfloat_with_epsilon(point.position.y, wanted.y, 0.01);
    }
}

static void test_bounds_on_a_vast_plane(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){17, {0, 0, 0}});
    add_floor(scene, 6000);
    scene_add_bounds(scene, xyz(-50, -5, -50), xyz(50, 5, 50));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    for (int move = 0; move < 2; move++) {
        scene_last_object(scene)->transform[0][3] += 900 * move;
        scene_add_to_baker(scene, baker);
        g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
        g_assert_cmpfloat_with_epsilon(nav_mesh_area(mesh), 100 * 100, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 1; seed <= (g_test_thorough() ? 300 : 12); seed++) {
        g_autofree char *path = g_strdup_printf("/exact/any-placement/%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_any_placement);
    }
    add_placed_test("/exact/joints", test_joints_leave_no_holes);
    add_placed_test("/exact/grating", test_a_grating_over_a_pit);
    add_placed_test("/exact/three-floors", test_three_floors_a_hair_apart);
    add_placed_test("/exact/ridges-and-bevels", test_ridges_and_bevels);
    add_placed_test("/exact/short-drop", test_a_short_drop_along_a_kerb);
    add_placed_test("/exact/running-bond", test_bevelled_slabs_in_running_bond);
    add_placed_test("/exact/kerb-on-a-ledge", test_a_bevelled_kerb_on_a_ledge);
    add_placed_test("/exact/sharp-ridge", test_the_mesh_keeps_to_a_sharp_ridge);
    add_placed_test("/exact/spike", test_a_spike_is_in_the_way);
    add_placed_test("/exact/under-a-ramp", test_what_is_under_a_ramp_does_not_cut_it);
    add_placed_test("/exact/courses", test_courses_are_no_stair);
    add_placed_test("/exact/thin-courses", test_thin_courses_are_no_stair);
    add_placed_test("/exact/tiny-steps", test_a_ramp_of_tiny_steps);
    add_placed_test("/exact/small-things", test_small_things_count);
    add_placed_test("/exact/thin-volume", test_a_thin_volume_does_not_leak);
    add_placed_test("/exact/rock-and-attic", test_a_rock_is_solid_but_an_attic_is_not);
    add_placed_test("/exact/treads", test_the_mesh_lies_on_each_tread);
    add_placed_test("/exact/buried-ground", test_buried_ground_leaves_no_dents);
    g_test_add_func("/exact/bounds-on-a-vast-plane", test_bounds_on_a_vast_plane);
    return g_test_run();
}
