#include "measure.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

static struct {
    gboolean counting;
    gsize used;
    gsize peak;
} heap;

double bench_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * now.tv_sec + 1e-6 * now.tv_nsec;
}

void bench_result_add_stage(BenchResult *result, const char *name, double ms)
{
    gsize i = 0;
    while (i < result->stage_count && !g_str_equal(result->stages[i].name, name))
        i++;
    g_assert(i < BENCH_MAX_STAGES);
    if (i == result->stage_count)
        result->stages[result->stage_count++] = (BenchStage){name, 0};
    result->stages[i].ms += ms;
}

/* Length is between the farthest corners. Width is between the nearest parallel lines that hold the polygon,
 * one of which always lies along an edge. */
void bench_result_add_polygon(BenchResult *result, const NavVec3 *corners, gsize count)
{
    double length = 0, width = INFINITY;
    for (gsize i = 0; i < count; i++) {
        NavVec3 from = corners[i], to = corners[(i + 1) % count];
        double edge_x = to.x - from.x, edge_z = to.z - from.z, farthest = 0;
        for (gsize k = 0; k < count; k++) {
            double x = corners[k].x - from.x, z = corners[k].z - from.z, turn = fabs(edge_x * z - edge_z * x);
            length = fmax(length, hypot(x, z));
            farthest = fmax(farthest, turn);
            result->area += k == 0 ? turn / 2 : 0;
        }
        width = fmin(width, farthest / hypot(edge_x, edge_z));
    }
    result->polygon_count++;
    result->sliver_count += length > BENCH_SLIVER_RATIO * width;
}

void bench_fail(const BenchScene *scene, const char *cause)
{
    g_printerr("%s: %s\n", scene->name, cause);
    exit(EXIT_FAILURE);
}

void *bench_allocate(size_t size)
{
    void *memory = malloc(size);
    if (heap.counting) {
        heap.used += malloc_usable_size(memory);
        heap.peak = MAX(heap.peak, heap.used);
    }
    return memory;
}

void bench_release(void *memory)
{
    if (heap.counting)
        heap.used -= malloc_usable_size(memory);
    free(memory);
}

void bench_start_counting(void)
{
    heap.counting = TRUE;
    heap.used = heap.peak = 0;
}

gsize bench_count_live(void)
{
    return heap.used;
}

gsize bench_stop_counting(void)
{
    heap.counting = FALSE;
    return heap.peak;
}
