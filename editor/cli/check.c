#include "cli/check.h"

#include "base/error.h"
#include "cli/cli.h"

typedef void (*Printer)(const NsCheckRun *run);

static Printer choose_printer(const char *format, gboolean json, GError **error)
{
    if (json && format && !g_str_equal(format, "json")) {
        ns_error_invalid(error, "--json and --format %s ask for different things", format);
        return NULL;
    }
    if (json || g_strcmp0(format, "json") == 0)
        return ns_print_check_json;
    if (!format || g_str_equal(format, "text"))
        return ns_print_check_text;
    if (g_str_equal(format, "junit"))
        return ns_print_check_junit;
    ns_error_invalid(error, "--format must be text, json or junit, not \"%s\"", format);
    return NULL;
}

static NsCheckedLevel check_level(const NsArguments *shared, char *path)
{
    NsCheckedLevel checked = {.path = path};
    NsArguments arguments = *shared;
    arguments.input = path;
    gint64 start = g_get_monotonic_time();
    g_auto(NsInput) input = {.is_quiet = TRUE};
    if (ns_input_open(&input, &arguments, FALSE, &checked.error)) {
        checked.report =
            ns_report_new(input.level, input.agent_type, input.mesh, NULL, &input.options, &checked.error);
        g_prefix_error(&checked.error, "%s: ", path);
    }
    checked.seconds = (g_get_monotonic_time() - start) / 1e6;
    if (checked.error)
        ns_print_diagnostic("%s", checked.error->message);
    return checked;
}

/* A level that cannot be read does not keep the others from being checked. */
static NsExitStatus check_levels(const NsArguments *arguments, gboolean is_strict, Printer print)
{
    guint count = g_strv_length(arguments->inputs), unread = 0, failures = 0;
    g_autofree NsCheckedLevel *levels = g_new(NsCheckedLevel, count);
    NsCheckRun results = {levels, count, is_strict};
    for (guint i = 0; i < count; i++) {
        levels[i] = check_level(arguments, arguments->inputs[i]);
        if (levels[i].report)
            failures += ns_check_run_count_failures(&results, levels[i].report);
        else
            unread++;
    }
    /* A build server wants its file whatever happened. */
    if (unread < count || print == ns_print_check_junit)
        print(&results);
    for (guint i = 0; i < count; i++) {
        g_clear_pointer(&levels[i].report, ns_report_free);
        g_clear_error(&levels[i].error);
    }
    if (unread > 0)
        return NS_EXIT_BAD_INPUT;
    return failures > 0 ? NS_EXIT_NO : NS_EXIT_DONE;
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_autofree char *format = NULL;
    gboolean is_strict = FALSE;
    const GOptionEntry flags[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "How to write the result (default: text)",
         "text|json|junit"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &is_strict, "Fail on warnings too", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {.takes_many = TRUE};
    if (!ns_arguments_parse(&arguments, command, flags, words, error))
        return NS_EXIT_BAD_INPUT;
    Printer print = choose_printer(format, arguments.json, error);
    return print ? check_levels(&arguments, is_strict, print) : NS_EXIT_BAD_INPUT;
}

const NsCommand ns_check_command = {
    "check",
    "Run the checks of one or more levels, and list their problems",
    "Example:\n  navsmith-cli check levels/*.navlevel --format junit > navigation.xml\n",
    run,
};
