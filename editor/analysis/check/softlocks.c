/* Places that a check's start leads to, and from which its goal is lost. */
#include "analysis/check/player.h"

#include "model/kinds/check.h"

enum {
    MOST_LISTED = 5, /* for one check */
    MOST_CONSIDERED = 60,
    EFFORT = 100,
};

typedef struct Search {
    const NsPlayer *player;
    NsAudit *audit;
    const NsObject *check;
    guint goal;
    guint listed, considered;
} Search;

/* A Must Not Reach check from there to the goal says that this is meant, as for a pit that kills. */
static gboolean is_intended(const Search *search, const guint8 *ahead)
{
    const NsZones *zones = search->player->zones;
    ns_foreach_markup (check, search->audit->level, &ns_kind_check) {
        const NsCheckValues *values = ns_as_check(check);
        NavPoint from, to;
        if (values->expect == NS_EXPECT_UNREACHABLE && values->agent.type == search->player->agent->type &&
            ns_zones_snap(zones, values->from, &from) && ns_zones_snap(zones, values->to, &to) &&
            ahead[ns_zones_locate(zones, from.polygon)] && ns_zones_locate(zones, to.polygon) == search->goal)
            return TRUE;
    }
    return FALSE;
}

/* The nearest end of a one-way link into the zone, which these keys lead to. */
static NavPoint find_entrance(const NsPlayer *player, const NsSoftlock *softlock)
{
    NsZones *zones = player->zones;
    g_autofree guint8 *ahead = ns_lock_graph_flood(&zones->graph, player->zone, softlock->keys, FALSE);
    NavPoint nearest = player->start;
    double least = INFINITY;
    for (guint i = 0; i < zones->parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(zones->parts->crossings, NsCrossing, i);
        guint from = zones->of_polygon[crossing->from];
        double distance = ns_vec3_distance(crossing->end, player->start.position);
        if (zones->of_polygon[crossing->to] == softlock->zone && from != softlock->zone &&
            from != NS_NO_INDEX && (least == INFINITY || (ahead[from] && distance < least))) {
            nearest = (NavPoint){crossing->end, zones->parts->polygons[crossing->to].ref};
            least = ahead[from] ? distance : G_MAXDOUBLE;
        }
    }
    return nearest;
}

/* The same stops, by way of every corner of a path that keeps out of reach of these keys. NULL if there is
 * none. */
static NsWalkthrough *walk_round(const Search *search, const NsWalkthrough *way, const guint8 *held,
                                 const guint8 *shunned)
{
    const NsZones *zones = search->player->zones;
    g_autoptr(NavCarver) carver = ns_carver_new();
    for (guint i = 0; i < zones->places->len; i++) {
        const NsKeyPlace *place = ns_zones_get_place(zones, i);
        NavObstacle reach = nav_obstacle_defaults();
        reach.shape = NAV_OBSTACLE_CYLINDER;
        reach.flags = NAV_OBSTACLE_CARVES;
        reach.transform[0][0] = reach.transform[2][2] = 2 * NAV_KEY_REACH;
        for (int axis = 0; axis < 3; axis++)
            reach.transform[axis][3] = ns_vec3_axis(place->ground, axis) + (axis == 1 ? 0.5 : 0);
        if (shunned[ns_zones_get_pickup(zones, i)->key])
            nav_carver_set_obstacle(carver, place->item->id | (uint64_t)(i - place->first) << 32, &reach,
                                    NULL);
    }
    g_autoptr(NavMesh) carved = ns_level_carve(carver, NULL, zones->level, zones->parts->mesh, NULL);
    if (!carved)
        return NULL;
    g_autoptr(NavQuery) query = ns_query_new(carved, &zones->parts->filter);
    ns_zones_give_keys(zones, query, held);
    g_autoptr(NsWalkthrough) detour = ns_walkthrough_new(&way->agent);
    NavPath *path = search->audit->path;
    for (guint i = 1; i < way->stops->len; i++) {
        if (nav_query_path(query, g_array_index(way->stops, NavVec3, i - 1),
                           g_array_index(way->stops, NavVec3, i), NS_SNAP_DISTANCE, path, NULL) != NAV_OK ||
            nav_path_status(path) != NAV_PATH_COMPLETE)
            return NULL;
        ns_walkthrough_add_path(detour, path, query);
        size_t count;
        const NavVec3 *corners = nav_path_corners(path, &count);
        g_array_insert_vals(detour->stops, detour->stops->len - 1, corners + 1, MAX(count, 2) - 2);
    }
    g_ptr_array_extend(detour->keys, way->keys, NULL, NULL);
    return g_steal_pointer(&detour);
}

/* A key in a narrow passage is picked up by whoever passes. Those are added to `keys`, and the way is led
 * round the others. */
