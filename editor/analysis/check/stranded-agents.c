/* Agents and spawn points that are off the mesh, or cannot get to where they are sent. */
#include "analysis/check/audit.h"

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/points.h"

static gboolean check_start(NsAudit *audit, const NsObject *item, const NsGround *ground)
{
    NavPoint start;
    if (ns_as_agent(item)->graph == NAV_GRAPH_GRID && !ns_level_has_grid(audit->level)) {
        NsProblem *problem =
            ns_audit_add(audit, NS_PROBLEM_AGENT_OFF_MESH, item, ns_as_agent(item)->type, item->position,
                         _("Its Movement Mode is Grid, but the level has no grid graph"));
        NavGridSettings grid = nav_grid_settings_defaults();
        ns_level_set_grid(ns_audit_start_fix(audit, problem, _("Add a Grid Graph")), &grid);
        return FALSE;
    }
    /* In play, an agent steps out of an obstacle or an area that it avoids. */
    if (nav_query_snap(ground->baked_query, item->position, NS_SNAP_DISTANCE, &start))
        return TRUE;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_AGENT_OFF_MESH, item, ns_as_agent(item)->type, item->position,
                     _("No navmesh within 2 m%s"),
                     ns_describe_hidden_mesh(ground->baked_query, item->position, NS_SNAP_DISTANCE));
    ns_audit_offer_move(audit, problem, ns_audit_get_query(audit, ns_as_agent(item)), NS_POSITION_ITSELF);
    return FALSE;
}

static void check_destination(NsAudit *audit, const NsObject *item, const NavAgent *agent)
{
    if (ns_audit_try_path(audit, agent, agent->destination, agent->destination) == NAV_PATH_INVALID) {
        NsProblem *problem = ns_audit_add(
            audit, NS_PROBLEM_DESTINATION_UNREACHABLE, item, agent->type, agent->destination,
            _("No ground that it may use within 2 m of its destination%s"),
            ns_describe_hidden_mesh(ns_audit_get_query(audit, agent), agent->destination, NS_SNAP_DISTANCE));
        ns_audit_offer_move(audit, problem, ns_audit_get_query(audit, agent), 0);
    } else if (ns_audit_try_path(audit, agent, item->position, agent->destination) == NAV_PATH_PARTIAL) {
        ns_audit_add_break(audit, NS_PROBLEM_DESTINATION_UNREACHABLE, item, agent, agent->destination,
                           _("No path to its destination"));
    }
}

static void check_reach(NsAudit *audit, const NsObject *item, const NavAgent *agent, NsProblemKind kind,
                        NavVec3 goal, const char *goal_name)
{
    if (ns_audit_try_path(audit, agent, item->position, goal) != NAV_PATH_PARTIAL)
        return;
    g_autofree char *what =
        g_strdup_printf(kind == NS_PROBLEM_TARGET_UNREACHABLE ? _("No path to its target “%s”")
                                                              : _("No path to the start of its route “%s”"),
                        goal_name);
    ns_audit_add_break(audit, kind, item, agent, goal, what);
}

void ns_find_stranded_agents(NsAudit *audit)
{
    g_autoptr(GPtrArray) agents = ns_audit_list_agents(audit);
    for (guint i = 0; i < agents->len; i++) {
        const NsObject *item = agents->pdata[i],
                       *route = ns_level_find_object(audit->level, ns_object_get_route(item)),
                       *target = ns_level_find_object(audit->level, ns_object_get_target(item));
        const NsGround *ground = ns_audit_get_ground(audit, ns_as_agent(item)->type);
        if (!ground || !check_start(audit, item, ground))
            continue;
        NavAgent agent = ns_audit_equip(audit, item);
        if (route)
            check_reach(audit, item, &agent, NS_PROBLEM_WAYPOINT_UNREACHABLE, ns_point_at(route->points, 0),
                        route->name);
        else if (ns_as_agent(item)->has_destination)
            check_destination(audit, item, &agent);
        /* A guard waits for its target to come to it. */
        if (target && ns_as_agent(item)->behavior == NAV_BEHAVIOR_CHASER)
            check_reach(audit, item, &agent, NS_PROBLEM_TARGET_UNREACHABLE, target->position, target->name);
    }
}
