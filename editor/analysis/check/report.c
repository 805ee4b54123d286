#include "analysis/check/audit.h"
#include "base/error.h"
#include "document/edit/objects.h"

NsReport *ns_report_new_partial(const NsLevel *level, guint agent_type, NavMesh *mesh, NsBakeCache *cache,
                                const NsBakeOptions *options, void (*validate)(NsAudit *audit),
                                GError **error)
{
    g_autoptr(NsReport) report = g_new0(NsReport, 1);
    report->level = ns_level_with_cuts(level, NULL);
    report->problems = g_ptr_array_new_with_free_func(ns_problem_free);
    report->passed_checks = g_ptr_array_new_with_free_func(ns_problem_free);
    NsAudit audit = {report->level, agent_type,         options,       report,
                     ns_path_new(), .given_mesh = mesh, .cache = cache};
    validate(&audit);
    gboolean has_failed = ns_audit_is_over(&audit);
    ns_audit_clear(&audit);
    if (has_failed) {
        g_propagate_error(error, audit.error);
        return NULL;
    }
    ns_report_group_problems(report);
    for (guint i = 0; i < report->problems->len; i++)
        report->error_count += ns_problem_is_error(report->problems->pdata[i]);
    return g_steal_pointer(&report);
}

NsReport *ns_report_new(const NsLevel *level, guint agent_type, NavMesh *mesh, NsBakeCache *cache,
                        const NsBakeOptions *options, GError **error)
{
    return ns_report_new_partial(level, agent_type, mesh, cache, options, ns_validators_run, error);
}

void ns_report_free(NsReport *report)
{
    g_ptr_array_unref(report->problems);
    g_ptr_array_unref(report->passed_checks);
    g_clear_pointer(&report->groups, g_array_unref);
    ns_level_unref(report->level);
    g_free(report);
}

static const NsProblem *find_about(const GPtrArray *problems, NsId id)
{
    for (guint i = 0; i < problems->len; i++) {
        const NsProblem *problem = problems->pdata[i];
        if (ns_problem_is_outcome(problem) && problem->item->id == id)
            return problem;
    }
    return NULL;
}

const NsProblem *ns_report_find_check(const NsReport *report, NsId check)
{
    const NsProblem *failed = find_about(report->problems, check);
    return failed ? failed : find_about(report->passed_checks, check);
}

gboolean ns_report_apply_fix(const NsReport *report, const NsProblem *problem, NsDocument *document,
                             GError **error)
{
    g_return_val_if_fail(problem->fixed, FALSE);
    if (!ns_edit_is_still_at(document, report->level))
        return ns_error_invalid(error, _("The level has changed since this problem was found"));
    /* The report may be from before a copy was opened or closed. A new link was judged in the level, not in
     * every copy of the open prefab. */
    NsLevel *draft = ns_level_copy(problem->fixed);
    gboolean adds = ns_level_get_object_count(draft) > ns_level_get_object_count(report->level);
    draft->open_copy = adds ? 0 : ns_document_get_level(document)->open_copy;
    ns_document_apply(document, problem->fix_label, draft);
    return TRUE;
}

const char *ns_problem_get_key(const NsProblem *problem)
{
    static const char *const keys[] = {
        [NS_PROBLEM_MESH_MISSING] = "mesh_missing",
        [NS_PROBLEM_EMPTY_BAKE] = "empty_bake",
        [NS_PROBLEM_ANCHOR_OFF_MESH] = "anchor_off_mesh",
        [NS_PROBLEM_KEY_UNREACHABLE] = "key_unreachable",
        [NS_PROBLEM_CHECK_FAILED] = "check_failed",
        [NS_PROBLEM_LINK_UNATTACHED] = "link_unattached",
        [NS_PROBLEM_LIFT_TOO_SMALL] = "lift_too_small",
        [NS_PROBLEM_LIFT_BLOCKED] = "lift_blocked",
        [NS_PROBLEM_LIFT_NO_LANDING] = "lift_no_landing",
        [NS_PROBLEM_AGENT_OFF_MESH] = "agent_off_mesh",
        [NS_PROBLEM_DESTINATION_UNREACHABLE] = "destination_unreachable",
        [NS_PROBLEM_WAYPOINT_UNREACHABLE] = "waypoint_unreachable",
        [NS_PROBLEM_PROJECT_MISSING] = "project_missing",
        [NS_PROBLEM_CHANGED_ON_LOAD] = "changed_on_load",
        [NS_PROBLEM_PARTLY_IMPORTED] = "partly_imported",
        [NS_PROBLEM_RULE_UNMATCHED] = "rule_unmatched",
        [NS_PROBLEM_UNKNOWN_KEY] = "unknown_key",
        [NS_PROBLEM_WRONG_SCALE] = "wrong_scale",
        [NS_PROBLEM_FLOOR_FACES_DOWN] = "floor_faces_down",
        [NS_PROBLEM_ENCLOSING_SHELL] = "enclosing_shell",
        [NS_PROBLEM_DOORWAY_TOO_SMALL] = "doorway_too_small",
        [NS_PROBLEM_LINK_BLOCKED] = "link_blocked",
        [NS_PROBLEM_NO_TARGET] = "no_target",
        [NS_PROBLEM_TARGET_UNREACHABLE] = "target_unreachable",
        [NS_PROBLEM_SOFTLOCK] = "softlock",
        [NS_PROBLEM_TRAP] = "trap",
        [NS_PROBLEM_NONE] = "check_passed",
    };
    return problem->key ? problem->key : keys[problem->kind];
}

gboolean ns_problem_is_outcome(const NsProblem *problem)
{
    return problem->kind == NS_PROBLEM_CHECK_FAILED || problem->kind == NS_PROBLEM_NONE;
}

gboolean ns_problem_is_error(const NsProblem *problem)
{
    return problem->kind <= NS_PROBLEM_OTHER_ERROR;
}
