/* Dijkstra's search over points on the polygons' shared edges and at the ends of links. Each point remembers
 * where the way to it last turned, so that a way runs straight through many polygons instead of zigzagging.
 *
 * The search is by cost, as a path's is, and by the turns, or the time would jump wherever two ways cost the
 * same. The time is carried along: that of the ground at full speed, and
 * what navcore says is lost at each turn, link and door. Setting out and stopping are added at the end. */
#include "analysis/reach/times.h"

#include <navcore/door.h>
#include <navcore/timing.h>

#include "analysis/reach/open-list.h"

#define LONG_WALK 1e6 /* in metres: any agent gets to its full speed */
/* The cost of a door, which only keeps a way along its edge from counting as one through it. */
#define DOOR_COST 1e-6
#define SAME_PLACE 1e-9

/* In degrees. Time is lost in proportion to the angle turned, at the rate of such a turn: then it does not
 * matter how the samples divide a bend. */
#define USUAL_TURN 40.0

typedef struct Arrival {
    double cost, seconds;
    NavVec3 turn;                   /* the last on the way */
    NavVec3 heading;                /* into it, in plan and of any length; zero if it was at rest there */
    double turn_cost, turn_seconds; /* up to there */
    double rate;                    /* the cost of each metre since; 0 after a link */
    double first_pace;              /* of the ground at its start */
    guint start;
    guint polygon; /* that it came across, or NS_NO_INDEX */
} Arrival;

typedef struct Node {
    NavVec3 position;
    NavVec3 portal[2];          /* the part of the shared edge that it samples */
    guint polygons[2];          /* the second may be NS_NO_INDEX */
    const NsCrossing *crossing; /* that leads to the next node, or NULL */
    Arrival arrival;
    gboolean is_settled;
} Node;

typedef struct Ground {
    guint polygon;
    double rate, pace; /* the cost and the seconds of a metre */
} Ground;

struct NsTimes {
    const NsParts *parts;
    NavAgent agent;
    double pace, start_and_stop;
    double turning; /* the seconds lost for each radian */
    gboolean has_doors;
    GArray *nodes;
    guint *firsts; /* by polygon, and one more: where its nodes are in `members` */
    guint *members;
};

double ns_agent_get_pace(const NavAgent *agent)
{
    double once = nav_walk_seconds(LONG_WALK, agent);
    return isinf(once) ? INFINITY : (nav_walk_seconds(2 * LONG_WALK, agent) - once) / LONG_WALK;
}

double ns_times_get_pace(const NsTimes *times, guint polygon)
{
    const NsPolygon *ground = &times->parts->polygons[polygon];
    return nav_tile_polygon_is_crouched(ground->tile, ground->index)
               ? MAX(times->pace, 1 / times->parts->settings.crouch_speed)
               : times->pace;
}

