/* Times Travel Time and the search for chokepoints, and holds the seconds of paths and of Travel Time against
 * what a simulated agent takes. */
#include <stdio.h>

#include "analysis/reach/chokepoints.h"
#include "analysis/reach/shading.h"
#include "measure.h"

#define TOLERANCE 0.1
/* In seconds. A simulation is only good to a tick or two, which matters on a walk of a step. */
#define TICKS_OFF (2.0 / NAV_TICKS_PER_SECOND)
#define NEAR 6.0 /* in metres: every other goal is this near to its start, or nearer */

enum {
    STARTS = 10,
    GOALS = 20,
};

typedef struct Errors {
    guint count, misses;
    double sum, worst;
} Errors;

typedef struct Trial {
    const BenchScene *scene;
    NsTravelQuestion question;
    NavQuery *query;
    uint64_t seed;
    Errors of_paths, of_field;
} Trial;

static NavMesh *bake(const BenchScene *scene, gboolean is_agile)
{
    NavSettings settings = nav_settings_defaults();
    if (is_agile) {
        settings.drop_height = 3;
        settings.jump_distance = 2;
        settings.jump_height = 1;
        settings.vault_height = settings.crouch_height = 1.1;
    }
    NavBaker *baker = bench_fill_baker(scene);
    NavMesh *mesh = NULL;
    NavError error;
    if (nav_baker_bake(baker, &settings, NULL, &mesh, &error) != NAV_OK)
        bench_fail(scene, error.message);
    nav_baker_destroy(baker);
    return mesh;
}

/* INFINITY if it has not arrived in `most` seconds. */
static double simulate(const Trial *trial, NavVec3 from, NavVec3 to, double most)
{
    NavAgent agent = nav_agent_defaults();
    agent.position = from;
    agent.destination = to;
    agent.has_destination = 1;
    g_autoptr(NavSim) sim = NULL;
    if (nav_sim_create(1, NULL, &sim, NULL) != NAV_OK ||
        nav_sim_set_mesh(sim, 0, trial->question.mesh, NULL, NULL) != NAV_OK ||
        nav_sim_set_filter(sim, &trial->question.filter, NULL) != NAV_OK ||
        nav_sim_set_agent(sim, 1, &agent, NULL) != NAV_OK)
        bench_fail(trial->scene, "the simulation cannot be set up");
    for (int tick = 1; tick < most * NAV_TICKS_PER_SECOND && nav_sim_step(sim, NULL) == NAV_OK; tick++)
        if (nav_sim_agent(sim, 0)->flags & NAV_AGENT_ARRIVED)
            return (double)tick / NAV_TICKS_PER_SECOND;
    return INFINITY;
}

static void count(Errors *errors, double said, double taken)
{
    double error = isinf(taken) ? 1 : fmax(fabs(said - taken) - TICKS_OFF, 0) / taken;
    errors->count++;
    errors->misses += error > TOLERANCE;
    errors->sum += error;
    errors->worst = fmax(errors->worst, error);
}

static void compare_from(Trial *trial, NavPoint from)
{
    trial->question.points[0] = from.position;
    trial->question.point_count = 1;
    g_autoptr(NsTravel) travel = ns_travel_new(&trial->question, NULL);
    g_autoptr(NavPath) path = ns_path_new();
    for (int i = 0; travel && i < GOALS; i++) {
        NavPoint to;
        nav_query_random_point(trial->query, &from, &trial->seed, &to);
        NavVec3 way = ns_vec3_normalize(ns_vec3_sub(to.position, from.position));
        if (i % 2)
            nav_query_nearest(trial->query, ns_vec3_add_scaled(from.position, way, NEAR * i / GOALS),
                              INFINITY, &to);
        nav_query_path(trial->query, from.position, to.position, NS_SNAP_DISTANCE, path, NULL);
        if (nav_path_status(path) != NAV_PATH_COMPLETE)
            continue;
        double said = nav_path_seconds(path, trial->query, NULL);
        double taken = simulate(trial, from.position, to.position, 2 * said + 1);
        count(&trial->of_paths, said, taken);
        count(&trial->of_field,
              ns_times_get(travel->teams[0].times, ns_parts_get_index(travel->teams[0].parts, to.polygon),
                           to.position, NULL),
              taken);
    }
}

/* Two teams start on the largest part of the mesh. */
static void place_teams(Trial *trial)
{
    g_autoptr(NsParts) parts = ns_parts_new(trial->question.mesh, &trial->question.filter);
    const NsPart *largest = parts->parts;
    for (const NsPart *part = parts->parts; part < parts->parts + parts->part_count; part++)
        largest = part->area > largest->area ? part : largest;
    NavPoint point;
    for (trial->question.point_count = 0;
         trial->question.point_count < 2 &&
         nav_query_random_point(trial->query, &largest->point, &trial->seed, &point);)
        trial->question.points[trial->question.point_count++] = point.position;
}

static void print_durations(Trial *trial, guint repeats)
{
    double travel_ms = 0, chokepoints_ms = 0;
    guint found = 0;
    place_teams(trial);
    for (guint i = 0; i < repeats; i++) {
        double started = bench_now_ms();
        g_autoptr(NsTravel) travel = ns_travel_new(&trial->question, NULL);
        g_autoptr(NsShading) shading = ns_shade_by_time(travel, NULL);
        bench_keep_least(&travel_ms, bench_now_ms() - started);
        started = bench_now_ms();
        g_autoptr(GArray) chokepoints =
            ns_find_chokepoints(trial->question.level, trial->question.mesh, &trial->question.filter, NULL);
        bench_keep_least(&chokepoints_ms, bench_now_ms() - started);
        found = chokepoints->len;
    }
    printf("%8.1f%8.1f%6u", travel_ms, chokepoints_ms, found);
}

static void print_errors(const Errors *errors)
{
    printf("%7.1f%%%6.0f%%%6u", 100 * errors->sum / errors->count, 100 * errors->worst, errors->misses);
}

void bench_print_times_heading(void)
{
    printf("%-32s%8s%14s%6s%21s%21s\n", "", "Teams", "Chokepoints", "", "Error of paths", "Error of bands");
    printf("%-32s%8s%8s%6s%6s", "", "ms", "ms", "found", "pairs");
    printf("%8s%7s%6s%8s%7s%6s\n", "mean", "worst", ">10%", "mean", "worst", ">10%");
}

void bench_print_times(const BenchScene *scene, gboolean is_agile, guint repeats)
{
    g_autoptr(NsLevel) level = ns_level_new();
    g_autoptr(NavMesh) mesh = bake(scene, is_agile);
    NavFilter filter = ns_level_get_filter(level);
    g_autoptr(NavQuery) query = ns_query_new(mesh, &filter);
    if (nav_mesh_polygon_count(mesh) == 0)
        bench_fail(scene, "nothing is walkable");
    Trial trial = {scene, {level, mesh, .filter = filter}, query, .seed = 1};
    printf("%-26.25s%-6s", scene->name, is_agile ? "agile" : "");
    print_durations(&trial, repeats);
    NavPoint from;
    for (int i = 0; i < STARTS && nav_query_random_point(query, NULL, &trial.seed, &from); i++)
        compare_from(&trial, from);
    printf("%6u", trial.of_paths.count);
    print_errors(&trial.of_paths);
    print_errors(&trial.of_field);
    printf("\n");
}
