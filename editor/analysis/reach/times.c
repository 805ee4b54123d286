/* Dijkstra's search over points on the polygons' shared edges and at the ends of links. Each point remembers
 * where the way to it last turned, so that a way runs straight through many polygons instead of zigzagging.
 */
#include "analysis/reach/times.h"

#include "analysis/reach/open-list.h"

#define CLIMB_SPEED 1.5
#define JUMP_SPEED 10.0
#define LEAST_JUMP_SECONDS 0.3

typedef struct Arrival {
    double cost, seconds;
    NavVec3 turn;           /* the last on the way */
    double turn_cost, rate; /* up to there, and of each metre since; the rate is 0 after a link */
} Arrival;

typedef struct Node {
    NavVec3 position;
    NavVec3 portal[2];          /* the part of the shared edge that it samples */
    guint polygons[2];          /* the second may be NS_NO_INDEX */
    const NsCrossing *crossing; /* that leads to the next node, or NULL */
    Arrival arrival;
    gboolean is_settled;
} Node;

struct NsTimes {
    const NsParts *parts;
    GArray *nodes;
    guint *firsts; /* by polygon, and one more: where its nodes are in `members` */
    guint *members;
};

double ns_link_get_seconds(const NavLink *link, NavVec3 from, NavVec3 to)
{
    switch (link->motion) {
    case NAV_MOTION_CLIMB:
        return fabs(to.y - from.y) / CLIMB_SPEED + ns_plan_distance(from, to) / NS_WALK_SPEED;
    case NAV_MOTION_JUMP:
        return fmax(LEAST_JUMP_SECONDS, ns_vec3_distance(from, to) / JUMP_SPEED);
    case NAV_MOTION_WALK:
        return ns_vec3_distance(from, to) / NS_WALK_SPEED;
    default:
        return 0;
    }
}

static Node *node_at(const NsTimes *times, guint index)
{
    return &g_array_index(times->nodes, Node, index);
}

static Node *add_node(NsTimes *times, NavVec3 position, guint polygon)
{
    Node node = {.position = position,
                 .portal = {position, position},
                 .polygons = {polygon, NS_NO_INDEX},
                 .arrival = {.cost = INFINITY, .seconds = INFINITY}};
    g_array_append_val(times->nodes, node);
    return node_at(times, times->nodes->len - 1);
}

static void add_edge_nodes(NsTimes *times, guint index, uint32_t edge, double spacing)
{
    const NsPolygon *polygon = &times->parts->polygons[index];
    guint beyond = ns_parts_get_beyond(times->parts, index, edge);
    if (beyond == NS_NO_INDEX || beyond < index || polygon->part == NS_NO_INDEX)
        return;
    NavVec3 a = ns_polygon_get_corner(polygon, edge), b = ns_polygon_get_corner(polygon, edge + 1);
    guint steps = (guint)fmax(1, ceil(ns_plan_distance(a, b) / spacing));
    for (guint i = 0; i <= steps; i++) {
        Node *node = add_node(times, ns_polygon_get_edge_point(polygon, edge, (double)i / steps), index);
        node->polygons[1] = beyond;
        node->portal[0] = ns_vec3_lerp(a, b, fmax((i - 0.5) / steps, 0));
        node->portal[1] = ns_vec3_lerp(a, b, fmin((i + 0.5) / steps, 1));
    }
}

static void group_nodes(NsTimes *times)
{
    guint count = times->parts->polygon_count;
    times->firsts = g_new0(guint, count + 1);
    times->members = g_new0(guint, 2 * (gsize)times->nodes->len);
    for (guint i = 0; i < times->nodes->len; i++)
        for (int k = 0; k < 2 && node_at(times, i)->polygons[k] != NS_NO_INDEX; k++)
            times->firsts[node_at(times, i)->polygons[k]]++;
    for (guint i = 1; i <= count; i++)
        times->firsts[i] += times->firsts[i - 1];
    for (guint i = 0; i < times->nodes->len; i++)
        for (int k = 0; k < 2 && node_at(times, i)->polygons[k] != NS_NO_INDEX; k++)
            times->members[--times->firsts[node_at(times, i)->polygons[k]]] = i;
}

static gboolean passes_through(const NavVec3 portal[2], NavVec3 from, NavVec3 to)
{
    return ns_plan_turn(portal[0], portal[1], from) * ns_plan_turn(portal[0], portal[1], to) < 0 &&
           ns_plan_turn(from, to, portal[0]) * ns_plan_turn(from, to, portal[1]) <= 0;
}

