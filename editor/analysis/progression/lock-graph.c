#include "analysis/progression/lock-graph.h"

/* Of zones and edges visited: about a second. */
#define BUDGET 300000000

void ns_lock_graph_init(NsLockGraph *graph)
{
    *graph = (NsLockGraph){.edges = g_array_new(FALSE, FALSE, sizeof(NsLockEdge)),
                           .locks = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .pickups = g_array_new(FALSE, FALSE, sizeof(NsPickup)),
                           .budget = BUDGET};
}

void ns_lock_graph_clear(NsLockGraph *graph)
{
    g_array_unref(graph->edges);
    g_array_unref(graph->locks);
    g_array_unref(graph->pickups);
    for (int is_backward = 0; is_backward < 2; is_backward++) {
        g_free(graph->first_edges[is_backward]);
        g_free(graph->sorted_edges[is_backward]);
    }
}

void ns_lock_graph_renew_budget(NsLockGraph *graph)
{
    graph->budget = BUDGET;
}

void ns_lock_graph_index(NsLockGraph *graph)
{
    const NsLockEdge *edges = (const NsLockEdge *)graph->edges->data;
    for (int is_backward = 0; is_backward < 2; is_backward++) {
        guint *first = graph->first_edges[is_backward] = g_new0(guint, graph->zone_count + 1);
        graph->sorted_edges[is_backward] = ns_new_indices(graph->edges->len);
        for (guint i = 0; i < graph->edges->len; i++)
            first[is_backward ? edges[i].to : edges[i].from]++;
        for (guint zone = 1; zone <= graph->zone_count; zone++)
            first[zone] += first[zone - 1];
        for (guint i = graph->edges->len; i-- > 0;)
            graph->sorted_edges[is_backward][--first[is_backward ? edges[i].to : edges[i].from]] = i;
    }
}

static gboolean is_open(const NsLockGraph *graph, const NsLockEdge *edge, const guint8 *held)
{
    for (guint i = 0; i < edge->lock_count; i++)
        if (!held[g_array_index(graph->locks, guint, edge->first_lock + i)])
            return FALSE;
    return TRUE;
}

GArray *ns_lock_graph_list_reached(NsLockGraph *graph, guint zone, const guint8 *held, gboolean is_backward,
                                   guint8 *is_reached)
{
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), graph->zone_count);
    const guint *first = graph->first_edges[is_backward], *sorted = graph->sorted_edges[is_backward];
    guint *queue = (guint *)order->data, count = 1;
    memset(is_reached, 0, graph->zone_count);
    is_reached[zone] = TRUE;
    queue[0] = zone;
    graph->budget -= graph->pickups->len + 20;
    for (guint next = 0; next < count; next++) {
        graph->budget -= 1 + first[queue[next] + 1] - first[queue[next]];
        for (guint i = first[queue[next]]; i < first[queue[next] + 1]; i++) {
            const NsLockEdge *edge = &g_array_index(graph->edges, NsLockEdge, sorted[i]);
            guint beyond = is_backward ? edge->from : edge->to;
            if (!is_reached[beyond] && is_open(graph, edge, held)) {
                is_reached[beyond] = TRUE;
                queue[count++] = beyond;
            }
        }
    }
    return g_array_set_size(order, count);
}

guint8 *ns_lock_graph_flood(NsLockGraph *graph, guint zone, const guint8 *held, gboolean is_backward)
{
    guint8 *is_reached = g_new(guint8, graph->zone_count);
    g_array_unref(ns_lock_graph_list_reached(graph, zone, held, is_backward, is_reached));
    return is_reached;
}

static gboolean is_new(const NsPickup *pickup, const guint8 *held, const guint8 *allowed, const guint8 *zones)
{
    return pickup->zone != NS_NO_INDEX && zones[pickup->zone] && !held[pickup->key] &&
           (!allowed || allowed[pickup->key]);
}

/* Whether there was any to collect. */
static gboolean collect(const NsLockGraph *graph, guint8 *held, const guint8 *allowed, const guint8 *zones)
{
    gboolean has_found = FALSE;
    for (guint i = 0; i < graph->pickups->len; i++) {
        const NsPickup *pickup = &g_array_index(graph->pickups, NsPickup, i);
        if (is_new(pickup, held, allowed, zones))
            held[pickup->key] = has_found = TRUE;
    }
    return has_found;
}

static void note_round(guint *rounds, const guint8 *set, guint count, guint round)
{
    for (guint i = 0; i < count; i++)
        if (set[i])
            rounds[i] = MIN(rounds[i], round);
}

