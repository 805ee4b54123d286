#include "crowd.h"

#include <stdio.h>

#ifdef HAVE_RECAST
static BenchCrowdResult (*const walk_detour)(const BenchScene *, const BenchCrowd *) = bench_walk_detour;
#else
static BenchCrowdResult (*const walk_detour)(const BenchScene *, const BenchCrowd *) = NULL;
#endif

static NavVec3 *draw_stops(const BenchScene *scene, NavMesh *mesh, guint count)
{
    NavError error;
    NavQuery *query;
    if (nav_query_create(mesh, NULL, &query, &error) != NAV_OK)
        bench_fail(scene, error.message);
    NavVec3 *stops = g_new0(NavVec3, (gsize)count * BENCH_CROWD_STOPS);
    uint64_t seed = 1;
    NavPoint start = {0}, stop;
    for (guint i = 0; i < count * BENCH_CROWD_STOPS; i++) {
        gboolean is_start = i % BENCH_CROWD_STOPS == 0;
        if (!nav_query_random_point(query, is_start ? NULL : &start, &seed, &stop))
            bench_fail(scene, "there is no ground to put agents on");
        start = is_start ? stop : start;
        stops[i] = stop.position;
    }
    nav_query_destroy(query);
    return stops;
}

static NavSim *gather(const BenchScene *scene, NavMesh *mesh, const BenchCrowd *crowd)
{
    NavError error;
    NavSim *sim;
    if (nav_sim_create(1, NULL, &sim, &error) != NAV_OK ||
        nav_sim_set_mesh(sim, 0, mesh, NULL, &error) != NAV_OK)
        bench_fail(scene, error.message);
    for (gsize i = 0; i < crowd->count; i++) {
        NavAgent agent = nav_agent_defaults();
        agent.position = crowd->stops[i * BENCH_CROWD_STOPS];
        if (nav_sim_set_agent(sim, i + 1, &agent, &error) != NAV_OK)
            bench_fail(scene, error.message);
    }
    return sim;
}

static BenchCrowdResult walk(const BenchScene *scene, NavMesh *mesh, const BenchCrowd *crowd)
{
    NavSim *sim = gather(scene, mesh, crowd);
    g_autofree guint *legs = g_new0(guint, crowd->count);
    BenchCrowdResult result = {0};
    for (int tick = 0; tick < BENCH_CROWD_TICKS; tick++) {
        for (gsize i = 0; i < crowd->count; i++) {
            const NavVec3 *stops = &crowd->stops[i * BENCH_CROWD_STOPS];
            NavVec3 at = nav_sim_agent(sim, i)->position, goal = stops[legs[i] % BENCH_CROWD_STOPS];
            if (hypot(at.x - goal.x, at.z - goal.z) < BENCH_CROWD_NEAR)
                nav_sim_set_destination(sim, i + 1, stops[++legs[i] % BENCH_CROWD_STOPS]);
        }
        NavError error;
        double start = bench_now_ms();
        if (nav_sim_step(sim, &error) != NAV_OK)
            bench_fail(scene, error.message);
        result.ms += (bench_now_ms() - start) / BENCH_CROWD_TICKS;
        for (gsize i = 0; i < crowd->count; i++) {
            NavVec3 velocity = nav_sim_agent(sim, i)->velocity;
            result.metres += hypot(velocity.x, velocity.z) / NAV_TICKS_PER_SECOND / crowd->count;
        }
    }
    nav_sim_destroy(sim);
    return result;
}

static void improve(BenchCrowdResult *best, BenchCrowdResult result)
{
    if (result.ms < best->ms)
        *best = result;
}

void bench_print_crowd_heading(void)
{
    printf("%-26s %7s %11s %11s %7s %11s %11s\n", "", "agents", "tick ms", "Detour ms", "ratio", "walked m",
           "Detour m");
}

void bench_print_crowd(const BenchScene *scene, guint count, guint repeats, gboolean with_detour)
{
    NavMesh *mesh = bench_bake_mesh(scene);
    g_autofree NavVec3 *stops = draw_stops(scene, mesh, count);
    BenchCrowd crowd = {stops, count};
    BenchCrowdResult ours = {INFINITY, 0}, theirs = ours;
    for (guint i = 0; i < repeats; i++) {
        improve(&ours, walk(scene, mesh, &crowd));
        if (with_detour && walk_detour)
            improve(&theirs, walk_detour(scene, &crowd));
    }
    if (isfinite(theirs.ms))
        printf("%-26s %7u %11.3f %11.3f %6.2fx %11.1f %11.1f\n", scene->name, count, ours.ms, theirs.ms,
               theirs.ms / ours.ms, ours.metres, theirs.metres);
    else
        printf("%-26s %7u %11.3f %11s %7s %11.1f\n", scene->name, count, ours.ms, "", "", ours.metres);
    nav_mesh_unref(mesh);
}
