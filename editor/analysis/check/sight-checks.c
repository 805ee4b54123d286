/* The checks that two places be hidden from each other, or be in sight. */
#include "analysis/check/sight-checks.h"

#include "analysis/sight/line-of-sight.h"
#include "model/kinds/check.h"

/* An end where nobody could stand is hidden from everywhere, so the check would pass and mean nothing. */
static gboolean find_end(NsAudit *audit, const NsObject *check, guint end, NavVec3 *feet, NavVec3 *eye)
{
    const NsCheckValues *values = ns_as_check(check);
    NavVec3 place = end ? values->to : values->from;
    const NsGround *ground = ns_audit_get_ground(audit, values->agent.type);
    NavPoint point;
    if (ground && nav_query_snap(ground->baked_query, place, NS_SNAP_DISTANCE, &point)) {
        *feet = point.position;
        *eye =
            ns_vec3_add(point.position, ns_vec3(0, ns_mesh_get_eye_height(ground->baked, point.polygon), 0));
        return TRUE;
    }
    NavQuery *query = ground ? ground->baked_query : NULL;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_CHECK_FAILED, check, values->agent.type, place, "%s%s",
                     end ? _("No navmesh within 2 m of its goal") : _("No navmesh within 2 m of its start"),
                     ns_describe_hidden_mesh(query, place, NS_SNAP_DISTANCE));
    ns_audit_offer_move(audit, problem, query, end);
    return FALSE;
}

void ns_run_sight_check(NsAudit *audit, const NsObject *check)
{
    NavVec3 feet[2], eyes[2], place;
    if (!find_end(audit, check, 0, &feet[0], &eyes[0]) || !find_end(audit, check, 1, &feet[1], &eyes[1]))
        return;
    g_autoptr(GArray) blockers = ns_list_blockers(audit->level, NULL);
    const NsObject *blocker = ns_find_sight_blocker(audit->level, blockers, eyes[0], eyes[1], &place);
    gboolean must_hide = ns_as_check(check)->expect == NS_EXPECT_HIDDEN;
    NsNumberText distance = ns_audit_figure(ns_vec3_distance(eyes[0], eyes[1]));
    g_autofree char *detail = NULL;
    if (blocker)
        detail = g_strdup_printf(
            must_hide ? _("Hidden by “%s”") : _("The view must be clear, but “%s” blocks it"), blocker->name);
    else
        detail = g_strdup_printf(must_hide ? _("Its ends must be hidden, but see each other across %s m")
                                           : _("In sight across %s m"),
                                 distance.text);
    NsProblem *problem = ns_audit_add(
        audit, must_hide == (blocker != NULL) ? NS_PROBLEM_NONE : NS_PROBLEM_CHECK_FAILED, check,
        ns_as_check(check)->agent.type, blocker ? place : ns_vec3_lerp(eyes[0], eyes[1], 0.5), "%s", detail);
    g_array_append_vals(problem->line, (NavVec3[]){feet[0], eyes[0], eyes[1], feet[1]}, 4);
    ns_problem_frame(problem, problem->line);
}
