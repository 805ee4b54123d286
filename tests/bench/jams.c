/* Sends a crowd to random goals, and sees whether all get there and rest without ever overlapping. */
#include <stdio.h>
#include <time.h>

#include "crowd.h"

enum {
    USUAL_AGENTS = 200,
    MOST_SECONDS = 7200,
    REST_TICKS = 3 * NAV_TICKS_PER_SECOND,
    DOOR_AGENTS = 200,
};

/* As shares of the sum of two radii: how far apart places are drawn, and how near bodies may come. */
static const double SPACING = 1.1, APART = 0.97;

typedef struct Trial {
    const BenchScene *scene;
    NavSim *sim;
    double closest, longest_tick_ms, total_ms;
    guint arrived, blocked, rested_ticks;
} Trial;

static void check(const Trial *trial, NavStatus status, const NavError *error)
{
    if (status != NAV_OK)
        bench_fail(trial->scene, error->message);
}

static NavMesh *begin(Trial *trial, const BenchScene *scene, const NavSettings *settings)
{
    *trial = (Trial){scene, .closest = INFINITY};
    NavError error;
    NavMesh *mesh;
    NavBaker *baker = bench_fill_baker(scene);
    check(trial, nav_baker_bake(baker, settings, NULL, &mesh, &error), &error);
    nav_baker_destroy(baker);
    check(trial, nav_sim_create(1, NULL, &trial->sim, &error), &error);
    check(trial, nav_sim_set_mesh(trial->sim, 0, mesh, NULL, &error), &error);
    nav_mesh_unref(mesh);
    return nav_sim_mesh(trial->sim, 0);
}

static void add_walker(Trial *trial, NavVec3 from, NavVec3 to)
{
    NavAgent agent = nav_agent_defaults();
    agent.position = from;
    agent.destination = to;
    agent.has_destination = true;
    NavError error;
    check(trial, nav_sim_set_agent(trial->sim, nav_sim_agent_count(trial->sim) + 1, &agent, &error), &error);
}

static double share_apart(NavVec3 one, NavVec3 other, double radius)
{
    double x = one.x - other.x, z = one.z - other.z;
    return fabs(one.y - other.y) < 1 ? sqrt(x * x + z * z) / (2 * radius) : INFINITY;
}

static gboolean is_on_link(const NavAgentState *state)
{
    return state->flags & NAV_AGENT_AT_LINK && state->locomotion != NAV_LOCOMOTION_WAIT;
}

static void tick(Trial *trial)
{
    NavError error;
    clock_t start = clock();
    check(trial, nav_sim_step(trial->sim, &error), &error);
    double ms = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    trial->total_ms += ms;
    trial->longest_tick_ms = fmax(trial->longest_tick_ms, ms);
    trial->arrived = trial->blocked = 0;
    trial->rested_ticks++;
    size_t count = nav_sim_agent_count(trial->sim);
    for (size_t i = 0; i < count; i++) {
        const NavAgentState *state = nav_sim_agent(trial->sim, i);
        gboolean moves = state->velocity.x != 0 || state->velocity.z != 0;
        trial->arrived += state->flags & NAV_AGENT_ARRIVED &&
                          share_apart(state->position, state->goal, state->radius) < 0.15;
        trial->blocked += (state->flags & NAV_AGENT_BLOCKED) != 0;
        if (moves || !(state->flags & (NAV_AGENT_ARRIVED | NAV_AGENT_BLOCKED)))
            trial->rested_ticks = 0;
        for (size_t k = 0;
             k < count && moves && !is_on_link(state) && (i + nav_sim_tick(trial->sim)) % 4 == 0; k++) {
            const NavAgentState *other = nav_sim_agent(trial->sim, k);
            if (k != i && !is_on_link(other))
                trial->closest =
                    fmin(trial->closest, share_apart(state->position, other->position, state->radius));
        }
    }
}

static gboolean goes_on(Trial *trial)
{
    tick(trial);
    return trial->rested_ticks < REST_TICKS &&
           nav_sim_tick(trial->sim) < (uint64_t)MOST_SECONDS * NAV_TICKS_PER_SECOND;
}

/* Prints the row's common columns, and says whether all went well. */
static gboolean finish(Trial *trial, const char *name, const char *remark)
{
    guint count = (guint)nav_sim_agent_count(trial->sim);
    double ticks = (double)nav_sim_tick(trial->sim);
    printf("%-38s %3u/%-3u %7u %8.0f %8.3f %8.3f %8.1f  %s\n", name, trial->arrived, count, trial->blocked,
           (ticks - trial->rested_ticks) / NAV_TICKS_PER_SECOND, trial->closest, trial->total_ms / ticks,
           trial->longest_tick_ms, remark);
    (void)fflush(stdout);
    nav_sim_destroy(trial->sim);
    return trial->arrived == count && trial->rested_ticks >= REST_TICKS && trial->closest > APART;
}

