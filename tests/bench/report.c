#include "report.h"

#include <stdio.h>

enum {
    NAME_WIDTH = 26,
    COLUMN_WIDTH = 11
};

typedef enum Column {
    COLUMN_NAVSMITH,
    COLUMN_RECAST,
    COLUMN_RATIO,
    COLUMN_THREADS,
    COLUMN_THREADS_RATIO,
    COLUMN_SLIDER,
    COLUMN_SLIDER_RATIO,
    COLUMN_COUNT,
} Column;

static const struct {
    const char *title;
    gboolean is_ratio;
} columns[COLUMN_COUNT] = {
    {"Navsmith", FALSE}, {"Recast", FALSE}, {"vs Recast", TRUE}, {"2 threads", FALSE},
    {"vs 1", TRUE},      {"slider", FALSE}, {"vs Recast", TRUE},
};

static void print_result(const char *baker, const BenchResult *result)
{
    printf("  %-8s %9.2f ms, peak %.1f MB, %.0f m2 in %zu polygons\n          ", baker, result->ms,
           result->peak_bytes / 1e6, result->area, result->polygon_count);
    double other = result->ms;
    for (gsize i = 0; i < result->stage_count; i++) {
        printf(" %s %.2f,", result->stages[i].name, result->stages[i].ms);
        other -= result->stages[i].ms;
    }
    printf(" other %.2f\n", fmax(other, 0));
}

void bench_print_details(const BenchRow *row)
{
    printf("%s, %" G_GUINT64_FORMAT " triangles\n", row->name, row->triangle_count);
    print_result("Navsmith", &row->navsmith);
    if (row->recast.ms > 0)
        print_result("Recast", &row->recast);
    fflush(stdout);
}

static double speed_up(double slow_ms, double fast_ms)
{
    return fast_ms > 0 ? slow_ms / fast_ms : 0;
}

static void print_cell(Column column, double value)
{
    if (value <= 0)
        printf("%*s", COLUMN_WIDTH, "-");
    else if (columns[column].is_ratio)
        printf("%*.2fx", COLUMN_WIDTH - 1, value);
    else
        printf("%*.2f", COLUMN_WIDTH, value);
}

void bench_print_table(const BenchRow *rows, guint count)
{
    printf("\n%-*s", NAME_WIDTH, "Times in ms");
    for (Column column = 0; column < COLUMN_COUNT; column++)
        printf("%*s", COLUMN_WIDTH, columns[column].title);

    double log_sums[COLUMN_COUNT] = {0};
    for (const BenchRow *row = rows; row < rows + count; row++) {
        const double values[COLUMN_COUNT] = {
            [COLUMN_NAVSMITH] = row->navsmith.ms,
            [COLUMN_RECAST] = row->recast.ms,
            [COLUMN_RATIO] = speed_up(row->recast.ms, row->navsmith.ms),
            [COLUMN_THREADS] = row->two_threads_ms,
            [COLUMN_THREADS_RATIO] = speed_up(row->navsmith.ms, row->two_threads_ms),
            [COLUMN_SLIDER] = row->slider_ms,
            [COLUMN_SLIDER_RATIO] = speed_up(row->recast.ms, row->slider_ms),
        };
        printf("\n%-*s", NAME_WIDTH, row->name);
        for (Column column = 0; column < COLUMN_COUNT; column++) {
            print_cell(column, values[column]);
            log_sums[column] += log(values[column]);
        }
    }
    printf("\n%-*s", NAME_WIDTH, "Geometric mean");
    for (Column column = 0; column < COLUMN_COUNT; column++)
        print_cell(column, exp(log_sums[column] / count));
    printf("\n");
}
