/* The cheapest order in which to collect keys, by depth-first branch and bound. The first descent goes to the
 * nearest key that is needed, so there is an answer however soon the effort runs out. */
#include "analysis/progression/walkthrough.h"

#define LEAST_SAVING 1e-6

/* A path that was found while holding some keys is the cheapest with any fewer that still open its doors. */
typedef struct Leg {
    guint8 *held, *used;
    double cost;
} Leg;

/* Places are numbered as the pickups, then the start, then the goal. */
typedef struct Planner {
    const NsQuest *quest;
    NsLockGraph *graph;
    guint start, goal;
    NavPath *path;
    GHashTable *leg_indices, *least_costs;
    GPtrArray *legs; /* an array of Leg for each pair of places */
    guint8 *allowed, *essential, *all;
    GArray *order, *best;
    double best_cost;
    gint64 effort_left;
} Planner;

static NavVec3 get_position(const Planner *planner, guint place)
{
    const NsQuest *quest = planner->quest;
    if (place < planner->start)
        return ns_zones_get_place(quest->zones, place)->ground;
    return place == planner->start ? quest->start.position : quest->goal.position;
}

static guint get_zone(const Planner *planner, guint place)
{
    const NsQuest *quest = planner->quest;
    if (place < planner->start)
        return ns_zones_get_pickup(quest->zones, place)->zone;
    return ns_zones_locate(quest->zones,
                           place == planner->start ? quest->start.polygon : quest->goal.polygon);
}

static void clear_leg(gpointer data)
{
    g_free(((Leg *)data)->held);
    g_free(((Leg *)data)->used);
}

static Leg find_leg(Planner *planner, guint from, guint to, const guint8 *held)
{
    Leg leg = {ns_keys_copy(planner->graph, held), ns_keys_copy(planner->graph, NULL), INFINITY};
    planner->effort_left -= planner->best != NULL;
    if (!ns_zones_find_path(planner->quest->zones, get_position(planner, from), get_position(planner, to),
                            held, planner->path))
        return leg;
    leg.cost = nav_path_cost(planner->path);
    for (size_t i = 0; i < nav_path_door_count(planner->path); i++)
        if (nav_path_door(planner->path, i)->door.state == NAV_DOOR_LOCKED)
            leg.used[ns_zones_find_key(planner->quest->zones, nav_path_door(planner->path, i)->door.key)] =
                TRUE;
    return leg;
}

static double get_cost(Planner *planner, guint from, guint to, const guint8 *held)
{
    if (ns_pairs_get(planner->leg_indices, from, to) == NS_NO_INDEX) {
        ns_pairs_set(planner->leg_indices, from, to, planner->legs->len);
        g_ptr_array_add(planner->legs, ns_list_new(sizeof(Leg), clear_leg));
    }
    GArray *legs = planner->legs->pdata[ns_pairs_get(planner->leg_indices, from, to)];
    for (guint i = 0; i < legs->len; i++) {
        const Leg *leg = &g_array_index(legs, Leg, i);
        if (ns_keys_are_within(planner->graph, leg->used, held) &&
            ns_keys_are_within(planner->graph, held, leg->held))
            return leg->cost;
    }
    Leg leg = find_leg(planner, from, to, held);
    g_array_append_val(legs, leg);
    return leg.cost;
}

/* With every door open, it must still fetch each key that no way can do without. */
static double get_lower_bound(Planner *planner, guint at, const guint8 *held)
{
    double bound = get_cost(planner, at, planner->goal, planner->all);
    for (guint key = 0; key < planner->graph->key_count; key++) {
        double least = planner->essential[key] && !held[key] ? INFINITY : 0;
        for (guint i = 0; least > 0 && i < planner->start; i++)
            if (ns_zones_get_pickup(planner->quest->zones, i)->key == key)
                least = MIN(least, get_cost(planner, at, i, planner->all) +
                                       get_cost(planner, i, planner->goal, planner->all));
        bound = MAX(bound, least);
    }
    return bound;
}

static gboolean was_reached_for_less(Planner *planner, guint at, const guint8 *held, double cost)
{
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), held, planner->graph->key_count);
    g_autoptr(GBytes) state =
        g_byte_array_free_to_bytes(g_byte_array_append(bytes, (const guint8 *)&at, sizeof at));
    const double *least = g_hash_table_lookup(planner->least_costs, state);
    if (least && *least <= cost)
        return TRUE;
    g_hash_table_insert(planner->least_costs, g_steal_pointer(&state), g_memdup2(&cost, sizeof cost));
    return FALSE;
}

typedef struct Choice {
    guint pickup;
    double distance;
} Choice;

static int compare_distances(gconstpointer one, gconstpointer other)
{
    const Choice *a = one, *b = other;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static GArray *list_choices(const Planner *planner, guint at, const guint8 *held, const guint8 *ahead)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    for (guint i = 0; i < planner->start; i++) {
        const NsPickup *pickup = ns_zones_get_pickup(planner->quest->zones, i);
        Choice choice = {i, ns_vec3_distance(get_position(planner, at), get_position(planner, i))};
        if (pickup->zone != NS_NO_INDEX && ahead[pickup->zone] && planner->allowed[pickup->key] &&
            !held[pickup->key])
            g_array_append_val(choices, choice);
    }
    g_array_sort(choices, compare_distances);
    return choices;
}

static gboolean is_spent(const Planner *planner)
{
    return (planner->best && planner->effort_left < 0) || ns_lock_graph_gave_up(planner->graph);
}

