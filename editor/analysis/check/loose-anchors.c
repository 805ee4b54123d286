/* Anchors that snap to no ground, and so keep none. */
#include "analysis/check/audit.h"

#include "model/kinds/kind.h"

void ns_find_loose_anchors(NsAudit *audit)
{
    ns_foreach_markup (anchor, audit->level, &ns_kind_anchor) {
        gboolean is_used = FALSE;
        NavPoint point;
        /* One in a crawlway is there for the small agents alone. */
        for (guint k = 0, count = ns_level_get_agent_type_count(audit->level); k < count && !is_used; k++) {
            const NsGround *ground = ns_audit_get_ground(audit, (audit->agent_type + k) % count);
            is_used = ground ? nav_query_snap(ground->baked_query, anchor->position, NAV_ANCHOR_REACH, &point)
                             : k == 0;
        }
        if (!is_used)
            ns_audit_add(
                audit, NS_PROBLEM_ANCHOR_OFF_MESH, anchor, audit->agent_type, anchor->position,
                _("There is no walkable ground in sight within 2 m, so the anchor keeps no navmesh"));
    }
}
