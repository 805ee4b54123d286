/* Routes with a waypoint that is off the mesh or out of reach, for whoever follows them. */
#include "analysis/check/audit.h"

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/references.h"

static gboolean check_waypoints(NsAudit *audit, const NsObject *route, const NavAgent *agent)
{
    guint first = 0, count = 0;
    for (guint i = route->points->len; i-- > 0;) {
        NavVec3 point = ns_point_at(route->points, i);
        if (ns_audit_try_path(audit, agent, point, point) == NAV_PATH_INVALID) {
            first = i;
            count++;
        }
    }
    if (count == 0)
        return TRUE;
    g_autofree char *others =
        count > 1
            ? g_strdup_printf(ngettext(", and so is %u more", ", and so are %u more", count - 1), count - 1)
            : g_strdup("");
    NsProblem *problem = ns_audit_add(
        audit, NS_PROBLEM_WAYPOINT_UNREACHABLE, route, agent->type, ns_point_at(route->points, first),
        agent->avoided ? _("Waypoint %u is off the ground that its agent may use%s")
                       : _("Waypoint %u is off the navmesh%s"),
        first + 1, others);
    ns_audit_offer_move(audit, problem, ns_audit_get_query(audit, agent), first);
    return FALSE;
}

static gboolean check_leg(NsAudit *audit, const NsObject *route, const NavAgent *agent, guint from, guint to)
{
    NavVec3 goal = ns_point_at(route->points, to);
    if (ns_audit_try_path(audit, agent, ns_point_at(route->points, from), goal) != NAV_PATH_PARTIAL)
        return TRUE;
    g_autofree char *what = g_strdup_printf(_("No path from waypoint %u to %u"), from + 1, to + 1);
    ns_audit_add_break(audit, NS_PROBLEM_WAYPOINT_UNREACHABLE, route, agent, goal, what);
    return FALSE;
}

/* If a random route can be walked as a loop, it can be walked in any order. */
static gboolean check_route(NsAudit *audit, const NsObject *route, const NavAgent *agent)
{
    guint last = route->points->len - 1;
    if (!ns_audit_get_ground(audit, agent->type))
        return TRUE;
    gboolean is_sound = check_waypoints(audit, route, agent);
    for (guint i = 0; is_sound && i < last; i++)
        is_sound = check_leg(audit, route, agent, i, i + 1);
    for (guint i = last; is_sound && i > 0 && ns_as_route(route)->mode == NAV_ROUTE_PING_PONG; i--)
        is_sound = check_leg(audit, route, agent, i, i - 1);
    if (is_sound &&
        (ns_as_route(route)->mode == NAV_ROUTE_LOOP || ns_as_route(route)->mode == NAV_ROUTE_RANDOM))
        is_sound = check_leg(audit, route, agent, last, 0);
    return is_sound;
}

void ns_find_broken_routes(NsAudit *audit)
{
    g_autoptr(GPtrArray) agents = ns_audit_list_agents(audit);
    NavAgent anyone = nav_agent_defaults();
    anyone.type = audit->agent_type;
    ns_foreach_markup (route, audit->level, &ns_kind_route) {
        g_autoptr(GPtrArray) followers = g_ptr_array_new_with_free_func(g_free);
        for (guint k = 0; k < agents->len; k++) {
            NsObject *agent = agents->pdata[k];
            if (ns_object_get_route(agent) != route->id)
                continue;
            NavAgent equipped = ns_audit_equip(audit, agent);
            if (!g_ptr_array_find_with_equal_func(followers, &equipped, ns_agents_walk_alike, NULL))
                g_ptr_array_add(followers, g_memdup2(&equipped, sizeof equipped));
        }
        if (followers->len == 0 && !ns_level_is_route_straight(audit->level, route->id))
            g_ptr_array_add(followers, g_memdup2(&anyone, sizeof anyone));
        /* One problem for a route is enough. */
        for (guint k = 0; k < followers->len; k++)
            if (!check_route(audit, route, followers->pdata[k]))
                break;
    }
}
