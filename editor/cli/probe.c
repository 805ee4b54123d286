#include "check/probe.h"
#include "base/number.h"
#include "cli/cli.h"

static char *describe(NsProbe probe)
{
    NsNumberText height = ns_number_format_rounded(probe.height, 3);
    switch (probe.verdict) {
    case NS_PROBE_WALKABLE:
        return g_strdup_printf("on \"%s\", at a height of %s m", probe.object->name, height.text);
    case NS_PROBE_NO_SURFACE:
        return g_strdup_printf("no surface faces up within %g m above or below", NS_PROBE_REACH);
    case NS_PROBE_NOT_STATIC:
        return g_strdup_printf("\"%s\" is not Navigation Static", probe.object->name);
    default:
        return g_strdup_printf("the navmesh does not cover \"%s\" here, at a height of %s m",
                               probe.object->name, height.text);
    }
}

static json_t *to_json(const NsInput *input, NsProbe probe, const char *message)
{
    static const char *const reasons[] = {[NS_PROBE_NO_SURFACE] = "no_surface",
                                          [NS_PROBE_NOT_STATIC] = "not_static",
                                          [NS_PROBE_LEFT_OUT] = NULL};
    if (probe.verdict == NS_PROBE_WALKABLE)
        return json_pack("{sb so ss}", "walkable", TRUE, "height",
                         ns_json_number(ns_number_tidy(probe.height)), "area",
                         ns_input_get_area_name(input, probe.area));
    return json_pack("{sb ss? so}", "walkable", FALSE, "reason", reasons[probe.verdict], "message",
                     ns_json_string(message));
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_autofree char *at = NULL;
    const GOptionEntry flags[] = {
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &at, "The point, within 1 m above or below a surface", "X,Y,Z"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    NavVec3 point;
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !ns_parse_point("at", at, &point, error) || !ns_input_open(&input, &arguments, FALSE, error) ||
        !ns_input_start_query(&input, error))
        return NS_EXIT_BAD_INPUT;

    NsProbe probe = ns_probe(input.level, input.agent_type, input.query, point);
    gboolean walkable = probe.verdict == NS_PROBE_WALKABLE;
    g_autofree char *message = describe(probe);
    if (arguments.json)
        ns_print_json(to_json(&input, probe, message));
    else
        g_print("%s: %s\n", walkable ? "walkable" : "not walkable", message);
    return walkable ? NS_EXIT_DONE : NS_EXIT_NO;
}

const NsCommand ns_probe_command = {
    "probe",
    "Say whether the surface at a point is walkable, and how high it is",
    "The exit status is 1 if it is not walkable.\n\n"
    "Example:\n  navsmith-cli probe keep.navlevel --at 6,4,0\n",
    run,
};
