/* Whatever loading warns of is a problem too, for as long as it holds. */
#include "analysis/check/audit.h"

#include "file/warnings.h"
#include "model/node-rules.h"

static const NsProblemKind kinds[] = {
    [NS_WARNING_FILE_MISSING] = NS_PROBLEM_MESH_MISSING,
    [NS_WARNING_PROJECT_MISSING] = NS_PROBLEM_PROJECT_MISSING,
    [NS_WARNING_NOTE] = NS_PROBLEM_CHANGED_ON_LOAD,
    [NS_WARNING_IMPORT] = NS_PROBLEM_PARTLY_IMPORTED,
    [NS_WARNING_UNMATCHED_RULE] = NS_PROBLEM_RULE_UNMATCHED,
    [NS_WARNING_UNKNOWN_KEY] = NS_PROBLEM_UNKNOWN_KEY,
};

static void offer_to_remove_rules(NsAudit *audit, NsProblem *problem)
{
    const NsObject *object = problem->item;
    NsObject *edited = ns_object_copy(object);
    for (guint i = object->rules ? object->rules->len : 0; i-- > 0;)
        if (ns_object_is_rule_orphaned(object, i))
            ns_object_remove_rule(edited, i);
    if (ns_object_equal(edited, object))
        ns_object_unref(edited);
    else
        ns_audit_offer_edit(audit, problem, _("Remove Those Rules"), edited);
}

void ns_find_file_warnings(NsAudit *audit)
{
    g_autoptr(GArray) warnings = ns_level_list_warnings(audit->level);
    NavBounds all = ns_level_get_bounds(audit->level);
    const NsProblem *first_key = NULL;
    for (guint i = 0; i < warnings->len; i++) {
        const NsWarning *warning = &g_array_index(warnings, NsWarning, i);
        NavBounds bounds =
            warning->item && !ns_bounds_is_empty(warning->item->bounds) ? warning->item->bounds : all;
        if (ns_bounds_is_empty(bounds))
            bounds = (NavBounds){{0, 0, 0}, {0, 0, 0}};
        NsProblem *problem = ns_audit_add(audit, kinds[warning->kind], warning->item, audit->agent_type,
                                          ns_bounds_center(bounds), "%s", warning->text);
        problem->bounds = bounds;
        if (warning->kind == NS_WARNING_PROJECT_MISSING) {
            ns_level_set_project(ns_audit_start_fix(audit, problem, _("Stop Sharing")), NULL, NULL);
        } else if (warning->kind == NS_WARNING_NOTE) {
            ns_level_clear_notes(ns_audit_start_fix(audit, problem, _("Accept")));
        } else if (warning->kind == NS_WARNING_UNMATCHED_RULE) {
            offer_to_remove_rules(audit, problem);
        } else if (warning->kind == NS_WARNING_UNKNOWN_KEY && first_key) {
            problem->fix_label = g_strdup(first_key->fix_label);
            problem->fixed = ns_level_ref(first_key->fixed);
        } else if (warning->kind == NS_WARNING_UNKNOWN_KEY) {
            ns_level_remove_unknown_keys(ns_audit_start_fix(audit, problem, _("Remove All Unknown Keys")));
            first_key = problem;
        }
    }
}
