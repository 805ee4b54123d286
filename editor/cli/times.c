#include "analysis/reach/shading.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"

static json_t *figure_to_json(double value)
{
    return isinf(value) ? json_null() : ns_measure_to_json(round(value * 1e3) / 1e3);
}

/* An object with a key for each team. */
static json_t *by_team(const NsTravel *travel, const double *values)
{
    json_t *json = json_object();
    for (guint i = 0; i < travel->team_count; i++)
        json_object_set_new(json, travel->teams[i].name, figure_to_json(values[i]));
    return json;
}

static json_t *place_to_json(const NsTravel *travel, NavVec3 position, const double *seconds)
{
    guint first = ns_travel_find_first(travel, seconds, NULL);
    return json_pack("{so so ss?}", "position", ns_point_to_json(position), "seconds",
                     by_team(travel, seconds), "first",
                     first < NS_MAX_TEAMS ? travel->teams[first].name : NULL);
}

static json_t *teams_to_json(const NsTravel *travel, const NsShading *shading)
{
    json_t *list = json_array();
    for (guint i = 0; i < travel->team_count; i++) {
        const NsTravelTeam *team = &travel->teams[i];
        json_t *starts = json_array();
        for (guint k = 0; k < team->starts->len; k++)
            json_array_append_new(starts,
                                  ns_point_to_json(g_array_index(team->starts, NavPoint, k).position));
        json_array_append_new(list, json_pack("{ss so so so so}", "name", team->name, "color",
                                              json_sprintf("#%06x", team->color), "speed",
                                              figure_to_json(1 / ns_agent_get_pace(&team->agent)), "starts",
                                              starts, "area", figure_to_json(shading->team_areas[i])));
    }
    return list;
}

