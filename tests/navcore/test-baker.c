/* However a bake is run, interrupted or starved, the bytes are the same. */
#include "rounds.h"
#include "scene.h"

/* A baker keeps notes on what each ledge leads to, and adds to them as the limits grow. */
static void test_drags_of_the_leap_sliders(void)
{
    for (guint32 seed = 1; seed <= count_rounds(1, 2, 60); seed++) {
        g_autoptr(Scene) scene = scene_new_linked(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (guint i = 0; seed % 2 == 0 && i < scene->objects->len; i += 3)
            scene_object(scene, i)->jump_height = g_rand_double_range(random, 0, 3);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        double *sliders[] = {&scene->settings.drop_height, &scene->settings.jump_distance,
                             &scene->settings.jump_height};
        for (int step = 0; step < 6; step++) {
            *sliders[step % 3] = g_rand_double_range(random, 0, 5);
            /* New tiles far away move every other tile's place in the mesh. */
            if (step == 3) {
                scene_add_box(scene, xyz(-210, -1, -210), xyz(-200, 0, -200));
                scene_add_box(scene, xyz(200, -1, 200), xyz(210, 0, 210));
                scene_add_to_baker(scene, baker);
            }
            scene_assert_bakes_as_fresh(scene, baker, NULL);
        }
    }
}

static void edit_at_random(Scene *scene, NavBaker *baker, GRand *random)
{
    guint index = (guint)g_rand_int_range(random, 1, (gint32)scene->objects->len),
          last = scene->objects->len - 1;
    double *settings[] = {
        &scene->settings.radius,        &scene->settings.height,          &scene->settings.max_slope,
        &scene->settings.step_height,   &scene->settings.min_region_area, &scene->settings.drop_height,
        &scene->settings.jump_distance, &scene->settings.jump_height,     &scene->settings.jump_apex};
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        *settings[g_rand_int_range(random, 0, G_N_ELEMENTS(settings))] *=
            g_rand_double_range(random, 0.8, 1.2);
        break;
    case 1:
        nav_baker_remove_object(baker, last);
        g_array_remove_index(scene->objects, last);
        break;
    case 2:
        scene_object(scene, index)->flags ^= g_rand_boolean(random) ? NAV_OBJECT_NO_LINKS : 0;
        scene_object(scene, index)->drop_height = g_rand_double_range(random, -1, 4);
        g_assert_cmpint(nav_baker_set_object(baker, index, scene_object(scene, index), NULL), ==, NAV_OK);
        break;
    default:
        scene_object(scene, index)->transform[0][3] += g_rand_double_range(random, -40, 40);
        g_assert_cmpint(nav_baker_set_object(baker, index, scene_object(scene, index), NULL), ==, NAV_OK);
    }
}

static void test_edits_equal_a_fresh_bake(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(Scene) scene = scene_new_linked(7);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavBakeOptions options = nav_bake_options_defaults();
    for (guint round = 0; round < count_rounds(10, 40, 150); round++) {
        options.cache_budget = (size_t)g_rand_int_range(random, 0, 4 << 20);
        for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--)
            edit_at_random(scene, baker, random);
        scene_assert_bakes_as_fresh(scene, baker, &options);
    }
}

static void test_an_edit_redoes_only_its_tiles(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-60, -1, -60), xyz(60, 0, 60));
    scene_add_box(scene, xyz(9, 0, 9), xyz(11, 2, 11));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) before = bake_or_fail(baker, &scene->settings, NULL);
    g_assert_cmpuint(nav_baker_tiles_built(baker), ==, 36);
    scene_object(scene, 1)->transform[0][3] += 1;
    for (guint i = 0; i < 2; i++)
        g_assert_cmpint(nav_baker_set_object(baker, i, scene_object(scene, i), NULL), ==, NAV_OK);
    g_autoptr(NavMesh) after = bake_or_fail(baker, &scene->settings, NULL);
    g_assert_cmpuint(nav_baker_tiles_built(baker), ==, 1);
    size_t shared = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(after); i++)
        shared += nav_mesh_tile(before, i) == nav_mesh_tile(after, i);
    g_assert_cmpuint(shared, ==, 35);
}

/* Each of these covers whole tiles with a few faces and no corner, as one level floor does. */
static void test_tiles_that_only_look_plain(void)
{
    enum {
        LOW_ROOF,
        STOREY,
        SLOPE,
        FENCE
    };
    for (int kind = LOW_ROOF; kind <= FENCE; kind++) {
        g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
        scene_add_box(scene, xyz(-50, -1, -50), xyz(50, 0, 50));
        if (kind == LOW_ROOF || kind == STOREY)
            scene_add_box(scene, xyz(-50, kind == STOREY ? 2.5 : 1.5, -50), xyz(50, 3, 50));
        else if (kind == SLOPE)
            scene_add_ramp(scene, xyz(-50, 0, -50), xyz(50, 5, 50));
        else
            scene_add_box(scene, xyz(-50, 0, 9.9), xyz(50, 1, 10.1));
        scene_bake(scene);
        g_assert_cmpint(scene_is_walkable(scene, xyz(10, 0, 10)), ==, kind == STOREY);
        g_assert_true(scene_is_walkable(scene, xyz(10, kind == FENCE ? 0 : 3, 12)));
        g_assert_cmpint(scene_is_walkable(scene, xyz(20, 3.5, 12)), ==, kind == SLOPE);
    }
}

