/* Times paths against Detour's inexact ones, from two points in the world to a list of corners: on the bare
 * mesh, with generated links, with dear ground, and with that ground avoided. */
#include "paths.h"

#include <stdio.h>
#include <string.h>

enum {
    PAIRS = 1000,
    COLD_PAIRS = 50,
    MAX_DRAWS = 20 * PAIRS
};

/* Patches are 2 to 8 m a side, and there is one for this many m² of the mesh: about a seventh is mud. */
#define AREA_PER_PATCH 150.0

#ifdef HAVE_RECAST
static BenchDetour *(*const detour_new)(const BenchScene *, const BenchMarkup *) = bench_detour_new;
static void (*const detour_free)(BenchDetour *) = bench_detour_free;
static double (*const detour_find_path)(BenchDetour *, BenchPair) = bench_detour_find_path;
#else
static BenchDetour *(*const detour_new)(const BenchScene *, const BenchMarkup *) = NULL;
static void (*const detour_free)(BenchDetour *) = NULL;
static double (*const detour_find_path)(BenchDetour *, BenchPair) = NULL;
#endif

typedef struct Case {
    const char *name, *title;
    gboolean has_links, has_mud, avoids_mud;
} Case;

static const Case cases[] = {
    {"bare", "The bare mesh", FALSE, FALSE, FALSE},
    {"links", "Drop Height 3, Jump Distance 2 and Jump Height 1, at a cost of 2", TRUE, FALSE, FALSE},
    {"costs", "Patches of mud, at a cost of 3", FALSE, TRUE, FALSE},
    {"masks", "The same patches, avoided", FALSE, TRUE, TRUE},
};

typedef struct Course {
    const BenchScene *scene;
    const Case *variant;
    GArray *patches; /* BenchPatch */
    NavFilter filter;
    NavMesh *mesh;
    double bake_ms;
    BenchDetour *detour; /* or NULL */
    BenchPair pairs[PAIRS];
    guint count;
} Course;

/* The means of a path, and the time of each. */
typedef struct Lap {
    gboolean is_corners_only;
    double us, cost;
    double each_us[PAIRS];
} Lap;

static void check(const Course *course, NavStatus status, const NavError *error)
{
    if (status != NAV_OK)
        bench_fail(course->scene, error->message);
}

static NavQuery *create_query(const Course *course, NavMesh *mesh)
{
    NavError error;
    NavQuery *query;
    check(course, nav_query_create(mesh, NULL, &query, &error), &error);
    check(course, nav_query_set_filter(query, &course->filter, &error), &error);
    return query;
}

static void scatter_patches(Course *course)
{
    NavMesh *bare = bench_bake_mesh(course->scene);
    NavQuery *query = create_query(course, bare);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint64_t seed = 2;
    NavPoint point;
    while (course->patches->len < nav_mesh_area(bare) / AREA_PER_PATCH &&
           nav_query_random_point(query, NULL, &seed, &point)) {
        BenchPatch patch = {point.position, {0, 3, 0}, g_rand_double_range(random, 0, G_PI)};
        patch.size.x = g_rand_double_range(random, 2, 8);
        patch.size.z = g_rand_double_range(random, 2, 8);
        g_array_append_val(course->patches, patch);
    }
    nav_query_destroy(query);
    nav_mesh_unref(bare);
}