guint *ns_lock_graph_count_rounds(NsLockGraph *graph, guint start, const guint8 *held, const guint8 *allowed,
                                  guint *key_rounds)
{
    guint *rounds = ns_new_indices(graph->zone_count);
    g_autofree guint8 *keys = ns_keys_copy(graph, held);
    for (guint round = 0;; round++) {
        g_autofree guint8 *ahead = ns_lock_graph_flood(graph, start, keys, FALSE);
        note_round(rounds, ahead, graph->zone_count, round);
        if (key_rounds)
            note_round(key_rounds, keys, graph->key_count, round);
        if (!collect(graph, keys, allowed, ahead))
            return rounds;
    }
}

typedef struct Search {
    NsLockGraph *graph;
    const guint8 *allowed;
    guint goal;
    GHashTable *failures; /* by zone: an array of the sets of keys that did not do there */
} Search;

/* Whether it was here before with these keys or more. If not, it is noted. */
static gboolean was_tried(Search *search, guint zone, const guint8 *held)
{
    GPtrArray *tried = g_hash_table_lookup(search->failures, GUINT_TO_POINTER(zone));
    if (!tried) {
        tried = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(search->failures, GUINT_TO_POINTER(zone), tried);
    }
    search->graph->budget -= (gint64)tried->len * search->graph->key_count / 4;
    for (guint i = 0; i < tried->len; i++)
        if (ns_keys_are_within(search->graph, held, tried->pdata[i]))
            return TRUE;
    g_ptr_array_add(tried, ns_keys_copy(search->graph, held));
    return FALSE;
}

static gboolean search_from(Search *search, guint zone, const guint8 *before);

/* Each key that is left is past a point of no return. The nearest is tried first, as it passes up the fewest.
 */
static gboolean try_each_key(Search *search, guint zone, const guint8 *held)
{
    NsLockGraph *graph = search->graph;
    g_autofree guint *rounds = ns_lock_graph_count_rounds(graph, zone, held, search->allowed, NULL);
    if (rounds[search->goal] == NS_NO_INDEX)
        return FALSE;
    g_autofree guint8 *ahead = g_new(guint8, graph->zone_count), *has_key = g_new0(guint8, graph->zone_count);
    g_autoptr(GArray) order = ns_lock_graph_list_reached(graph, zone, held, FALSE, ahead);
    for (guint i = 0; i < graph->pickups->len; i++)
        if (is_new(&g_array_index(graph->pickups, NsPickup, i), held, search->allowed, ahead))
            has_key[g_array_index(graph->pickups, NsPickup, i).zone] = TRUE;
    for (guint i = 0; i < order->len && !ns_lock_graph_gave_up(graph); i++)
        if (has_key[g_array_index(order, guint, i)] &&
            search_from(search, g_array_index(order, guint, i), held))
            return TRUE;
    return FALSE;
}

/* A key from which there is a way back is taken at once, since that can lose nothing. */
static gboolean search_from(Search *search, guint zone, const guint8 *before)
{
    NsLockGraph *graph = search->graph;
    g_autofree guint8 *held = ns_keys_copy(graph, before);
    for (gboolean has_found = TRUE; has_found;) {
        g_autofree guint8 *ahead = ns_lock_graph_flood(graph, zone, held, FALSE);
        if (ahead[search->goal])
            return TRUE;
        g_autofree guint8 *behind = ns_lock_graph_flood(graph, zone, held, TRUE);
        for (guint i = 0; i < graph->zone_count; i++)
            ahead[i] &= behind[i];
        has_found = collect(graph, held, search->allowed, ahead);
    }
    return !was_tried(search, zone, held) && try_each_key(search, zone, held);
}

gboolean ns_lock_graph_solve(NsLockGraph *graph, guint start, const guint8 *held, const guint8 *allowed,
                             guint goal)
{
    g_autoptr(GHashTable) failures =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return search_from(&(Search){graph, allowed, goal, failures}, start, held);
}

void ns_lock_graph_minimise(NsLockGraph *graph, guint start, const guint8 *held, guint8 *allowed, guint goal)
{
    for (guint key = 0; key < graph->key_count && !ns_lock_graph_gave_up(graph); key++) {
        if (!allowed[key])
            continue;
        allowed[key] = FALSE;
        allowed[key] = !ns_lock_graph_solve(graph, start, held, allowed, goal);
    }
}
