/* Runs the level's checks, each for its own agent type. */
#include "analysis/check/audit.h"

#include <navcore/timing.h>

#include "analysis/check/check-limits.h"
#include "analysis/check/sight-checks.h"
#include "model/kinds/check.h"
#include "model/wireframe.h"

static NsProblem *add(NsAudit *audit, const NsObject *check, gboolean passes, NavVec3 place,
                      const char *detail)
{
    return ns_audit_add(audit, passes ? NS_PROBLEM_NONE : NS_PROBLEM_CHECK_FAILED, check,
                        ns_as_check(check)->agent.type, place, "%s", detail);
}

/* Why no agent could ever be at a goal that has no mesh, whatever became of the level; or NULL. */
static const char *find_fault_of_goal(NsAudit *audit, const NsObject *check)
{
    NavVec3 goal = ns_as_check(check)->to;
    g_autoptr(NsProbe) probe = ns_audit_probe(audit, ns_as_check(check)->agent.type, goal);
    if (!probe || probe->finding.reason == NAV_REASON_NO_SURFACE)
        return _("Its goal is on no surface, so it proves nothing");
    if (probe->finding.reason == NAV_REASON_INSIDE_SOLID)
        return _("Its goal is inside a solid, so it proves nothing");
    if (probe->finding.position.y - goal.y > probe->settings.step_height)
        return _("Its goal is under the floor, so it proves nothing");
    return NULL;
}

/* Ground that must not be reached may have no mesh at all, but there has to be ground. */
static void judge_loose_end(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    NavQuery *query = ns_audit_get_query(audit, &values->agent);
    NavPoint start;
    gboolean has_start = query && nav_query_snap(query, values->from, NS_SNAP_DISTANCE, &start);
    gboolean must_reach = values->expect == NS_EXPECT_REACHABLE;
    const char *fault = has_start && !must_reach ? find_fault_of_goal(audit, check) : NULL;
    if (fault) {
        add(audit, check, FALSE, values->to, fault);
        return;
    }
    NavVec3 place = has_start ? values->to : values->from;
    g_autofree char *detail = g_strconcat(has_start ? _("No navmesh within 2 m of its goal")
                                                    : _("No navmesh within 2 m of its start"),
                                          ns_describe_hidden_mesh(query, place, NS_SNAP_DISTANCE), NULL);
    NsProblem *problem = add(audit, check, has_start && !must_reach, place, detail);
    /* A goal that has lost its ground is what the check is there to catch, so it is not moved. */
    if (!has_start)
        ns_audit_offer_move(audit, problem, query, 0);
    else if (must_reach)
        ns_problem_note_missing_path(problem, &values->agent, values->from, values->to);
}

/* The last generated link is the likeliest to have let the agent in by mistake. */
static const NavPathLink *find_culprit(const NavPath *path)
{
    const NavPathLink *culprit = NULL;
    for (size_t i = 0; i < nav_path_link_count(path); i++)
        if (!culprit || nav_path_link(path, i)->link.kind != NAV_LINK_MANUAL)
            culprit = nav_path_link(path, i);
    return culprit;
}

static char *describe_trespass(const NavPathLink *culprit, const char *measures)
{
    const char *const means[] = {_("by a link"), _("by a generated drop"), _("by a generated jump")};
    return g_strdup_printf(_("The goal must be out of reach, but is reached in %s, %s"), measures,
                           culprit ? means[culprit->link.kind] : _("on foot"));
}

static void judge_path(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    double length = nav_path_length(audit->path);
    double seconds = nav_path_seconds(audit->path, ns_audit_get_query(audit, &values->agent), &values->agent);
    gboolean must_reach = values->expect == NS_EXPECT_REACHABLE,
             reaches = ns_check_allows(values, length, seconds);
    const NavPathLink *culprit = reaches && !must_reach ? find_culprit(audit->path) : NULL;
    g_autofree char *detail = ns_check_describe_limits(values, length, seconds);
    g_autofree char *measures = ns_describe_length_and_time(length, seconds);
    if (!detail)
        detail =
            must_reach ? g_strdup_printf(_("Reached in %s"), measures) : describe_trespass(culprit, measures);
    size_t count;
    NavVec3 place = culprit ? nav_path_corners(audit->path, &count)[culprit->corner + 1] : values->to;
    NsProblem *problem = add(audit, check, reaches == must_reach, place, detail);
    ns_path_get_line(audit->path, problem->line, NULL);
    ns_problem_frame(problem, problem->line);
}

static void run_check(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    NavPathStatus status = ns_audit_find_path(audit, &values->agent, values->from, values->to);
    if (status == NAV_PATH_INVALID)
        judge_loose_end(audit, check);
    else if (status == NAV_PATH_COMPLETE)
        judge_path(audit, check);
    else if (values->expect == NS_EXPECT_UNREACHABLE)
        add(audit, check, TRUE, values->to, _("Out of reach, as it must be"));
    else
        ns_audit_add_break(audit, NS_PROBLEM_CHECK_FAILED, check, &values->agent, values->to,
                           _("No way to the goal"));
}

void ns_find_failed_checks(NsAudit *audit)
{
    ns_foreach_markup (check, audit->level, &ns_kind_check)
        (ns_check_is_of_sight(ns_as_check(check)) ? ns_run_sight_check : run_check)(audit, check);
}
