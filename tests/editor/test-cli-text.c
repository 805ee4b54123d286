/* What the command line prints and streams. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

#define WALKER LEVEL("'objects': [" FLOOR "], 'agents': [{'name': 'A', 'position': [0, 0, 0]}]")
/* JSON spells it as the output must. */
#define NAME "a\\n\\u001b[2Jb"

static guint count_lines(const char *text)
{
    guint count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void test_a_trace_goes_to_standard_output(void)
{
    write_file("keep.navlevel", WALKER);
    g_autofree char *dash = run_command("simulate keep.navlevel --seconds 1 --trace - --json", 0);
    g_autofree char *named = run_command("simulate keep.navlevel --seconds 1 --trace /dev/stdout", 0);
    g_assert_cmpuint(count_lines(dash), ==, 60);
    g_assert_cmpstr(dash, ==, named);
    g_assert_false(g_file_test(test_path("-"), G_FILE_TEST_EXISTS));
    check_command_warns("simulate keep.navlevel --seconds 1 --trace -", 0, "A: idle");
}

/* The trace is far longer than a pipe holds, so the first row can only be read if it is streamed. */
static void test_a_trace_streams_into_a_pipe(void)
{
    const char *pipe = test_path("pipe");
    g_assert_no_errno(mkfifo(pipe, 0600));
    g_autoptr(GSubprocess) cli =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, NS_CLI, "simulate",
                         write_file("keep.navlevel", WALKER), "--seconds", "1000000", "--trace", pipe, NULL);
    int reader = open(pipe, O_RDONLY | O_CLOEXEC);
    char start[7] = "";
    g_assert_cmpint(read(reader, start, sizeof start - 1), ==, sizeof start - 1);
    g_assert_cmpstr(start, ==, "{\"t\": ");
    close(reader);
    g_autofree char *errors = NULL;
    g_assert_true(g_subprocess_communicate_utf8(cli, NULL, NULL, NULL, &errors, NULL));
    g_assert_cmpint(g_subprocess_get_exit_status(cli), ==, 2);
    assert_contains(errors, "/pipe: cannot write the file");
}

static void test_a_write_error_names_its_file(void)
{
    write_file("keep.navlevel", WALKER);
    check_command("simulate keep.navlevel --seconds 1 --trace /dev/full", 2, "/dev/full: cannot write");
    check_command("simulate keep.navlevel --seconds 1 --trace no/rows", 2, "no/rows: cannot write");
}

static void test_names_stay_on_their_line(void)
{
    write_file("keep.navlevel",
               LEVEL("'agent_types': [{'name': '" NAME "'}], 'areas': [{'name': '" NAME "', 'cost': 1}], "
                     "'objects': [" FLOOR ", {'name': '" NAME
                     "', 'shape': 'box', 'position': [5, 0, 5], 'size': [0.4, 2, 0.4]}], "
                     "'agents': [{'name': 'c" NAME "', 'position': [0, 0, 0]}]"));
    check_command("simulate keep.navlevel --seconds 0", 0, "c" NAME ": idle");
    check_command("probe keep.navlevel --at 5.3,0,5", 1, NAME);
    check_command("bake keep.navlevel -o a\n\033[2Jb.navmesh", 0, "Wrote " NAME ".navmesh\n");
    check_command("bake keep.navlevel --check -o a\n\033[2Jb.obj", 1, NAME ".obj: missing\n");
    check_command_warns("bake keep.navlevel -o a\n\033[2Jb.obj", 0, "warning: " NAME ".obj: ");
    check_command("info a\n\033[2Jb.navmesh", 0, "  c" NAME ": ");
    check_command("bake keep.navlevel --agent-type Ox", 2, "only " NAME "\n");

    write_file("rope.navlevel", LEVEL("'" NAME "': 1, 'objects': [" FLOOR ", {'name': 'w" NAME
                                      "', 'shape': 'box', 'size': [1, 4, 20]}], "
                                      "'links': [{'name': '" NAME
                                      "', 'start': [-3, 0, 0], 'end': [3, 0, 0], 'area': 'Climb'}]"));
    check_command_warns("bake rope.navlevel", 0, NAME);
    check_command("path rope.navlevel --from -5,0,0 --to 5,0,0", 0, "by " NAME "\n");
    check_command("path rope.navlevel --from -5,0,0 --to 5,0,0 --avoid Climb --explain", 1,
                  "at \"w" NAME "\"\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/text/a-trace-goes-to-standard-output", test_a_trace_goes_to_standard_output);
    g_test_add_func("/text/a-trace-streams-into-a-pipe", test_a_trace_streams_into_a_pipe);
    g_test_add_func("/text/a-write-error-names-its-file", test_a_write_error_names_its_file);
    g_test_add_func("/text/names-stay-on-their-line", test_names_stay_on_their_line);
    return g_test_run();
}
