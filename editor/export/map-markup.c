/* Obstacles, doors, keys, links, routes, agents and checks on the map. */
#include "export/map.h"

#include "model/kinds/check.h"
#include "model/kinds/door.h"
#include "model/kinds/link.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
#include "model/kinds/spawn.h"
#include "model/points.h"
#include "model/teams.h"

/* In pixels: a narrower segment link has no room for an arrow. */
#define LEAST_ARROWED 10.0

enum {
    MOST_NAMED = 30 /* of one kind; more would hide the map */
};

static void draw_arrowhead(NsMap *map, NavVec3 behind, NavVec3 tip)
{
    ns_map_write(map, "<path stroke='none' d='M1 0L-7 -4L-7 4z' transform='translate(%p) rotate(%n)'/>", tip,
                 ns_degrees(atan2(tip.z - behind.z, tip.x - behind.x)));
}

static void draw_disc(NsMap *map, NavVec3 place, double radius, const char *style)
{
    ns_map_write(map, "<circle r='%n' transform='translate(%p)' %s/>", radius, place, style);
}

static void draw_link(NsMap *map, const NavLink *link, const char *name)
{
    guint32 color =
        link->area == NAV_AREA_WALKABLE ? 0x20242c : ns_level_find_area(map->level, link->area)->color;
    NavVec3 start = ns_vec3_lerp(link->start[0], link->start[1], 0.5),
            end = ns_vec3_lerp(link->end[0], link->end[1], 0.5);
    if (!ns_map_shows(map, start) && !ns_map_shows(map, end))
        return;
    ns_map_write(map, "<g class='link' fill='%c' stroke='%c'>", color, color);
    if (name)
        ns_map_write(map, "<title>%t</title>", name);
    ns_map_write(map, "<path fill-opacity='0.25' stroke-opacity='0.5' stroke-width='0.7' d='M%pL%pL%pL%pz'/>",
                 link->start[0], link->start[1], link->end[1], link->end[0]);
    if (name ||
        MIN(ns_vec3_distance(link->start[0], link->start[1]), hypot(end.x - start.x, end.z - start.z)) *
                map->scale >=
            LEAST_ARROWED) {
        ns_map_write(map, "<path stroke-width='%n'%s d='M%pL%p'/>", name ? 2.5 : 1.2,
                     link->flags & NAV_LINK_OFF ? " stroke-dasharray='3 5'" : "", start, end);
        draw_arrowhead(map, start, end);
        if (!(link->flags & NAV_LINK_ONE_WAY))
            draw_arrowhead(map, end, start);
    }
    ns_map_write(map, "</g>\n");
}

static void draw_obstacle(NsMap *map, const NsObject *object)
{
    NavObstacle obstacle = ns_object_to_obstacle(object);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count = nav_obstacle_footprint(&obstacle, 0, corners);
    if (count == 0 || !ns_map_shows(map, corners[0]))
        return;
    ns_map_write(map, "<path class='obstacle' fill='" NS_MAP_OBSTACLE "' stroke='#5c3614'%s d='",
                 ns_as_obstacle(object)->is_active ? "" : " fill-opacity='0.15' stroke-dasharray='3 3'");
    ns_map_trace(map, corners, count);
    ns_map_write(map, "z'><title>%t</title></path>\n", object->name);
}

/* Its leaf as a floor plan shows it. A locked one has the key's colour, and an open one is dashed. */
static void draw_door(NsMap *map, const NsObject *item)
{
    NavObstacle box = nav_obstacle_defaults();
    NavDoor door = ns_object_to_door(item);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    memcpy(box.transform, door.transform, sizeof box.transform);
    size_t count = nav_obstacle_footprint(&box, 0, corners);
    if (count == 0 || !ns_map_shows(map, corners[0]))
        return;
    const char *color = door.state == NAV_DOOR_LOCKED ? NS_MAP_KEY : NS_MAP_DOOR;
    ns_map_write(map, "<path class='door' stroke='%s' fill='%s' %s d='", color,
                 door.state == NAV_DOOR_OPEN ? "none" : color,
                 door.state == NAV_DOOR_OPEN ? "stroke-dasharray='3 3'" : "stroke-width='3'");
    ns_map_trace(map, corners, count);
    ns_map_write(map, "z'><title>%t: %t</title></path>\n", item->name, ns_door_state_get_key(door.state));
}

