/* Times shortest paths against Detour's inexact ones, from two points in the world to a list of corners. */
#include "paths.h"

#include <stdio.h>

enum {
    PAIRS = 1000,
    COLD_PAIRS = 200,
    MAX_DRAWS = 20 * PAIRS
};

#ifdef HAVE_RECAST
static BenchDetour *(*const detour_new)(const BenchScene *) = bench_detour_new;
static void (*const detour_free)(BenchDetour *) = bench_detour_free;
static double (*const detour_find_path)(BenchDetour *, BenchPair) = bench_detour_find_path;
#else
static BenchDetour *(*const detour_new)(const BenchScene *) = NULL;
static void (*const detour_free)(BenchDetour *) = NULL;
static double (*const detour_find_path)(BenchDetour *, BenchPair) = NULL;
#endif

typedef struct Course {
    const BenchScene *scene;
    NavMesh *mesh;
    BenchDetour *detour; /* or NULL */
    BenchPair pairs[PAIRS];
    guint count;
} Course;

/* The means of a path. */
typedef struct Lap {
    double us, metres;
} Lap;

static NavQuery *create_query(const Course *course)
{
    NavError error;
    NavQuery *query;
    if (nav_query_create(course->mesh, NULL, &query, &error) != NAV_OK)
        bench_fail(course->scene, error.message);
    return query;
}

/* Only pairs that both can join. Detour searches a whole island to learn that it cannot. */
static void draw_pairs(Course *course)
{
    NavQuery *query = create_query(course);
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
static Lap run_navsmith(const Course *course, guint first, guint count)
{
    double start = bench_now_ms(), metres = 0;
    NavQuery *query = create_query(course);
    NavError error;
    NavPath *path;
    if (nav_path_create(NULL, &path, &error) != NAV_OK)
        bench_fail(course->scene, error.message);
    for (const BenchPair *pair = course->pairs + first; pair < course->pairs + first + count; pair++) {
        if (nav_query_path(query, pair->from, pair->to, BENCH_PATH_SNAP, path, &error) != NAV_OK)
            bench_fail(course->scene, error.message);
        if (nav_path_status(path) != NAV_PATH_COMPLETE)
            bench_fail(course->scene, "a path on one island is not complete");
        metres += nav_path_cost(path);
    }
    nav_path_destroy(path);
    nav_query_destroy(query);
    return (Lap){1000 * (bench_now_ms() - start) / count, metres / count};
}

/* The mean time of a path that is its query's only one. */
static double run_cold(const Course *course)
{
    guint count = MIN(course->count, COLD_PAIRS);
    double us = 0;
    for (guint i = 0; i < count; i++)
        us += run_navsmith(course, i, 1).us;
    return us / count;
}

static Lap run_detour(const Course *course)
{
    double start = bench_now_ms(), metres = 0;
    for (guint i = 0; i < course->count; i++)
        metres += detour_find_path(course->detour, course->pairs[i]);
    return (Lap){1000 * (bench_now_ms() - start) / course->count, metres / course->count};
}

static Lap faster(Lap a, Lap b)
{
    return a.us < b.us ? a : b;
}

void bench_print_paths_heading(void)
{
    printf("%-26s %8s %6s %10s %10s %10s %8s %12s %10s\n", "", "polygons", "pairs", "cold us", "path us",
           "Detour us", "its time", "length m", "Detour m");
}

double bench_print_paths(const BenchScene *scene, guint repeats, gboolean with_detour)
{
    g_autofree Course *course = g_new0(Course, 1);
    course->scene = scene;
    course->mesh = bench_bake_mesh(scene);
    course->detour = with_detour && detour_new ? detour_new(scene) : NULL;
    draw_pairs(course);
    Lap ours = {INFINITY, 0}, theirs = ours;
    for (guint i = 0; i < repeats; i++) {
        ours = faster(ours, run_navsmith(course, 0, course->count));
        if (course->detour)
            theirs = faster(theirs, run_detour(course));
    }
    printf("%-26s %8zu %6u %10.2f %10.2f ", scene->name, nav_mesh_polygon_count(course->mesh), course->count,
           run_cold(course), ours.us);
    if (course->detour) {
        printf("%10.2f %7.2fx %12.6f %10.2f\n", theirs.us, ours.us / theirs.us, ours.metres, theirs.metres);
        detour_free(course->detour);
    } else {
        printf("%10s %8s %12.6f\n", "-", "-", ours.metres);
    }
    nav_mesh_unref(course->mesh);
    return ours.us / theirs.us;
}
