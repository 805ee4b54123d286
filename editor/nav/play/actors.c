#include "nav/play/actors.h"

#include <glib/gi18n.h>

#include "base/nav-autoptr.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "nav/doors.h"

#define ON_CURVE 0.15 /* metres; a curve's chords stray less than this from it */

/* Of a body: what may not touch a ceiling, which leaves out the walls that it walks along. */
#define BODY_SHARE 0.95

NsActor ns_actor_at_start(const NsLevel *level, const NsObject *item)
{
    NavSettings type = ns_level_get_settings(level, ns_as_agent(item)->type);
    NavAgentState state = {.id = item->id,
                           .position = item->position,
                           .yaw = ns_as_agent(item)->yaw,
                           .radius = type.radius,
                           .height = type.height,
                           .standing_height = type.height,
                           .health = ns_as_agent(item)->health};
    state.weights[NAV_LOCOMOTION_IDLE] = 1;
    return (NsActor){state, item};
}

void ns_figure_stoop(NavAgentState *figure, const NavSettings *type, const NavMesh *mesh)
{
    double low = nav_settings_least_height(type), rest = type->height - low;
    NavVec3 head = ns_vec3_add(figure->position, ns_vec3(0, low, 0));
    if (!mesh || rest <= 0 ||
        !nav_mesh_sweep_cylinder(mesh, head, head, BODY_SHARE * type->radius, BODY_SHARE * rest, NULL))
        return;
    figure->height = low;
    figure->crouch = 1;
}

GArray *ns_list_actors(const NsLevel *level, const NavSim *sim)
{
    GArray *actors = g_array_new(FALSE, FALSE, sizeof(NsActor));
    for (size_t i = 0; sim && i < nav_sim_agent_count(sim); i++) {
        const NavAgentState *agent = nav_sim_agent(sim, i);
        NsActor actor = {*agent,
                         ns_level_find_object(level, (NsId)(agent->spawn ? agent->spawn : agent->id))};
        if (actor.item)
            g_array_append_val(actors, actor);
    }
    if (!sim)
        ns_foreach_markup (item, level, &ns_kind_agent)
            g_array_append_vals(actors, (NsActor[]){ns_actor_at_start(level, item)}, 1);
    return actors;
}

/* The index of the end of the segment that an agent is on, or 0. */
static guint find_on_curve(const NavAgentState *agent, const NavVec3 *curve, guint count)
{
    guint found = 0;
    double least = ON_CURVE;
    for (guint i = 1; i < count; i++) {
        double distance =
            ns_vec3_distance(ns_segment_nearest(curve[i - 1], curve[i], agent->position), agent->position);
        found = distance < least ? i : found;
        least = MIN(least, distance);
    }
    return found;
}

void ns_agent_get_line(const NavSim *sim, const NavAgentState *agent, GArray *points)
{
    size_t count = 0;
    const NavVec3 *corners = nav_sim_agent_corners(sim, agent->id, &count);
    g_array_set_size(points, 0);
    g_array_append_vals(points, &agent->position, count > 0);
    for (size_t i = 0; i < count; i++) {
        const NavLink *link = nav_sim_agent_link_to(sim, agent->id, i);
        if (!link) {
            g_array_append_val(points, corners[i]);
            continue;
        }
        gboolean is_at_link = i <= 1 && agent->flags & NAV_AGENT_AT_LINK;
        NavVec3 curve[NS_MAX_CURVE_POINTS], first = is_at_link ? agent->link_from : agent->position;
        guint length = ns_link_get_curve_between(link, i > 0 ? corners[i - 1] : first, corners[i], curve);
        guint next = is_at_link ? find_on_curve(agent, curve, length) : 0;
        if (next > 0)
            g_array_set_size(points, 1);
        next = MAX(next, 1);
        g_array_append_vals(points, curve + next, length - next);
    }
}

const char *ns_locomotion_get_label(NavLocomotion locomotion)
{
    static const char *const labels[] = {
        N_("Standing"),      N_("Walking"),           N_("Running"),  N_("Jumping"),   N_("Climbing up"),
        N_("Climbing down"), N_("Waiting at a link"), N_("Vaulting"), N_("Crouching"), N_("Riding")};
    return _(labels[locomotion]);
}

const char *ns_behavior_state_get_label(NavBehaviorState state)
{
    static const char *const labels[] = {NULL,        N_("Idle"),   N_("Patrol"), N_("React"),
                                         N_("Chase"), N_("Attack"), N_("Hit"),    N_("Dead")};
    return labels[state] ? _(labels[state]) : NULL;
}

const char *ns_agent_describe_trouble(const NavAgentState *agent)
{
    if (agent->flags & NAV_AGENT_BLOCKED)
        return _("No room to pass");
    if (agent->flags & NAV_AGENT_OFF_MESH)
        return _("Off the navmesh");
    return agent->flags & NAV_AGENT_UNREACHABLE ? _("Cannot reach its goal") : NULL;
}

static gboolean reaches(NavQuery *query, NavPoint start, NavVec3 place)
{
    NavPoint goal;
    return nav_query_snap(query, place, NS_SNAP_DISTANCE, &goal) && nav_query_reachable(query, start, goal);
}

const char *ns_item_describe_trouble(const NsLevel *level, const NsObject *item, NavMesh *mesh)
{
    g_autoptr(NavQuery) query = NULL;
    NavFilter filter = nav_filter_defaults();
    NavPoint start;
    if (ns_as_agent(item)->graph == NAV_GRAPH_GRID && !ns_level_has_grid(level))
        return _("The level has no grid graph: switch it on under Navigation");
    if (ns_as_agent(item)->behavior != NAV_BEHAVIOR_NONE && !ns_object_get_target(item))
        return _("It has no target");
    if (ns_object_get_target(item) == item->id)
        return _("It is its own target");
    if (ns_as_agent(item)->graph == NAV_GRAPH_LANE || !mesh ||
        nav_query_create(mesh, NULL, &query, NULL) != NAV_OK)
        return NULL;
    filter.avoided = ns_as_agent(item)->avoided;
    nav_query_set_filter(query, &filter, NULL);
    ns_query_hold_keyring(query, ns_object_get_keyring(item));
    if (!nav_query_snap(query, item->position, NS_SNAP_DISTANCE, &start))
        return _("Off the navmesh");
    if (ns_object_get_route(item) || !ns_as_agent(item)->has_destination)
        return NULL;
    if (reaches(query, start, ns_as_agent(item)->destination))
        return NULL;
    ns_query_unlock_doors(query, mesh);
    return reaches(query, start, ns_as_agent(item)->destination)
               ? _("It starts without the key to a door on its way")
               : _("Cannot reach its goal");
}
