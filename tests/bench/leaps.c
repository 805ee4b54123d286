/* Times drags of the drop and jump sliders, against Recast's full bake. */
#include <stdio.h>

#include "measure.h"

enum {
    STEPS = 20 /* of a drag, each way */
};

#ifdef HAVE_RECAST
static BenchResult (*const bake_recast)(const BenchScene *) = bench_bake_recast;
#else
static BenchResult (*const bake_recast)(const BenchScene *) = NULL;
#endif

typedef struct Drag {
    const BenchScene *scene;
    NavBaker *baker;
    NavMesh *mesh;
    NavSettings settings;
    double first_ms, total_ms, worst_ms; /* the first turns links on */
    guint steps;
    gsize links; /* of all the steps */
} Drag;

static double bake(Drag *drag)
{
    NavError error;
    NavMesh *mesh;
    double start = bench_now_ms();
    if (nav_baker_bake(drag->baker, &drag->settings, NULL, &mesh, &error) != NAV_OK)
        bench_fail(drag->scene, error.message);
    double ms = bench_now_ms() - start;
    nav_mesh_unref(drag->mesh);
    drag->mesh = mesh;
    return ms;
}

static void move_to(Drag *drag, double *slider, double target)
{
    double from = *slider;
    for (int step = 1; step <= STEPS; step++) {
        *slider = from + (target - from) * step / STEPS;
        double ms = bake(drag);
        drag->total_ms += ms;
        drag->worst_ms = fmax(drag->worst_ms, ms);
        drag->links += nav_mesh_link_count(drag->mesh);
        drag->steps++;
    }
}

/* Each slider goes well up and part of the way back, by steps that never meet a value twice. */
static Drag drag_sliders(const BenchScene *scene)
{
    Drag drag = {.scene = scene, .baker = bench_fill_baker(scene), .settings = nav_settings_defaults()};
    bake(&drag);
    drag.settings.drop_height = 2;
    drag.settings.jump_distance = 1;
    drag.first_ms = bake(&drag);
    move_to(&drag, &drag.settings.drop_height, 5);
    move_to(&drag, &drag.settings.drop_height, 3.01);
    move_to(&drag, &drag.settings.jump_distance, 3.5);
    move_to(&drag, &drag.settings.jump_distance, 2.01);
    move_to(&drag, &drag.settings.jump_height, 2);
    move_to(&drag, &drag.settings.jump_height, 1.01);
    nav_mesh_unref(drag.mesh);
    nav_baker_destroy(drag.baker);
    return drag;
}

void bench_print_leaps_heading(void)
{
    printf("%-26s %9s %10s %10s %10s %10s %9s\n", "", "links", "first ms", "mean ms", "worst ms", "Recast ms",
           "vs mean");
}

double bench_print_leaps(const BenchScene *scene, guint repeats, gboolean with_recast)
{
    Drag best = drag_sliders(scene);
    for (guint i = 1; i < repeats; i++) {
        Drag drag = drag_sliders(scene);
        best = drag.total_ms < best.total_ms ? drag : best;
    }
    double mean = best.total_ms / best.steps, recast = 0;
    for (guint i = 0; i < repeats && with_recast && bake_recast; i++)
        recast = fmin(i == 0 ? INFINITY : recast, bake_recast(scene).ms);
    printf("%-26s %9.2f %10.2f %10.2f %10.2f", scene->name, (double)best.links / best.steps, best.first_ms,
           mean, best.worst_ms);
    if (recast > 0)
        printf(" %10.2f %8.2fx", recast, recast / mean);
    printf("\n");
    return recast / mean;
}
