#include "command.h"

#include <sys/resource.h>
#include <sys/wait.h>

/* So that a refusal that comes late fails its test, and not the machine. A sanitizer needs more of both. */
static void cap_resources(G_GNUC_UNUSED gpointer user)
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    setrlimit(RLIMIT_DATA, &(struct rlimit){2000U << 20, 2000U << 20});
    setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
#endif
}

static void spawn(const char *arguments, int status, char **output, char **errors)
{
    g_autofree char *line = g_strconcat("navsmith-cli ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(NS_CLI);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);
    int result = 0;
    g_assert_true(g_spawn_sync(g_get_home_dir(), words, environment, 0, cap_resources, NULL, output, errors,
                               &result, NULL));
    g_assert_true(WIFEXITED(result));
    g_assert_cmpint(WEXITSTATUS(result), ==, status);
}

char *run_command(const char *arguments, int status)
{
    char *output = NULL;
    g_autofree char *errors = NULL;
    spawn(arguments, status, &output, &errors);
    return output;
}

void check_command(const char *arguments, int status, const char *expected)
{
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    spawn(arguments, status, &output, &errors);
    if (status == 2)
        g_assert_cmpstr(output, ==, "");
    assert_contains(status == 2 ? errors : output, expected);
}

void check_command_warns(const char *arguments, int status, const char *expected)
{
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    spawn(arguments, status, &output, &errors);
    assert_contains(errors, expected);
}
