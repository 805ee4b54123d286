/* navsmith-bench: times Navsmith's bake and Recast's on the same levels in one run. */
#include <locale.h>
#include <stdio.h>

#include "crowd.h"
#include "level-sets.h"
#include "report.h"

enum {
    EXIT_USAGE = 2,
    MAX_SETS = 4,
};

typedef struct Options {
    int repeats;
    gboolean seven;
    gboolean dense;
    gboolean art;
    gboolean carve;
    gboolean crate;
    gboolean crowd;
    gboolean jams;
    BenchJamOptions jam;
    gboolean paths;
    gboolean leaps;
    gboolean times;
    gboolean sight;
    gboolean scaling;
    int agents;
    int ticks;
    gboolean no_recast;
    gboolean no_threads;
    gboolean no_slider;
    char *chart;
    char *path_case;
    char **levels;
} Options;

#ifdef HAVE_RECAST
static BenchResult (*const bake_recast)(const BenchScene *) = bench_bake_recast;
#else
static BenchResult (*const bake_recast)(const BenchScene *) = NULL;
#endif

static BenchResult bake_on_one_thread(const BenchScene *scene)
{
    return bench_bake_navsmith(scene, 1);
}

/* The first bake also counts memory. It is the cold one, so it would seldom be the best anyway. */
static void improve(BenchResult *best, BenchResult (*bake)(const BenchScene *), const BenchScene *scene)
{
    gboolean first = best->ms == 0;
    if (first)
        bench_start_counting();
    BenchResult result = bake(scene);
    result.peak_bytes = first ? bench_stop_counting() : best->peak_bytes;
    if (first || result.ms < best->ms)
        *best = result;
}

static BenchRow measure(const BenchScene *scene, const Options *options, gboolean with_sliders)
{
    BenchRow row = {.name = g_strdup(scene->name), .triangle_count = scene->triangle_count};
    /* The bakers take turns, so that a busy spell on the machine falls on both. */
    for (int i = 0; i < options->repeats; i++) {
        improve(&row.navsmith, bake_on_one_thread, scene);
        if (bake_recast && !options->no_recast)
            improve(&row.recast, bake_recast, scene);
        if (!options->no_threads)
            bench_keep_least(&row.two_threads_ms, bench_bake_navsmith(scene, 2).ms);
    }
    for (int i = 0; i < options->repeats && with_sliders; i++)
        bench_drag_sliders(scene, &row.drag);
    return row;
}

static gboolean parse_options(Options *options, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"seven", 0, 0, G_OPTION_ARG_NONE, &options->seven, "Add the seven public levels in ../shared/levels",
         NULL},
        {"dense", 0, 0, G_OPTION_ARG_NONE, &options->dense, "Add the four dense levels there", NULL},
        {"art", 0, 0, G_OPTION_ARG_NONE, &options->art,
         "Add a level of two million triangles in props, and time moving one", NULL},
        {"carve", 0, 0, G_OPTION_ARG_NONE, &options->carve,
         "Time moving a carving crate instead, by default on the seven levels", NULL},
        {"crate", 0, 0, G_OPTION_ARG_NONE, &options->crate,
         "Time moving a crate instead, in a level of 100 m and in one of 1 km", NULL},
        {"crowd", 0, 0, G_OPTION_ARG_NONE, &options->crowd,
         "Time a crowd against DetourCrowd instead, by default 1,000 and 10,000 agents in yards to fit",
         NULL},
        {"jams", 0, 0, G_OPTION_ARG_NONE, &options->jams,
         "See whether 200 agents all get to random goals instead, or by default through doors", NULL},
        {"jam-radius", 0, 0, G_OPTION_ARG_DOUBLE, &options->jam.radius, "Give those this radius (0.5)",
         "METRES"},
        {"jam-links", 0, 0, G_OPTION_ARG_NONE, &options->jam.with_links, "Let them drop and jump", NULL},
        {"jam-seed", 0, 0, G_OPTION_ARG_INT, &options->jam.seed, "Draw their places from this seed (1)", "N"},
        {"paths", 0, 0, G_OPTION_ARG_NONE, &options->paths,
         "Time paths against Detour instead, by default on the seven levels", NULL},
        {"case", 0, 0, G_OPTION_ARG_STRING, &options->path_case,
         "Time only one case of --paths: bare, links, costs or masks", "NAME"},
        {"leaps", 0, 0, G_OPTION_ARG_NONE, &options->leaps,
         "Time drags of the drop and jump sliders instead, by default on the seven levels", NULL},
        {"times", 0, 0, G_OPTION_ARG_NONE, &options->times,
         "Time Travel Time and chokepoints instead, and hold seconds against simulated agents", NULL},
        {"sight", 0, 0, G_OPTION_ARG_NONE, &options->sight, "Time the overlays of sight instead", NULL},
        {"scaling", 0, 0, G_OPTION_ARG_NONE, &options->scaling,
         "Time bakes of ten times the triangles, the area and the storeys instead", NULL},
        {"agents", 0, 0, G_OPTION_ARG_INT, &options->agents, "Put N agents in the crowd", "N"},
        {"ticks", 0, 0, G_OPTION_ARG_INT, &options->ticks, "Run the crowd for N ticks (1200)", "N"},
        {"repeats", 'n', 0, G_OPTION_ARG_INT, &options->repeats, "Take the best of N bakes (3)", "N"},
        {"no-recast", 0, 0, G_OPTION_ARG_NONE, &options->no_recast, "Leave Recast out", NULL},
        {"no-threads", 0, 0, G_OPTION_ARG_NONE, &options->no_threads, "Leave the two-thread runs out", NULL},
        {"no-slider", 0, 0, G_OPTION_ARG_NONE, &options->no_slider, "Leave the sliders out", NULL},
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &options->chart, "Draw the bake's ratios as an SVG", "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->levels, NULL, "[LEVEL...]"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *summary = g_strdup_printf(
        "Times the bake, for the default agent, against Recast's.\n"
        "A LEVEL is a level or mesh FILE, FILE:SCALE, or a generated scene:\n%s.\n"
        "With none, it does --seven --dense --art; small scenes stand in for levels that are absent.",
        bench_scene_describe_generated());
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return FALSE;
    if (options->repeats >= 1 && options->ticks >= 1 && options->agents >= 0)
        return TRUE;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s must be at least 1",
                options->repeats < 1 ? "--repeats"
                : options->ticks < 1 ? "--ticks"
                                     : "--agents");
    return FALSE;
}