typedef struct Countdown {
    int left;
    double fraction;
} Countdown;

static bool count_down(void *user, double fraction)
{
    Countdown *countdown = user;
    g_assert_cmpfloat(fraction, >=, countdown->fraction);
    countdown->fraction = fraction;
    return countdown->left-- > 0;
}

/* Every stage reports its start and each of its tiles, so this cancels in all of them. */
static void test_cancel(void)
{
    g_autoptr(Scene) scene = scene_new_linked(2);
    NavStatus status = NAV_ERROR_CANCELLED;
    for (int reports = 0; status != NAV_OK; reports++) {
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        g_autoptr(NavMesh) mesh = NULL;
        Countdown countdown = {reports, 0};
        NavBakeOptions options = nav_bake_options_defaults();
        options.progress = count_down;
        options.progress_user = &countdown;
        status = nav_baker_bake(baker, &scene->settings, &options, &mesh, NULL);
        g_assert_cmpint(status, ==, countdown.left < 0 ? NAV_ERROR_CANCELLED : NAV_OK);
        g_assert_true(status == NAV_OK ? countdown.fraction == 1 : mesh == NULL);
        scene_assert_bakes_as_fresh(scene, baker, NULL);
    }
}

static bool count_reports(void *user, G_GNUC_UNUSED double fraction)
{
    ++*(int *)user;
    return true;
}

/* Each tile that a stage works on is one report. */
static int count_jobs(const Scene *scene, NavBaker *baker)
{
    int reports = 0, stages = 3;
    NavBakeOptions options = nav_bake_options_defaults();
    options.progress = count_reports;
    options.progress_user = &reports;
    nav_mesh_unref(bake_or_fail(baker, &scene->settings, &options));
    return reports - stages;
}

static void test_links_are_redone_only_nearby(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-60, -1, -60), xyz(60, 0, 60));
    scene_add_box(scene, xyz(8, 0, 8), xyz(12, 2, 12));
    scene->settings.drop_height = 3;
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_assert_cmpint(count_jobs(scene, baker), ==, 3 * 36);
    g_assert_cmpint(count_jobs(scene, baker), ==, 0);
    scene->settings.jump_height = 2;
    g_assert_cmpint(count_jobs(scene, baker), ==, 36);
    g_assert_cmpuint(nav_baker_tiles_built(baker), ==, 0);
    scene_object(scene, 1)->transform[0][3] += 1;
    g_assert_cmpint(nav_baker_set_object(baker, 1, scene_object(scene, 1), NULL), ==, NAV_OK);
    g_assert_cmpint(count_jobs(scene, baker), ==, 1 + 1 + 9);
}

typedef struct Watcher {
    NavVec3 focus;
    int ranked, built, changed;
    double last_distance;
    size_t raised_polygons;
} Watcher;

static double distance_to_focus(const Watcher *watcher, NavBounds column)
{
    return plan_distance(watcher->focus,
                         xyz((column.min.x + column.max.x) / 2, 0, (column.min.z + column.max.z) / 2));
}

static double rank_column(void *user, NavBounds column)
{
    Watcher *watcher = user;
    watcher->ranked++;
    return distance_to_focus(watcher, column);
}

static void watch_tile(void *user, NavBounds column, bool has_changed, NavTile *tile)
{
    Watcher *watcher = user;
    g_assert_cmpfloat(distance_to_focus(watcher, column), >=, watcher->last_distance);
    watcher->last_distance = distance_to_focus(watcher, column);
    watcher->built++;
    watcher->changed += has_changed;
    if (!tile)
        return;
    NavBounds bounds = nav_tile_bounds(tile);
    g_assert_true(has_changed && bounds.min.x >= column.min.x && bounds.max.x <= column.max.x &&
                  bounds.min.z >= column.min.z && bounds.max.z <= column.max.z);
    for (uint32_t i = 0; i < nav_tile_polygon_count(tile); i++)
        watcher->raised_polygons += nav_tile_vertex(tile, nav_tile_corner(tile, i, 0)).y > 1;
}

static Watcher watch_bake(const Scene *scene, NavBaker *baker)
{
    Watcher watcher = {.focus = {40, 0, -25}};
    NavBakeOptions options = nav_bake_options_defaults();
    options.preview = (NavPreview){rank_column, watch_tile, NULL, &watcher};
    scene_assert_bakes_as_fresh(scene, baker, &options);
    g_assert_cmpint(watcher.ranked, ==, watcher.built);
    return watcher;
}

