#include "report.h"

#include <stdio.h>

enum {
    NAME_WIDTH = 26,
    COLUMN_WIDTH = 10,
    MAX_COLUMNS = 9
};

typedef struct Column {
    const char *titles[2];
    int decimals;
    const char *unit;
} Column;

/* NAN stands for a figure that was not measured. */
typedef struct Figures {
    double values[MAX_COLUMNS];
} Figures;

typedef struct Table {
    Figures (*figures_of)(const BenchRow *row);
    int column_count;
    Column columns[MAX_COLUMNS];
} Table;

static double measured(double value)
{
    return value > 0 ? value : NAN;
}

static Figures speed_of(const BenchRow *row)
{
    double ours = row->navsmith.ms, recast = measured(row->recast.ms);
    double threads = measured(row->two_threads_ms);
    double partial = measured(bench_slope_or_step_ms(&row->drag));
    double whole = measured(bench_height_or_radius_ms(&row->drag));
    return (Figures){{ours, recast, recast / ours, threads, ours / threads, partial, recast / partial, whole,
                      recast / whole}};
}

static double sliver_percent(const BenchResult *result)
{
    return 100 * (double)result->sliver_count / measured((double)result->polygon_count);
}

static Figures size_of(const BenchRow *row)
{
    double ours = (double)row->navsmith.polygon_count, recast = measured((double)row->recast.polygon_count);
    double our_peak = row->navsmith.peak_bytes / 1e6, recast_peak = measured(row->recast.peak_bytes / 1e6);
    return (Figures){{ours, recast, ours / recast, sliver_percent(&row->navsmith),
                      sliver_percent(&row->recast), our_peak, recast_peak, our_peak / recast_peak}};
}

static const Table speed_table = {
    speed_of,
    9,
    {{{"Bake", "ms"}, 1, ""},
     {{"Recast", "ms"}, 1, ""},
     {{"Speed vs", "Recast"}, 2, "x"},
     {{"2 threads", "ms"}, 1, ""},
     {{"Speed vs", "1 thread"}, 2, "x"},
     {{"Slope or", "step, ms"}, 1, ""},
     {{"Speed vs", "Recast"}, 2, "x"},
     {{"Height or", "radius"}, 1, ""},
     {{"Speed vs", "Recast"}, 2, "x"}},
};

static const Table size_table = {
    size_of,
    8,
    {{{"", "Polygons"}, 0, ""},
     {{"", "Recast's"}, 0, ""},
     {{"Over", "Recast's"}, 2, "x"},
     {{"Slivers,", "over " G_STRINGIFY(BENCH_SLIVER_RATIO) ":1"}, 1, "%"},
     {{"", "Recast's"}, 1, "%"},
     {{"", "Peak MB"}, 1, ""},
     {{"", "Recast's"}, 1, ""},
     {{"Over", "Recast's"}, 2, "x"}},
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
    const BenchDrag *drag = &row->drag;
    if (bench_slope_or_step_ms(drag) > 0)
        printf("  Sliders  slope %.2f ms, step %.2f, height %.2f, radius %.2f\n",
               bench_slider_ms(drag, BENCH_SLIDER_SLOPE), bench_slider_ms(drag, BENCH_SLIDER_STEP),
               bench_slider_ms(drag, BENCH_SLIDER_HEIGHT), bench_slider_ms(drag, BENCH_SLIDER_RADIUS));
    fflush(stdout);
}

static void print_line(const Table *table, const char *name, const Figures *figures)
{
    printf("%-*s", NAME_WIDTH, name);
    for (int i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (isnan(figures->values[i]))
            printf("%*s", COLUMN_WIDTH, "-");
        else
            printf("%*.*f%s", COLUMN_WIDTH - (int)strlen(column->unit), column->decimals, figures->values[i],
                   column->unit);
    }
    printf("\n");
}

static void print_table(const Table *table, const char *title, const BenchRow *rows, guint count)
{
    for (int line = 0; line < 2; line++) {
        printf("\n%-*s", NAME_WIDTH, line == 0 ? "" : title);
        for (int i = 0; i < table->column_count; i++)
            printf("%*s", COLUMN_WIDTH, table->columns[i].titles[line]);
    }
    printf("\n");
    Figures mean, least, most;
    for (guint k = 0; k < count; k++) {
        Figures figures = table->figures_of(&rows[k]);
        print_line(table, rows[k].name, &figures);
        for (int i = 0; i < MAX_COLUMNS; i++) {
            double value = figures.values[i];
            mean.values[i] = (k == 0 ? 1 : mean.values[i]) * pow(value, 1.0 / count);
            least.values[i] = k == 0 ? value : fmin(least.values[i], value);
            most.values[i] = k == 0 ? value : fmax(most.values[i], value);
        }
    }
    if (count < 2)
        return;
    print_line(table, "  geometric mean", &mean);
    print_line(table, "  least", &least);
    print_line(table, "  most", &most);
}

void bench_print_tables(const char *title, const BenchRow *rows, guint count)
{
    print_table(&speed_table, title, rows, count);
    print_table(&size_table, title, rows, count);
}
