/* Links with an end that no navmesh is near. One that an obstacle covers is a closed door, and no fault. */
#include "analysis/check/audit.h"
#include "model/kinds/link.h"

static uint32_t get_faults(const NsGround *ground, const NsLevelLink *entry)
{
    /* The meshes of an asset need not have the same links. */
    size_t link = nav_mesh_find_link(ground->baked, entry->link.id);
    return link == SIZE_MAX ? 0 : nav_mesh_link_faults(ground->baked, link);
}

/* A link into a crawlway is there for the small agents alone. */
static gboolean serves_any_type(NsAudit *audit, const NsLevelLink *entry)
{
    for (guint type = 0; type < ns_level_get_agent_type_count(audit->level); type++) {
        const NsGround *ground = ns_audit_get_ground(audit, type);
        if (ground && !get_faults(ground, entry))
            return TRUE;
    }
    return FALSE;
}

static void add_end(NsAudit *audit, const NsGround *ground, const NsObject *link, guint end)
{
    NavVec3 place = end ? ns_as_link(link)->end : ns_as_link(link)->start;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_LINK_UNATTACHED, link, audit->agent_type, place, "%s%s",
                     end ? _("No navmesh within 1 m of its end") : _("No navmesh within 1 m of its start"),
                     ns_describe_hidden_mesh(ground->baked_query, place, NAV_LINK_REACH));
    ns_audit_offer_move(audit, problem, ground->baked_query, end);
}

void ns_find_loose_links(NsAudit *audit)
{
    g_autoptr(GArray) links = ns_level_list_links(audit->level, audit->agent_type);
    const NsGround *ground = links->len ? ns_audit_get_ground(audit, audit->agent_type) : NULL;
    for (guint i = 0; ground && i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        uint32_t faults = ns_link_only_suppresses(entry->object) ? 0 : get_faults(ground, entry);
        if (!faults || serves_any_type(audit, entry))
            continue;
        if (faults & NAV_LINK_START_LOOSE)
            add_end(audit, ground, entry->object, 0);
        if (faults & NAV_LINK_END_LOOSE)
            add_end(audit, ground, entry->object, 1);
    }
}
