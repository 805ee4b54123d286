#include "analysis/reach/travel.h"

#include <glib/gi18n.h>
#include <navcore/door.h>
#include <navcore/timing.h>

#include "base/number.h"
#include "model/kinds/agent.h"
#include "nav/doors.h"
#include "nav/level-baker.h"

#define MOST_CELLS 20000    /* on a large mesh, the detail is as if it were cut into this many squares */
#define POINTER_STEPS 10000 /* of the path searches for one place: a few milliseconds */

typedef struct Job {
    const NsTravelQuestion *question;
    NsTravel *travel;
    GCancellable *cancellable;
} Job;

/* Takes over `name`. Until the search, a start has only its position. */
static NsTravelTeam *add_team(NsTravel *travel, char *name, guint color)
{
    NsTravelTeam *team = &travel->teams[travel->team_count++];
    *team = (NsTravelTeam){name, ns_team_color_get_rgb(color), nav_agent_defaults(),
                           .starts = g_array_new(FALSE, FALSE, sizeof(NavPoint))};
    return team;
}

static void add_points(NsTravel *travel, const NsTravelQuestion *question)
{
    for (guint i = 0; i < question->point_count; i++) {
        char *name = question->point_count > 1 ? g_strdup_printf(_("Start %u"), i + 1) : g_strdup(_("Start"));
        g_array_append_vals(add_team(travel, name, i % NS_TEAM_COLORS)->starts,
                            &(NavPoint){.position = question->points[i]}, 1);
    }
}

static void add_level_teams(NsTravel *travel)
{
    NsTeams teams = ns_level_list_teams(travel->level);
    double paces[NS_MAX_TEAMS];
    /* Where nobody has a team, all are in one with no name. */
    teams.count = MAX(teams.count, 1);
    for (guint i = 0; i < teams.count; i++) {
        add_team(travel, g_strdup(teams.names[i] ? g_quark_to_string(teams.names[i]) : _("Agents")),
                 teams.colors[i]);
        paces[i] = INFINITY;
    }
    ns_foreach_markup (item, travel->level, NS_ANY_KIND) {
        guint index = ns_teams_find(&teams, item);
        if (index >= teams.count || !ns_as_agent(item))
            continue;
        g_array_append_vals(travel->teams[index].starts, &(NavPoint){.position = item->position}, 1);
        double pace = ns_agent_get_pace(ns_as_agent(item));
        if (pace < paces[index]) {
            paces[index] = pace;
            travel->teams[index].agent = ns_object_to_agent(item);
        }
    }
}

static void snap_starts(NsTravelTeam *team)
{
    NavPoint *starts = (NavPoint *)team->starts->data;
    guint count = 0;
    for (guint i = 0; i < team->starts->len; i++)
        count += nav_query_snap(team->parts->query, starts[i].position, NS_SNAP_DISTANCE, &starts[count]);
    g_array_set_size(team->starts, count);
}

/* The search picks the start, and the time is that of a path from there, as the path tool would give it. If
 * that takes more than `budget` steps to find, the path is left invalid and the time is the search's own. */
static double time_path(const NsTravelTeam *team, NavPoint goal, size_t budget, NavPath *path)
{
    NavQuery *query = team->parts->query;
    guint start = 0;
    bool is_done = false;
    double seconds =
        ns_times_get(team->times, ns_parts_get_index(team->parts, goal.polygon), goal.position, &start);
    if (isinf(seconds))
        return INFINITY;
    nav_query_begin_path(query, g_array_index(team->starts, NavPoint, start).position, goal.position,
                         NS_SNAP_DISTANCE, NULL);
    nav_query_continue_path(query, budget, path, &is_done, NULL);
    return nav_path_status(path) == NAV_PATH_COMPLETE ? nav_path_seconds(path, query, &team->agent) : seconds;
}

static void time_objective(const NsTravelTeam *team, NavPath *path, NsObjectiveTimes *row, guint column)
{
    NavPoint goal;
    row->seconds[column] =
        nav_query_snap(team->parts->query, row->objective->position, NS_SNAP_DISTANCE, &goal)
            ? time_path(team, goal, SIZE_MAX, path)
            : INFINITY;
    row->lengths[column] = isinf(row->seconds[column]) ? INFINITY : nav_path_length(path);
}

