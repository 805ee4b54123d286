/* One timed bake by either baker, from triangles in memory to a mesh ready for queries. */
#ifndef NS_BENCH_MEASURE_H
#define NS_BENCH_MEASURE_H

#include <navcore/navcore.h>

#include "scene.h"

G_BEGIN_DECLS

enum {
    BENCH_MAX_STAGES = 24
};

/* A sliver is a polygon over this many times as long as it is wide. */
#define BENCH_SLIVER_RATIO 10

typedef struct BenchStage {
    const char *name;
    double ms;
} BenchStage;

typedef struct BenchResult {
    double ms;
    double area; /* m² in plan */
    gsize polygon_count;
    gsize sliver_count;
    gsize peak_bytes;
    gsize stage_count;
    BenchStage stages[BENCH_MAX_STAGES];
} BenchResult;

typedef enum BenchSlider {
    BENCH_SLIDER_SLOPE,
    BENCH_SLIDER_STEP,
    BENCH_SLIDER_HEIGHT,
    BENCH_SLIDER_RADIUS,
    BENCH_SLIDERS,
} BenchSlider;

enum {
    BENCH_DRAG_STEPS = 10
};

typedef struct BenchDrag {
    double ms[BENCH_SLIDERS][BENCH_DRAG_STEPS];
} BenchDrag;

/* 0 stands for no time yet. */
static inline void bench_keep_least(double *least, double ms)
{
    *least = *least == 0 || ms < *least ? ms : *least;
}

/* measure.c */

double bench_now_ms(void);
/* Adds to the stage of that name, which must outlive the result. */
void bench_result_add_stage(BenchResult *result, const char *name, double ms);
/* Counts a convex polygon, by its shape in plan. */
void bench_result_add_polygon(BenchResult *result, const NavVec3 *corners, gsize count);
G_GNUC_NORETURN void bench_fail(const BenchScene *scene, const char *cause);

/* Both bakers allocate through these, so that their memory is counted alike. */
void *bench_allocate(size_t size);
void bench_release(void *memory);
/* Counting slows a bake a little and is for one thread only. Stopping returns the peak since the start. */
void bench_start_counting(void);
gsize bench_stop_counting(void);
/* What has been allocated since the start, and not released. */
gsize bench_count_live(void);

/* navsmith.c */

/* Each piece's id is one more than its index. */
NavBaker *bench_fill_baker(const BenchScene *scene);
BenchResult bench_bake_navsmith(const BenchScene *scene, guint threads);
NavMesh *bench_bake_mesh(const BenchScene *scene);
/* The memory of a mesh as a game loads it, without the geometry that a baked one holds on to. */
gsize bench_count_mesh_bytes(const BenchScene *scene, NavMesh *mesh);
/* Drags each slider in turn from the default agent down by a tenth, on one thread. Each step
 * keeps its best time. */
void bench_drag_sliders(const BenchScene *scene, BenchDrag *best);
/* Each is the mean for a step, or 0 before any drag. */
double bench_slider_ms(const BenchDrag *drag, BenchSlider slider);
double bench_slope_or_step_ms(const BenchDrag *drag);
double bench_height_or_radius_ms(const BenchDrag *drag);

/* carve.c */

void bench_print_carve_heading(void);
/* Prints a row, and returns the time to move a carving crate as a share of a full bake on one thread. */
double bench_print_carve(const BenchScene *scene, guint repeats);

/* paths.c */

/* Prints a table for each case, or `only` for the one of that name. */
gboolean bench_print_paths(char **levels, const char *only, guint repeats, gboolean with_detour,
                           GError **error);

/* leaps.c */

void bench_print_leaps_heading(void);
/* Prints a row, and returns its ratio to the peer, or 0 without one. */
double bench_print_leaps(const BenchScene *scene, guint repeats, gboolean with_recast);

/* times.c. An agile agent drops, jumps, vaults and crouches. */
void bench_print_times_heading(void);
void bench_print_times(const BenchScene *scene, gboolean is_agile, guint repeats);

/* sight.c. The levels are files. */
gboolean bench_print_sight(char **levels, guint repeats, GError **error);

/* moves.c */

void bench_print_crate_moves(guint repeats);
void bench_print_prop_moves(guint repeats);

/* scaling.c */

void bench_print_scaling(guint repeats);

/* recast.cpp, which is built only where Recast is installed */

BenchResult bench_bake_recast(const BenchScene *scene);

G_END_DECLS

#endif
