/* The lock-and-key searches, against a walk over every state. */
#include "../rounds.h"
#include "analysis/progression/lock-graph.h"

enum {
    ZONES = 9,
    KEYS = 5,
    SETS = 1 << KEYS,
};

static void add_edge(NsLockGraph *graph, guint from, guint to, guint key, gboolean is_one_way)
{
    NsLockEdge edge = {from, to, graph->locks->len, key != NS_NO_INDEX, is_one_way},
               back = {to, from, edge.first_lock, edge.lock_count, FALSE};
    g_array_append_vals(graph->locks, &key, edge.lock_count);
    g_array_append_val(graph->edges, edge);
    g_array_append_vals(graph->edges, &back, !is_one_way);
}

static void make_random(NsLockGraph *graph, GRand *random)
{
    ns_lock_graph_init(graph);
    graph->zone_count = ZONES;
    graph->key_count = KEYS;
    for (int i = 1; i < ZONES + 4; i++)
        add_edge(graph, g_rand_int_range(random, 0, MIN(i, ZONES)),
                 i < ZONES ? i : g_rand_int_range(random, 0, ZONES),
                 g_rand_boolean(random) ? (guint)g_rand_int_range(random, 0, KEYS) : NS_NO_INDEX,
                 g_rand_int_range(random, 0, 3) == 0);
    for (guint i = 0; i <= KEYS; i++)
        g_array_append_vals(graph->pickups, &(NsPickup){i % KEYS, g_rand_int_range(random, 0, ZONES - 2)}, 1);
    ns_lock_graph_index(graph);
}

/* Taking a key is a move of its own, so a player may pass one up. */
static void visit(const NsLockGraph *graph, guint zone, guint keys, gboolean seen[ZONES][SETS])
{
    if (seen[zone][keys])
        return;
    seen[zone][keys] = TRUE;
    for (guint i = 0; i < graph->pickups->len; i++)
        if (g_array_index(graph->pickups, NsPickup, i).zone == zone)
            visit(graph, zone, keys | 1U << g_array_index(graph->pickups, NsPickup, i).key, seen);
    for (guint i = 0; i < graph->edges->len; i++) {
        const NsLockEdge *edge = &g_array_index(graph->edges, NsLockEdge, i);
        if (edge->from == zone &&
            (!edge->lock_count || keys >> g_array_index(graph->locks, guint, edge->first_lock) & 1))
            visit(graph, edge->to, keys, seen);
    }
}

static gboolean can_finish(const NsLockGraph *graph, guint zone, guint keys)
{
    gboolean seen[ZONES][SETS] = {0}, can = FALSE;
    visit(graph, zone, keys, seen);
    for (guint set = 0; set < SETS; set++)
        can |= seen[ZONES - 1][set];
    return can;
}

typedef struct Judge {
    const NsLockGraph *graph;
    gboolean seen[ZONES][SETS];
    guint found;
} Judge;

static gboolean judge_softlock(const NsSoftlock *softlock, G_GNUC_UNUSED gboolean *is_real, gpointer user)
{
    Judge *judge = user;
    guint keys = 0;
    for (guint key = 0; key < KEYS; key++)
        keys |= (guint)softlock->keys[key] << key;
    g_assert_true(judge->seen[softlock->zone][keys]);
    g_assert_false(can_finish(judge->graph, softlock->zone, keys));
    judge->found++;
    return TRUE;
}

static void test_random_graphs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const guint8 none[KEYS] = {0};
    guint unsolvable = 0, softlocked = 0, sound = 0;
    for (guint round = 0; round < count_rounds(500, 3000, 100000); round++) {
        NsLockGraph graph;
        make_random(&graph, random);
        gboolean is_solvable = can_finish(&graph, 0, 0), has_softlock = FALSE;
        g_assert_cmpint(ns_lock_graph_solve(&graph, 0, none, NULL, ZONES - 1), ==, is_solvable);
        Judge judge = {.graph = &graph};
        visit(&graph, 0, 0, judge.seen);
        for (guint i = 0; is_solvable && i < ZONES * SETS; i++)
            has_softlock |= judge.seen[i / SETS][i % SETS] && !can_finish(&graph, i / SETS, i % SETS);
        if (is_solvable)
            ns_lock_graph_find_softlocks(&graph, 0, none, ZONES - 1, judge_softlock, &judge);
        g_assert_cmpint(judge.found > 0, ==, has_softlock);
        ++*(has_softlock ? &softlocked : is_solvable ? &sound : &unsolvable);
        ns_lock_graph_clear(&graph);
    }
    g_assert_cmpuint(MIN(MIN(unsolvable, softlocked), sound), >, 20);
}

/* A chain of forks, each with a key on either side and no way back, and then a door for every key. */
static void make_forks(NsLockGraph *graph, guint forks)
{
    ns_lock_graph_init(graph);
    graph->key_count = 2 * forks;
    graph->zone_count = 5 * forks + 1;
    for (guint key = 0; key < graph->key_count; key++) {
        guint fork = key / 2 * 3, side = fork + 1 + key % 2;
        add_edge(graph, fork, side, NS_NO_INDEX, TRUE);
        add_edge(graph, side, fork + 3, NS_NO_INDEX, TRUE);
        g_array_append_vals(graph->pickups, &(NsPickup){key, side}, 1);
        add_edge(graph, 3 * forks + key, 3 * forks + key + 1, key, FALSE);
    }
    ns_lock_graph_index(graph);
}

static void test_forks(void)
{
    NsLockGraph graph;
    make_forks(&graph, 10);
    g_autofree guint8 *none = ns_keys_copy(&graph, NULL);
    g_assert_false(ns_lock_graph_solve(&graph, 0, none, NULL, graph.zone_count - 1));
    g_assert_false(ns_lock_graph_gave_up(&graph));
    graph.budget = 10;
    g_assert_false(ns_lock_graph_solve(&graph, 0, none, NULL, graph.zone_count - 1));
    g_assert_true(ns_lock_graph_gave_up(&graph));
    ns_lock_graph_clear(&graph);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lock-graph/random-graphs", test_random_graphs);
    g_test_add_func("/lock-graph/forks", test_forks);
    return g_test_run();
}