static void test_preview(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-60, -1, -60), xyz(60, 0, 60));
    scene_add_box(scene, xyz(9, 0, 9), xyz(11, 2, 11));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    Watcher first = watch_bake(scene, baker);
    g_assert_cmpint(first.changed, ==, 36);
    g_assert_cmpuint(first.raised_polygons, ==, 0); /* the crate's top is too small */

    scene->settings.height = 3;
    Watcher same = watch_bake(scene, baker);
    g_assert_cmpint(same.built, ==, 36);
    g_assert_cmpint(same.changed, ==, 0);

    scene->settings.min_region_area = 0;
    scene_object(scene, 1)->transform[0][3] += 1;
    g_assert_cmpint(nav_baker_set_object(baker, 1, scene_object(scene, 1), NULL), ==, NAV_OK);
    Watcher moved = watch_bake(scene, baker);
    g_assert_cmpint(moved.changed, ==, 1);
    g_assert_cmpuint(moved.raised_polygons, >, 0);

    g_autoptr(Scene) linked = scene_new_linked(3);
    g_autoptr(NavBaker) other = scene_fill_baker(linked);
    g_assert_cmpint(watch_bake(linked, other).changed, >, 1);
}

static double rank_east_first(G_GNUC_UNUSED void *user, NavBounds column)
{
    return column.min.x > 0 ? -1 : 1;
}

static void count_links(void *user, const NavBounds *columns, size_t column_count, const NavLink *links,
                        size_t link_count)
{
    g_assert_cmpuint(column_count, ==, 18);
    for (size_t i = 0; i < column_count; i++)
        g_assert_cmpfloat(columns[i].min.x, >, 0);
    for (size_t i = 0; i < link_count; i++)
        g_assert_true(links[i].kind == NAV_LINK_DROP && links[i].start[0].x > 0);
    *(size_t *)user += link_count;
}

static void test_preview_of_links(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-60, -1, -60), xyz(60, 0, 60));
    scene_add_box(scene, xyz(18, 0, 8), xyz(25, 2, 12));
    scene_add_box(scene, xyz(-25, 0, 8), xyz(-18, 2, 12));
    scene_add_link(scene, xyz(5, 0, 5), xyz(5, 0, -5), 1);
    scene->settings.drop_height = 3;
    scene_bake(scene);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    size_t shown = 0;
    Countdown countdown = {G_MAXINT, 0};
    NavBakeOptions options = nav_bake_options_defaults();
    options.preview = (NavPreview){rank_east_first, NULL, count_links, &shown};
    options.progress = count_down;
    options.progress_user = &countdown;
    scene_assert_bakes_as_fresh(scene, baker, &options);
    g_assert_cmpuint(shown, >=, 4);
    g_assert_cmpuint(1 + 2 * shown, ==, nav_mesh_link_count(scene->mesh));
}

static void test_links_survive_each_failed_allocation(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-4, -1, 1), xyz(9, 0, 12));
    scene_add_box(scene, xyz(-3, 0, 2), xyz(3, 2, 5));
    scene_add_box(scene, xyz(4, 0, 2), xyz(7, 2, 5));
    scene_add_box(scene, xyz(4, 0, 8), xyz(7, 6, 11));
    scene_add_bounds(scene, xyz(-9, -9, -9), xyz(8, 9, 20));
    scene_add_anchor(scene, xyz(0, 2, 3));
    scene_add_link(scene, xyz(0, 2, 4.4), xyz(0, 0, 6), 1)->flags = NAV_LINK_REPLACES_GENERATED;
    scene->settings.drop_height = scene->settings.jump_distance = 3;
    scene_bake(scene);
    g_autoptr(GBytes) expected = mesh_to_bytes(scene->mesh);
    for (long failure = 0, left = -1; left < 0; failure++) {
        g_autoptr(NavBaker) baker = NULL;
        g_autoptr(NavMesh) mesh = NULL;
        left = -1;
        NavAllocator allocator = allocator_failing_after(&left);
        g_assert_cmpint(nav_baker_create(&allocator, &baker, NULL), ==, NAV_OK);
        scene_add_to_baker(scene, baker);
        left = failure;
        if (nav_baker_bake(baker, &scene->settings, NULL, &mesh, NULL) == NAV_ERROR_NO_MEMORY)
            mesh = bake_or_fail(baker, &scene->settings, NULL);
        g_autoptr(GBytes) actual = mesh_to_bytes(mesh);
        g_assert_true(g_bytes_equal(actual, expected));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/baker/tiles-that-only-look-plain", test_tiles_that_only_look_plain);
    g_test_add_func("/baker/edits-equal-a-fresh-bake", test_edits_equal_a_fresh_bake);
    g_test_add_func("/baker/an-edit-redoes-only-its-tiles", test_an_edit_redoes_only_its_tiles);
    g_test_add_func("/baker/links-are-redone-only-nearby", test_links_are_redone_only_nearby);
    g_test_add_func("/baker/links-survive-each-failed-allocation", test_links_survive_each_failed_allocation);
    g_test_add_func("/baker/cancel", test_cancel);
    g_test_add_func("/baker/preview", test_preview);
    g_test_add_func("/baker/preview-of-links", test_preview_of_links);
    g_test_add_func("/baker/drags-of-the-leap-sliders", test_drags_of_the_leap_sliders);
    return g_test_run();
}
