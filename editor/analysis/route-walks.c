#include "analysis/route-walks.h"

#include "analysis/reach/times.h"
#include "base/nav-autoptr.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/references.h"
#include "model/wireframe.h"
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

static double time_path(const NavPath *path)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    double seconds = nav_path_length(path) / NS_WALK_SPEED;
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        NavVec3 from = corners[step->corner], to = corners[step->corner + 1];
        seconds += ns_link_get_seconds(&step->link, from, to) - ns_vec3_distance(from, to) / NS_WALK_SPEED;
    }
    return seconds;
}

static gboolean is_on_mesh(NavQuery *query, NavPath *scratch, NavVec3 point)
{
    nav_query_path(query, point, point, NS_SNAP_DISTANCE, scratch, NULL);
    return nav_path_status(scratch) != NAV_PATH_INVALID;
}

static void add_leg(NsRouteWalk *walk, NavQuery *query, NavPath *path, const GArray *points, guint from,
                    guint to)
{
    NsLeg leg = {g_array_new(FALSE, FALSE, sizeof(NavVec3)), from, to, .at_fault = to};
    const NavVec3 ends[] = {ns_point_at(points, from), ns_point_at(points, to)};
    if (walk->is_straight)
        g_array_append_vals(leg.line, ends, 2);
    else if (nav_query_path(query, ends[0], ends[1], NS_SNAP_DISTANCE, path, NULL) == NAV_OK)
        ns_path_get_line(path, leg.line, NULL);
    leg.is_walkable = walk->is_straight || nav_path_status(path) == NAV_PATH_COMPLETE;
    walk->length += walk->is_straight ? ns_vec3_distance(ends[0], ends[1]) : nav_path_length(path);
    walk->seconds +=
        (walk->is_straight ? ns_vec3_distance(ends[0], ends[1]) / NS_WALK_SPEED : time_path(path)) +
        g_array_index(points, NsWaypoint, from).wait;
    if (!leg.is_walkable && nav_path_status(path) == NAV_PATH_INVALID && !is_on_mesh(query, path, ends[0]))
        leg.at_fault = from;
    g_array_append_val(walk->legs, leg);
}

static NsRouteWalk *walk_route(NavQuery *query, NavPath *path, const NsObject *route, gboolean is_straight)
{
    NsRouteWalk *walk = g_atomic_rc_box_new0(NsRouteWalk);
    walk->is_straight = is_straight;
    guint last = route->points->len - 1;
    walk->legs = g_array_new(FALSE, FALSE, sizeof(NsLeg));
    g_array_set_clear_func(walk->legs, clear_leg);
    for (guint i = 0; i < last; i++)
        add_leg(walk, query, path, route->points, i, i + 1);
    for (guint i = last; i > 0 && ns_as_route(route)->mode == NAV_ROUTE_PING_PONG; i--)
        add_leg(walk, query, path, route->points, i, i - 1);
    if (last == 0 || ns_as_route(route)->mode == NAV_ROUTE_LOOP ||
        ns_as_route(route)->mode == NAV_ROUTE_RANDOM)
        add_leg(walk, query, path, route->points, last, 0);
    for (guint i = walk->legs->len; i-- > 0;)
        if (!g_array_index(walk->legs, NsLeg, i).is_walkable)
            walk->first_broken = &g_array_index(walk->legs, NsLeg, i);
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
    gboolean is_same_ground = before && before->mesh == mesh && ns_level_areas_equal(before->level, level);
    g_autoptr(GPtrArray) routes = ns_level_list_markup(level, &ns_kind_route);
    for (guint i = 0; i < routes->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const NsObject *route = routes->pdata[i];
        gpointer key = GUINT_TO_POINTER(route->id);
        gboolean is_straight = ns_level_is_route_straight(level, route->id);
        NsRouteWalk *old = is_same_ground && ns_level_find_object(before->level, route->id) == route
                               ? g_hash_table_lookup(before->by_route, key)
                               : NULL;
        g_hash_table_insert(walks.by_route, key,
                            old && old->is_straight == is_straight
                                ? ns_route_walk_ref(old)
                                : walk_route(query, path, route, is_straight));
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
