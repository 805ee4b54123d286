/* Input that is too large is refused with its limit, and what refused it goes on working. */
#include "play.h"

#include <navcore/carve.h>

static Scene *new_floor(void)
{
    Scene *scene = scene_new((Placement){0});
    scene_add_box(scene, xyz(2, -1, 2), xyz(12, 0, 12));
    return scene;
}

static void assert_refused(NavBaker *baker, const NavSettings *settings, const char *words)
{
    NavMesh *mesh;
    NavError error;
    g_assert_cmpint(nav_baker_bake(baker, settings, NULL, &mesh, &error), ==, NAV_ERROR_LIMIT);
    if (!strstr(error.message, words))
        g_assert_cmpstr(error.message, ==, words);
}

/* Adds copies of the floor, `step` apart, whose ids count from 1. */
static void add_copies(NavBaker *baker, NavObject object, int count, NavVec3 step)
{
    for (int i = 1; i <= count; i++) {
        object.transform[0][3] += step.x;
        object.transform[1][3] += step.y;
        object.transform[2][3] += step.z;
        g_assert_cmpint(nav_baker_set_object(baker, (uint64_t)i, &object, NULL), ==, NAV_OK);
    }
}

static void assert_recovers(const Scene *scene, NavBaker *baker, int copies)
{
    for (int i = 1; i <= copies; i++)
        nav_baker_remove_object(baker, (uint64_t)i);
    scene_assert_bakes_as_fresh(scene, baker, NULL);
}

static void test_setting(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavMesh *mesh;
    NavError error;
    NavSettings settings = scene->settings;
    settings.radius = NAN;
    g_assert_cmpint(nav_baker_bake(baker, &settings, NULL, &mesh, &error), ==, NAV_ERROR_INVALID);
    g_assert_true(g_str_has_prefix(error.message, "radius"));
}

static void test_setting_ranges(void)
{
    size_t count = 0;
    for (const NavField *info = nav_settings_fields(); info->key; info++, count++) {
        NavSettings settings = nav_settings_defaults();
        double *value = &G_STRUCT_MEMBER(double, &settings, info->offset);
        g_assert_cmpfloat(*value, ==, info->initial);
        *value = info->min;
        g_assert_cmpint(nav_settings_check(&settings, NULL), ==, NAV_OK);
        NavError error;
        *value = info->max + 1;
        g_assert_cmpint(nav_settings_check(&settings, &error), ==, NAV_ERROR_INVALID);
        g_assert_true(g_str_has_prefix(error.message, info->key));
    }
    g_assert_cmpuint(count, ==, 15);
}

static void test_extent(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavObject vast = *scene_object(scene, 0);
    vast.transform[0][0] = vast.transform[2][2] = 1e7;
    g_assert_cmpint(nav_baker_set_object(baker, 1, &vast, NULL), ==, NAV_ERROR_LIMIT);
    vast.transform[0][0] = vast.transform[2][2] = 2e4;
    add_copies(baker, vast, 1, xyz(0, 0, 0));
    assert_refused(baker, &scene->settings, "262144");
    assert_recovers(scene, baker, 1);
}

static void test_layers(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    add_copies(baker, *scene_object(scene, 0), 512, xyz(0, 4, 0));
    assert_refused(baker, &scene->settings, "1024 layers");
    nav_baker_remove_object(baker, 512);
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
    g_assert_cmpuint(nav_mesh_island_count(mesh), ==, 512);
    assert_recovers(scene, baker, 511);
}

static void test_faces_in_one_place(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavObject slat = *scene_object(scene, 0);
    slat.transform[0][0] *= 1e-5;
    slat.transform[2][2] *= 0.05;
    slat.transform[0][3] = slat.transform[2][3] = 3;
    slat.transform[1][3] += 0.5;
    add_copies(baker, slat, 20000, xyz(1e-7, 0, 0));
    assert_refused(baker, &scene->settings, "65536 faces");
    assert_recovers(scene, baker, 20000);
}

static void test_reach_of_links(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavSettings settings = scene->settings;
    settings.radius = 0.05;
    settings.jump_distance = 100;
    assert_refused(baker, &settings, "4096 cells");
    assert_recovers(scene, baker, 0);
}

static bool stop_when_asked_again(void *user, double fraction)
{
    int *asked_at_start = user;
    return fraction > 0 || ++*asked_at_start < 3;
}

static void test_a_heavy_tile_is_cancelled_midway(void)
{
    g_autoptr(Scene) scene = new_floor();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    add_copies(baker, *scene_object(scene, 0), 400, xyz(0.001, 0.002, 0.001));
    int asked_at_start = 0;
    NavMesh *mesh;
    NavBakeOptions options = nav_bake_options_defaults();
    options.progress = stop_when_asked_again;
    options.progress_user = &asked_at_start;
    g_assert_cmpint(nav_baker_bake(baker, &scene->settings, &options, &mesh, NULL), ==, NAV_ERROR_CANCELLED);
    assert_recovers(scene, baker, 400);
}

static void test_obstacles_in_a_tile(void)
{
    g_autoptr(Scene) scene = new_floor();
    scene_bake(scene);
    NavCarver *carver;
    NavError error;
    g_autoptr(NavMesh) carved = NULL;
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][3] = crate.transform[2][3] = 7;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    for (uint64_t id = 0; id <= 1024; id++)
        g_assert_cmpint(nav_carver_set_obstacle(carver, id, &crate, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_carver_carve(carver, scene->mesh, &carved, &error), ==, NAV_ERROR_LIMIT);
    g_assert_nonnull(strstr(error.message, "limit of 1024"));
    nav_carver_remove_obstacle(carver, 0);
    g_assert_cmpint(nav_carver_carve(carver, scene->mesh, &carved, &error), ==, NAV_OK);
    g_assert_cmpfloat(nav_mesh_area(carved), <, nav_mesh_area(scene->mesh) - 3);
    nav_carver_destroy(carver);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/refusals/setting", test_setting);
    g_test_add_func("/refusals/setting-ranges", test_setting_ranges);
    g_test_add_func("/refusals/extent", test_extent);
    g_test_add_func("/refusals/layers", test_layers);
    g_test_add_func("/refusals/faces-in-one-place", test_faces_in_one_place);
    g_test_add_func("/refusals/reach-of-links", test_reach_of_links);
    g_test_add_func("/refusals/a-heavy-tile-is-cancelled-midway", test_a_heavy_tile_is_cancelled_midway);
    g_test_add_func("/refusals/obstacles-in-a-tile", test_obstacles_in_a_tile);
    return g_test_run();
}
