/* Builds a problem up: its words, its place and its fix. */
#include "analysis/check/audit.h"

#include "analysis/reach/parts.h"
#include "model/points.h"
#include "model/property.h"
#include "model/shape.h"
#include "model/wireframe.h"

/* In metres. Farther than these, it is no longer obvious where a point was meant to be. */
#define LONGEST_FALL 50.0
#define LONGEST_MOVE 8.0
#define LEAST_RISE 0.25

/* Each search reads the whole mesh. Past these, a problem shows where its partial path ends. */
enum {
    MOST_BREAKS_SOUGHT = 12
};

void ns_problem_free(gpointer problem)
{
    NsProblem *own = problem;
    g_free(own->detail);
    g_free(own->message);
    g_array_unref(own->line);
    g_array_unref(own->borders);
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

static char *describe_breaks(const NsLevel *level, const GArray *breaks)
{
    const NsBreak *first = &g_array_index(breaks, NsBreak, 0);
    const NsObject *wall = ns_level_find_object(level, first->wall);
    double rise = first->end.y - first->start.y;
    GString *text = g_string_new(NULL);
    if (wall)
        g_string_printf(text, _("“%s” is in the way"), wall->name);
    else if (fabs(rise) >= LEAST_RISE)
        g_string_printf(text, rise > 0 ? _("it breaks at a rise of %s m") : _("it breaks at a fall of %s m"),
                        ns_audit_figure(fabs(rise)).text);
    else
        g_string_printf(text, _("it breaks at a gap of %s m in the navmesh"),
                        ns_audit_figure(ns_vec3_distance(first->start, first->end)).text);
    if (breaks->len > 1)
        g_string_append_printf(text, _(", the first of %u breaks"), breaks->len);
    return g_string_free(text, FALSE);
}

void ns_problem_note_missing_path(NsProblem *problem, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    problem->lacks_path = agent->graph == NAV_GRAPH_MESH;
    problem->from = from;
    problem->to = to;
    problem->avoided = agent->avoided;
}

void ns_audit_add_break(NsAudit *audit, NsProblemKind kind, const NsObject *item, const NavAgent *agent,
                        NavVec3 goal, const char *what)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(audit->path, &count);
    NavVec3 start = corners[0];
    NsBreak gap = {corners[count - 1], goal, 0};
    NavFilter filter = ns_audit_get_filter(audit, agent);
    g_autoptr(GArray) breaks = agent->graph == NAV_GRAPH_MESH && audit->breaks_sought++ < MOST_BREAKS_SOUGHT
                                   ? ns_find_breaks(audit->level, audit->grounds[agent->type].carved, &filter,
                                                    start, goal, audit->options->cancellable)
                                   : NULL;
    g_autofree char *how = NULL;
    if (breaks && breaks->len > 0) {
        gap = g_array_index(breaks, NsBreak, 0);
        how = describe_breaks(audit->level, breaks);
        ns_audit_find_path(audit, agent, start, gap.start);
    } else {
        how = g_strdup_printf(_("the path ends %s m short"),
                              ns_audit_figure(ns_vec3_distance(gap.start, goal)).text);
    }
    NsProblem *problem = ns_audit_add(audit, kind, item, agent->type, gap.start, "%s; %s", what, how);
    ns_path_get_line(audit->path, problem->line, NULL);
    ns_problem_note_missing_path(problem, agent, start, goal);
    problem->has_gap = TRUE;
    problem->beyond = gap.end;
    problem->bounds = ns_bounds_add(problem->bounds, gap.end);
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
