/* navsmith-bench-window [LEVEL [STEP…]]: how long the real window takes to show a change in a large level,
 * and the longest that its main thread stalls meanwhile. LEVEL is "boxes" (the default), "terrain" or a file.
 */
#include <glib/gstdio.h>
#include <stdio.h>

#include "app/application.h"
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
    return ns_live_bake_get_busy(bake_of(bench)) || ns_viewport_is_behind(bench->viewport) ||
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

static void measure(Bench *bench, const BenchStep *step)
{
    stalls_reset();
    step->run(bench);
    settle(bench);
    Stalls stalls = stalls_get();
    printf("%-21s%7.1f%7.1f%9.0f", step->label, stalls.longest, stalls.longest_cpu, stalls.longest_frame);
    print_latency(bench->view);
    print_latency(bench->whole);
    printf("\n");
    bench->changed_at = 0;
    bench->view = bench->whole = (Latency){0, 0};
}

/* It first waits for the smooth picture, and for what lingers after an edit. */
static void measure_idle(void)
{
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

static void run_steps(Bench *bench, const char *const *keys)
{
    printf("Milliseconds; \"net\" leaves out software rasterising\n");
    printf("%-21s%14s%9s%16s%16s\n", "", "Net stall", "Longest", "View shown", "All shown");
    printf("%-21s%7s%7s%9s%9s%7s%9s%7s\n", "", "wall", "CPU", "raster", "wall", "net", "wall", "net");
    for (const BenchStep *step = BENCH_STEPS; step->key; step++) {
        if (g_str_equal(step->key, "close") && (!keys[0] || g_strv_contains(keys, "idle")))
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

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        if (!is_step(argv[i])) {
            g_printerr("There is no step \"%s\". See tests/bench/window-steps.c\n", argv[i]);
            return EXIT_FAILURE;
        }
    }
    g_autoptr(AdwApplication) application = ns_application_new();
    if (!g_application_register(G_APPLICATION(application), NULL, NULL))
        return EXIT_FAILURE;
    const char *level = argc > 1 ? argv[1] : "boxes";
    g_autofree char *folder = g_dir_make_tmp("navsmith-bench-XXXXXX", NULL);
    g_autofree char *made = g_str_equal(level, "boxes") ? bench_write_boxes(folder) : NULL;
    if (g_str_equal(level, "terrain"))
        made = bench_write_terrain(folder);
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(made ? made : level);

    NsWindow *window = ns_window_new(GTK_APPLICATION(application));
    Bench bench = {window, ns_window_get_workspace(window), ns_window_get_viewport(window), .file = file};
    gtk_window_present(GTK_WINDOW(window));
    run_for(500);
    stalls_watch(GTK_WINDOW(window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(painted), &bench);
    run_steps(&bench, (const char *const *)argv + MIN(argc, 2));
    gtk_window_destroy(GTK_WINDOW(window));
    if (made)
        g_remove(made);
    g_rmdir(folder);
    return EXIT_SUCCESS;
}
