#include "crowd.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "nav/level-baker.h"

enum {
    USUAL_AGENTS = 1000,
    GOAL_TRIES = 50,
    /* The simulations take turns, so that a busy spell on the machine falls on them all. */
    TURN_TICKS = 30,
};

/* Legs are as long in any level, so ten times the agents have ten times as much to do. */
static const double SHORTEST_LEG = 5, LONGEST_LEG = 60;
static const double YARD_SQUARE_METRES_EACH = 12;

/* One crowd on one level, in both simulations. */
typedef struct Contest {
    BenchScene *scene;
    NavVec3 *stops;
    guint count, *legs, *threaded_legs;
    NavSim *sim;
    NavSim *threaded; /* the same on two threads, or NULL */
    BenchDetourCrowd *detour;
    BenchCrowdResult ours, on_threads, theirs;
    gsize bytes, peak_bytes, allocations;
} Contest;

static gboolean draw_goal(NavQuery *query, const NavMesh *mesh, GRand *random, NavPoint *stop)
{
    double length = g_rand_double_range(random, SHORTEST_LEG, LONGEST_LEG);
    for (int i = 0; i < GOAL_TRIES; i++) {
        double angle = g_rand_double_range(random, 0, 2 * G_PI);
        NavVec3 at = stop->position;
        NavPoint goal;
        if (nav_query_nearest(query, ns_vec3(at.x + length * cos(angle), at.y, at.z + length * sin(angle)),
                              SHORTEST_LEG / 2, &goal) &&
            nav_mesh_island(mesh, goal.polygon) == nav_mesh_island(mesh, stop->polygon)) {
            *stop = goal;
            return TRUE;
        }
    }
    return FALSE;
}

static void draw_stops(Contest *contest, NavMesh *mesh)
{
    NavError error;
    NavQuery *query;
    if (nav_query_create(mesh, NULL, &query, &error) != NAV_OK)
        bench_fail(contest->scene, error.message);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    contest->stops = g_new0(NavVec3, (gsize)contest->count * BENCH_CROWD_STOPS);
    uint64_t seed = 1;
    for (gsize agent = 0, failures = 0; agent < contest->count;) {
        NavPoint stop;
        if (!nav_query_random_point(query, NULL, &seed, &stop) || failures > GOAL_TRIES * (agent + 1))
            bench_fail(contest->scene, "there is no ground for agents to walk on");
        NavVec3 *stops = &contest->stops[agent * BENCH_CROWD_STOPS];
        int drawn = 0;
        do
            stops[drawn++] = stop.position;
        while (drawn < BENCH_CROWD_STOPS && draw_goal(query, mesh, random, &stop));
        agent += drawn == BENCH_CROWD_STOPS;
        failures += drawn < BENCH_CROWD_STOPS;
    }
    nav_query_destroy(query);
}

static void *allocate(void *user, size_t size)
{
    Contest *contest = user;
    void *memory = malloc(size);
    contest->bytes += malloc_usable_size(memory);
    contest->peak_bytes = MAX(contest->peak_bytes, contest->bytes);
    contest->allocations++;
    return memory;
}

static void release(void *user, void *memory)
{
    ((Contest *)user)->bytes -= malloc_usable_size(memory);
    free(memory);
}

static NavSim *gather(const Contest *contest, NavMesh *mesh, const NavAllocator *allocator)
{
    NavError error;
    NavSim *sim;
    if (nav_sim_create(1, allocator, &sim, &error) != NAV_OK ||
        nav_sim_set_mesh(sim, 0, mesh, NULL, &error) != NAV_OK)
        bench_fail(contest->scene, error.message);
    for (gsize i = 0; i < contest->count; i++) {
        NavAgent agent = nav_agent_defaults();
        agent.position = contest->stops[i * BENCH_CROWD_STOPS];
        if (nav_sim_set_agent(sim, i + 1, &agent, &error) != NAV_OK)
            bench_fail(contest->scene, error.message);
    }
    return sim;
}

/* Takes the scene. */
static Contest *contest_new(BenchScene *scene, guint count, BenchCrowdPeers peers)
{
    Contest *contest = g_new(Contest, 1);
    *contest = (Contest){scene, .count = count, .legs = g_new0(guint, count)};
    NavMesh *mesh = bench_bake_mesh(scene);
    draw_stops(contest, mesh);
    contest->sim = gather(contest, mesh, &(NavAllocator){allocate, release, contest});
    if (peers.two_threads) {
        contest->threaded = gather(contest, mesh, NULL);
        contest->threaded_legs = g_new0(guint, count);
        nav_sim_set_workers(contest->threaded, ns_workers_get(2));
    }
    nav_mesh_unref(mesh);
#ifdef HAVE_RECAST
    if (peers.detour)
        contest->detour = bench_detour_crowd_new(scene, &(BenchCrowd){contest->stops, count});
#endif
    return contest;
}

