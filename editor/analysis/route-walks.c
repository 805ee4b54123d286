#include "analysis/route-walks.h"

#include <navcore/timing.h>

#include "base/nav-autoptr.h"
#include "model/keys.h"
#include "model/kinds/agent.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/references.h"
#include "model/wireframe.h"
#include "nav/doors.h"
#include "nav/markup.h"

struct NsRouteWalks {
    NsLevel *level;
    NavMesh *mesh;
    GHashTable *by_route;
};

static void clear_leg(gpointer leg)
{
    g_array_unref(((NsLeg *)leg)->line);
}

static void clear_walk(gpointer walk)
{
    g_array_unref(((NsRouteWalk *)walk)->legs);
}

NsRouteWalk *ns_route_walk_ref(const NsRouteWalk *walk)
{
    return g_atomic_rc_box_acquire((gpointer)walk);
}

void ns_route_walk_unref(NsRouteWalk *walk)
{
    g_atomic_rc_box_release_full(walk, clear_walk);
}

static gboolean is_on_mesh(NavQuery *query, NavPath *scratch, NavVec3 point)
{
    nav_query_path(query, point, point, NS_SNAP_DISTANCE, scratch, NULL);
    return nav_path_status(scratch) != NAV_PATH_INVALID;
}

/* One round of a route, as far as it has been walked. */
typedef struct Round {
    NsRouteWalk *walk;
    const NsObject *route;
    NavAgent agent;
    NavQuery *query;
    NavPath *path;
    NavVec3 velocity;
    double straight_run; /* since it last stood */
} Round;

/* Where the agent goes after `leg`, or NULL if it stops at its end. */
static const NavVec3 *find_onward(const Round *round, const NsLeg *leg)
{
    const GArray *legs = round->walk->legs;
    const NsWaypoint *points = (const NsWaypoint *)round->route->points->data;
    gboolean is_last = leg == &g_array_index(legs, NsLeg, legs->len - 1);
    if (is_last || points[leg->to].has_facing ||
        nav_waypoint_seconds(points[leg->to].wait, &round->agent) > 0)
        return NULL;
    return &points[leg[1].to].position;
}

static void walk_straight(Round *round, NsLeg *leg, const NavVec3 ends[2])
{
    g_array_append_vals(leg->line, ends, 2);
    leg->is_walkable = TRUE;
    round->walk->length += ns_vec3_distance(ends[0], ends[1]);
    round->straight_run += ns_vec3_distance(ends[0], ends[1]);
    if (find_onward(round, leg))
        return;
    round->walk->seconds += nav_walk_seconds(round->straight_run, &round->agent);
    round->straight_run = 0;
}

static void walk_path(Round *round, NsLeg *leg, const NavVec3 ends[2])
{
    NavPath *path = round->path;
    if (nav_query_path(round->query, ends[0], ends[1], NS_SNAP_DISTANCE, path, NULL) == NAV_OK)
        ns_path_get_line(path, leg->line, NULL);
    leg->is_walkable = nav_path_status(path) == NAV_PATH_COMPLETE;
    round->walk->length += nav_path_length(path);
    round->walk->seconds +=
        nav_path_leg_seconds(path, round->query, &round->agent, find_onward(round, leg), &round->velocity);
    if (nav_path_status(path) == NAV_PATH_INVALID && !is_on_mesh(round->query, path, ends[0]))
        leg->at_fault = leg->from;
}

/* To the facing at the leg's end, from the way that the agent arrives or else faced before. */
static double time_turn(const Round *round, const NsLeg *leg)
{
    const NsWaypoint *points = (const NsWaypoint *)round->route->points->data;
    if (!points[leg->to].has_facing || round->agent.angular_speed <= 0)
        return 0;
    double yaw = points[leg->from].has_facing ? points[leg->from].facing : points[leg->to].facing;
    const NavVec3 *line = (const NavVec3 *)leg->line->data;
    for (guint i = 1; i < leg->line->len; i++)
        if (ns_plan_distance(line[i - 1], line[i]) > 1e-3)
            yaw = ns_direction_get_yaw(ns_vec3_sub(line[i], line[i - 1]));
    return fabs(remainder(points[leg->to].facing - yaw, 360)) / round->agent.angular_speed;
}

static void add_leg(GArray *legs, guint from, guint to)
{
    NsLeg leg = {g_array_new(FALSE, FALSE, sizeof(NavVec3)), from, to, .at_fault = to};
    g_array_append_val(legs, leg);
}

static GArray *list_legs(const NsObject *route)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(NsLeg));
    g_array_set_clear_func(legs, clear_leg);
    guint last = route->points->len - 1;
    for (guint i = 0; i < last; i++)
        add_leg(legs, i, i + 1);
    for (guint i = last; i > 0 && ns_as_route(route)->mode == NAV_ROUTE_PING_PONG; i--)
        add_leg(legs, i, i - 1);
    if (last == 0 || ns_as_route(route)->mode == NAV_ROUTE_LOOP ||
        ns_as_route(route)->mode == NAV_ROUTE_RANDOM)
        add_leg(legs, last, 0);
    return legs;
}

