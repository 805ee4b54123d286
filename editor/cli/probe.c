#include "analysis/check/probe.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "nav/markup.h"

static json_t *rounded(double value)
{
    return ns_measure_to_json(round(value * 1e4) / 1e4);
}

static void add_part(json_t *answer, const char *key, const char *node_key, NsProbePart part)
{
    if (part.object)
        json_object_set_new(answer, key, ns_json_string(part.object->name));
    if (part.object && part.node != NS_MODEL_NONE)
        json_object_set_new(answer, node_key,
                            ns_json_string(ns_mesh_file_get_node_path(part.object->mesh, part.node)));
}

static void add_numbers(json_t *answer, const NsProbe *probe)
{
    const NavFinding *finding = &probe->finding;
    NsSetting setting;
    gboolean has_limit = ns_probe_get_setting(probe, &setting);
    if (has_limit || finding->reason == NAV_REASON_INSIDE_SOLID || finding->reason == NAV_REASON_UNANCHORED)
        json_object_set_new(answer, "value", rounded(finding->value));
    if (has_limit) {
        json_object_set_new(answer, "limit", ns_json_number(ns_settings_get(&probe->settings, setting)));
        json_object_set_new(answer, "setting", json_string(ns_setting_get_info(setting)->key));
    }
    if (finding->brink == NAV_BRINK_NONE)
        return;
    json_t *edge = json_pack("{ss s[ooo]}", "kind", ns_brink_get_key(finding->brink), "at",
                             rounded(finding->place.x), rounded(finding->place.y), rounded(finding->place.z));
    if (finding->brink_value > 0 && isfinite(finding->brink_value))
        json_object_set_new(edge, "value", rounded(finding->brink_value));
    json_object_set_new(answer, "edge", edge);
}

static json_t *to_json(const NsInput *input, const NsProbe *probe, const char *message)
{
    const NavFinding *finding = &probe->finding;
    json_t *answer;
    if (finding->reason == NAV_REASON_NONE) {
        answer = json_pack("{sb so ss}", "walkable", TRUE, "height", ns_measure_to_json(finding->position.y),
                           "area", ns_input_get_area_name(input, finding->area));
        if (finding->is_crouched)
            json_object_set_new(answer, "crouched", json_true());
    } else {
        answer = json_pack("{sb ss so}", "walkable", FALSE, "reason", ns_reason_get_key(finding->reason),
                           "message", ns_json_string(message));
        add_part(answer, "object", "node", probe->culprit);
        add_numbers(answer, probe);
    }
    if (finding->reason != NAV_REASON_NO_SURFACE)
        add_part(answer, "surface", "surface_node", probe->surface);
    return answer;
}

static NsProbe *probe_input(const NsInput *input, NavVec3 point, GError **error)
{
    g_autoptr(NavCarver) carver = ns_carver_new();
    g_autoptr(NavMesh) carved = ns_level_carve(carver, NULL, input->level, input->mesh, error);
    g_autoptr(NsSurveyor) surveyor = ns_surveyor_new();
    return carved && ns_surveyor_set(surveyor, input->level, carved, error) ? ns_probe(surveyor, point, error)
                                                                            : NULL;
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
        !ns_parse_point("at", at, &point, error) || !ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;

    g_autoptr(NsProbe) probe = probe_input(&input, point, error);
    if (!probe)
        return NS_EXIT_BAD_INPUT;
    gboolean walkable = probe->finding.reason == NAV_REASON_NONE;
    g_autofree char *message = ns_probe_describe(probe);
    if (arguments.json)
        ns_print_json(to_json(&input, probe, message));
    else
        ns_print_line("%s: %s", walkable ? "walkable" : "not walkable", message);
    return walkable ? NS_EXIT_DONE : NS_EXIT_NO;
}

const NsCommand ns_probe_command = {
    "probe",
    "Say whether the surface at a point is walkable and, if not, why",
    "The exit status is 1 if it is not walkable.\n\n"
    "Example:\n  navsmith-cli probe keep.navlevel --at 6,4,0\n",
    run,
};