/* It costs more by as much as it is slower. */
static Ground ground_of(const NsTimes *times, guint index)
{
    const NsPolygon *polygon = &times->parts->polygons[index];
    double pace = ns_times_get_pace(times, index);
    return (Ground){index,
                    times->parts->filter.costs[nav_tile_polygon_area_id(polygon->tile, polygon->index)] *
                        pace / times->pace,
                    pace};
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

static gboolean goes_straight(const Node *node, NavVec3 to, double rate)
{
    return node->arrival.rate == rate && passes_through(node->portal, node->arrival.turn, to);
}

/* Makes the place where it is the last turn. */
static void turn_at(Arrival *arrival, NavVec3 place)
{
    if (ns_plan_distance(arrival->turn, place) > SAME_PLACE)
        arrival->heading = ns_vec3_sub(place, arrival->turn);
    arrival->turn = place;
    arrival->turn_cost = arrival->cost;
    arrival->turn_seconds = arrival->seconds;
}

/* In plan, in radians and to a quarter of a degree. atan2() would be a fifth of all the work. */
static double measure_angle(NavVec3 in, NavVec3 out)
{
    double across = fabs(in.x * out.z - in.z * out.x), along = in.x * out.x + in.z * out.z;
    double low = MIN(across, fabs(along)), high = MAX(across, fabs(along));
    if (high < SAME_PLACE)
        return 0;
    double angle = low / high * (G_PI_4 + 0.273 * (1 - low / high));
    angle = across > fabs(along) ? G_PI_2 - angle : angle;
    return along < 0 ? G_PI - angle : angle;
}

/* A turn loses less time at a slower `pace`. */
static double time_turn(const NsTimes *times, NavVec3 in, NavVec3 out, double pace)
{
    return times->turning * times->pace * times->pace / (pace * pace) * measure_angle(in, out);
}

/* From the last turn straight on to a point, for a cost and a time besides those of turning. */
static void go_on(const NsTimes *times, Arrival *arrival, NavVec3 to, double pace, double cost,
                  double seconds)
{
    double lost = time_turn(times, arrival->heading, ns_vec3_sub(to, arrival->turn), pace);
    arrival->cost = arrival->turn_cost + cost + lost / times->pace;
    arrival->seconds = arrival->turn_seconds + seconds + lost;
}

/* Whether walk() may cost less than `best`. Most ways lose, so this is all that is worked out of them. */
static gboolean may_beat(const NsTimes *times, const Node *node, NavVec3 to, Ground ground, double best)
{
    const Arrival *arrival = &node->arrival;
    gboolean is_straight = goes_straight(node, to, ground.rate);
    NavVec3 from = is_straight ? arrival->turn : node->position;
    double cost =
        (is_straight ? arrival->turn_cost : arrival->cost) + ground.rate * ns_plan_distance(from, to);
    if (cost >= best)
        return FALSE;
    NavVec3 in = is_straight ? arrival->heading : ns_vec3_sub(from, arrival->turn);
    return cost + time_turn(times, in, ns_vec3_sub(to, from), ground.pace) / times->pace < best;
}

static uint64_t door_of(const NsTimes *times, guint polygon, uint32_t index)
{
    const NsPolygon *polygons = times->parts->polygons;
    return polygon == NS_NO_INDEX
               ? 0
               : nav_tile_polygon_door(polygons[polygon].tile, polygons[polygon].index, index);
}

static double time_door(const NsTimes *times, uint64_t id)
{
    const NavDoor *door = nav_mesh_door(times->parts->mesh, nav_mesh_find_door(times->parts->mesh, id));
    if (!nav_query_passes_door(times->parts->query, id))
        return INFINITY;
    return door->state == NAV_DOOR_OPEN ? 0 : door->open_time;
}

/* The wait for the doors of one polygon that another, which may be none, lacks. They open together. */
static double time_doors(const NsTimes *times, guint from, guint to)
{
    double seconds = 0;
    uint64_t id;
    for (uint32_t i = 0; (id = door_of(times, to, i)); i++) {
        uint32_t k = 0;
        while (door_of(times, from, k) && door_of(times, from, k) != id)
            k++;
        seconds = door_of(times, from, k) ? seconds : fmax(seconds, time_door(times, id));
    }
    return seconds;
}

static void wait_for_doors(Arrival *arrival, double seconds)
{
    double cost = isinf(seconds) ? INFINITY : seconds > 0 ? DOOR_COST : 0;
    arrival->cost += cost;
    arrival->turn_cost += cost;
    arrival->seconds += seconds;
    arrival->turn_seconds += seconds;
}

/* From a node that has been reached, to a point of one of its polygons. */
static Arrival walk(const NsTimes *times, const Node *node, NavVec3 to, Ground ground)
{
    Arrival arrival = node->arrival;
    if (times->has_doors)
        wait_for_doors(&arrival, time_doors(times, arrival.polygon, ground.polygon));
    arrival.polygon = ground.polygon;
    if (isinf(arrival.cost) || ns_plan_distance(node->position, to) <= SAME_PLACE)
        return arrival;
    if (!goes_straight(node, to, ground.rate) ||
        ground.pace != ns_times_get_pace(times, node->arrival.polygon))
        turn_at(&arrival, node->position);
    arrival.rate = ground.rate;
    double length = ns_plan_distance(arrival.turn, to);
    go_on(times, &arrival, to, ground.pace, ground.rate * length, ground.pace * length);
    return arrival;
}

static Arrival cross(const NsTimes *times, const Node *node)
{
    const NsCrossing *crossing = node->crossing;
    const NavLink *link = crossing->link;
    /* The time of a link that it stops for has the slowing down in it. */
    gboolean stops = link->motion == NAV_MOTION_CLIMB || link->motion == NAV_MOTION_RIDE;
    Arrival arrival = node->arrival;
    turn_at(&arrival, crossing->start);
    arrival.heading = ns_vec3_scale(arrival.heading, !stops);
    go_on(times, &arrival, crossing->end, times->pace,
          link->cost >= 0
              ? link->cost
              : ns_vec3_distance(crossing->start, crossing->end) * times->parts->filter.costs[link->area],
          nav_link_seconds(link, crossing->start, crossing->end, times->parts->query, &times->agent));
    turn_at(&arrival, crossing->end);
    arrival.heading = ns_vec3_scale(arrival.heading, !stops);
    arrival.rate = 0;
    arrival.polygon = NS_NO_INDEX;
    uint64_t door;
    for (uint32_t i = 0;
         times->has_doors && (door = nav_mesh_link_door(times->parts->mesh, crossing->link_index, i)); i++)
        wait_for_doors(&arrival, time_door(times, door));
    return arrival;
}

static void relax(NsTimes *times, GArray *open, guint index, Arrival arrival)
{
    Node *node = node_at(times, index);
    if (node->is_settled || arrival.cost >= node->arrival.cost)
        return;
    node->arrival = arrival;
    ns_open_list_push(open, arrival.cost, index);
}

static void spread(NsTimes *times, GArray *open, const Node *node, guint polygon)
{
    Ground ground = ground_of(times, polygon);
    for (guint i = times->firsts[polygon]; i < times->firsts[polygon + 1]; i++) {
        const Node *other = node_at(times, times->members[i]);
        if (!other->is_settled && may_beat(times, node, other->position, ground, other->arrival.cost))
            relax(times, open, times->members[i], walk(times, node, other->position, ground));
    }
}

/* A polygon is convex, so no way is the better for going back into the one that it came across. */
static void settle(NsTimes *times, GArray *open, guint index)
{
    Node *node = node_at(times, index);
    node->is_settled = TRUE;
    if (node->crossing) {
        relax(times, open, index + 1, cross(times, node));
        return;
    }
    for (int k = 0; k < 2 && node->polygons[k] != NS_NO_INDEX; k++)
        if (node->polygons[k] != node->arrival.polygon)
            spread(times, open, node, node->polygons[k]);
}

/* Leaves each polygon only the nodes by which ways enter it. */
static void keep_entrances(NsTimes *times)
{
    guint count = 0;
    for (guint polygon = 0; polygon < times->parts->polygon_count; polygon++) {
        guint first = times->firsts[polygon];
        times->firsts[polygon] = count;
        for (guint i = first; i < times->firsts[polygon + 1]; i++) {
            const Node *node = node_at(times, times->members[i]);
            if (node->is_settled && !node->crossing && node->arrival.polygon != polygon)
                times->members[count++] = times->members[i];
        }
    }
    times->firsts[times->parts->polygon_count] = count;
}

static void learn_agent(NsTimes *times)
{
    times->pace = ns_agent_get_pace(&times->agent);
    times->start_and_stop = nav_walk_seconds(LONG_WALK, &times->agent) - LONG_WALK * times->pace;
    times->turning =
        nav_turn_seconds(USUAL_TURN, times->parts->query, &times->agent) / ns_radians(USUAL_TURN);
}

NsTimes *ns_times_new(const NsParts *parts, const GArray *starts, const NavAgent *agent, double spacing,
                      GCancellable *cancellable)
{
    NsTimes *times = g_new(NsTimes, 1);
    *times = (NsTimes){.parts = parts, .agent = *agent, .nodes = g_array_new(FALSE, FALSE, sizeof(Node))};
    times->has_doors = nav_mesh_door_count(parts->mesh) > 0;
    learn_agent(times);
    for (guint i = 0; i < starts->len; i++) {
        NavPoint start = g_array_index(starts, NavPoint, i);
        add_node(times, start.position, ns_parts_get_index(parts, start.polygon));
    }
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
    for (guint i = 0; i < starts->len; i++)
        relax(times, open, i,
              (Arrival){.turn = node_at(times, i)->position,
                        .first_pace = ns_times_get_pace(times, node_at(times, i)->polygons[0]),
                        .start = i,
                        .polygon = NS_NO_INDEX});
    for (NsOpenItem item; !g_cancellable_is_cancelled(cancellable) && ns_open_list_pop(open, &item);)
        if (!node_at(times, item.index)->is_settled)
            settle(times, open, item.index);
    keep_entrances(times);
    return times;
}

void ns_times_free(NsTimes *times)
{
    g_array_unref(times->nodes);
    g_free(times->firsts);
    g_free(times->members);
    g_free(times);
}

double ns_times_get(const NsTimes *times, guint polygon, NavVec3 point, guint *start)
{
    Arrival best = {.cost = INFINITY, .seconds = INFINITY};
    Ground ground = ground_of(times, polygon);
    for (guint i = times->firsts[polygon]; i < times->firsts[polygon + 1]; i++) {
        const Node *node = node_at(times, times->members[i]);
        if (!may_beat(times, node, point, ground, best.cost))
            continue;
        Arrival arrival = walk(times, node, point, ground);
        if (arrival.cost < best.cost)
            best = arrival;
    }
    if (start)
        *start = best.start;
    if (isinf(best.cost))
        return INFINITY;
    double lost = times->start_and_stop * (times->pace / best.first_pace + times->pace / ground.pace) / 2;
    /* On a short way it brakes before it has got to its full speed. */
    return best.seconds < lost ? 2 * sqrt(best.seconds * lost) : best.seconds + lost;
}