/* Of a few random points, the one that can walk to most of the others. */
static NavPoint find_main_ground(NavQuery *query, const NavMesh *mesh, uint64_t *seed)
{
    NavPoint points[64], best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        nav_query_random_point(query, NULL, seed, &points[i]);
    for (size_t i = 0, most = 0; i < G_N_ELEMENTS(points); i++) {
        size_t count = 0;
        for (size_t k = 0; k < G_N_ELEMENTS(points); k++)
            count += nav_mesh_island(mesh, points[i].polygon) == nav_mesh_island(mesh, points[k].polygon);
        best = count > most ? points[i] : best;
        most = MAX(most, count);
    }
    return best;
}

/* Places that do not overlap, and that an agent can get to from the main ground and back. */
static GArray *draw_places(NavQuery *query, NavPoint ground, double radius, guint count, uint64_t *seed)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    NavPoint point;
    for (guint tries = 0;
         tries < 100 * count && places->len < count && nav_query_random_point(query, &ground, seed, &point);
         tries++) {
        gboolean is_fit = nav_query_reachable(query, point, ground);
        for (guint i = 0; i < places->len && is_fit; i++) {
            NavVec3 other = g_array_index(places, NavVec3, i);
            is_fit = fabs(other.y - point.position.y) > 2 ||
                     hypot(other.x - point.position.x, other.z - point.position.z) > SPACING * 2 * radius;
        }
        if (is_fit)
            g_array_append_val(places, point.position);
    }
    return places;
}

static gboolean try_level(const BenchScene *scene, const BenchJamOptions *options, gboolean with_links)
{
    NavSettings settings = nav_settings_defaults();
    settings.radius = options->radius;
    if (with_links) {
        settings.drop_height = 3;
        settings.jump_distance = 2;
        settings.jump_height = 1;
    }
    Trial trial;
    NavMesh *mesh = begin(&trial, scene, &settings);
    NavError error;
    NavQuery *query;
    check(&trial, nav_query_create(mesh, NULL, &query, &error), &error);
    uint64_t seed = options->seed;
    guint count = options->agents ? options->agents : USUAL_AGENTS;
    NavPoint ground = find_main_ground(query, mesh, &seed);
    g_autoptr(GArray) starts = draw_places(query, ground, settings.radius, count, &seed);
    g_autoptr(GArray) goals = draw_places(query, ground, settings.radius, count, &seed);
    nav_query_destroy(query);
    for (guint i = 0; i < MIN(starts->len, goals->len); i++)
        add_walker(&trial, g_array_index(starts, NavVec3, i), g_array_index(goals, NavVec3, i));
    while (goes_on(&trial))
        continue;
    return finish(&trial, scene->name, with_links ? "with links" : "");
}

/* The flow is that of the middle 80% of the crowd. */
static gboolean try_door(double width, gboolean is_two_way)
{
    g_autoptr(BenchScene) scene = bench_scene_new("door");
    bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, -0.2, 0), ns_vec3(100, 0.2, 40), 0);
    for (int side = -1; side <= 1; side += 2)
        bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, 0, side * (10 + width / 2)),
                              ns_vec3(0.4, 3, 20), 0);
    NavSettings settings = nav_settings_defaults();
    Trial trial;
    begin(&trial, scene, &settings);
    for (int i = 0; i < DOOR_AGENTS; i++) {
        int row = i / 10, side = is_two_way && row % 2 ? -1 : 1;
        double x = 5 + 1.4 * row, z = 1.4 * (i % 10) - 6.3;
        add_walker(&trial, ns_vec3(-side * x, 0, z), ns_vec3(side * (48 - 2 * row), 0, -2 * z));
    }
    guint first_tick = 0, last_tick = 0, first = DOOR_AGENTS / 10, last = DOOR_AGENTS - first;
    while (goes_on(&trial)) {
        guint through = 0;
        for (size_t i = 0; i < DOOR_AGENTS; i++)
            through += nav_sim_agent(trial.sim, i)->position.x * nav_sim_agent(trial.sim, i)->goal.x > 0;
        first_tick += through < first;
        last_tick += through < last;
    }
    g_autofree char *name =
        g_strdup_printf("a door of %.1f m, %s", width, is_two_way ? "both ways" : "one way");
    g_autofree char *flow = g_strdup_printf(
        "%.2f agents a second", (double)(last - first) * NAV_TICKS_PER_SECOND / (last_tick - first_tick));
    return finish(&trial, name, flow);
}

gboolean bench_print_jams(char **levels, const BenchJamOptions *options, GError **error)
{
    printf("Navsmith %s\n\n%-38s %7s %7s %8s %8s %8s %8s\n", nav_version(), "", "arrived", "blocked",
           "seconds", "closest", "tick, ms", "longest");
    gboolean is_good = TRUE;
    for (char **level = levels; level && *level; level++) {
        g_autoptr(BenchScene) scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        is_good &= try_level(scene, options, options->with_links);
    }
    static const double widths[] = {1.2, 1.5, 2.5, 4};
    for (size_t i = 0; !levels && i < 2 * G_N_ELEMENTS(widths); i++)
        is_good &= try_door(widths[i / 2], i % 2 == 1);
    if (!is_good)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    "some agents overlapped, or did not come to rest at their goals");
    return is_good;
}
