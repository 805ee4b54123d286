/* Paths on the grid maps of pathfinding benchmarks. */
#include "command.h"

#define MAP_HEADER "type octile\nheight 3\nwidth 5\nmap\n"

static void test_map(void)
{
    write_file("hall.map", MAP_HEADER "...@.\r\n.T.@.\n...@.\n\n");
    check_command("path hall.map --from 0,0,1 --to 1,0,2", 0,
                  "2.00 m in 1.6 s\n  0, 0, 1\n  0, 0, 2\n  1, 0, 2\n");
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
        {"", "bad.map: the file is empty"},
        {"height 3\n", "bad.map:1: "},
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
    g_test_add_func("/cli-maps/map", test_map);
    g_test_add_func("/cli-maps/bad-maps", test_bad_maps);
    g_test_add_data_func("/cli-maps/scenario/arena", "arena", test_scenario);
    g_test_add_data_func("/cli-maps/scenario/den", "den520d", test_scenario);
    g_test_add_data_func("/cli-maps/scenario/rooms", "32room_000", test_scenario);
    g_test_add_data_func("/cli-maps/scenario/maze", "maze-400-4", test_scenario);
    return g_test_run();
}
