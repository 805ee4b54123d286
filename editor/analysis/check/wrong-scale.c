/* A level whose mesh looks as if its units or its up axis are wrong. */
#include "analysis/check/audit.h"

#include "analysis/check/report.h"

static double extent_of(NavBounds bounds)
{
    NavVec3 size = ns_bounds_size(bounds);
    return MAX(size.x, MAX(size.y, size.z));
}

static void judge(NsAudit *audit, const NsObject *object)
{
    NsSizeCheck check = ns_check_size(object);
    if (check.unit_count == 0 && !check.lies_on_side)
        return;
    NsObject *edited = ns_object_copy(object);
    g_autofree char *detail = NULL;
    g_autofree char *label = NULL;
    if (check.unit_count > 0) {
        double factor = check.units[0].scale;
        detail =
            g_strdup_printf(_("It is %s m across, so its units may not be metres"),
                            ns_number_format_rounded(extent_of(object->bounds), factor > 1 ? 3 : 0).text);
        label = g_strdup_printf(_("Scale by %s"), ns_number_format(factor).text);
        edited->scale = ns_vec3_tidy(ns_vec3_scale(object->scale, factor));
    } else if (object->up == NS_UP_Z) {
        detail = g_strdup(_("It seems to lie on its side, so its file may not have Z up"));
        label = g_strdup(_("Set Y as Up"));
        edited->up = NS_UP_Y;
    } else {
        detail = g_strdup(_("It seems to lie on its side, as a file with Z up does"));
        label = g_strdup(_("Set Z as Up"));
        edited->up = NS_UP_Z;
    }
    NsProblem *problem = ns_audit_add(audit, NS_PROBLEM_WRONG_SCALE, object, audit->agent_type,
                                      ns_bounds_center(object->bounds), "%s", detail);
    problem->bounds = object->bounds;
    ns_audit_offer_edit(audit, problem, label, edited);
}

/* A prop may well be tiny, or tall and flat: only what makes up the level is judged. */
void ns_find_wrong_scale(NsAudit *audit)
{
    NavBounds whole = ns_bounds_empty();
    ns_foreach_object (object, audit->level)
        if (!ns_object_is_markup(object))
            whole = ns_bounds_union(whole, object->bounds);
    ns_foreach_object (object, audit->level)
        if (object->mesh && object->is_static && 2 * extent_of(object->bounds) >= extent_of(whole))
            judge(audit, object);
}