static void search(gpointer item, gpointer user)
{
    NsTravelTeam *team = item;
    const Job *job = user;
    GArray *objectives = job->travel->objectives;
    NavFilter filter = ns_filter_for_agent(&job->question->filter, &team->agent);
    if (job->question->speed > 0)
        team->agent.speed = job->question->speed;
    team->agent.stopping_distance = 0;
    filter.speed = 1 / ns_agent_get_pace(&team->agent);
    team->parts = ns_parts_new(job->question->mesh, &filter);
    ns_query_reset_doors(team->parts->query, job->question->mesh);
    nav_query_set_keys(team->parts->query, team->agent.keys, NAV_MAX_AGENT_KEYS, NULL);
    snap_starts(team);
    team->times =
        ns_times_new(team->parts, team->starts, &team->agent, job->travel->spacing, job->cancellable);
    g_autoptr(NavPath) path = ns_path_new();
    for (guint i = 0; i < objectives->len && !g_cancellable_is_cancelled(job->cancellable); i++)
        time_objective(team, path, &g_array_index(objectives, NsObjectiveTimes, i),
                       (guint)(team - job->travel->teams));
}

NsTravel *ns_travel_new(const NsTravelQuestion *question, GCancellable *cancellable)
{
    g_autoptr(NsTravel) travel = g_new0(NsTravel, 1);
    travel->level = ns_level_ref(question->level);
    travel->spacing = fmax(1.5 * ns_mesh_get_settings(question->mesh).radius,
                           sqrt(nav_mesh_area(question->mesh) / MOST_CELLS));
    travel->objectives = g_array_new(FALSE, FALSE, sizeof(NsObjectiveTimes));
    ns_foreach_markup (objective, question->level, &ns_kind_objective)
        g_array_append_vals(travel->objectives, &(NsObjectiveTimes){.objective = objective}, 1);
    if (question->point_count > 0)
        add_points(travel, question);
    else
        add_level_teams(travel);

    gpointer teams[NS_MAX_TEAMS];
    for (guint i = 0; i < travel->team_count; i++)
        teams[i] = &travel->teams[i];
    ns_workers_for_each(0, teams, travel->team_count, search, &(Job){question, travel, cancellable});
    for (guint i = 0; i < travel->team_count; i++)
        if (travel->teams[i].starts->len > 0)
            return g_steal_pointer(&travel);
    return NULL;
}

void ns_travel_free(NsTravel *travel)
{
    for (NsTravelTeam *team = travel->teams; team < travel->teams + travel->team_count; team++) {
        ns_times_free(team->times);
        ns_parts_free(team->parts);
        g_array_unref(team->starts);
        g_free(team->name);
    }
    g_array_unref(travel->objectives);
    ns_level_unref(travel->level);
    g_free(travel);
}

gboolean ns_travel_get_seconds(const NsTravel *travel, NavVec3 place, double seconds[NS_MAX_TEAMS])
{
    gboolean has_mesh = FALSE;
    g_autoptr(NavPath) path = ns_path_new();
    for (guint i = 0; i < travel->team_count; i++) {
        const NsTravelTeam *team = &travel->teams[i];
        NavPoint point;
        seconds[i] = INFINITY;
        if (!nav_query_snap(team->parts->query, place, NS_SNAP_DISTANCE, &point))
            continue;
        has_mesh = TRUE;
        seconds[i] = time_path(team, point, POINTER_STEPS / travel->team_count, path);
    }
    return has_mesh;
}

guint ns_travel_find_first(const NsTravel *travel, const double seconds[NS_MAX_TEAMS], double *lead)
{
    guint first = NS_MAX_TEAMS;
    double least = INFINITY, next = INFINITY;
    for (guint i = 0; i < travel->team_count; i++) {
        next = MIN(next, MAX(least, seconds[i]));
        first = seconds[i] < least ? i : first;
        least = MIN(least, seconds[i]);
    }
    if (lead)
        *lead = isinf(next) ? INFINITY : next - least;
    return first;
}

char *ns_travel_describe(const NsTravel *travel, const double seconds[NS_MAX_TEAMS])
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < travel->team_count; i++) {
        if (travel->team_count > 1)
            g_string_append_printf(text, "%s%s: ", i > 0 ? " · " : "", travel->teams[i].name);
        if (isinf(seconds[i]))
            g_string_append(text, _("no path"));
        else
            g_string_append_printf(text, _("%s s"), ns_number_format_rounded(seconds[i], 1).text);
    }
    return g_string_free(text, FALSE);
}