/* From a node that has been reached, to a point of one of its polygons. */
static Arrival walk(const Node *node, NavVec3 to, double rate)
{
    Arrival arrival = node->arrival;
    if (arrival.rate != rate || !passes_through(node->portal, arrival.turn, to))
        arrival = (Arrival){.turn = node->position, .turn_cost = arrival.cost, .rate = rate};
    arrival.cost = arrival.turn_cost + rate * ns_plan_distance(arrival.turn, to);
    double for_slope = ns_vec3_distance(node->position, to) - ns_plan_distance(node->position, to);
    arrival.seconds =
        node->arrival.seconds + ((arrival.cost - node->arrival.cost) / rate + for_slope) / NS_WALK_SPEED;
    return arrival;
}

static Arrival cross(const NsTimes *times, const Node *node)
{
    const NsCrossing *crossing = node->crossing;
    const NavLink *link = crossing->link;
    double price = link->cost >= 0 ? link->cost
                                   : ns_vec3_distance(crossing->start, crossing->end) *
                                         times->parts->filter.costs[link->area];
    return (Arrival){.cost = node->arrival.cost + price,
                     .seconds =
                         node->arrival.seconds + ns_link_get_seconds(link, crossing->start, crossing->end)};
}

static double rate_of(const NsTimes *times, guint index)
{
    const NsPolygon *polygon = &times->parts->polygons[index];
    return times->parts->filter.costs[nav_tile_polygon_area_id(polygon->tile, polygon->index)];
}

static void relax(NsTimes *times, GArray *open, guint index, Arrival arrival)
{
    Node *node = node_at(times, index);
    if (node->is_settled || arrival.cost >= node->arrival.cost)
        return;
    node->arrival = arrival;
    ns_open_list_push(open, arrival.cost, index);
}

static void settle(NsTimes *times, GArray *open, guint index)
{
    Node *node = node_at(times, index);
    node->is_settled = TRUE;
    if (node->crossing) {
        relax(times, open, index + 1, cross(times, node));
        return;
    }
    for (int k = 0; k < 2 && node->polygons[k] != NS_NO_INDEX; k++) {
        double rate = rate_of(times, node->polygons[k]);
        for (guint i = times->firsts[node->polygons[k]]; i < times->firsts[node->polygons[k] + 1]; i++) {
            const Node *other = node_at(times, times->members[i]);
            if (!other->is_settled)
                relax(times, open, times->members[i], walk(node, other->position, rate));
        }
    }
}

NsTimes *ns_times_new(const NsParts *parts, NavPoint origin, double spacing, GCancellable *cancellable)
{
    NsTimes *times = g_new(NsTimes, 1);
    *times = (NsTimes){.parts = parts, .nodes = g_array_new(FALSE, FALSE, sizeof(Node))};
    add_node(times, origin.position, ns_parts_get_index(parts, origin.polygon));
    for (guint i = 0; i < parts->polygon_count; i++)
        for (uint32_t edge = 0; edge < parts->polygons[i].corner_count; edge++)
            add_edge_nodes(times, i, edge, spacing);
    for (guint i = 0; i < parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
        add_node(times, crossing->start, crossing->from)->crossing = crossing;
        add_node(times, crossing->end, crossing->to);
    }
    group_nodes(times);

    g_autoptr(GArray) open = ns_open_list_new();
    relax(times, open, 0, (Arrival){0});
    for (NsOpenItem item; !g_cancellable_is_cancelled(cancellable) && ns_open_list_pop(open, &item);)
        if (!node_at(times, item.index)->is_settled)
            settle(times, open, item.index);
    return times;
}

void ns_times_free(NsTimes *times)
{
    g_array_unref(times->nodes);
    g_free(times->firsts);
    g_free(times->members);
    g_free(times);
}

double ns_times_get(const NsTimes *times, guint polygon, NavVec3 point)
{
    Arrival best = {.cost = INFINITY, .seconds = INFINITY};
    double rate = rate_of(times, polygon);
    for (guint i = times->firsts[polygon]; i < times->firsts[polygon + 1]; i++) {
        const Node *node = node_at(times, times->members[i]);
        if (!node->is_settled || node->crossing)
            continue;
        Arrival arrival = walk(node, point, rate);
        if (arrival.cost < best.cost)
            best = arrival;
    }
    return best.seconds;
}
