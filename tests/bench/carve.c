/* Times moving one carving crate, against a full bake of the same level. */
#include <stdio.h>

#include "measure.h"

enum {
    PLACES = 200,
    STEPS = 5 /* at each place */
};

static const double STEP_METRES = 0.15;

static void move_crate(const BenchScene *scene, NavCarver *carver, NavMesh *mesh, NavVec3 base, double yaw)
{
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][0] = crate.transform[2][2] = cos(yaw);
    crate.transform[0][2] = sin(yaw);
    crate.transform[2][0] = -sin(yaw);
    crate.transform[0][3] = base.x;
    crate.transform[1][3] = base.y + 0.5;
    crate.transform[2][3] = base.z;
    NavError error;
    NavMesh *carved;
    if (nav_carver_set_obstacle(carver, 1, &crate, &error) != NAV_OK ||
        nav_carver_carve(carver, mesh, &carved, &error) != NAV_OK)
        bench_fail(scene, error.message);
    nav_mesh_unref(carved);
}

/* The mean over places drawn evenly from the mesh, at each of which the crate is pushed a few steps. */
static double time_moves(const BenchScene *scene, NavMesh *mesh)
{
    NavError error;
    NavQuery *query;
    NavCarver *carver;
    if (nav_query_create(mesh, NULL, &query, &error) != NAV_OK ||
        nav_carver_create(NULL, &carver, &error) != NAV_OK)
        bench_fail(scene, error.message);
    uint64_t seed = 1;
    double total = 0;
    for (int place = 0; place < PLACES; place++) {
        NavPoint ground;
        if (!nav_query_random_point(query, NULL, &seed, &ground))
            bench_fail(scene, "there is no ground to put a crate on");
        move_crate(scene, carver, mesh, ground.position, place);
        double start = bench_now_ms();
        for (int step = 0; step < STEPS; step++) {
            ground.position.x += STEP_METRES * cos(place);
            ground.position.z -= STEP_METRES * sin(place);
            move_crate(scene, carver, mesh, ground.position, place);
        }
        total += bench_now_ms() - start;
    }
    nav_carver_destroy(carver);
    nav_query_destroy(query);
    return total / (PLACES * STEPS);
}

void bench_print_carve_heading(void)
{
    printf("%-26s %7s %11s %11s %9s\n", "", "tiles", "bake ms", "move ms", "share");
}

double bench_print_carve(const BenchScene *scene, guint repeats)
{
    NavMesh *mesh = bench_bake_mesh(scene);
    double bake = INFINITY, move = INFINITY;
    for (guint i = 0; i < repeats; i++) {
        bake = fmin(bake, bench_bake_navsmith(scene, 1).ms);
        move = fmin(move, time_moves(scene, mesh));
    }
    printf("%-26s %7zu %11.2f %11.4f %8.3f%%\n", scene->name, nav_mesh_tile_count(mesh), bake, move,
           100 * move / bake);
    nav_mesh_unref(mesh);
    return move / bake;
}
