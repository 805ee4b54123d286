/* Builds a problem up: its words, its place and its fix. */
#include "check/survey.h"

#include "level/points.h"
#include "level/property.h"
#include "level/shape.h"
#include "view/lines.h"

/* In metres. Farther than these, it is no longer obvious where a point was meant to be. */
#define LONGEST_FALL 50.0
#define LONGEST_MOVE 8.0

void ns_problem_free(gpointer problem)
{
    NsProblem *own = problem;
    g_free(own->detail);
    g_free(own->message);
    g_array_unref(own->line);
    g_array_unref(own->rim);
    g_free(own->fix_label);
    g_clear_pointer(&own->fixed, ns_level_unref);
    g_free(own);
}

static char *compose_message(const NsLevel *level, const NsProblem *problem)
{
    const NsObject *item = problem->item;
    gboolean names_type = ns_level_get_agent_type_count(level) > 1 &&
                          (!item || (item->kind != NS_KIND_OBJECT && item->kind != NS_KIND_LINK));
    GString *text = g_string_new(NULL);
    if (item)
        g_string_printf(text, _("%s “%s”"), ns_get_label(item->kind, item->shape), item->name);
    if (names_type)
        g_string_append_printf(text, item ? " (%s)" : "%s",
                               ns_level_get_agent_type_name(level, problem->agent_type));
    g_string_append_printf(text, "%s%s", text->len ? ": " : "", problem->detail);
    return g_string_free(text, FALSE);
}

NsProblem *ns_survey_add(NsSurvey *survey, NsProblemKind kind, const NsObject *item, guint agent_type,
                         NavVec3 place, const char *format, ...)
{
    NsProblem *problem = g_new(NsProblem, 1);
    *problem = (NsProblem){kind, item, agent_type, .place = place, .bounds = {place, place}};
    va_list arguments;
    va_start(arguments, format);
    problem->detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problem->message = compose_message(survey->level, problem);
    problem->line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    problem->rim = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_ptr_array_add(kind == NS_PROBLEM_NONE ? survey->report->passed_checks : survey->report->problems,
                    problem);
    return problem;
}

void ns_survey_show_path(NsSurvey *survey, NsProblem *problem)
{
    ns_path_get_line(survey->path, problem->line, NULL);
    for (guint i = 0; i < problem->line->len; i++)
        problem->bounds = ns_bounds_add(problem->bounds, g_array_index(problem->line, NavVec3, i));
}

NsProblem *ns_survey_add_break(NsSurvey *survey, NsProblemKind kind, const NsObject *item,
                               const NavAgent *agent, NavVec3 goal, const char *what)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(survey->path, &count);
    NavVec3 end = corners[count - 1];
    NsProblem *problem =
        ns_survey_add(survey, kind, item, agent->type, end, _("%s; the path ends %s m short"), what,
                      ns_survey_figure(ns_vec3_distance(end, goal)).text);
    ns_survey_show_path(survey, problem);
    problem->has_gap = TRUE;
    problem->beyond = goal;
    problem->bounds = ns_bounds_add((NavBounds){end, end}, goal);
    return problem;
}

NsLevel *ns_survey_start_fix(NsSurvey *survey, NsProblem *problem, const char *label)
{
    problem->fix_label = g_strdup(label);
    problem->fixed = ns_level_copy(survey->level);
    return problem->fixed;
}

void ns_survey_offer_edit(NsSurvey *survey, NsProblem *problem, const char *label, NsObject *edited)
{
    if (edited->locked || !ns_object_check(edited, NULL))
        ns_object_unref(edited);
    else
        ns_level_put_object(ns_survey_start_fix(survey, problem, label), edited);
}

void ns_survey_offer_move(NsSurvey *survey, NsProblem *problem, NavQuery *query, guint point)
{
    g_autoptr(GArray) points = ns_object_get_points(problem->item);
    NavVec3 place = point == NS_POSITION_ITSELF ? problem->item->position : ns_point_at(points, point);
    NavPoint ground;
    if (!query || (!nav_query_nearest(query, place, LONGEST_MOVE, &ground) &&
                   !nav_query_height(query, place, LONGEST_FALL, &ground)))
        return;
    NsObject *moved = ns_object_copy(problem->item);
    if (point == NS_POSITION_ITSELF) {
        moved->position = ns_vec3_tidy(ground.position);
    } else {
        g_array_index(points, NsWaypoint, point).position = ground.position;
        ns_object_set_points(moved, points);
    }
    problem->bounds = ns_bounds_add(problem->bounds, ground.position);
    ns_survey_offer_edit(survey, problem, _("Move onto the Navmesh"), moved);
}