static gboolean names_levels(const Options *options)
{
    return options->seven || options->dense || options->art || options->levels;
}

static guint list_sets(const Options *options, BenchSet sets[MAX_SETS])
{
    guint count = 0;
    if (options->seven)
        sets[count++] = bench_seven_set;
    if (options->dense)
        sets[count++] = bench_dense_set;
    if (options->levels)
        sets[count++] = (BenchSet){"", (const char *const *)options->levels};
    if (options->art)
        sets[count++] = bench_art_set;
    return count;
}

/* The seven, unless others are named. */
static GStrv list_levels(const Options *options)
{
    BenchSet sets[MAX_SETS] = {bench_seven_set};
    guint count = names_levels(options) ? list_sets(options, sets) : 1;
    g_autoptr(GStrvBuilder) levels = g_strv_builder_new();
    for (guint i = 0; i < count; i++)
        g_strv_builder_addv(levels, (const char **)sets[i].levels);
    return g_strv_builder_end(levels);
}

static void clear_row(gpointer row)
{
    g_free(((BenchRow *)row)->name);
}

static gboolean run_carve(const Options *options, GError **error)
{
    g_auto(GStrv) levels = list_levels(options);
    printf("Navsmith %s, best of %d\n\n", nav_version(), options->repeats);
    bench_print_carve_heading();
    double logarithms = 0;
    for (char **level = levels; *level; level++) {
        g_autoptr(BenchScene) scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        logarithms += log(bench_print_carve(scene, options->repeats));
    }
    printf("%-58s %8.3f%%\n\n", "geometric mean", 100 * exp(logarithms / g_strv_length(levels)));
    for (guint side = 120; side <= 960 && !options->levels; side *= 2) {
        g_autoptr(BenchScene) scene = bench_scene_generate_yard(side);
        bench_print_carve(scene, options->repeats);
    }
    return TRUE;
}

static gboolean run_crowd(const Options *options, GError **error)
{
    g_auto(GStrv) levels = names_levels(options) ? list_levels(options) : NULL;
    BenchJamOptions jam = options->jam;
    jam.agents = options->agents;
    if (options->jams)
        return bench_print_jams(levels, &jam, error);
    return bench_print_crowds(levels, options->agents, options->ticks,
                              (BenchCrowdPeers){!options->no_recast, !options->no_threads}, error);
}