static void settle_keys_on_way(const Search *search, NsWalkthrough **way, guint8 *keys)
{
    const NsZones *zones = search->player->zones;
    g_autofree guint8 *shunned = ns_keys_copy(&zones->graph, NULL);
    gboolean shuns_any = FALSE;
    for (guint i = 0; i < zones->places->len; i++) {
        guint key = ns_zones_get_pickup(zones, i)->key;
        if (keys[key] || key >= zones->lock_count || !ns_zones_is_on_line(zones, i, (*way)->line))
            continue;
        g_autofree guint8 *only = ns_keys_copy(&zones->graph, NULL);
        only[key] = TRUE;
        g_autoptr(NsWalkthrough) detour = walk_round(search, *way, keys, only);
        shuns_any |= detour != NULL;
        (detour ? shunned : keys)[key] = TRUE;
    }
    NsWalkthrough *detour = shuns_any ? walk_round(search, *way, keys, shunned) : NULL;
    if (detour) {
        ns_walkthrough_free(*way);
        *way = detour;
    }
}

static char *describe(const Search *search, guint zone, const guint8 *keys)
{
    const NsZones *zones = search->player->zones;
    NsLockGraph *graph = &search->player->zones->graph;
    g_autofree guint8 *obtainable = ns_player_list_obtainable(search->player);
    if (!ns_lock_graph_solve(graph, zone, obtainable, NULL, search->goal))
        return g_strdup(_("Past this one-way link, there is no path to the goal"));
    for (guint key = 0; key < graph->key_count; key++) {
        if (!obtainable[key] || keys[key])
            continue;
        obtainable[key] = FALSE;
        obtainable[key] = !ns_lock_graph_solve(graph, zone, obtainable, NULL, search->goal);
    }
    for (guint key = 0; key < graph->key_count; key++)
        obtainable[key] &= !keys[key];
    g_autofree char *names = ns_zones_name_keys(zones, obtainable);
    return g_strdup_printf(_("Whoever takes this one-way link without %s can no longer reach the goal"),
                           names);
}

static void report(Search *search, guint zone, const guint8 *keys, NsWalkthrough *way)
{
    NsZones *zones = search->player->zones;
    g_autofree guint8 *ahead = ns_lock_graph_flood(&zones->graph, zone, keys, FALSE);
    g_autofree char *detail = describe(search, zone, keys);
    NsProblem *problem =
        ns_audit_add(search->audit, NS_PROBLEM_SOFTLOCK, search->check, search->player->agent->type,
                     g_array_index(way->stops, NavVec3, way->stops->len - 1), "%s", detail);
    ns_problem_set_walkthrough(problem, way);
    g_array_unref(problem->borders);
    problem->borders = ns_zones_list_borders(zones, ahead);
    ns_problem_frame(problem, problem->borders);
    const NsTakenLink *entrance =
        way->links->len > 0 ? &g_array_index(way->links, NsTakenLink, way->links->len - 1) : NULL;
    if (entrance && entrance->link.flags & NAV_LINK_ONE_WAY)
        ns_audit_offer_way_back(search->audit, problem, entrance);
    search->listed++;
}

/* The way to the nearest entrance may have gone in by another. */
static NsWalkthrough *find_way_in(const NsPlayer *player, const NsSoftlock *softlock)
{
    NsQuest quest = {player->zones, player->agent,  player->start, find_entrance(player, softlock),
                     player->held,  softlock->keys, EFFORT};
    g_autoptr(NsWalkthrough) way = ns_quest_solve(&quest);
    for (guint i = 0; way && i < way->links->len; i++) {
        NavPoint end;
        if (ns_zones_snap(player->zones, g_array_index(way->links, NsTakenLink, i).ends[1], &end) &&
            ns_zones_locate(player->zones, end.polygon) == softlock->zone) {
            quest.goal = end;
            return ns_quest_solve(&quest);
        }
    }
    return g_steal_pointer(&way);
}

static gboolean consider(const NsSoftlock *softlock, gboolean *is_real, gpointer user)
{
    Search *search = user;
    NsLockGraph *graph = &search->player->zones->graph;
    g_autofree guint8 *keys = ns_keys_copy(graph, softlock->keys),
                      *ahead = ns_lock_graph_flood(graph, softlock->zone, keys, FALSE);
    if (is_intended(search, ahead))
        return TRUE;
    g_autoptr(NsWalkthrough) way = find_way_in(search->player, softlock);
    if (way)
        settle_keys_on_way(search, &way, keys);
    *is_real = way && !ns_lock_graph_solve(graph, softlock->zone, keys, NULL, search->goal);
    if (*is_real)
        report(search, softlock->zone, keys, g_steal_pointer(&way));
    return search->listed < MOST_LISTED && ++search->considered < MOST_CONSIDERED &&
           !ns_audit_is_over(search->audit);
}

void ns_player_report_softlocks(const NsPlayer *player, NsAudit *audit, const NsObject *check, NavPoint goal)
{
    NsLockGraph *graph = &player->zones->graph;
    Search search = {player, audit, check, .goal = ns_zones_locate(player->zones, goal.polygon)};
    ns_lock_graph_renew_budget(graph);
    ns_lock_graph_find_softlocks(graph, player->zone, player->held, search.goal, consider, &search);
    if (search.listed == 0 && (ns_lock_graph_gave_up(graph) || search.considered == MOST_CONSIDERED))
        ns_audit_add(audit, NS_PROBLEM_SOFTLOCK, check, player->agent->type, player->start.position, "%s",
                     _("There are too many orders of keys and one-way links to rule out a softlock"));
}
