/* Guards and chasers that have nobody to go after. */
#include "analysis/check/audit.h"
#include "model/kinds/agent.h"

static void judge(NsAudit *audit, const NsObject *item, const GPtrArray *agents)
{
    gboolean is_own_target = ns_object_get_target(item) == item->id;
    if (!is_own_target && (ns_as_agent(item)->behavior == NAV_BEHAVIOR_NONE || ns_object_get_target(item)))
        return;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_NO_TARGET, item, ns_as_agent(item)->type, item->position, "%s",
                     is_own_target ? _("It is its own target, so it never chases")
                                   : _("It has no target, so it never chases"));
    const NsObject *player = NULL;
    guint players = 0;
    for (guint i = 0; i < agents->len; i++) {
        const NsObject *other = agents->pdata[i];
        if (other != item && ns_as_agent(other)->behavior == NAV_BEHAVIOR_NONE && players++ == 0)
            player = other;
    }
    if (ns_as_agent(item)->behavior != NAV_BEHAVIOR_NONE && players != 1)
        return;
    NsObject *edited = ns_object_copy(item);
    NsId target = ns_as_agent(item)->behavior == NAV_BEHAVIOR_NONE ? 0 : player->id;
    ns_object_set_property(edited, &ns_property_target, 0, target);
    g_autofree char *label =
        target ? g_strdup_printf(_("Target “%s”"), player->name) : g_strdup(_("Clear the Target"));
    ns_audit_offer_edit(audit, problem, label, edited);
}

void ns_find_missing_targets(NsAudit *audit)
{
    g_autoptr(GPtrArray) agents = ns_level_list_markup(audit->level, &ns_kind_agent);
    ns_foreach_markup (item, audit->level, NS_ANY_KIND)
        if (ns_as_agent(item))
            judge(audit, item, agents);
}
