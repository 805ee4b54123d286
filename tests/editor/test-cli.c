#include <sys/wait.h>

#include "support.h"

#define ISLANDS                                                                                              \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [5, 0, 5], 'size': [4, 2, 4]}]")

#define MAP_HEADER "type octile\nheight 3\nwidth 5\nmap\n"

/* Gives the output, or the errors if the status is 2. */
static char *run_command(const char *arguments, int status)
{
    g_autofree char *line = g_strconcat(NS_CLI " ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    int result = 0;
    g_assert_true(
        g_spawn_sync(g_get_home_dir(), words, NULL, 0, NULL, NULL, &output, &errors, &result, NULL));
    g_assert_true(WIFEXITED(result));
    g_assert_cmpint(WEXITSTATUS(result), ==, status);
    if (status == 2)
        g_assert_cmpstr(output, ==, "");
    return status == 2 ? g_steal_pointer(&errors) : g_steal_pointer(&output);
}

static void check_command(const char *arguments, int status, const char *expected)
{
    g_autofree char *text = run_command(arguments, status);
    assert_contains(text, expected);
}

static void test_answers(void)
{
    write_file("keep.navlevel", ISLANDS);
    check_command("bake keep.navlevel --json -o keep.navmesh -o keep.obj", 0, "\"islands\": 2");
    check_command("bake keep.navlevel --json --step-height=1", 0, "\"islands\": 1");
    check_command("path keep.navmesh --from -5,0,0 --to -5,0,4 --json", 0, "\"length\": 4,");
    check_command("path keep.navlevel --from -5,0,0 --to 5,1,5", 1, "partial");
    check_command("path keep.navlevel --from -5,0,0 --to 50,0,0", 1, "invalid");
    check_command("probe keep.navlevel --at 5,1.2,5 --json", 0, "\"height\": 1,");
    check_command("probe keep.navlevel --at 9.9,0,0", 1, "not walkable");
    check_command("probe keep.navlevel --at 9.9,0,0 --json", 1,
                  "\"object\": \"Floor\", \"value\": 0.1, \"limit\": 0.5, \"setting\": \"radius\", "
                  "\"edge\": {\"kind\": \"ledge\", \"at\": [10, 0, 0]}");
    check_command("probe keep.obj --scale 2 --at 10,2,10 --json", 0, "\"height\": 2,");
    write_file("queries.txt", "-5 0 0 -5 0 1\n\n-5 0 0 -5 0 2\n");
    check_command("path keep.navmesh --queries queries.txt", 0, "complete: 1.00 m\ncomplete: 2.00 m\n");
    check_command("path --help", 0, "--queries");
}

static void test_simulate(void)
{
    write_file("yard.navlevel",
               LEVEL("'objects': [" FLOOR
                     "], 'agents': [{'name': 'A \\'1\\'', 'position': [0, 0, 0], 'destination': [2, 0, 0]}, "
                     "{'name': 'Lost', 'position': [0, 50, 0]}, {'name': 'Far', 'position': [8, 0, 8], "
                     "'destination': [90, 0, 8]}]"));
    check_command("simulate yard.navlevel --seconds 2 --trace yard.jsonl", 0,
                  "A \"1\": arrived at 2.00, 0.00, 0.00, after 2.0 m\nLost: off mesh at 0.00, 50.00, 0.00, "
                  "after 0.0 m\nFar: unreachable");
    g_autofree char *trace = read_file(test_path("yard.jsonl"));
    g_auto(GStrv) rows = g_strsplit(trace, "\n", -1);
    g_assert_cmpuint(g_strv_length(rows), ==, 3 * 120 + 1);
    assert_contains(rows[0], "\"A \\\"1\\\"\"");
    check_command("simulate yard.navlevel --seconds 2 --json", 0, "\"status\": \"off_mesh\"");
    check_command("simulate yard.navlevel", 2, "--seconds N is missing");
    check_command("simulate yard.navlevel --seconds 1 --trace yard.navlevel", 2, "must not replace a level");
}

static void test_explain(void)
{
    write_file("keep.navlevel", ISLANDS);
    check_command("path keep.navlevel --from -5,0,5 --to 5,1,5 --explain", 1,
                  "\nfix: Raise Step Height from 0.4 to 1 m (");
    check_command("path keep.navlevel --from -5,0,5 --to 5,1,5 --explain --json", 1,
                  "\"setting\": \"step_height\", \"value\": 1,");
    check_command("path keep.navlevel --from -5,0,5 --to -5,0,0 --explain --json", 0,
                  "\"breaks\": [], \"hints\": []");
    check_command("path keep.navlevel --from -5,0,5 --to 50,0,0 --explain", 1, "no fix was found");
    check_command("bake keep.navlevel -o keep.navmesh", 0, "keep.navmesh");
    check_command("path keep.navmesh --from -5,0,5 --to 5,1,5 --explain", 2, "needs a level");
}

static void test_refusals(void)
{
    write_file("keep.navlevel", ISLANDS);
    write_file("junk.navmesh", "junk");
    write_file("queries.txt", "1 2 3 4 5 6\n1 2 3\n");
    check_command("boil keep.navlevel", 2, "boil");
    check_command("bake missing.navlevel", 2, "missing.navlevel");
    check_command("bake keep.navlevel --radius 0", 2, "--radius");
    check_command("bake keep.navlevel --agent-type Ogre", 2, "Ogre");
    check_command("bake keep.navlevel -o keep.txt", 2, "keep.txt");
    check_command("path keep.navlevel --from 1,2 --to 0,0,0", 2, "--from");
    check_command("path keep.navlevel --queries queries.txt", 2, "queries.txt:2");
    check_command("path keep.navlevel --from 0,0,0 --to 0,0,0 --graph grid", 2, "has no grid");
    check_command("path keep.navlevel --from 0,0,0 --to 0,0,0 --graph hex", 2, "--graph");
    check_command("path junk.navmesh --from 0,0,0 --to 0,0,0", 2, "junk.navmesh");
}

static void test_map(void)
{
    write_file("hall.map", MAP_HEADER "...@.\r\n.T.@.\n...@.\n\n");
    check_command("path hall.map --from 0,0,1 --to 1,0,2", 0, "2.00 m\n  0, 0, 1\n  0, 0, 2\n  1, 0, 2\n");
    check_command("path hall.map --from 0,0,0 --to 4,0,0 --json", 1, "[[0, 0, 0], [2, 0, 0]]");
    check_command("path hall.map --from 1,0,1 --to 0,0,0", 1, "invalid");
    check_command("path hall.map --from 0,0,0 --to -1,0,0 --graph grid", 1, "invalid");
    check_command("path hall.map --from 0,0,0 --to 0,0,0 --graph navmesh", 2, "no navmesh");
    check_command("path hall.map --from 0,0,0 --to 0,0,0 --radius 1", 2, "--radius");
    check_command("bake hall.map", 2, "is a map");
}

static void test_bad_maps(void)
{
    static const char *const cases[][2] = {
        {"", "bad.map:1: "},
        {"type octile\nheight -3\n", "bad.map:2: "},
        {"type octile\nheight 3\nwidth 99999999999\n", "bad.map:3: "},
        {"type octile\nheight 3\nwidth 5\n.....\n", "bad.map:4: "},
        {MAP_HEADER "..?..\n", "bad.map:5: the tile at x = 2"},
        {MAP_HEADER ".....\n....\n.....\n", "bad.map:6: the row is 4 wide"},
        {MAP_HEADER ".....\n.....\n", "bad.map:7: the map ends"},
        {MAP_HEADER ".....\n.....\n.....\n.....\n", "bad.map:8: the map goes on"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("bad.map", cases[i][0]);
        check_command("path bad.map --from 0,0,0 --to 0,0,0", 2, cases[i][1]);
    }
}

/* Writes a query for each row of a scenario, and gives their optimal lengths. */
static GArray *write_queries(char *scenario)
{
    GArray *lengths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) queries = g_string_new(NULL);
    for (guint line = 0; scenario; line++) {
        g_auto(GStrv) row = g_strsplit_set(strsep(&scenario, "\n"), " \t", -1);
        /* The rows go by length, so one in ten still has paths of every length. */
        if (g_strv_length(row) != 9 || (line % 10 != 0 && !g_test_thorough()))
            continue;
        double length = g_ascii_strtod(row[8], NULL);
        g_array_append_val(lengths, length);
        g_string_append_printf(queries, "%s 0 %s %s 0 %s\n", row[4], row[5], row[6], row[7]);
    }
    write_file("queries.txt", queries->str);
    return lengths;
}

/* The scenarios are Nathan Sturtevant's, and give six figures. */
static void test_scenario(gconstpointer name)
{
    g_autofree char *map_path = g_strdup_printf(NS_SHARED_DIR "/grids/%s.map", (const char *)name);
    g_autofree char *scenario_path = g_strconcat(map_path, ".scen", NULL);
    g_autofree char *map = NULL;
    g_autofree char *scenario = NULL;
    if (!g_file_get_contents(map_path, &map, NULL, NULL) ||
        !g_file_get_contents(scenario_path, &scenario, NULL, NULL)) {
        g_test_skip_printf("%s is absent", scenario_path);
        return;
    }
    write_file("public.map", map);
    g_autoptr(GArray) lengths = write_queries(scenario);
    g_assert_cmpuint(lengths->len, >, 0);
    g_autofree char *output = run_command("path public.map --queries queries.txt --json", 0);
    char *rest = output;
    for (guint i = 0; i < lengths->len; i++) {
        double optimal = g_array_index(lengths, double, i);
        const char *found = strstr(strsep(&rest, "\n"), "\"length\": ");
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(strchr(found, ' '), NULL), optimal,
                                       1e-5 * optimal + 1e-6);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli/answers", test_answers);
    g_test_add_func("/cli/explain", test_explain);
    g_test_add_func("/cli/refusals", test_refusals);
    g_test_add_func("/cli/map", test_map);
    g_test_add_func("/cli/bad-maps", test_bad_maps);
    g_test_add_data_func("/cli/scenario/arena", "arena", test_scenario);
    g_test_add_data_func("/cli/scenario/den", "den520d", test_scenario);
    g_test_add_data_func("/cli/scenario/rooms", "32room_000", test_scenario);
    g_test_add_data_func("/cli/scenario/maze", "maze-400-4", test_scenario);
    g_test_add_func("/cli/simulate", test_simulate);
    return g_test_run();
}