static void draw_key(NsMap *map, const NsObject *item)
{
    ns_map_write(map,
                 "<g class='key' fill='none' stroke='" NS_MAP_KEY
                 "' stroke-width='2.5' transform='translate(%p)'>"
                 "<title>%t</title><circle cx='-5' r='3.5'/><path d='M-1.5 0H9V5M5 0V4'/></g>\n",
                 item->position, item->name);
}

static void draw_route(NsMap *map, const NsObject *route, const NsRouteWalk *walk)
{
    ns_map_write(map, "<g class='route' fill='" NS_MAP_ROUTE "'><title>%t</title>\n", route->name);
    for (guint i = 0; walk && i < walk->legs->len; i++) {
        const NsLeg *leg = &g_array_index(walk->legs, NsLeg, i);
        const NavVec3 ends[] = {ns_point_at(route->points, leg->from), ns_point_at(route->points, leg->to)};
        const NavVec3 *points = leg->is_walkable ? (const NavVec3 *)leg->line->data : ends;
        guint count = leg->is_walkable ? leg->line->len : 2;
        ns_map_write(map, "<path fill='none' stroke='" NS_MAP_ROUTE "' stroke-width='2.2'%s d='",
                     leg->is_walkable ? "" : " stroke-dasharray='2 6'");
        ns_map_trace(map, points, count);
        ns_map_write(map, "'/>");
        if (count > 1 && !ns_vec3_equal(ends[0], ends[1]) && ns_map_shows(map, points[count / 2]))
            draw_arrowhead(map, points[count / 2 - 1],
                           ns_vec3_lerp(points[count / 2 - 1], points[count / 2], 0.6));
    }
    for (guint i = 0; i < route->points->len; i++) {
        if (!ns_map_shows(map, ns_point_at(route->points, i)))
            continue;
        draw_disc(map, ns_point_at(route->points, i), 8, "stroke='#fff'");
        ns_map_write(map, "<text class='number' y='3.5' transform='translate(%p)'>%n</text>\n",
                     ns_point_at(route->points, i), i + 1.0);
    }
    ns_map_write(map, "</g>\n");
}

static void draw_agent(NsMap *map, const NsTeams *teams, const NsObject *item)
{
    guint team = ns_teams_find(teams, item);
    if (team < NS_MAX_TEAMS)
        ns_map_write(map, "<g class='agent' fill='%c'", ns_team_color_get_rgb(teams->colors[team]));
    else
        ns_map_write(map, "<g class='agent' fill='" NS_MAP_AGENT "'");
    ns_map_write(map,
                 " stroke='#fff' transform='translate(%p) rotate(%n)'>"
                 "<title>%t</title><path d='M-5 3L0 12L5 3z'/>%s</g>\n",
                 item->position, -ns_as_agent(item)->yaw, item->name,
                 ns_as_spawn(item) ? "<rect x='-5.5' y='-5.5' width='11' height='11'/>" : "<circle r='6'/>");
}

static void draw_check(NsMap *map, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    const NsProblem *outcome = ns_report_find_check(map->report, check->id);
    if (!ns_map_shows(map, values->from) && !ns_map_shows(map, values->to))
        return;
    ns_map_write(map,
                 "<g class='check' fill='none' stroke='%s' stroke-width='2'><title>%t</title>"
                 "<path stroke-width='1' stroke-dasharray='5 5' d='M%pL%p'/>",
                 outcome->kind == NS_PROBLEM_NONE ? NS_MAP_PASSED : NS_MAP_ERROR, outcome->message,
                 values->from, values->to);
    if (ns_map_shows(map, values->from))
        draw_disc(map, values->from, 5, "fill='#fff'");
    if (ns_map_shows(map, values->to))
        ns_map_write(map, "<path stroke-width='3' d='%s' transform='translate(%p)'/>",
                     values->expect == NS_EXPECT_REACHABLE || values->expect == NS_EXPECT_VISIBLE
                         ? "M0 -5L5 0L0 5L-5 0z"
                         : "M-5 -5L5 5M5 -5L-5 5",
                     values->to);
    ns_map_write(map, "</g>\n");
}

