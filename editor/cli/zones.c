#include "analysis/check/audit.h"
#include "analysis/progression/stages.h"
#include "base/error.h"
#include "cli/cli.h"
#include "model/kinds/check.h"

static const NsObject *choose_check(const NsLevel *level, const char *name, GError **error)
{
    ns_foreach_markup (check, level, &ns_kind_check)
        if (name && g_str_equal(check->name, name) && ns_as_check(check)->expect == NS_EXPECT_REACHABLE)
            return check;
    const NsObject *check = name ? NULL : ns_level_choose_main_check(level, NULL);
    if (!check && name)
        ns_error_invalid(error, "--check: no check named \"%s\" expects its goal to be reachable", name);
    else if (!check)
        ns_error_invalid(error,
                         "the level needs a check that expects its goal to be reachable, to start from");
    return check;
}

static json_t *points_to_json(const GArray *points)
{
    json_t *list = json_array();
    for (guint i = 0; i < points->len; i++)
        json_array_append_new(list, ns_point_to_json(g_array_index(points, NavVec3, i)));
    return list;
}

static json_t *route_to_json(const NsWalkthrough *way)
{
    if (!way)
        return json_null();
    json_t *keys = json_array();
    for (guint i = 0; i < way->keys->len; i++)
        json_array_append_new(keys, ns_json_string(((const NsObject *)way->keys->pdata[i])->name));
    return json_pack("{so so so so sb}", "keys", keys, "stops", points_to_json(way->stops), "length",
                     ns_measure_to_json(way->length), "seconds", ns_measure_to_json(way->seconds), "cheapest",
                     !way->may_be_beaten);
}

static json_t *stage_to_json(const NsStages *stages, guint index)
{
    const NsZones *zones = stages->zones;
    const NsStage *stage = &g_array_index(stages->stages, NsStage, index);
    json_t *keys = json_array(), *places = json_array();
    for (guint key = 0; key < zones->graph.key_count; key++)
        if (stage->keys[key] && ns_zones_find_place(zones, key))
            json_array_append_new(keys, ns_json_string(ns_zones_find_place(zones, key)->item->name));
    for (guint zone = 0; zone < zones->graph.zone_count; zone++)
        if (stages->of_zone[zone] == index)
            json_array_append_new(places, json_pack("{so so}", "position",
                                                    ns_point_to_json(zones->facts[zone].point.position),
                                                    "area_m2", ns_measure_to_json(zones->facts[zone].area)));
    return json_pack("{so so so}", "keys", keys, "area_m2", ns_measure_to_json(stage->area), "zones", places);
}

static void print_json(const NsStages *stages, const NsProblem *outcome)
{
    json_t *list = json_array();
    for (guint i = 0; stages && i < stages->stages->len; i++)
        json_array_append_new(list, stage_to_json(stages, i));
    ns_print_json(json_pack("{so so so so}", "check", ns_json_string(outcome->item->name), "message",
                            ns_json_string(outcome->detail), "route", route_to_json(outcome->walkthrough),
                            "stages", list));
}

static void print_text(const NsStages *stages, const NsProblem *outcome)
{
    for (guint i = 0; stages && i < stages->stages->len; i++) {
        const NsStage *stage = &g_array_index(stages->stages, NsStage, i);
        g_autofree char *keys = ns_zones_name_keys(stages->zones, stage->keys);
        ns_print_line("%s m² %s%s", ns_number_format_rounded(stage->area, 1).text,
                      i == 0 ? "from the start" : "more with ", keys);
    }
    ns_print_line("%s", outcome->message);
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_autofree char *name = NULL;
    const GOptionEntry flags[] = {
        {"check", 0, 0, G_OPTION_ARG_FILENAME, &name,
         "The check to start from (default: the first that must reach its goal)", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;
    const NsObject *check = choose_check(input.level, name, error);
    if (!check)
        return NS_EXIT_BAD_INPUT;
    guint type = ns_as_check(check)->agent.type;
    g_autoptr(NavMesh) mesh = type == input.agent_type
                                  ? nav_mesh_ref(input.mesh)
                                  : ns_level_bake(input.level, type, &input.options, error);
    g_autoptr(NavCarver) carver = ns_carver_new();
    g_autoptr(NavMesh) carved = mesh ? ns_level_carve(carver, NULL, input.level, mesh, error) : NULL;
    g_autoptr(NsReport) report = carved ? ns_report_new_partial(input.level, type, mesh, NULL, &input.options,
                                                                ns_find_failed_checks, error)
                                        : NULL;
    if (!report)
        return NS_EXIT_BAD_INPUT;
    NavFilter filter = ns_level_get_filter(input.level);
    g_autoptr(NsStages) stages = ns_stages_new(input.level, carved, &filter, check);
    const NsProblem *outcome = ns_report_find_check(report, check->id);
    (arguments.json ? print_json : print_text)(stages, outcome);
    return outcome->walkthrough ? NS_EXIT_DONE : NS_EXIT_NO;
}

const NsCommand ns_zones_command = {
    "zones",
    "List the order in which keys open a level, and the route that solves it",
    "The exit status is 1 if there is no path to the check's goal.\n\n"
    "Example:\n  navsmith-cli zones heist.navlevel --json\n",
    run,
};
