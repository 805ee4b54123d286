#include <sys/wait.h>

#include "support.h"

#define ISLANDS                                                                                              \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [5, 0, 5], 'size': [4, 2, 4]}]")

/* `expected` is part of the output, or of the errors if the status is 2. */
static void check_command(const char *arguments, int status, const char *expected)
{
    g_autofree char *line = g_strconcat(NS_CLI " ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    int result = 0;
    g_assert_true(
        g_spawn_sync(g_get_home_dir(), words, NULL, 0, NULL, NULL, &output, &errors, &result, NULL));
    assert_contains(status == 2 ? errors : output, expected);
    g_assert_true(WIFEXITED(result));
    g_assert_cmpint(WEXITSTATUS(result), ==, status);
    if (status == 2)
        g_assert_cmpstr(output, ==, "");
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
    check_command("probe keep.obj --scale 2 --at 10,2,10 --json", 0, "\"height\": 2,");
    write_file("queries.txt", "-5 0 0 -5 0 1\n\n-5 0 0 -5 0 2\n");
    check_command("path keep.navmesh --queries queries.txt", 0, "complete: 1.00 m\ncomplete: 2.00 m\n");
    check_command("path --help", 0, "--queries");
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
    check_command("path junk.navmesh --from 0,0,0 --to 0,0,0", 2, "junk.navmesh");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli/answers", test_answers);
    g_test_add_func("/cli/refusals", test_refusals);
    return g_test_run();
}
