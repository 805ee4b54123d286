/* How a bake's time and memory grow with ten times the triangles, the area or the storeys. */
#include <stdio.h>

#include "measure.h"

static const struct {
    const char *growth, *scenes[2];
} PAIRS[] = {
    {"triangles", {"terrain:500000", "terrain:5000000"}},
    {"area", {"town:158", "town:500"}},
    {"storeys", {"tower:2", "tower:20"}},
};

static BenchResult bake_counting_memory(const BenchScene *scene)
{
    bench_start_counting();
    BenchResult result = bench_bake_navsmith(scene, 1);
    result.peak_bytes = bench_stop_counting();
    return result;
}

void bench_print_scaling(guint repeats)
{
    printf("%-14s %18s %18s %8s %8s\n", "Ten times the", "small: ms, MB", "large: ms, MB", "time", "memory");
    for (gsize i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        g_autoptr(BenchScene) small = bench_scene_open(PAIRS[i].scenes[0], NULL);
        g_autoptr(BenchScene) large = bench_scene_open(PAIRS[i].scenes[1], NULL);
        BenchResult before = bake_counting_memory(small), after = bake_counting_memory(large);
        for (guint repeat = 1; repeat < repeats; repeat++) {
            before.ms = fmin(before.ms, bench_bake_navsmith(small, 1).ms);
            after.ms = fmin(after.ms, bench_bake_navsmith(large, 1).ms);
        }
        printf("%-14s %10.1f %7.1f %10.1f %7.1f %7.1fx %7.1fx\n", PAIRS[i].growth, before.ms,
               before.peak_bytes / 1e6, after.ms, after.peak_bytes / 1e6, after.ms / before.ms,
               (double)after.peak_bytes / (double)before.peak_bytes);
    }
}
