/* Times moving a 2 m crate or prop, to a mesh ready for queries, in a small level and in a large one. */
#include <stdio.h>

#include "measure.h"

enum {
    MAX_PLACES = 40,
    LEVELS = 2,
};

static const double OBJECT_METRES = 2, STEP_METRES = 0.15;

typedef struct Trial {
    const char *title;
    const char *levels[LEVELS];
    int places;
    int steps; /* at each place */
    gboolean carves;
} Trial;

static const Trial crate_trial = {"Moving a crate, ms", {"yard:100", "yard:1000"}, MAX_PLACES, 5, TRUE};
static const Trial prop_trial = {"Moving a prop, ms", {"art:500000", "art:2000000"}, 20, 1, FALSE};

typedef struct Level {
    const Trial *trial;
    BenchScene *scene;
    NavBaker *baker;
    NavCarver *carver;
    NavSettings settings;
    NavGeometry *geometry; /* of what is moved */
    NavMesh *bare;         /* without what is moved */
    NavMesh *mesh;
    NavQuery *query;
    NavVec3 places[MAX_PLACES];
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
    NavError error;
    NavMesh *mesh;
    require(level, nav_baker_bake(level->baker, &level->settings, NULL, &mesh, &error), &error);
    return mesh;
}

static NavMesh *move_static(Level *level, const NsTransform *transform)
{
    NavObject object = nav_object_defaults();
    object.geometry = level->geometry;
    memcpy(object.transform, transform->m, sizeof object.transform);
    NavError error;
    require(level, nav_baker_set_object(level->baker, UINT64_MAX, &object, &error), &error);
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
    NsTransform transform = {{{OBJECT_METRES * c, 0, OBJECT_METRES * s, base.x + gone * c},
                              {0, OBJECT_METRES, 0, base.y + OBJECT_METRES / 2},
                              {-OBJECT_METRES * s, 0, OBJECT_METRES * c, base.z - gone * s}}};
    NavMesh *mesh = move(level, &transform);
    nav_query_set_mesh(level->query, mesh);
    nav_mesh_unref(level->mesh);
    level->mesh = mesh;
}

/* Pushes the object along at each place, and keeps that place's best time for a step. */
static void time_moves(Level *level, Move move, double best[MAX_PLACES])
{
    for (int place = 0; place < level->trial->places; place++) {
        push(level, move, place, 0);
        double start = bench_now_ms();
        for (int step = 1; step <= level->trial->steps; step++)
            push(level, move, place, step);
        bench_keep_least(&best[place], (bench_now_ms() - start) / level->trial->steps);
    }
}

/* The places are drawn evenly from the mesh. */
static void open_level(Level *level, const Trial *trial, const char *name, const NsGeometry *moved)
{
    *level = (Level){trial, .scene = bench_scene_open(name, NULL), .settings = nav_settings_defaults()};
    level->baker = bench_fill_baker(level->scene);
    level->bare = bake(level);
    NavError error;
    require(level,
            nav_geometry_create(moved->positions, moved->vertex_count, moved->indices, moved->triangle_count,
                                NULL, &level->geometry, &error),
            &error);
    require(level, nav_carver_create(NULL, &level->carver, &error), &error);
    require(level, nav_query_create(level->bare, NULL, &level->query, &error), &error);
    uint64_t seed = 1;
    for (int place = 0; place < level->trial->places; place++) {
        NavPoint ground;
        if (!nav_query_random_point(level->query, NULL, &seed, &ground))
            bench_fail(level->scene, "there is no ground to put anything on");
        level->places[place] = ground.position;
    }
}

static void close_level(Level *level)
{
    nav_query_destroy(level->query);
    nav_mesh_unref(level->mesh);
    nav_mesh_unref(level->bare);
    nav_geometry_unref(level->geometry);
    nav_carver_destroy(level->carver);
    nav_baker_destroy(level->baker);
    bench_scene_free(level->scene);
}

static void print_heading(const char *title, const Level levels[LEVELS])
{
    printf("\n%-26s%20s%20s\n%-26s%10s%10s%10s%10s%10s\n", "", levels[0].scene->name, levels[1].scene->name,
           title, "mean", "worst", "mean", "worst", "growth");
}

static void print_row(const char *name, Level levels[LEVELS], Move move, guint repeats)
{
    double best[LEVELS][MAX_PLACES] = {{0}}, means[LEVELS] = {0};
    for (guint i = 0; i < repeats * LEVELS; i++)
        time_moves(&levels[i % LEVELS], move, best[i % LEVELS]);
    printf("%-26s", name);
    for (int i = 0; i < LEVELS; i++) {
        double worst = 0;
        for (int place = 0; place < levels[i].trial->places; place++) {
            means[i] += best[i][place] / levels[i].trial->places;
            worst = fmax(worst, best[i][place]);
        }
        printf("%10.3f%10.3f", means[i], worst);
    }
    printf("%9.2fx\n", means[1] / means[0]);
}

static void print_moves(const Trial *trial, const NsGeometry *moved, guint repeats)
{
    Level levels[LEVELS];
    for (int i = 0; i < LEVELS; i++)
        open_level(&levels[i], trial, trial->levels[i], moved);
    print_heading(trial->title, levels);
    print_row("static, re-baked", levels, move_static, repeats);
    if (trial->carves)
        print_row("carving", levels, move_carving, repeats);
    print_row("an idle re-bake", levels, move_nothing, repeats);
    for (int i = 0; i < LEVELS; i++) {
        levels[i].settings.drop_height = 3;
        levels[i].settings.jump_distance = 2;
    }
    if (trial->carves)
        print_row("static, with links", levels, move_static, repeats);
    for (int i = 0; i < LEVELS; i++)
        close_level(&levels[i]);
}

void bench_print_crate_moves(guint repeats)
{
    g_autoptr(BenchScene) lone = bench_scene_new("");
    bench_scene_add_shape(lone, NS_SHAPE_BOX, ns_vec3(0, 0, 0), ns_vec3(1, 1, 1), 0);
    printf("Navsmith %s, best of %u\n", nav_version(), repeats);
    print_moves(&crate_trial, g_array_index(lone->pieces, BenchPiece, 0).geometry, repeats);
}

void bench_print_prop_moves(guint repeats)
{
    g_autoptr(NsGeometry) prop = bench_make_largest_prop();
    print_moves(&prop_trial, prop, repeats);
}
