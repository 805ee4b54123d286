/* A lock-and-key graph: zones, the ways between them, and where keys lie. Keys are never used up, so holding
 * more never does harm, and only a one-way edge can lose the goal. With those the question is NP-hard, so
 * the searches share a budget.
 *
 * A set of keys or of zones is an array with a byte for each. */
#ifndef NS_ANALYSIS_PROGRESSION_LOCK_GRAPH_H
#define NS_ANALYSIS_PROGRESSION_LOCK_GRAPH_H

#include "base/tables.h"

G_BEGIN_DECLS

typedef struct NsLockEdge {
    guint from, to;
    guint first_lock, lock_count; /* in `locks`: it needs all of those keys */
    gboolean is_one_way;
} NsLockEdge;

/* A key may lie in several places. */
typedef struct NsPickup {
    guint key, zone; /* the zone is NS_NO_INDEX if it cannot be reached from any */
} NsPickup;

typedef struct NsLockGraph {
    guint zone_count, key_count;
    GArray *edges, *locks, *pickups;
    /* Indices of edges by zone: [0] those that leave it, and [1] those that enter it. */
    guint *first_edges[2], *sorted_edges[2];
    gint64 budget;
} NsLockGraph;

void ns_lock_graph_init(NsLockGraph *graph);
void ns_lock_graph_clear(NsLockGraph *graph);
/* Call it once the counts and the arrays are filled in. */
void ns_lock_graph_index(NsLockGraph *graph);
void ns_lock_graph_renew_budget(NsLockGraph *graph);

/* From then on, a search that would have to choose an order finds no way. */
static inline gboolean ns_lock_graph_gave_up(const NsLockGraph *graph)
{
    return graph->budget < 0;
}

static inline guint8 *ns_keys_copy(const NsLockGraph *graph, const guint8 *keys)
{
    guint8 *copy = g_new0(guint8, graph->key_count + 1);
    return keys ? memcpy(copy, keys, graph->key_count) : copy;
}

static inline gboolean ns_keys_are_within(const NsLockGraph *graph, const guint8 *part, const guint8 *whole)
{
    for (guint key = 0; key < graph->key_count; key++)
        if (part[key] && !whole[key])
            return FALSE;
    return TRUE;
}

/* The zones that these keys lead to from one, or that lead to it. */
guint8 *ns_lock_graph_flood(NsLockGraph *graph, guint zone, const guint8 *held, gboolean is_backward);
/* By zone, how many times keys must be collected before it opens, or NS_NO_INDEX. It takes it that there is
 * always a way back. `key_rounds`, which may be NULL, gets the same for each key's first use. */
guint *ns_lock_graph_count_rounds(NsLockGraph *graph, guint start, const guint8 *held, const guint8 *allowed,
                                  guint *key_rounds);

/* Whether there is an order of collecting keys that leads to `goal`. `allowed` is NULL for any key. */
gboolean ns_lock_graph_solve(NsLockGraph *graph, guint start, const guint8 *held, const guint8 *allowed,
                             guint goal);
/* Takes keys out of `allowed`, which must suffice, until each that is left is needed. */
void ns_lock_graph_minimise(NsLockGraph *graph, guint start, const guint8 *held, guint8 *allowed, guint goal);

/* softlock-search.c */

typedef struct NsSoftlock {
    guint zone;   /* entered by a one-way edge */
    guint8 *keys; /* enough to get there, and not enough to get from there to the goal */
} NsSoftlock;

/* Gives `consider` each softlock, the nearest first, until it returns FALSE. It sets `is_real` to FALSE for
 * one that cannot happen, or else none that lies behind that one is given. */
void ns_lock_graph_find_softlocks(NsLockGraph *graph, guint start, const guint8 *held, guint goal,
                                  gboolean (*consider)(const NsSoftlock *softlock, gboolean *is_real,
                                                       gpointer user),
                                  gpointer user);

/* For softlock-search.c: as ns_lock_graph_flood(), and gives the zones in breadth-first order. */
GArray *ns_lock_graph_list_reached(NsLockGraph *graph, guint zone, const guint8 *held, gboolean is_backward,
                                   guint8 *is_reached);

G_END_DECLS

#endif
