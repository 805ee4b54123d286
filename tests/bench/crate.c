/* Times moving a 2 m crate, to a mesh ready for queries, in a small level and in a large one. */
#include <stdio.h>

#include "measure.h"

enum {
    PLACES = 40,
    STEPS = 5, /* at each place */
    LEVELS = 2,
};

static const guint SIDES[LEVELS] = {100, 1000};
static const double CRATE_METRES = 2, STEP_METRES = 0.15;

typedef struct Level {
    BenchScene *scene;
    NavBaker *baker;
    NavCarver *carver;
    NavGeometry *cube;
    NavMesh *bare; /* without the crate */
    NavMesh *mesh;
    NavQuery *query;
    NavVec3 places[PLACES];
} Level;

/* Gives the new mesh. */
typedef NavMesh *(*Move)(Level *level, const NsTransform *transform);

static void require(const Level *level, NavStatus status, const NavError *error)
{
    if (status != NAV_OK)
        bench_fail(level->scene, error->message);
}

static NavMesh *bake(const Level *level)
{
    NavSettings settings = nav_settings_defaults();
    NavError error;
    NavMesh *mesh;
    require(level, nav_baker_bake(level->baker, &settings, NULL, &mesh, &error), &error);
    return mesh;
}

static NavMesh *move_static(Level *level, const NsTransform *transform)
{
    NavObject crate = nav_object_defaults();
    crate.geometry = level->cube;
    memcpy(crate.transform, transform->m, sizeof crate.transform);
    NavError error;
    require(level, nav_baker_set_object(level->baker, UINT64_MAX, &crate, &error), &error);
    return bake(level);
}

/* What is left is the cost that every bake pays for the level's size. */
static NavMesh *move_nothing(Level *level, G_GNUC_UNUSED const NsTransform *transform)
{
    return bake(level);
}

static NavMesh *move_carving(Level *level, const NsTransform *transform)
{
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    memcpy(crate.transform, transform->m, sizeof crate.transform);
    NavError error;
    NavMesh *carved;
    require(level, nav_carver_set_obstacle(level->carver, 1, &crate, &error), &error);
    require(level, nav_carver_carve(level->carver, level->bare, &carved, &error), &error);
    return carved;
}

static void push(Level *level, Move move, int place, int step)
{
    NavVec3 base = level->places[place];
    double c = cos(place), s = sin(place), gone = STEP_METRES * step;
    NsTransform transform = {{{CRATE_METRES * c, 0, CRATE_METRES * s, base.x + gone * c},
                              {0, CRATE_METRES, 0, base.y + CRATE_METRES / 2},
                              {-CRATE_METRES * s, 0, CRATE_METRES * c, base.z - gone * s}}};
    NavMesh *mesh = move(level, &transform);
    nav_query_set_mesh(level->query, mesh);
    nav_mesh_unref(level->mesh);
    level->mesh = mesh;
}

/* The mean over places drawn evenly from the mesh, at each of which the crate is pushed a few steps. */
static double time_moves(Level *level, Move move)
{
    double total = 0;
    for (int place = 0; place < PLACES; place++) {
        push(level, move, place, 0);
        double start = bench_now_ms();
        for (int step = 1; step <= STEPS; step++)
            push(level, move, place, step);
        total += bench_now_ms() - start;
    }
    return total / (PLACES * STEPS);
}

static NavGeometry *make_cube(const Level *level)
{
    g_autoptr(BenchScene) lone = bench_scene_new("");
    bench_scene_add_shape(lone, NS_SHAPE_BOX, ns_vec3(0, 0, 0), ns_vec3(1, 1, 1), 0);
    const NsGeometry *box = g_array_index(lone->pieces, BenchPiece, 0).geometry;
    NavError error;
    NavGeometry *cube;
    require(level,
            nav_geometry_create(box->positions, box->vertex_count, box->indices, box->triangle_count, NULL,
                                &cube, &error),
            &error);
    return cube;
}

static void open_level(Level *level, guint side)
{
    *level = (Level){.scene = bench_scene_generate_yard(side)};
    level->baker = bench_fill_baker(level->scene);
    level->cube = make_cube(level);
    level->bare = bake(level);
    NavError error;
    require(level, nav_carver_create(NULL, &level->carver, &error), &error);
    require(level, nav_query_create(level->bare, NULL, &level->query, &error), &error);
    uint64_t seed = 1;
    for (int place = 0; place < PLACES; place++) {
        NavPoint ground;
        if (!nav_query_random_point(level->query, NULL, &seed, &ground))
            bench_fail(level->scene, "there is no ground to put a crate on");
        level->places[place] = ground.position;
    }
}

static void close_level(Level *level)
{
    nav_query_destroy(level->query);
    nav_mesh_unref(level->mesh);
    nav_mesh_unref(level->bare);
    nav_geometry_unref(level->cube);
    nav_carver_destroy(level->carver);
    nav_baker_destroy(level->baker);
    bench_scene_free(level->scene);
}

static void print_row(const char *name, Level levels[LEVELS], Move move, guint repeats)
{
    double best[LEVELS] = {INFINITY, INFINITY};
    for (guint i = 0; i < repeats * LEVELS; i++)
        best[i % LEVELS] = fmin(best[i % LEVELS], time_moves(&levels[i % LEVELS], move));
    printf("%-18s %16.4f %16.4f %7.2fx\n", name, best[0], best[1], best[1] / best[0]);
}

void bench_print_crate(guint repeats)
{
    Level levels[LEVELS];
    for (int i = 0; i < LEVELS; i++)
        open_level(&levels[i], SIDES[i]);
    printf("Navsmith %s, best of %u\n\n%-18s %16s %16s %8s\n", nav_version(), repeats, "ms for a move",
           levels[0].scene->name, levels[1].scene->name, "ratio");
    print_row("static, re-baked", levels, move_static, repeats);
    print_row("carving", levels, move_carving, repeats);
    print_row("an idle re-bake", levels, move_nothing, repeats);
    for (int i = 0; i < LEVELS; i++)
        close_level(&levels[i]);
}
