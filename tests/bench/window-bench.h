/* What the parts of navsmith-bench-window share. */
#ifndef TESTS_BENCH_WINDOW_BENCH_H
#define TESTS_BENCH_WINDOW_BENCH_H

#include "window/window.h"

#define FRAME_MS 16

/* Milliseconds from a change until it is on screen, and how many of those were rasterising. */
typedef struct Latency {
    double total, rasterising;
} Latency;

typedef struct Bench {
    NsWindow *window;
    NsWorkspace *workspace;
    NsViewport *viewport;
    GFile *file;
    const char *folder; /* for what it writes */
    gboolean prints_table;
    gint64 changed_at; /* or 0 */
    double rasterising_before;
    Latency view, whole;
} Bench;

typedef struct BenchStep {
    const char *key, *label;
    void (*run)(Bench *bench);
    gboolean is_always_run;
} BenchStep;

/* window.c */
void run_for(guint ms);
/* Runs until the bake, the picture and the report are up to date. */
void settle(const Bench *bench);
/* Latencies count from now. */
void start_clock(Bench *bench);

/* window-steps.c: in the order in which they run. The last has no key. */
extern const BenchStep BENCH_STEPS[];

static inline NsDocument *document_of(const Bench *bench)
{
    return ns_workspace_get_document(bench->workspace);
}

static inline NsLiveBake *bake_of(const Bench *bench)
{
    return ns_workspace_get_bake(bench->workspace);
}

#endif
