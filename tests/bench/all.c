/* navsmith-bench-all: the time and the peak memory of each feature, on a small input and on one ten times as
 * large. */
#include "all.h"

#include <locale.h>
#include <stdio.h>

#include "inputs.h"

enum {
    EXIT_USAGE = 2,
    LOTS = 40,
    TRIANGLES = 50000,
    ROOMS = 64,
    KEYS = 20,
    CUTS = 100,
    TILES = 100000,
    BRUSH_ROOMS = 100,
    SAMPLES = 100000,
    NODES = 1000,
    LIFTS = 40,
    PENS = 100,
};

/* A row is marked if it grows by more than this, and is slow enough to matter; or if it stalls the window. */
#define MOST_GROWTH 15.0
#define NOTABLE_MS 20.0
#define MOST_STALL_MS 33.0

void bench_print_heading(const char *title, gboolean has_stalls)
{
    printf("\n%-34s%18s%8s%16s%s\n", title, "ms", "", "Peak MB", has_stalls ? "   Longest stall, ms" : "");
    printf("%-34s%9s%9s%8s%8s%8s%s\n", "", "small", "large", "growth", "small", "large",
           has_stalls ? "   small  large  CPU" : "");
}

void bench_print_row(const char *label, const BenchCost costs[BENCH_SIZES], gboolean has_stalls)
{
    double growth = costs[1].ms / costs[0].ms;
    printf("%-34s%9.1f%9.1f%7.1fx%8.1f%8.1f", label, costs[0].ms, costs[1].ms, growth, costs[0].megabytes,
           costs[1].megabytes);
    if (has_stalls)
        printf("%8.0f%7.0f%5.0f", costs[0].stall_ms, costs[1].stall_ms, costs[1].stall_cpu_ms);
    gboolean is_marked = (growth > MOST_GROWTH && costs[1].ms > NOTABLE_MS) ||
                         MAX(costs[0].stall_ms, costs[1].stall_ms) > MOST_STALL_MS;
    printf("%s\n", is_marked ? " !" : "");
    (void)fflush(stdout);
}

static char *format_point(NavVec3 point)
{
    return g_strdup_printf("%g,%g,%g", point.x, point.y, point.z);
}

/* To where it is found when the folder is $XDG_DATA_HOME. */
static void copy_plugin(const char *folder)
{
    g_autoptr(GFile) plugin = g_file_new_for_path(NS_COVER_PLUGIN);
    g_autofree char *name = g_file_get_basename(plugin);
    g_autofree char *plugins = g_build_filename(folder, "navsmith", "plugins", NULL);
    g_autoptr(GFile) copy = g_file_new_build_filename(plugins, name, NULL);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(plugins, 0700);
    if (!g_file_copy(plugin, copy, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, &error))
        g_error("%s", error->message);
}

static BenchInputs write_inputs(const char *parent, const char *name, guint scale)
{
    BenchInputs inputs = {g_build_filename(parent, name, NULL), .lots = scale * LOTS};
    NavVec3 corner;
    g_mkdir_with_parents(inputs.folder, 0700);
    inputs.district = bench_write_district(inputs.folder, inputs.lots);
    g_free(bench_write_queries(inputs.folder, inputs.lots));
    g_free(bench_write_terrain(inputs.folder, scale * TRIANGLES));
    g_free(bench_write_pits(inputs.folder, scale * CUTS));
    g_free(bench_write_dungeon(inputs.folder, scale * ROOMS, scale * KEYS));
    g_free(bench_write_map(inputs.folder, scale * TILES, &corner));
    g_free(bench_write_brushes(inputs.folder, scale * BRUSH_ROOMS));
    g_free(bench_write_heightmap(inputs.folder, scale * SAMPLES));
    g_free(bench_write_fbx(inputs.folder, scale * NODES));
    g_free(bench_write_lifts(inputs.folder, scale * LIFTS));
    g_free(bench_write_fences(inputs.folder, scale * PENS));
    copy_plugin(inputs.folder);
    inputs.far_street = format_point(bench_get_street_corner(inputs.lots, inputs.lots - 1));
    inputs.far_tile = format_point(corner);
    return inputs;
}

static void clear_inputs(BenchInputs *inputs)
{
    g_free(inputs->folder);
    g_free(inputs->district);
    g_free(inputs->far_street);
    g_free(inputs->far_tile);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    gboolean commands = FALSE, library = FALSE, window = FALSE;
    g_autofree char *only = NULL;
    g_autofree char *kept = NULL;
    const GOptionEntry entries[] = {
        {"commands", 0, 0, G_OPTION_ARG_NONE, &commands, "Time the command line", NULL},
        {"library", 0, 0, G_OPTION_ARG_NONE, &library, "Time libnavcore", NULL},
        {"window", 0, 0, G_OPTION_ARG_NONE, &window, "Time the window", NULL},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Only the rows with this in their labels", "TEXT"},
        {"keep", 0, 0, G_OPTION_ARG_FILENAME, &kept, "Write the inputs here, and leave them", "FOLDER"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context,
                                 "Times each feature on a small input and on one ten times as large.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *folder = NULL;
    if (g_option_context_parse(context, &argc, &argv, &error) && argc == 1)
        folder = kept ? g_canonicalize_filename(kept, NULL) : g_dir_make_tmp("navsmith-bench-XXXXXX", &error);
    if (!folder) {
        g_printerr("%s\n", error ? error->message : "It takes only options; see --help");
        return EXIT_USAGE;
    }

    BenchInputs inputs[BENCH_SIZES] = {write_inputs(folder, "small", 1), write_inputs(folder, "large", 10)};
    gboolean all = !commands && !library && !window;
    printf("A district of %d or %d lots with 25 items each. ! marks growth over %gx, or a stall over %g ms\n",
           LOTS, 10 * LOTS, MOST_GROWTH, MOST_STALL_MS);
    /* A child's peak memory starts from its parent's, so the library comes last. */
    if (all || commands)
        bench_time_commands(inputs, only);
    if (all || window)
        bench_time_window(inputs, only);
    if (all || library)
        bench_time_library(inputs, only);
    for (int size = 0; size < BENCH_SIZES; size++) {
        if (!kept)
            bench_remove_folder(inputs[size].folder);
        clear_inputs(&inputs[size]);
    }
    if (!kept)
        bench_remove_folder(folder);
    return EXIT_SUCCESS;
}