static void contest_free(gpointer data)
{
    Contest *contest = data;
#ifdef HAVE_RECAST
    bench_detour_crowd_free(contest->detour);
#endif
    nav_sim_destroy(contest->sim);
    nav_sim_destroy(contest->threaded);
    bench_scene_free(contest->scene);
    g_free(contest->stops);
    g_free(contest->legs);
    g_free(contest->threaded_legs);
    g_free(contest);
}

static void tick(const Contest *contest, NavSim *sim, guint *legs, BenchCrowdResult *result)
{
    for (gsize i = 0; i < contest->count; i++) {
        const NavVec3 *stops = &contest->stops[i * BENCH_CROWD_STOPS];
        const NavAgentState *state = nav_sim_agent(sim, i);
        NavVec3 goal = stops[legs[i] % BENCH_CROWD_STOPS];
        result->metres += hypot(state->velocity.x, state->velocity.z) / NAV_TICKS_PER_SECOND / contest->count;
        if (hypot(state->position.x - goal.x, state->position.z - goal.z) >= BENCH_CROWD_NEAR)
            continue;
        result->goals += legs[i] > 0;
        nav_sim_set_destination(sim, i + 1, stops[++legs[i] % BENCH_CROWD_STOPS]);
    }
    NavError error;
    double start = bench_now_ms();
    if (nav_sim_step(sim, &error) != NAV_OK)
        bench_fail(contest->scene, error.message);
    result->ms += bench_now_ms() - start;
}

static void take_turn(Contest *contest, guint first, guint ticks)
{
    guint end = MIN(first + TURN_TICKS, ticks);
    for (guint i = first; i < end; i++) {
        if (i == ticks / 2)
            contest->allocations = 0;
        tick(contest, contest->sim, contest->legs, &contest->ours);
    }
    for (guint i = first; i < end && contest->threaded; i++)
        tick(contest, contest->threaded, contest->threaded_legs, &contest->on_threads);
#ifdef HAVE_RECAST
    for (guint i = first; i < end && contest->detour; i++)
        bench_detour_crowd_tick(contest->detour, &contest->theirs);
#endif
}

static void print_contest(const Contest *contest, guint ticks)
{
    const BenchCrowdResult *ours = &contest->ours, *theirs = &contest->theirs;
    printf(
        "%s, %u agents\n  Navsmith %9.3f ms a tick, walked %.1f m each, reached %u goals; peak %.1f MB, %zu "
        "allocations in the second half\n",
        contest->scene->name, contest->count, ours->ms / ticks, ours->metres, ours->goals,
        (double)contest->peak_bytes / (1 << 20), contest->allocations);
    if (contest->threaded)
        printf("  2 threads%9.3f ms a tick, walked %.1f m each, reached %u goals\n",
               contest->on_threads.ms / ticks, contest->on_threads.metres, contest->on_threads.goals);
    if (contest->detour)
        printf("  Detour   %9.3f ms a tick, walked %.1f m each, reached %u goals\n  ratio    %9.2fx\n",
               theirs->ms / ticks, theirs->metres, theirs->goals, theirs->ms / ours->ms);
}

static Contest *contest_in_yard(guint count, BenchCrowdPeers peers)
{
    guint side = MAX((guint)lround(sqrt(count * YARD_SQUARE_METRES_EACH)), 20);
    return contest_new(bench_scene_generate_yard(side), count, peers);
}

gboolean bench_print_crowds(char **levels, guint agents, guint ticks, BenchCrowdPeers peers, GError **error)
{
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func(contest_free);
    guint count = agents ? agents : USUAL_AGENTS;
    for (char **level = levels; level && *level; level++) {
        BenchScene *scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        g_ptr_array_add(contests, contest_new(scene, count, peers));
    }
    if (!levels)
        g_ptr_array_add(contests, contest_in_yard(count, peers));
    gboolean shows_growth = !levels && !agents;
    if (shows_growth)
        g_ptr_array_add(contests, contest_in_yard(10 * count, peers));

    printf("Navsmith %s, the mean of %u ticks\n\n", nav_version(), ticks);
    for (guint first = 0; first < ticks; first += TURN_TICKS)
        for (guint i = 0; i < contests->len; i++)
            take_turn(contests->pdata[i], first, ticks);
    for (guint i = 0; i < contests->len; i++)
        print_contest(contests->pdata[i], ticks);
    if (shows_growth) {
        const Contest *few = contests->pdata[0], *many = contests->pdata[1];
        printf("\nTen times the agents take %.1fx the time and %.1fx the memory\n",
               many->ours.ms / few->ours.ms, (double)many->peak_bytes / (double)few->peak_bytes);
        if (many->detour)
            printf("In Detour they take %.1fx the time\n", many->theirs.ms / few->theirs.ms);
    }
    return TRUE;
}
