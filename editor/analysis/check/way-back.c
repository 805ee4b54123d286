/* The fix for a one-way link that leads into trouble. */
#include "analysis/check/audit.h"

#include "base/number.h"
#include "model/kinds/link.h"

static gboolean has_link_named(const GArray *links, const char *name)
{
    for (guint i = 0; i < links->len; i++)
        if (g_str_equal(g_array_index(links, NsLevelLink, i).object->name, name))
            return TRUE;
    return FALSE;
}

static void open_way_back(NsLevel *draft, const NavLink *taken, const NavVec3 ends[2])
{
    g_autoptr(GArray) links = ns_level_list_links(draft, 0);
    for (guint i = 0; i < links->len; i++) {
        if (g_array_index(links, NsLevelLink, i).link.id != taken->id)
            continue;
        NsObject *link = ns_object_copy(g_array_index(links, NsLevelLink, i).object);
        ns_as_editable_link(link)->is_two_way = TRUE;
        ns_level_put_object(draft, link);
        return;
    }
    NsObject *link = ns_object_new_of_kind(_("Way Back"), &ns_kind_link, NS_SHAPE_LINE);
    for (guint number = 2; has_link_named(links, link->name); number++) {
        g_autofree char *name = g_strdup_printf("%s %u", _("Way Back"), number);
        ns_object_set_name(link, name);
    }
    ns_as_editable_link(link)->start = ns_vec3_tidy(ends[1]);
    ns_as_editable_link(link)->end = ns_vec3_tidy(ends[0]);
    /* The same curve clears the railing in the other direction too. */
    if (taken->motion == NAV_MOTION_VAULT) {
        ns_as_editable_link(link)->motion = NS_LINK_VAULT;
        ns_as_editable_link(link)->apex = ns_number_tidy(taken->apex);
    }
    /* The agent is known to take links of this area. */
    link->surface.area = taken->area;
    ns_level_put_object(draft, link);
}

void ns_audit_offer_way_back(NsAudit *audit, NsProblem *problem, const NsTakenLink *taken)
{
    if (!problem->fixed)
        ns_audit_start_fix(audit, problem, _("Add a Way Back"));
    open_way_back(problem->fixed, &taken->link, taken->ends);
}
