#include "command.h"
#include "file/json.h"

#define ISLANDS                                                                                              \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [5, 0, 5], 'size': [4, 2, 4]}]")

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
    check_command("path keep.navmesh --queries queries.txt", 0,
                  "complete: 1.00 m in 0.8 s\ncomplete: 2.00 m in 1.1 s\n");
    check_command("path --help", 0, "--queries");
}

static void test_a_level_and_its_asset_have_one_grid(void)
{
    write_file("yard.navlevel", LEVEL("'agent_types': [{'name': 'Man'}, {'name': 'Rat', 'radius': 0.2}], "
                                      "'grid': {'neighbours': 4}, 'objects': [" FLOOR "]"));
    check_command("bake yard.navlevel -o yard.navmesh", 0, "yard.navmesh");
    const char *const inputs[] = {"yard.navlevel", "yard.navmesh", "yard.navlevel --agent-type Rat",
                                  "yard.navmesh --agent-type Rat"};
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *command =
            g_strdup_printf("path %s --from 0.5,0,0.5 --to 3.5,0,4.5 --graph grid", inputs[i]);
        check_command(command, 0, "complete: 7.00 m");
    }
}

static void test_ends_behind_a_wall(void)
{
    write_file("keep.navlevel", LEVEL("'objects': [" FLOOR
                                      ", {'shape': 'box', 'position': [9.2, 1, 0], 'size': [0.2, 2, 20]}]"));
    check_command("path keep.navlevel --from 0,0,0 --to 9.6,0,0", 1, "invalid: an end has no mesh in sight");
    check_command("path keep.navlevel --from 0,0.5,0 --to 9.6,0,0 --json", 1,
                  "\"start_moved\": 0.5, \"goal_moved\": null");
    check_command("bake keep.navlevel -o keep.navmesh", 0, "Wrote");
    check_command("path keep.navmesh --from 0,0.5,0 --to 9.6,0,0", 0,
                  "; the start was moved 0.50 m; the goal was moved 1.0");
}

static void test_bake_warns_of_the_geometry(void)
{
    write_file("floor.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n");
    write_file("wall.obj", "v -5 -5 0\nv 5 -5 0\nv 5 5 0\nv -5 5 0\nf 1 2 3 4\n");
    write_file("sky.navlevel",
               LEVEL("'objects': [" FLOOR ", {'name': 'Sky', 'shape': 'box', 'size': [60, 60, 60]}]"));
    check_command_warns("bake floor.obj --scale 100 --radius 2", 0, "1000 m across");
    check_command_warns("bake wall.obj", 0, "on its side");
    check_command_warns("bake sky.navlevel", 0, "“Sky”: It is a closed shell");
}

static void test_strict_counts_what_loading_warns_of(void)
{
    write_file("keep.navlevel",
               LEVEL("'agent_types': [{'name': 'Cat', 'raduis': 2}], 'objects': [" FLOOR "]"));
    check_command_warns("check keep.navlevel", 0, "raduis");
    check_command("check keep.navlevel --strict --format junit", 1, "<failure type=\"unknown_key\"");
}

static void test_other_files_are_kept(void)
{
    write_file("keep.navlevel", LEVEL("'objects': [" FLOOR "]"));
    write_file("other.json", LEVEL("'objects': []"));
    write_file("art.obj", "v 0 0 0\n");
    check_command("bake keep.navlevel -o other.json", 2, "must not replace a level");
    check_command("simulate keep.navlevel --seconds 1 --trace art.obj", 2, "must not replace a mesh file");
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
    check_command("simulate yard.navlevel --seconds 1 --trace yard.navlevel", 2, "the level's own file");
}

static void test_simulate_names_a_blockage(void)
{
    write_file("plank.navlevel",
               LEVEL("'objects': [{'name': 'Plank', 'shape': 'box', 'position': [0, -0.1, 0], 'size': [20, "
                     "0.2, 1.4]}], "
                     "'agents': [{'name': 'A', 'position': [-5, 0, 0], 'destination': [9, 0, 0]}, "
                     "{'name': 'B', 'position': [9, 0, 0], 'destination': [-9, 0, 0]}]"));
    check_command("simulate plank.navlevel --seconds 20", 0, "; there is no room to pass at ");
    g_autofree char *text = run_command("simulate plank.navlevel --seconds 20 --json", 0);
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    for (size_t i = 0; i < 2; i++) {
        json_t *agent = json_array_get(json_object_get(json, "agents"), i);
        g_assert_cmpstr(json_string_value(json_object_get(agent, "status")), ==, "blocked");
        g_assert_cmpfloat_with_epsilon(
            json_number_value(json_array_get(json_object_get(agent, "blocked_at"), 0)), 2.5, 2.5);
    }
}

/* There are more of them than the summary holds in memory. */
static void test_simulate_lists_all_that_were_spawned(void)
{
    write_file("lane.navlevel",
               LEVEL("'objects': [" FLOOR
                     "], 'routes': [{'name': 'Lane', 'mode': 'once', 'points': [[0, 0, 0], [3, 0, 0]]}], "
                     "'spawns': [{'name': 'Gate', 'position': [0, 0, 0], 'interval': 0.6, 'route': 'Lane', "
                     "'vanish_at_end': true}]"));
    g_autofree char *text = run_command("simulate lane.navlevel --seconds 900 --json", 0);
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    json_t *agents = json_object_get(json, "agents");
    g_assert_cmpuint(json_array_size(agents), ==, 1500);
    for (size_t i = 0; i < json_array_size(agents); i++) {
        g_autofree char *name = g_strdup_printf("Gate #%zu", i + 1);
        g_assert_cmpstr(json_string_value(json_object_get(json_array_get(agents, i), "name")), ==, name);
    }
    g_assert_cmpstr(json_string_value(json_object_get(json_array_get(agents, 0), "status")), ==, "vanished");
    g_assert_cmpstr(json_string_value(json_object_get(json_array_get(agents, 1499), "status")), ==, "moving");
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
    check_command("path keep.navlevel --from 50,0,0 --to -5,0,5 --explain", 1,
                  "The start is off the navmesh. No surface");
    check_command("path keep.navlevel --from -5,0,5 --to 5,1,5 --explain --json", 1, "\"loose_end\": null");
    write_file("pole.navlevel",
               LEVEL("'objects': [" FLOOR ", {'name': 'Pole', 'shape': 'box', 'size': [0.6, 8, 0.6]}]"));
    check_command("path pole.navlevel --from -5,0,5 --to 0,4,0 --explain --json", 1,
                  "\"The goal is off the navmesh. 0.30 m from");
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli/answers", test_answers);
    g_test_add_func("/cli/grid", test_a_level_and_its_asset_have_one_grid);
    g_test_add_func("/cli/explain", test_explain);
    g_test_add_func("/cli/refusals", test_refusals);
    g_test_add_func("/cli/simulate", test_simulate);
    g_test_add_func("/cli/simulate-names-a-blockage", test_simulate_names_a_blockage);
    g_test_add_func("/cli/simulate-lists-all-that-were-spawned", test_simulate_lists_all_that_were_spawned);
    g_test_add_func("/cli/ends-behind-a-wall", test_ends_behind_a_wall);
    g_test_add_func("/cli/bake-warns", test_bake_warns_of_the_geometry);
    g_test_add_func("/cli/strict", test_strict_counts_what_loading_warns_of);
    g_test_add_func("/cli/other-files", test_other_files_are_kept);
    return g_test_run();
}
