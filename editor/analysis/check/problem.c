/* Builds a problem up: its words, its place and its fix. */
#include "analysis/check/audit.h"

#include "model/points.h"
#include "model/property.h"
#include "model/shape.h"

/* In metres. Farther than these, it is no longer obvious where a point was meant to be. */
#define LONGEST_FALL 50.0
#define LONGEST_MOVE 8.0

void ns_problem_free(gpointer problem)
{
    NsProblem *own = problem;
    g_free(own->detail);
    g_free(own->message);
    g_array_unref(own->line);
    g_array_unref(own->borders);
    g_clear_pointer(&own->walkthrough, ns_walkthrough_free);
    g_free(own->cause);
    g_free(own->fix_label);
    g_clear_pointer(&own->fixed, ns_level_unref);
    g_free(own);
}

static char *compose_message(const NsLevel *level, const NsProblem *problem)
{
    const NsObject *item = problem->item;
    gboolean is_about_file =
        problem->kind >= NS_PROBLEM_PROJECT_MISSING && problem->kind <= NS_PROBLEM_UNKNOWN_KEY;
    gboolean names_type = ns_level_get_agent_type_count(level) > 1 && !is_about_file &&
                          problem->kind != NS_PROBLEM_DOORWAY_TOO_SMALL &&
                          (!item || !item->kind->is_same_for_all_agents);
    GString *text = g_string_new(NULL);
    const char *kind = item ? ns_get_label(item->kind, item->shape) : NULL;
    if (item && g_str_has_prefix(item->name, kind))
        g_string_printf(text, _("“%s”"), item->name);
    else if (item)
        g_string_printf(text, _("%s “%s”"), kind, item->name);
    if (names_type)
        g_string_append_printf(text, item ? " (%s)" : "%s",
                               ns_level_get_agent_type_name(level, problem->agent_type));
    g_string_append_printf(text, "%s%s", text->len ? ": " : "", problem->detail);
    return g_string_free(text, FALSE);
}

NsProblem *ns_audit_add(NsAudit *audit, NsProblemKind kind, const NsObject *item, guint agent_type,
                        NavVec3 place, const char *format, ...)
{
    NsProblem *problem = g_new(NsProblem, 1);
    *problem = (NsProblem){kind, item, agent_type, .place = place, .bounds = {place, place}};
    va_list arguments;
    va_start(arguments, format);
    problem->detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problem->message = compose_message(audit->level, problem);
    problem->line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    problem->borders = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_ptr_array_add(kind == NS_PROBLEM_NONE ? audit->report->passed_checks : audit->report->problems,
                    problem);
    return problem;
}

const char *ns_describe_hidden_mesh(NavQuery *query, NavVec3 place, double reach)
{
    NavPoint nearest;
    return query && nav_query_nearest(query, place, reach, &nearest) ? _(", except through a wall or a floor")
                                                                     : "";
}

void ns_problem_frame(NsProblem *problem, const GArray *points)
{
    for (guint i = 0; i < points->len; i++)
        problem->bounds = ns_bounds_add(problem->bounds, g_array_index(points, NavVec3, i));
}

void ns_problem_set_walkthrough(NsProblem *problem, NsWalkthrough *walkthrough)
{
    problem->walkthrough = walkthrough;
    g_array_unref(problem->line);
    problem->line = g_array_ref(walkthrough->line);
}

NsLevel *ns_audit_start_fix(NsAudit *audit, NsProblem *problem, const char *label)
{
    problem->fix_label = g_strdup(label);
    problem->fixed = ns_level_copy(audit->level);
    return problem->fixed;
}

void ns_audit_offer_edit(NsAudit *audit, NsProblem *problem, const char *label, NsObject *edited)
{
    if (edited->locked || !ns_object_check(edited, NULL))
        ns_object_unref(edited);
    else
        ns_level_put_object(ns_audit_start_fix(audit, problem, label), edited);
}

void ns_audit_offer_move(NsAudit *audit, NsProblem *problem, NavQuery *query, guint point)
{
    g_autoptr(GArray) points = ns_object_get_points(problem->item);
    NavVec3 place = point == NS_POSITION_ITSELF ? problem->item->position : ns_point_at(points, point);
    NavPoint ground;
    if (!query || (!nav_query_snap(query, place, LONGEST_MOVE, &ground) &&
                   !nav_query_nearest(query, place, LONGEST_MOVE, &ground) &&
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
    ns_audit_offer_edit(audit, problem, _("Move onto the Navmesh"), moved);
}
