#include "command.h"

#if defined(G_OS_UNIX) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <sys/resource.h>

/* So that a refusal that comes late fails its test, and not the machine. A sanitizer needs more of both. */
static void cap_resources(G_GNUC_UNUSED gpointer user)
{
    setrlimit(RLIMIT_DATA, &(struct rlimit){2000U << 20, 2000U << 20});
    setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
}
#define CAP_RESOURCES cap_resources
#else
#define CAP_RESOURCES NULL
#endif

static void spawn(const char *arguments, int status, char **output, char **errors)
{
    g_autofree char *line = g_strconcat("navsmith-cli ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(NS_CLI);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);
    int result = 0;
    g_assert_true(g_spawn_sync(g_get_home_dir(), words, environment, 0, CAP_RESOURCES, NULL, output, errors,
                               &result, NULL));
    g_autoptr(GError) failure = NULL;
    g_spawn_check_wait_status(result, &failure);
    g_assert_true(!failure || failure->domain == G_SPAWN_EXIT_ERROR);
    g_assert_cmpint(failure ? failure->code : 0, ==, status);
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