static void add_patches(const Course *course, NavBaker *baker)
{
    static const uint32_t indices[] = {0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2,
                                       1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    NavVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (NavVec3){(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
    NavError error;
    NavObject volume = nav_object_defaults();
    volume.role = NAV_ROLE_VOLUME;
    volume.area = BENCH_MUD;
    check(course, nav_geometry_create(corners, 8, indices, 12, NULL, &volume.geometry, &error), &error);
    for (guint i = 0; i < course->patches->len; i++) {
        BenchPatch patch = g_array_index(course->patches, BenchPatch, i);
        double c = cos(patch.yaw), s = sin(patch.yaw);
        const double transform[3][4] = {{c * patch.size.x, 0, s * patch.size.z, patch.middle.x},
                                        {0, patch.size.y, 0, patch.middle.y},
                                        {-s * patch.size.x, 0, c * patch.size.z, patch.middle.z}};
        memcpy(volume.transform, transform, sizeof transform);
        check(course, nav_baker_set_object(baker, course->scene->pieces->len + 1 + i, &volume, &error),
              &error);
    }
    nav_geometry_unref(volume.geometry);
}

static void bake(Course *course)
{
    NavSettings settings = nav_settings_defaults();
    if (course->variant->has_links) {
        settings.drop_height = 3;
        settings.jump_distance = 2;
        settings.jump_height = 1;
    }
    NavError error;
    double start = bench_now_ms();
    NavBaker *baker = bench_fill_baker(course->scene);
    add_patches(course, baker);
    check(course, nav_baker_bake(baker, &settings, NULL, &course->mesh, &error), &error);
    course->bake_ms = bench_now_ms() - start;
    nav_baker_destroy(baker);
}

/* Only pairs that both can join. Detour searches a whole island to learn that it cannot. */
static void draw_pairs(Course *course)
{
    NavQuery *query = create_query(course, course->mesh);
    uint64_t seed = 1;
    NavPoint from, to;
    for (guint i = 0; i < MAX_DRAWS && course->count < PAIRS; i++) {
        if (!nav_query_random_point(query, NULL, &seed, &from) ||
            !nav_query_random_point(query, &from, &seed, &to))
            break;
        BenchPair pair = {from.position, to.position};
        if (!course->detour || detour_find_path(course->detour, pair) >= 0)
            course->pairs[course->count++] = pair;
    }
    nav_query_destroy(query);
    if (course->count == 0)
        bench_fail(course->scene, "there is no ground to find paths on");
}

/* The query is new, so whatever it works out on first use is timed too. */
static void run_navsmith(const Course *course, guint first, guint count, Lap *lap)
{
    double start = bench_now_ms(), latest = start, cost = 0;
    NavQuery *query = create_query(course, course->mesh);
    NavError error;
    NavPath *path;
    check(course, nav_path_create(NULL, &path, &error), &error);
    nav_path_set_corners_only(path, lap->is_corners_only);
    for (guint i = first; i < first + count; i++) {
        BenchPair pair = course->pairs[i];
        check(course, nav_query_path(query, pair.from, pair.to, BENCH_PATH_SNAP, path, &error), &error);
        if (nav_path_status(path) != NAV_PATH_COMPLETE)
            bench_fail(course->scene, "a path to a goal that can be reached is not complete");
        cost += nav_path_cost(path);
        double now = bench_now_ms();
        bench_keep_least(&lap->each_us[i], 1000 * (now - latest));
        latest = now;
    }
    nav_path_destroy(path);
    nav_query_destroy(query);
    bench_keep_least(&lap->us, 1000 * (bench_now_ms() - start) / count);
    lap->cost = cost / count;
}

/* The mean time of a path that is its query's only one. */
static double run_cold(const Course *course)
{
    guint count = MIN(course->count, COLD_PAIRS);
    double us = 0;
    for (guint i = 0; i < count; i++) {
        Lap lap = {0};
        run_navsmith(course, i, 1, &lap);
        us += lap.us;
    }
    return us / count;
}

static void run_detour(const Course *course, Lap *lap)
{
    double start = bench_now_ms(), latest = start;
    for (guint i = 0; i < course->count; i++) {
        detour_find_path(course->detour, course->pairs[i]);
        double now = bench_now_ms();
        bench_keep_least(&lap->each_us[i], 1000 * (now - latest));
        latest = now;
    }
    bench_keep_least(&lap->us, 1000 * (bench_now_ms() - start) / course->count);
}

static double slowest(const Lap *lap)
{
    double us = 0;
    for (guint i = 0; i < PAIRS; i++)
        us = fmax(us, lap->each_us[i]);
    return us;
}

/* Prepares the mesh, and prints the time as a share of the bake's, and what it keeps as a share of the mesh.
 */
static void print_preparation(const Course *course)
{
    NavError error;
    gsize mesh_bytes = bench_count_mesh_bytes(course->scene, course->mesh);
    bench_start_counting();
    double start = bench_now_ms();
    check(course, nav_mesh_prepare(course->mesh, &course->filter, &error), &error);
    double ms = bench_now_ms() - start;
    printf(" %7.1f %6.2fx %6.2fx", ms, ms / course->bake_ms, (double)bench_count_live() / (double)mesh_bytes);
    bench_stop_counting();
}

/* Prints a row, and adds the logarithms of Navsmith's speed as a multiple of Detour's: prepared, not, and for
 * the corners only. */
static void print_row(const BenchScene *scene, const Case *variant, guint repeats, gboolean with_detour,
                      double logarithms[3])
{
    g_autofree Course *course = g_new0(Course, 1);
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(BenchPatch));
    *course = (Course){scene, variant, patches, .filter = nav_filter_defaults()};
    course->filter.costs[NAV_AREA_JUMP] = 2;
    course->filter.costs[BENCH_MUD] = 3;
    course->filter.avoided = variant->avoids_mud ? 1U << BENCH_MUD : 0;
    if (variant->has_mud)
        scatter_patches(course);
    bake(course);
    BenchMarkup markup = {course->mesh, (const BenchPatch *)patches->data, patches->len, course->filter};
    course->detour = with_detour && detour_new ? detour_new(scene, &markup) : NULL;
    draw_pairs(course);
    Lap unprepared = {0}, ours = {0}, corners = {.is_corners_only = TRUE}, theirs = {0};
    for (guint i = 0; i < repeats; i++)
        run_navsmith(course, 0, course->count, &unprepared);
    printf("%-26s %8zu %6zu", scene->name, nav_mesh_polygon_count(course->mesh),
           nav_mesh_link_count(course->mesh));
    print_preparation(course);
    for (guint i = 0; i < repeats; i++) {
        run_navsmith(course, 0, course->count, &ours);
        run_navsmith(course, 0, course->count, &corners);
        if (course->detour)
            run_detour(course, &theirs);
    }
    if (ours.cost != unprepared.cost)
        bench_fail(scene, "preparing the mesh changed a path");
    printf(" %8.1f %8.0f %8.2f %9.2f %6.2fx %9.2fx %11.2fx\n", run_cold(course), slowest(&ours), ours.us,
           theirs.us, theirs.us / ours.us, theirs.us / unprepared.us, theirs.us / corners.us);
    logarithms[2] += log(theirs.us / corners.us);
    logarithms[0] += log(theirs.us / ours.us);
    logarithms[1] += log(theirs.us / unprepared.us);
    if (course->detour)
        detour_free(course->detour);
    nav_mesh_unref(course->mesh);
}

static void print_table(const GPtrArray *scenes, const Case *variant, guint repeats, gboolean with_detour)
{
    printf("%s\n%-26s %8s %6s %7s %7s %7s %8s %8s %8s %9s %7s %10s %12s\n", variant->title, "", "polygons",
           "links", "prep ms", "of bake", "of mesh", "cold us", "worst us", "path us", "Detour us", "speed",
           "unprepared", "corners only");
    double logarithms[3] = {0};
    for (guint i = 0; i < scenes->len; i++)
        print_row(scenes->pdata[i], variant, repeats, with_detour, logarithms);
    if (isfinite(logarithms[0]))
        printf("Geometric mean: %.2fx, %.2fx unprepared, and %.2fx for the corners only\n",
               exp(logarithms[0] / scenes->len), exp(logarithms[1] / scenes->len),
               exp(logarithms[2] / scenes->len));
    printf("\n");
}

gboolean bench_print_paths(char **levels, const char *only, guint repeats, gboolean with_detour,
                           GError **error)
{
    g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func((GDestroyNotify)bench_scene_free);
    for (; *levels; levels++) {
        BenchScene *scene = bench_scene_open(*levels, error);
        if (!scene)
            return FALSE;
        g_ptr_array_add(scenes, scene);
    }
    gboolean is_known = FALSE;
    for (const Case *variant = cases; variant < cases + G_N_ELEMENTS(cases); variant++) {
        if (only && !g_str_equal(only, variant->name))
            continue;
        print_table(scenes, variant, repeats, with_detour);
        is_known = TRUE;
    }
    if (!is_known)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--case must be bare, links, costs or masks");
    return is_known;
}
