/* Times navsmith-cli and the window, each as a process of its own. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "all.h"
#include "inputs.h"
#include "measure.h"

typedef struct Command {
    const char *label;
    const char *words;    /* STREET and TILE stand for the far ones */
    const char *timed_to; /* the start of a line of its output; NULL for its end */
    gboolean is_needed;   /* later ones read what it writes */
    gboolean has_plugin;
} Command;

#define DISTRICT " district.navlevel "
#define EXPLAIN "path" DISTRICT "--from STREET --to " BENCH_PLATFORM " --explain"

static const Command COMMANDS[] = {
    {"bake", .words = "bake" DISTRICT},
    {"bake to .navmesh", .words = "bake" DISTRICT "-o out.navmesh", .is_needed = TRUE},
    {"bake to Detour", .words = "bake" DISTRICT "-o out.bin"},
    {"bake to Godot", .words = "bake" DISTRICT "-o out.tscn"},
    {"bake to glTF, with geometry", .words = "bake" DISTRICT "-o out.glb --option geometry=true",
     .is_needed = TRUE},
    {"bake to JSON", .words = "bake" DISTRICT "-o out.json"},
    {"bake to OBJ", .words = "bake" DISTRICT "-o out.obj"},
    {"bake to a map", .words = "bake" DISTRICT "-o out.svg"},
    {"bake --check", .words = "bake" DISTRICT "-o out.navmesh --check"},
    {"bake a glTF file", .words = "bake out.glb"},
    {"bake an OBJ: 50,000 triangles", .words = "bake terrain.obj"},
    {"bake 100 cuts in one object", .words = "bake pits.navlevel"},
    {"bake an FBX: 1,000 nodes", .words = "bake props.fbx"},
    {"bake a heightmap: 100,000 samples", .words = "bake hills.r16"},
    {"bake a brush map: 100 rooms", .words = "bake brushes.map"},
    {"bake 40 lifts", .words = "bake lifts.navlevel"},
    {"bake vaults: 400 fences", .words = "bake fences.navlevel"},
    {"bake to a plugin's format", .words = "bake" DISTRICT "-o out.cover", .has_plugin = TRUE},
    {"info", .words = "info out.navmesh --json"},
    {"path on a .navmesh", .words = "path out.navmesh --from 1,0,1 --to STREET"},
    {"path: 200 queries", .words = "path out.navmesh --queries queries.txt"},
    {"path: 200 on the grid", .words = "path out.navmesh --queries queries.txt --graph grid"},
    {"path on a map: 100,000 tiles", .words = "path maze.map --from 0,0,0 --to TILE"},
    {"path on a level, partial", .words = "path" DISTRICT "--from STREET --to " BENCH_PLATFORM},
    {"path --explain: the first fix", .words = EXPLAIN, .timed_to = "fix:"},
    {"path --explain: all", .words = EXPLAIN},
    {"probe", .words = "probe" DISTRICT "--at 5,0,5"},
    {"check", .words = "check" DISTRICT},
    {"check: 20 keys and 112 doors", .words = "check dungeon.navlevel"},
    {"zones of the same", .words = "zones dungeon.navlevel"},
    {"check the brush map", .words = "check brushes.map"},
    {"check the lifts", .words = "check lifts.navlevel"},
    {"check the vaults", .words = "check fences.navlevel"},
    {"check with a plugin", .words = "check" DISTRICT, .has_plugin = TRUE},
    {"times of two teams", .words = "times" DISTRICT "--from 1,0,1 --from STREET"},
    {"chokepoints", .words = "chokepoints" DISTRICT},
    {"sight from a point", .words = "sight" DISTRICT "--from 1,0,1"},
    {"sight of the guards", .words = "sight" DISTRICT "--seconds 0"},
    {"sight over a patrol", .words = "sight" DISTRICT "--patrol"},
    {"sight: the longest lines", .words = "sight" DISTRICT "--longest"},
    {"path --unseen", .words = "path" DISTRICT "--from 1,0,1 --to STREET --unseen"},
    {"simulate 20 s", .words = "simulate" DISTRICT "--seconds 20"},
    {"simulate 20 s of the lifts", .words = "simulate lifts.navlevel --seconds 20"},
    {"simulate 20 s of the vaults", .words = "simulate fences.navlevel --seconds 20"},
    {"simulate 5 s, with a trace", .words = "simulate" DISTRICT "--seconds 5 --trace out.jsonl"},
};

