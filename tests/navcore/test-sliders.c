/* A slider builds again only the tiles in which it changes a verdict, and the mesh is as a fresh bake's. */
#include "rounds.h"
#include "scene.h"

#include <stddef.h>

static const Placement TURNED = {17, {3, 0, 5}};

typedef struct Slider {
    const char *name;
    size_t offset; /* in NavSettings */
    double from, to;
    bool has_margin;
} Slider;

static const Slider SLIDERS[] = {
    {"slope", offsetof(NavSettings, max_slope), 25, 55, true},
    {"step", offsetof(NavSettings, step_height), 0, 0.7, true},
    {"height", offsetof(NavSettings, height), 0.3, 2.4, false},
};

static double *value_of(Scene *scene, const Slider *slider)
{
    return (double *)((char *)&scene->settings + slider->offset);
}

/* Returns how many tiles were built. */
static size_t bake_as_fresh(const Scene *scene, NavBaker *baker)
{
    scene_assert_bakes_as_fresh(scene, baker, NULL);
    return nav_baker_tiles_built(baker);
}

static void add_scrap(Scene *scene, GRand *random, NavVec3 at, double size)
{
    NavVec3 corners[3];
    for (int k = 0; k < 3; k++) {
        corners[k] = at;
        corners[k].x += g_rand_double_range(random, -size, size);
        corners[k].y += g_rand_double_range(random, -size, size) / 2;
        corners[k].z += g_rand_double_range(random, -size, size);
    }
    scene_add_triangles(scene, corners, 3, (uint32_t[]){0, 1, 2}, 1);
}

/* So little stands on the floor that most steps of a drag build nothing, and a missed verdict would show. */
static Scene *new_sparse_scene(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scene = scene_new((Placement){seed * 23.0, {10, 0, 10}});
    scene_add_box(scene, xyz(-4, -1, -4), xyz(4, 0, 4));
    double y = g_rand_double_range(random, 0.05, 0.65), thin = g_rand_double_range(random, 0.01, 0.08);
    switch (seed % 8) {
    case 0: /* a step */
        scene_add_box(scene, xyz(0, 0, -4), xyz(4, y, 4));
        break;
    case 1: /* a roof */
        scene_add_box(scene, xyz(0, 3 * y, -4), xyz(4, 3, 4));
        break;
    case 2: /* a pole between the lines */
        scene_add_box(scene, xyz(0.04, 0, 0.02), xyz(0.05, y, 0.03));
        break;
    case 3: /* one that hangs */
        scene_add_box(scene, xyz(0.04, 3 * y, 0.02), xyz(0.05, 3, 0.03));
        break;
    case 4: /* two steps too close for a foot */
        scene_add_box(scene, xyz(0, 0, -4), xyz(4, y / 2, 4));
        scene_add_box(scene, xyz(thin, 0, -4), xyz(4, y, 4));
        break;
    case 5: /* a fence with no thickness */
        scene_add_triangles(scene, (NavVec3[]){{0, 0, -4}, {0, 0, 4}, {0, y, 4}, {0, y, -4}}, 4,
                            (uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
        break;
    case 6:
        scene_add_ramp(scene, xyz(-1, 0, -2), xyz(1, 1 + 2 * y, 2));
        break;
    default:
        add_scrap(scene, random, xyz(0, y, 0), 0.3);
        add_scrap(scene, random, xyz(2, 2, 0), 1);
    }
    scene->settings.min_region_area = 0;
    return scene;
}

static void test_drag(gconstpointer data)
{
    const Slider *slider = data;
    const int steps = 24;
    size_t built = 0, bakes = 0;
    for (guint32 seed = 0; seed < (g_test_thorough() ? 400 : 16); seed++) {
        g_autoptr(Scene) scene = new_sparse_scene(seed);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        for (int step = 0; step <= steps; step++, bakes++) {
            double share = (double)(seed / 8 % 2 ? step : steps - step) / steps;
            *value_of(scene, slider) = slider->from + (slider->to - slider->from) * share;
            built += bake_as_fresh(scene, baker);
        }
    }
    if (slider->has_margin)
        g_assert_cmpuint(built, <, bakes * 3 / 4);
}

static void test_sliders_in_turn(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (guint32 seed = 1; seed <= count_rounds(1, 2, 60); seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        for (gsize move = 0; move < 12; move++) {
            *value_of(scene, &SLIDERS[move % G_N_ELEMENTS(SLIDERS)]) *=
                g_rand_double_range(random, 0.97, 1.03);
            bake_as_fresh(scene, baker);
        }
    }
}

static void test_only_the_step_is_built_again(void)
{
    g_autoptr(Scene) scene = scene_new(TURNED);
    scene_add_box(scene, xyz(-40, -1, -40), xyz(40, 0, 40));
    scene_add_box(scene, xyz(4, 0, 4), xyz(8, 0.43, 8));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_assert_cmpuint(bake_as_fresh(scene, baker), >, 15);
    scene->settings.step_height = 0.42;
    g_assert_cmpuint(bake_as_fresh(scene, baker), ==, 0);
    scene->settings.step_height = 0.44;
    g_assert_cmpuint(bake_as_fresh(scene, baker), ==, 1);
    scene->settings.max_slope = 30;
    g_assert_cmpuint(bake_as_fresh(scene, baker), <=, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(SLIDERS); i++) {
        g_autofree char *path = g_strconcat("/sliders/drag/", SLIDERS[i].name, NULL);
        g_test_add_data_func(path, &SLIDERS[i], test_drag);
    }
    g_test_add_func("/sliders/in-turn", test_sliders_in_turn);
    g_test_add_func("/sliders/only-the-step-is-built-again", test_only_the_step_is_built_again);
    return g_test_run();
}