static void draw_names(NsMap *map, const NsKind *kind, const char *color)
{
    g_autoptr(GPtrArray) items = ns_level_list_markup(map->level, kind);
    for (guint i = 0; items->len <= MOST_NAMED && i < items->len; i++) {
        const NsObject *item = items->pdata[i];
        g_autoptr(GArray) points = ns_object_get_points(item);
        NavVec3 place = item->position;
        if (item->shape == NS_SHAPE_LINE)
            place = ns_point_at(points, points->len - 1);
        if (!ns_as_link(item) || !ns_link_only_suppresses(item))
            ns_map_label(map, place, color, item->name);
    }
}

void ns_map_draw_markup(NsMap *map)
{
    const GArray *segment_links = ns_markup_preview_get_segment_links(map->preview),
                 *links = ns_markup_preview_get_links(map->preview);
    ns_map_draw_lifts(map);
    for (guint i = 0; i < segment_links->len; i++)
        draw_link(map, &g_array_index(segment_links, NavLink, i), NULL);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        if (!ns_link_only_suppresses(entry->object))
            draw_link(map, &entry->link, entry->object->name);
    }
    ns_foreach_markup (objective, map->level, &ns_kind_objective)
        if (ns_map_shows(map, objective->position))
            ns_map_write(map,
                         "<g class='objective' transform='translate(%p)'><title>%t</title>" NS_MAP_OBJECTIVE
                         "</g>\n",
                         objective->position, objective->name);
    NsTeams teams = ns_level_list_teams(map->level);
    ns_foreach_markup (item, map->level, NS_ANY_KIND) {
        if (ns_as_obstacle(item))
            draw_obstacle(map, item);
        else if (ns_as_door(item))
            draw_door(map, item);
        else if (item->kind->is_key && ns_map_shows(map, item->position))
            draw_key(map, item);
        else if (ns_as_route(item))
            draw_route(map, item, ns_markup_preview_get_walk(map->preview, item->id));
        else if (ns_as_agent(item) && ns_map_shows(map, item->position))
            draw_agent(map, &teams, item);
        else if (ns_as_check(item))
            draw_check(map, item);
    }
}

static void draw_needs(NsMap *map)
{
    guint count = 0;
    ns_foreach_markup (door, map->level, &ns_kind_door) {
        if (ns_as_door(door)->state != NAV_DOOR_LOCKED || ++count > MOST_NAMED)
            continue;
        g_autofree char *text = ns_door_get_key(door) ? g_strdup_printf(_("Needs %s"), ns_door_get_key(door))
                                                      : g_strdup(_("Locked"));
        ns_map_label(map, ns_vec3_with_axis(door->position, 1, door->bounds.min.y), NS_MAP_DOOR, text);
    }
}

void ns_map_draw_names(NsMap *map)
{
    draw_needs(map);
    draw_names(map, &ns_kind_key, NS_MAP_DOOR);
    draw_names(map, &ns_kind_route, NS_MAP_ROUTE);
    draw_names(map, &ns_kind_link, NS_MAP_INK);
    draw_names(map, &ns_kind_lift, NS_MAP_INK);
    draw_names(map, &ns_kind_agent, NS_MAP_INK);
    draw_names(map, &ns_kind_spawn, NS_MAP_INK);
    draw_names(map, &ns_kind_objective, NS_MAP_INK);
    draw_names(map, &ns_kind_check, NS_MAP_INK);
}