typedef struct Child {
    GPid id;
    FILE *output;
    char *line;
    size_t capacity;
} Child;

static Child start(const char *folder, const char *const *words, char **environment, GSpawnFlags flags)
{
    Child child = {0};
    int output;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes(folder, (char **)words, environment, G_SPAWN_DO_NOT_REAP_CHILD | flags,
                                  NULL, NULL, &child.id, NULL, &output, NULL, &error))
        g_error("%s", error->message);
    child.output = fdopen(output, "r");
    return child;
}

static gboolean read_line(Child *child)
{
    return getline(&child->line, &child->capacity, child->output) > 0;
}

/* Gives its peak memory in MB. Status 1 is only an answer of no. */
static double wait_for(Child *child, const char *label)
{
    int status;
    struct rusage usage;
    if (wait4(child->id, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        g_printerr("\"%s\" failed; run it in the folder of --keep to see why\n", label);
        exit(EXIT_FAILURE);
    }
    (void)fclose(child->output);
    free(child->line);
    return usage.ru_maxrss / 1024.0;
}

static BenchCost run_command(const Command *command, const BenchInputs *inputs)
{
    g_autoptr(GString) line = g_string_new(command->words);
    g_string_replace(line, "STREET", inputs->far_street, 0);
    g_string_replace(line, "TILE", inputs->far_tile, 0);
    g_string_prepend(line, "PROGRAM ");
    g_auto(GStrv) words = g_strsplit(g_strchomp(line->str), " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(NS_CLI);

    g_auto(GStrv) environment =
        command->has_plugin ? g_environ_setenv(g_get_environ(), "XDG_DATA_HOME", inputs->folder, TRUE) : NULL;

    double started = bench_now_ms(), ended = NAN;
    Child child = start(inputs->folder, (const char *const *)words, environment, G_SPAWN_STDERR_TO_DEV_NULL);
    while (read_line(&child))
        if (command->timed_to && isnan(ended) && g_str_has_prefix(child.line, command->timed_to))
            ended = bench_now_ms();
    BenchCost cost = {.megabytes = wait_for(&child, line->str)};
    cost.ms = (command->timed_to ? ended : bench_now_ms()) - started;
    return cost;
}

void bench_time_commands(const BenchInputs inputs[BENCH_SIZES], const char *only)
{
    bench_print_heading("Command line", FALSE);
    for (const Command *command = COMMANDS; command < COMMANDS + G_N_ELEMENTS(COMMANDS); command++) {
        gboolean is_wanted = !only || strstr(command->label, only);
        BenchCost costs[BENCH_SIZES];
        for (int size = 0; size < BENCH_SIZES && (is_wanted || command->is_needed); size++)
            costs[size] = run_command(command, &inputs[size]);
        if (is_wanted)
            bench_print_row(command->label, costs, FALSE);
    }
}

/* An array of the cells of each row that navsmith-bench-window --table prints. */
static GPtrArray *run_window(const BenchInputs *inputs)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    Child child =
        start(inputs->folder, (const char *[]){NS_BENCH_WINDOW, "--table", inputs->district, NULL}, NULL, 0);
    while (read_line(&child))
        g_ptr_array_add(rows, g_strsplit(child.line, "\t", -1));
    wait_for(&child, "navsmith-bench-window");
    return rows;
}

void bench_time_window(const BenchInputs inputs[BENCH_SIZES], const char *only)
{
    /* Filling triangles in software would take most of the run, and the cores of the bake. */
    g_setenv("LP_NO_RAST", "true", TRUE);
    bench_print_heading("Window, less rasterising", TRUE);
    g_autoptr(GPtrArray) small = run_window(&inputs[0]);
    g_autoptr(GPtrArray) large = run_window(&inputs[1]);
    for (guint i = 0; i < MIN(small->len, large->len); i++) {
        char **cells[BENCH_SIZES] = {small->pdata[i], large->pdata[i]};
        BenchCost costs[BENCH_SIZES];
        for (int size = 0; size < BENCH_SIZES; size++)
            costs[size] =
                (BenchCost){g_ascii_strtod(cells[size][1], NULL), g_ascii_strtod(cells[size][2], NULL),
                            g_ascii_strtod(cells[size][3], NULL), g_ascii_strtod(cells[size][4], NULL)};
        if (!only || strstr(cells[0][0], only))
            bench_print_row(cells[0][0], costs, TRUE);
    }
}