static gboolean run_paths(const Options *options, GError **error)
{
    g_auto(GStrv) levels = list_levels(options);
    printf("Navsmith %s, best of %d\n\n", nav_version(), options->repeats);
    return bench_print_paths(levels, options->path_case, options->repeats, !options->no_recast, error);
}

static gboolean run_leaps(const Options *options, GError **error)
{
    g_auto(GStrv) levels = list_levels(options);
    printf("Navsmith %s, best of %d\n\n", nav_version(), options->repeats);
    bench_print_leaps_heading();
    double logarithms = 0;
    for (char **level = levels; *level; level++) {
        g_autoptr(BenchScene) scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        logarithms += log(bench_print_leaps(scene, options->repeats, !options->no_recast));
    }
    if (isfinite(logarithms))
        printf("\nGeometric mean: %.2fx\n", exp(logarithms / g_strv_length(levels)));
    return TRUE;
}

static gboolean run_times(const Options *options, GError **error)
{
    g_auto(GStrv) levels = list_levels(options);
    printf("Navsmith %s, best of %d\n\n", nav_version(), options->repeats);
    bench_print_times_heading();
    for (char **level = levels; *level; level++) {
        g_autoptr(BenchScene) scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        bench_print_times(scene, FALSE, options->repeats);
        bench_print_times(scene, TRUE, options->repeats);
    }
    return TRUE;
}

static gboolean run_sight(const Options *options, GError **error)
{
    g_auto(GStrv) levels = list_levels(options);
    printf("Navsmith %s, best of %d\n\n", nav_version(), options->repeats);
    return bench_print_sight(levels, options->repeats, error);
}

static guint list_default_sets(BenchSet sets[MAX_SETS])
{
    guint count = 0;
    if (bench_has_public_levels()) {
        sets[count++] = bench_seven_set;
        sets[count++] = bench_dense_set;
    } else {
        sets[count++] = bench_small_set;
    }
    sets[count++] = bench_art_set;
    return count;
}

static gboolean measure_set(const BenchSet *set, const Options *options, GArray *rows, GError **error)
{
    /* Drags on the art level would take longer than all the rest. */
    gboolean with_sliders = !options->no_slider && set->levels != bench_art_set.levels;
    for (const char *const *level = set->levels; *level; level++) {
        g_autoptr(BenchScene) scene = bench_scene_open(*level, error);
        if (!scene)
            return FALSE;
        BenchRow row = measure(scene, options, with_sliders);
        bench_print_details(&row);
        g_array_append_val(rows, row);
    }
    return TRUE;
}

static gboolean run_bakes(const Options *options, GError **error)
{
    BenchSet sets[MAX_SETS];
    guint count = names_levels(options) ? list_sets(options, sets) : list_default_sets(sets);
    guint starts[MAX_SETS + 1] = {0};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(BenchRow));
    g_array_set_clear_func(rows, clear_row);
    printf("Navsmith %s, best of %d%s\n\n", nav_version(), options->repeats,
           bake_recast ? "" : ", built without Recast");
    for (guint i = 0; i < count; i++) {
        if (!measure_set(&sets[i], options, rows, error))
            return FALSE;
        starts[i + 1] = rows->len;
    }
    for (guint i = 0; i < count; i++)
        bench_print_tables(sets[i].title, &g_array_index(rows, BenchRow, starts[i]),
                           starts[i + 1] - starts[i]);
    if (options->art || !names_levels(options))
        bench_print_prop_moves(options->repeats);
    return !options->chart ||
           bench_write_chart((const BenchRow *)rows->data, rows->len, options->chart, error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    Options options = {.repeats = 3, .ticks = 1200, .jam = {.seed = 1, .radius = 0.5}};
    g_autoptr(GError) error = NULL;
    gboolean done = parse_options(&options, argv, &error);
    if (done && options.crate)
        bench_print_crate_moves(options.repeats);
    else if (done && options.scaling)
        bench_print_scaling(options.repeats);
    else if (done && (options.crowd || options.jams))
        done = run_crowd(&options, &error);
    else if (done && options.paths)
        done = run_paths(&options, &error);
    else if (done && options.times)
        done = run_times(&options, &error);
    else if (done && options.sight)
        done = run_sight(&options, &error);
    else if (done && options.leaps)
        done = run_leaps(&options, &error);
    else if (done)
        done = options.carve ? run_carve(&options, &error) : run_bakes(&options, &error);
    g_strfreev(options.levels);
    g_free(options.chart);
    g_free(options.path_case);
    if (!done)
        g_printerr("%s\n", error->message);
    return done ? EXIT_SUCCESS : EXIT_USAGE;
}
