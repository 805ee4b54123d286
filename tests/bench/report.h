/* Prints what the benchmark measured. */
#ifndef NS_BENCH_REPORT_H
#define NS_BENCH_REPORT_H

#include "measure.h"

/* Each time is the best of the repeats, or 0 if it was not measured. */
typedef struct BenchRow {
    char *name;
    guint64 triangle_count;
    BenchResult navsmith;
    BenchResult recast;
    double two_threads_ms;
    BenchDrag drag;
} BenchRow;

void bench_print_details(const BenchRow *row);
void bench_print_tables(const char *title, const BenchRow *rows, guint count);
gboolean bench_write_chart(const BenchRow *rows, guint count, const char *path, GError **error);

#endif
