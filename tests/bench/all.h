/* What the parts of navsmith-bench-all share. */
#ifndef TESTS_BENCH_ALL_H
#define TESTS_BENCH_ALL_H

#include <gio/gio.h>

enum {
    BENCH_SIZES = 2
};

/* The files of one size. The commands run in `folder`, and write there too. */
typedef struct BenchInputs {
    char *folder, *district;
    guint lots;
    char *far_street, *far_tile; /* as X,Y,Z: in the district, and in the map */
} BenchInputs;

typedef struct BenchCost {
    double ms, megabytes;
    double stall_ms, stall_cpu_ms; /* only in the window */
} BenchCost;

/* all.c */
void bench_print_heading(const char *title, gboolean has_stalls);
void bench_print_row(const char *label, const BenchCost costs[BENCH_SIZES], gboolean has_stalls);

/* Each prints a table, of the rows whose labels have `only` in them unless that is NULL. */
void bench_time_commands(const BenchInputs inputs[BENCH_SIZES], const char *only);
void bench_time_library(const BenchInputs inputs[BENCH_SIZES], const char *only);
void bench_time_window(const BenchInputs inputs[BENCH_SIZES], const char *only);

#endif
