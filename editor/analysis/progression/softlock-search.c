/* The goal can only be lost at a one-way edge, by a player who has passed up keys. So for the zone beyond
 * each, this looks for a set of keys that leads there and no farther. It starts from all keys. If those reach
 * the goal, any set that does not must lack one of the keys that were needed, so it leaves out each of those
 * in turn: a hitting-set tree (Reiter, 1987). */
#include "analysis/progression/lock-graph.h"

typedef struct Search {
    NsLockGraph *graph;
    guint start, goal;
    const guint8 *held;
    gboolean (*consider)(const NsSoftlock *softlock, gboolean *is_real, gpointer user);
    gpointer user;
    guint8 *is_settled; /* by zone: the goal is sure from there, or it is behind a softlock */
    gboolean is_over;
} Search;

static gboolean report(Search *search, guint zone, const guint8 *allowed)
{
    NsLockGraph *graph = search->graph;
    g_autofree guint8 *keys = ns_keys_copy(graph, allowed);
    ns_lock_graph_minimise(graph, search->start, search->held, keys, zone);
    for (guint key = 0; key < graph->key_count; key++)
        keys[key] |= search->held[key];
    gboolean is_real = TRUE;
    search->is_over = !search->consider(&(NsSoftlock){zone, keys}, &is_real, search->user);
    g_autofree guint8 *ahead = is_real ? ns_lock_graph_flood(graph, zone, keys, FALSE) : NULL;
    for (guint i = 0; is_real && i < graph->zone_count; i++)
        search->is_settled[i] |= ahead[i];
    return is_real;
}

/* The keys of `brought` that a way from the zone to the goal cannot do without, other than those `kept`. */
static guint8 *find_needed(Search *search, guint zone, const guint8 *brought, const guint8 *kept)
{
    NsLockGraph *graph = search->graph;
    guint8 *needed = ns_keys_copy(graph, brought);
    for (guint key = 0; key < graph->key_count && !ns_lock_graph_gave_up(graph); key++) {
        if (!needed[key] || kept[key])
            continue;
        needed[key] = FALSE;
        needed[key] = !ns_lock_graph_solve(graph, zone, needed, NULL, search->goal);
    }
    return needed;
}

/* Among the sets that have all of `kept` and nothing but `brought`. */
static gboolean find_in(Search *search, guint zone, const guint8 *brought, const guint8 *kept)
{
    NsLockGraph *graph = search->graph;
    if (!ns_lock_graph_solve(graph, search->start, search->held, brought, zone))
        return FALSE;
    if (!ns_lock_graph_solve(graph, zone, brought, NULL, search->goal))
        return !ns_lock_graph_gave_up(graph) && report(search, zone, brought);
    g_autofree guint8 *needed = find_needed(search, zone, brought, kept),
                      *fewer = ns_keys_copy(graph, brought), *tried = ns_keys_copy(graph, kept);
    for (guint key = 0; key < graph->key_count && !search->is_over && !ns_lock_graph_gave_up(graph); key++) {
        if (!needed[key] || kept[key])
            continue;
        fewer[key] = FALSE;
        if (find_in(search, zone, fewer, tried))
            return TRUE;
        fewer[key] = tried[key] = TRUE;
    }
    return FALSE;
}

static gboolean has_one_way_entrance(const NsLockGraph *graph, guint zone)
{
    for (guint i = graph->first_edges[TRUE][zone]; i < graph->first_edges[TRUE][zone + 1]; i++)
        if (g_array_index(graph->edges, NsLockEdge, graph->sorted_edges[TRUE][i]).is_one_way)
            return TRUE;
    return FALSE;
}

void ns_lock_graph_find_softlocks(NsLockGraph *graph, guint start, const guint8 *held, guint goal,
                                  gboolean (*consider)(const NsSoftlock *softlock, gboolean *is_real,
                                                       gpointer user),
                                  gpointer user)
{
    g_autofree guint8 *is_settled = ns_lock_graph_flood(graph, goal, held, TRUE),
                      *leads_back = ns_lock_graph_flood(graph, start, held, TRUE),
                      *all = ns_keys_copy(graph, held), *ahead = g_new(guint8, graph->zone_count);
    for (guint i = 0; i < graph->pickups->len; i++)
        all[g_array_index(graph->pickups, NsPickup, i).key] = TRUE;
    Search search = {graph, start, goal, held, consider, user, is_settled, FALSE};
    g_autoptr(GArray) order = ns_lock_graph_list_reached(graph, start, all, FALSE, ahead);
    for (guint i = 0; i < order->len && !search.is_over && !ns_lock_graph_gave_up(graph); i++) {
        guint zone = g_array_index(order, guint, i);
        if (!is_settled[zone] && !leads_back[zone] && has_one_way_entrance(graph, zone))
            find_in(&search, zone, all, held);
    }
}
