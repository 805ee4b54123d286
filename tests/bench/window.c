/* navsmith-bench-window [--table] [LEVEL [STEP…]]: how long the real window takes to show a change in a large
 * level, and the longest that its main thread stalls meanwhile. LEVEL is "boxes" (the default), "district",
 * "terrain" or a file. --table prints rows for navsmith-bench-all instead. */
#include <stdio.h>

#include "app/application.h"
#include "inputs.h"
#include "stalls.h"
#include "window-bench.h"

static gboolean set_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

void run_for(guint ms)
{
    gboolean is_over = FALSE;
    g_timeout_add(ms, set_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

static gboolean is_working(const Bench *bench)
{
    return ns_live_bake_get_busy(bake_of(bench)) || ns_document_is_saving(document_of(bench)) ||
           ns_path_preview_get(ns_workspace_get_path(bench->workspace))->is_pending ||
           ns_markup_preview_is_busy(ns_workspace_get_markup(bench->workspace)) ||
           ns_reach_preview_is_busy(ns_workspace_get_reach(bench->workspace)) ||
           ns_viewport_is_behind(bench->viewport) ||
           ns_live_report_get_state(ns_workspace_get_report(bench->workspace)) == NS_REPORT_BUSY;
}

void settle(const Bench *bench)
{
    do
        run_for(FRAME_MS);
    while (is_working(bench));
}

void start_clock(Bench *bench)
{
    bench->changed_at = g_get_monotonic_time();
    bench->rasterising_before = stalls_get().rasterising;
    bench->view = bench->whole = (Latency){0, 0};
}

static void painted(Bench *bench)
{
    if (!bench->changed_at || ns_viewport_is_behind(bench->viewport))
        return;
    Latency latency = {(g_get_monotonic_time() - bench->changed_at) / 1e3,
                       stalls_get().rasterising - bench->rasterising_before};
    if (bench->view.total == 0 && ns_live_bake_is_view_current(bake_of(bench)))
        bench->view = latency;
    if (bench->whole.total == 0 && ns_live_bake_get_current_mesh(bake_of(bench)))
        bench->whole = latency;
}

static void print_latency(Latency latency)
{
    if (latency.total > 0)
        printf("%9.0f%7.0f", latency.total, latency.total - latency.rasterising);
    else
        printf("%16s", "");
}

/* In MB, since the last call. */
static double take_peak_memory(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    FILE *reset = fopen("/proc/self/clear_refs", "w");
    if (reset) {
        fputs("5", reset);
        (void)fclose(reset);
    }
    return line ? g_ascii_strtod(line + strlen("VmHWM:"), NULL) / 1024 : NAN;
}

static void measure(Bench *bench, const BenchStep *step)
{
    take_peak_memory();
    stalls_reset();
    gint64 start = g_get_monotonic_time();
    step->run(bench);
    settle(bench);
    Stalls stalls = stalls_get();
    if (bench->prints_table) {
        printf("%s\t%ld\t%ld\t%ld\t%ld", step->label,
               lround((g_get_monotonic_time() - start) / 1e3 - stalls.rasterising),
               lround(take_peak_memory()), lround(stalls.longest), lround(stalls.longest_cpu));
    } else {
        printf("%-21s%7.1f%7.1f%9.0f", step->label, stalls.longest, stalls.longest_cpu, stalls.longest_frame);
        print_latency(bench->view);
        print_latency(bench->whole);
    }
    printf("\n");
    (void)fflush(stdout);
    bench->changed_at = 0;
    bench->view = bench->whole = (Latency){0, 0};
}

/* It first waits for the autosave, the smooth picture, and what lingers after an edit. */
static void measure_idle(void)
{
    run_for(2000);
    for (int tries = 0; tries == 0 || (tries < 8 && stalls_get().wakes > 1); tries++) {
        stalls_reset();
        run_for(600);
    }
    stalls_reset();
    clock_t start = clock();
    run_for(1000);
    printf("Idle for a second: %u wakes, %u frames, %.1f ms of CPU\n", stalls_get().wakes - 1,
           stalls_get().frames, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

static void print_heading(void)
{
    printf("Milliseconds; \"net\" leaves out software rasterising\n");
    printf("%-21s%14s%9s%16s%16s\n", "", "Net stall", "Longest", "View shown", "All shown");
    printf("%-21s%7s%7s%9s%9s%7s%9s%7s\n", "", "wall", "CPU", "raster", "wall", "net", "wall", "net");
}

static void run_steps(Bench *bench, const char *const *keys)
{
    if (!bench->prints_table)
        print_heading();
    for (const BenchStep *step = BENCH_STEPS; step->key; step++) {
        if (g_str_equal(step->key, "close") && !bench->prints_table &&
            (!keys[0] || g_strv_contains(keys, "idle")))
            measure_idle();
        if (step->is_always_run || !keys[0] || g_strv_contains(keys, step->key))
            measure(bench, step);
    }
}

static gboolean is_step(const char *key)
{
    for (const BenchStep *step = BENCH_STEPS; step->key; step++)
        if (g_str_equal(key, step->key))
            return TRUE;
    return g_str_equal(key, "idle");
}

static char *find_level(const char *level, const char *folder)
{
    if (g_str_equal(level, "boxes"))
        return bench_write_boxes(folder);
    if (g_str_equal(level, "district"))
        return bench_write_district(folder, 400);
    return g_str_equal(level, "terrain") ? bench_write_terrain(folder, 1000000) : g_strdup(level);
}

int main(int argc, char **argv)
{
    gboolean prints_table = argc > 1 && g_str_equal(argv[1], "--table");
    argc -= prints_table;
    argv += prints_table;
    for (int i = 2; i < argc; i++) {
        if (!is_step(argv[i])) {
            g_printerr("There is no step \"%s\". See tests/bench/window-steps.c\n", argv[i]);
            return EXIT_FAILURE;
        }
    }
    g_autoptr(AdwApplication) application = ns_application_new();
    if (!g_application_register(G_APPLICATION(application), NULL, NULL))
        return EXIT_FAILURE;
    g_autofree char *folder = g_dir_make_tmp("navsmith-bench-XXXXXX", NULL);
    g_autofree char *level = find_level(argc > 1 ? argv[1] : "boxes", folder);
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(level);

    NsWindow *window = ns_window_new(GTK_APPLICATION(application));
    Bench bench = {
        window,           ns_window_get_workspace(window), ns_window_get_viewport(window), .file = file,
        .folder = folder, .prints_table = prints_table};
    gtk_window_present(GTK_WINDOW(window));
    run_for(500);
    stalls_watch(GTK_WINDOW(window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(painted), &bench);
    run_steps(&bench, (const char *const *)argv + MIN(argc, 2));
    gtk_window_destroy(GTK_WINDOW(window));
    bench_remove_folder(folder);
    return EXIT_SUCCESS;
}