static void visit(Planner *planner, guint at, guint8 *held, double cost)
{
    planner->effort_left -= planner->best != NULL;
    if (was_reached_for_less(planner, at, held, cost))
        return;
    guint goal_zone = get_zone(planner, planner->goal);
    g_autofree guint8 *ahead = ns_lock_graph_flood(planner->graph, get_zone(planner, at), held, FALSE);
    double whole = ahead[goal_zone] ? cost + get_cost(planner, at, planner->goal, held) : INFINITY;
    if (whole < planner->best_cost - LEAST_SAVING) {
        g_clear_pointer(&planner->best, g_array_unref);
        planner->best = g_array_copy(planner->order);
        planner->best_cost = whole;
    }
    g_autoptr(GArray) choices = list_choices(planner, at, held, ahead);
    for (guint i = 0; i < choices->len && !is_spent(planner); i++) {
        if (planner->best && cost + get_lower_bound(planner, at, held) >= planner->best_cost - LEAST_SAVING)
            return;
        guint next = g_array_index(choices, Choice, i).pickup,
              key = ns_zones_get_pickup(planner->quest->zones, next)->key;
        double further = cost + get_cost(planner, at, next, held);
        held[key] = TRUE;
        g_array_append_val(planner->order, next);
        if (further < planner->best_cost &&
            ns_lock_graph_solve(planner->graph, get_zone(planner, next), held, planner->allowed, goal_zone))
            visit(planner, next, held, further);
        g_array_set_size(planner->order, planner->order->len - 1);
        held[key] = FALSE;
    }
}

static void plan(Planner *planner, const guint8 *useful)
{
    const NsQuest *quest = planner->quest;
    NsLockGraph *graph = planner->graph;
    guint start = get_zone(planner, planner->start), goal = get_zone(planner, planner->goal);
    g_autofree guint8 *held = ns_keys_copy(graph, quest->held), *others = ns_keys_copy(graph, useful);
    ns_lock_graph_minimise(graph, start, held, planner->allowed, goal);
    for (guint key = 0; key < graph->key_count && !ns_lock_graph_gave_up(graph); key++) {
        others[key] = FALSE;
        planner->essential[key] =
            planner->allowed[key] && !ns_lock_graph_solve(graph, start, held, others, goal);
        others[key] = useful[key];
    }
    ns_lock_graph_renew_budget(graph);
    visit(planner, planner->start, held, 0);
    /* A key that is not needed may still open a short cut. */
    if (planner->best && !ns_keys_are_within(graph, useful, planner->allowed)) {
        memcpy(planner->allowed, useful, graph->key_count);
        g_hash_table_remove_all(planner->least_costs);
        visit(planner, planner->start, held, 0);
    }
}

/* The indices of the pickups to visit, or NULL. */
static GArray *find_order(const NsQuest *quest, gboolean *may_be_beaten)
{
    NsLockGraph *graph = &quest->zones->graph;
    g_autofree guint8 *useful = ns_keys_copy(graph, NULL), *all = ns_keys_copy(graph, quest->held),
                      *essential = ns_keys_copy(graph, NULL);
    for (guint i = 0; i < graph->pickups->len; i++) {
        guint key = ns_zones_get_pickup(quest->zones, i)->key;
        useful[key] =
            key < quest->zones->lock_count && !quest->held[key] && (!quest->allowed || quest->allowed[key]);
        all[key] |= useful[key];
    }
    if (!ns_lock_graph_solve(graph, ns_zones_locate(quest->zones, quest->start.polygon), quest->held, useful,
                             ns_zones_locate(quest->zones, quest->goal.polygon)))
        return NULL;
    g_autofree guint8 *allowed = ns_keys_copy(graph, useful);
    g_autoptr(NavPath) path = ns_path_new();
    nav_path_set_corners_only(path, true);
    g_autoptr(GHashTable) leg_indices = ns_pairs_new();
    g_autoptr(GHashTable) least_costs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(GPtrArray) legs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    Planner planner = {quest,
                       graph,
                       graph->pickups->len,
                       graph->pickups->len + 1,
                       path,
                       leg_indices,
                       least_costs,
                       legs,
                       allowed,
                       essential,
                       all,
                       order,
                       NULL,
                       INFINITY,
                       quest->effort};
    plan(&planner, useful);
    *may_be_beaten = is_spent(&planner);
    return planner.best;
}

static NsWalkthrough *walk(const NsQuest *quest, const GArray *order)
{
    g_autoptr(NsWalkthrough) walkthrough = ns_walkthrough_new(quest->agent);
    g_autoptr(NavPath) path = ns_path_new();
    g_autofree guint8 *held = ns_keys_copy(&quest->zones->graph, quest->held);
    NavVec3 at = quest->start.position;
    for (guint i = 0; i < order->len; i++) {
        const NsKeyPlace *place = ns_zones_get_place(quest->zones, g_array_index(order, guint, i));
        if (!ns_zones_find_path(quest->zones, at, place->ground, held, path))
            return NULL;
        ns_walkthrough_add_path(walkthrough, path, quest->zones->query);
        g_ptr_array_add(walkthrough->keys, (gpointer)place->item);
        held[ns_zones_get_pickup(quest->zones, g_array_index(order, guint, i))->key] = TRUE;
        at = place->ground;
    }
    if (!ns_zones_find_path(quest->zones, at, quest->goal.position, held, path))
        return NULL;
    ns_walkthrough_add_path(walkthrough, path, quest->zones->query);
    return g_steal_pointer(&walkthrough);
}

NsWalkthrough *ns_quest_solve(const NsQuest *quest)
{
    gboolean may_be_beaten = FALSE;
    g_autoptr(GArray) order = find_order(quest, &may_be_beaten);
    NsWalkthrough *walkthrough = order ? walk(quest, order) : NULL;
    if (walkthrough)
        walkthrough->may_be_beaten = may_be_beaten;
    return walkthrough;
}
