#include "analysis/progression/walkthrough.h"

#include <navcore/timing.h>

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/wireframe.h"

NsWalkthrough *ns_walkthrough_new(const NavAgent *agent)
{
    NsWalkthrough *walkthrough = g_new(NsWalkthrough, 1);
    *walkthrough = (NsWalkthrough){*agent, g_array_new(FALSE, FALSE, sizeof(NavVec3)), g_ptr_array_new(),
                                   g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                                   .links = g_array_new(FALSE, FALSE, sizeof(NsTakenLink))};
    return walkthrough;
}

void ns_walkthrough_free(NsWalkthrough *walkthrough)
{
    g_array_unref(walkthrough->stops);
    g_ptr_array_unref(walkthrough->keys);
    g_array_unref(walkthrough->line);
    g_array_unref(walkthrough->links);
    g_free(walkthrough);
}

void ns_walkthrough_add_path(NsWalkthrough *walkthrough, const NavPath *path, const NavQuery *query)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    g_array_append_vals(walkthrough->stops, corners, walkthrough->stops->len == 0);
    g_array_append_val(walkthrough->stops, corners[count - 1]);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    ns_path_get_line(path, line, NULL);
    g_array_append_vals(walkthrough->line, line->data, line->len);
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        NsTakenLink taken = {step->link, {corners[step->corner], corners[step->corner + 1]}};
        g_array_append_val(walkthrough->links, taken);
    }
    walkthrough->length += nav_path_length(path);
    walkthrough->seconds += nav_path_seconds(path, query, &walkthrough->agent);
}

GPtrArray *ns_walkthrough_make_items(const NsWalkthrough *walkthrough, const NsObject *holder)
{
    NsObject *route = ns_object_new_of_kind(_("Walkthrough"), &ns_kind_route, NS_SHAPE_LINE);
    g_autoptr(GArray) points = ns_points_new();
    for (guint i = 0; i < walkthrough->stops->len; i++)
        ns_points_add(points, g_array_index(walkthrough->stops, NavVec3, i));
    ns_object_set_points(route, points);
    ns_as_editable_route(route)->mode = NAV_ROUTE_ONCE;
    NsObject *player = ns_object_new_of_kind(_("Player"), &ns_kind_agent, NS_SHAPE_POINT);
    player->position = ns_point_at(points, 0);
    NavAgent *agent = ns_as_editable_agent(player);
    *agent = walkthrough->agent;
    memset(agent->keys, 0, sizeof agent->keys);
    g_auto(GStrv) keys = ns_object_list_keys(holder);
    ns_object_set_keys(player, (const char *const *)keys, g_strv_length(keys));
    agent->behavior = NAV_BEHAVIOR_NONE;
    agent->vanishes = agent->has_destination = FALSE;
    ns_object_set_property(player, &ns_property_route, 0, route->id);
    GPtrArray *items = g_ptr_array_new_with_free_func((GDestroyNotify)ns_object_unref);
    g_ptr_array_add(items, route);
    g_ptr_array_add(items, player);
    return items;
}