/* The first agent or spawn point on the route, or NULL. */
static const NsObject *find_follower(const NsLevel *level, const NsObject *route)
{
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (ns_as_agent(item) && ns_object_get_route(item) == route->id)
            return item;
    return NULL;
}

/* Adds the keys that lie within reach of a line. */
static NsKeyring pick_up(const GPtrArray *keys, const GArray *line, NavQuery *query, NsKeyring held)
{
    for (guint i = 0; i < keys->len; i++) {
        const NsObject *key = keys->pdata[i];
        if (ns_line_reaches_key(line, query, key->position))
            held = ns_keyring_with(held, key->name, TRUE);
    }
    return held;
}

static gboolean have_same_keys(const NsLevel *level, const GPtrArray *keys)
{
    g_autoptr(GPtrArray) others = ns_level_list_markup(level, &ns_kind_key);
    return others->len == keys->len &&
           (keys->len == 0 || memcmp(others->pdata, keys->pdata, keys->len * sizeof(gpointer)) == 0);
}

static NsRouteWalk *walk_route(NavQuery *query, NavPath *path, const GPtrArray *keys, const NsObject *route,
                               const NsObject *follower, gboolean is_straight)
{
    NsRouteWalk *walk = g_atomic_rc_box_new0(NsRouteWalk);
    *walk = (NsRouteWalk){.legs = list_legs(route), .is_straight = is_straight};
    Round round = {walk, route, follower ? *ns_as_agent(follower) : nav_agent_defaults(), query,
                   .path = path};
    NsKeyring held = follower ? ns_object_get_keyring(follower) : 0;
    for (guint i = 0; i < walk->legs->len; i++) {
        NsLeg *leg = &g_array_index(walk->legs, NsLeg, i);
        ns_query_hold_keyring(query, held);
        const NavVec3 ends[] = {ns_point_at(route->points, leg->from), ns_point_at(route->points, leg->to)};
        walk->seconds +=
            nav_waypoint_seconds(g_array_index(route->points, NsWaypoint, leg->from).wait, &round.agent);
        if (is_straight)
            walk_straight(&round, leg, ends);
        else
            walk_path(&round, leg, ends);
        walk->seconds += time_turn(&round, leg);
        held = pick_up(keys, leg->line, query, held);
        if (!leg->is_walkable && !walk->first_broken)
            walk->first_broken = leg;
    }
    return walk;
}

NsRouteWalks *ns_route_walks_new(const NsLevel *level, NavMesh *mesh, const NsRouteWalks *before,
                                 GCancellable *cancellable)
{
    NsRouteWalks walks = {ns_level_ref(level), nav_mesh_ref(mesh),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ns_route_walk_unref)};
    NavFilter filter = ns_level_get_filter(level);
    g_autoptr(NavQuery) query = ns_query_new(mesh, &filter);
    g_autoptr(NavPath) path = ns_path_new();
    g_autoptr(GPtrArray) keys = ns_level_list_markup(level, &ns_kind_key);
    gboolean is_same_ground = before && have_same_keys(before->level, keys) && before->mesh == mesh &&
                              ns_level_areas_equal(before->level, level);
    g_autoptr(GPtrArray) routes = ns_level_list_markup(level, &ns_kind_route);
    for (guint i = 0; i < routes->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const NsObject *route = routes->pdata[i];
        gpointer key = GUINT_TO_POINTER(route->id);
        gboolean is_straight = ns_level_is_route_straight(level, route->id);
        const NsObject *follower = find_follower(level, route);
        NsRouteWalk *old = is_same_ground && ns_level_find_object(before->level, route->id) == route &&
                                   find_follower(before->level, route) == follower
                               ? g_hash_table_lookup(before->by_route, key)
                               : NULL;
        g_hash_table_insert(walks.by_route, key,
                            old && old->is_straight == is_straight
                                ? ns_route_walk_ref(old)
                                : walk_route(query, path, keys, route, follower, is_straight));
    }
    return g_atomic_rc_box_dup(sizeof walks, &walks);
}

NsRouteWalks *ns_route_walks_ref(NsRouteWalks *walks)
{
    return walks ? g_atomic_rc_box_acquire(walks) : NULL;
}

static void clear_walks(gpointer data)
{
    NsRouteWalks *walks = data;
    ns_level_unref(walks->level);
    nav_mesh_unref(walks->mesh);
    g_hash_table_unref(walks->by_route);
}

void ns_route_walks_unref(NsRouteWalks *walks)
{
    g_atomic_rc_box_release_full(walks, clear_walks);
}

const NsRouteWalk *ns_route_walks_find(const NsRouteWalks *walks, const NsObject *route)
{
    const NsRouteWalk *walk = g_hash_table_lookup(walks->by_route, GUINT_TO_POINTER(route->id));
    return walk && ns_level_find_object(walks->level, route->id)->points->len == route->points->len ? walk
                                                                                                    : NULL;
}