static json_t *objectives_to_json(const NsTravel *travel)
{
    json_t *list = json_array();
    for (guint i = 0; i < travel->objectives->len; i++) {
        const NsObjectiveTimes *row = &g_array_index(travel->objectives, NsObjectiveTimes, i);
        json_t *json = json_pack("{so}", "name", ns_json_string(row->objective->name));
        json_object_update_new(json, place_to_json(travel, row->objective->position, row->seconds));
        json_object_set_new(json, "length", by_team(travel, row->lengths));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *meetings_to_json(const NsTravel *travel, const GArray *meetings)
{
    json_t *list = json_array();
    for (guint i = 0; i < meetings->len; i++) {
        const NsMeeting *meeting = &g_array_index(meetings, NsMeeting, i);
        json_array_append_new(list, json_pack("{s[ss] so so}", "teams", travel->teams[meeting->teams[0]].name,
                                              travel->teams[meeting->teams[1]].name, "position",
                                              ns_point_to_json(meeting->place), "seconds",
                                              figure_to_json(meeting->seconds)));
    }
    return list;
}

static void print_json(const NsTravel *travel, const NsShading *shading, const GArray *places)
{
    json_t *answers = json_array(), *front = json_array();
    for (guint i = 0; i < places->len; i++) {
        double seconds[NS_MAX_TEAMS];
        ns_travel_get_seconds(travel, g_array_index(places, NavVec3, i), seconds);
        json_array_append_new(answers, place_to_json(travel, g_array_index(places, NavVec3, i), seconds));
    }
    const NavVec3 *ends = (const NavVec3 *)shading->front->data;
    for (guint i = 0; i < shading->front->len; i += 2)
        json_array_append_new(front,
                              json_pack("[oo]", ns_point_to_json(ends[i]), ns_point_to_json(ends[i + 1])));
    ns_print_json(json_pack("{so so so so so}", "teams", teams_to_json(travel, shading), "objectives",
                            objectives_to_json(travel), "points", answers, "meetings",
                            meetings_to_json(travel, shading->meetings), "front", front));
}

static void print_times(const NsTravel *travel, const char *place, const double *seconds)
{
    g_autofree char *text = ns_travel_describe(travel, seconds);
    ns_print_line("to %s: %s", place, text);
}

static void print_text(const NsTravel *travel, const NsShading *shading, const GArray *places)
{
    for (guint i = 0; i < travel->team_count; i++) {
        const NsTravelTeam *team = &travel->teams[i];
        ns_print_line("%s: %u start%s, %.4g m/s, first on %.0f m²", team->name, team->starts->len,
                      team->starts->len == 1 ? "" : "s", 1 / ns_agent_get_pace(&team->agent),
                      shading->team_areas[i]);
    }
    for (guint i = 0; i < shading->meetings->len; i++) {
        const NsMeeting *meeting = &g_array_index(shading->meetings, NsMeeting, i);
        g_autofree char *place = ns_place_format(meeting->place);
        ns_print_line("%s and %s first meet after %.1f s, at %s", travel->teams[meeting->teams[0]].name,
                      travel->teams[meeting->teams[1]].name, meeting->seconds, place);
    }
    for (guint i = 0; i < travel->objectives->len; i++) {
        const NsObjectiveTimes *row = &g_array_index(travel->objectives, NsObjectiveTimes, i);
        print_times(travel, row->objective->name, row->seconds);
    }
    for (guint i = 0; i < places->len; i++) {
        double seconds[NS_MAX_TEAMS];
        g_autofree char *place = ns_place_format(g_array_index(places, NavVec3, i));
        ns_travel_get_seconds(travel, g_array_index(places, NavVec3, i), seconds);
        print_times(travel, place, seconds);
    }
}

static gboolean parse_question(char **starts, const char *speed, NsTravelQuestion *question, GError **error)
{
    if (starts && g_strv_length(starts) > NS_MAX_TEAMS)
        return ns_error_invalid(error, "--from may be given up to the limit of %d times", NS_MAX_TEAMS);
    for (; starts && *starts; starts++)
        if (!ns_parse_point("from", *starts, &question->points[question->point_count++], error))
            return FALSE;
    if (speed && !ns_parse_number("speed", speed, &question->speed, error))
        return FALSE;
    if (!speed || ns_number_check_range(question->speed, NS_LEAST_TRAVEL_SPEED, NS_MOST_TRAVEL_SPEED, error))
        return TRUE;
    g_prefix_error(error, "--speed ");
    return FALSE;
}

static gboolean parse_places(char **texts, GArray *places, GError **error)
{
    g_array_set_size(places, texts ? g_strv_length(texts) : 0);
    for (guint i = 0; texts && i < places->len; i++)
        if (!ns_parse_point("at", texts[i], &g_array_index(places, NavVec3, i), error))
            return FALSE;
    return TRUE;
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(GStrv) starts = NULL;
    g_auto(GStrv) at = NULL;
    g_auto(GStrv) avoided = NULL;
    g_autofree char *speed = NULL;
    const GOptionEntry flags[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &starts,
         "A start, in place of the teams; may be repeated", "X,Y,Z"},
        {"at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &at, "Also give the times to this point; may be repeated",
         "X,Y,Z"},
        {"speed", 0, 0, G_OPTION_ARG_FILENAME, &speed, "Of all, in m/s (default: each team's fastest)", "N"},
        {"avoid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &avoided,
         "Exclude this area and its links; may be repeated", "AREA"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    NsTravelQuestion question = {0};
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !parse_question(starts, speed, &question, error) || !parse_places(at, places, error) ||
        !ns_input_open(&input, &arguments, FALSE, error) ||
        !ns_input_start_query(&input, avoided, NULL, error))
        return NS_EXIT_BAD_INPUT;
    question.level = input.level;
    question.mesh = input.carved;
    question.filter = input.filter;
    g_autoptr(NsTravel) travel = ns_travel_new(&question, NULL);
    if (!travel) {
        ns_error_invalid(
            error,
            starts ? "%s: no --from has navmesh within %g m"
                   : "%s: no agent or spawn point has navmesh within %g m; give a start with --from",
            arguments.input, NS_SNAP_DISTANCE);
        return NS_EXIT_BAD_INPUT;
    }
    g_autoptr(NsShading) shading = ns_shade_by_time(travel, NULL);
    (arguments.json ? print_json : print_text)(travel, shading, places);
    return NS_EXIT_DONE;
}

const NsCommand ns_times_command = {
    "times",
    "Give each team's time to each objective, and where teams first meet",
    "Example:\n  navsmith-cli times arena.navlevel --speed 6 --at 0,0,0\n",
    run,
};
