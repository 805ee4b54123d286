/* Ground that an agent can get into from where it starts, and never leave: a strongly connected set of zones
 * that leads nowhere else. The agent is taken to have every key that it can collect. */
#include "analysis/check/player.h"

#include "model/kinds/agent.h"
#include "model/kinds/check.h"

enum {
    MOST_LISTED = 5, /* of one kind of agent; the rest are summed up */
    EFFORT = 100,
};

typedef struct Trap {
    const NsObject *item;
    guint zone;
    double area;
} Trap;

/* For the agents of one type that avoid the same areas and start with the same keys. */
typedef struct Search {
    NsAudit *audit;
    NsZones *zones;
    GArray *traps;
    guint8 *is_known; /* by zone: in the traps so far, and in those that are meant */
    guint8 *was_a_start;
} Search;

/* With the level's costs in place of its own, so that all who walk alike have the same zones. */
static NavAgent get_agent(const NsObject *item)
{
    NavAgent agent = ns_object_to_agent(item);
    memset(agent.costs, 0, sizeof agent.costs);
    return agent;
}

static void add_if_trap(Search *search, const NsObject *item, guint zone, const guint8 *keys)
{
    NsLockGraph *graph = &search->zones->graph;
    g_autofree guint8 *ahead = ns_lock_graph_flood(graph, zone, keys, FALSE),
                      *behind = ns_lock_graph_flood(graph, zone, keys, TRUE);
    Trap trap = {item, zone, 0};
    gboolean is_new = TRUE;
    for (guint i = 0; i < graph->zone_count; i++) {
        /* Ground on the way down to a trap can be left, so it is none itself. */
        if (ahead[i] && !behind[i])
            return;
        trap.area += ahead[i] ? search->zones->facts[i].area : 0;
        is_new &= !(ahead[i] && search->is_known[i]);
    }
    for (guint i = 0; i < graph->zone_count; i++)
        search->is_known[i] |= ahead[i];
    g_array_append_vals(search->traps, &trap, is_new);
}

static void search_from(Search *search, const NsObject *item)
{
    NavAgent agent = get_agent(item);
    g_auto(NsPlayer) player = {0};
    if (!ns_player_init(&player, search->audit, &agent, item->position) || search->was_a_start[player.zone])
        return;
    search->was_a_start[player.zone] = TRUE;
    NsLockGraph *graph = &search->zones->graph;
    g_autofree guint8 *keys = ns_player_list_obtainable(&player);
    g_autofree guint8 *ahead = ns_lock_graph_flood(graph, player.zone, keys, FALSE),
                      *behind = ns_lock_graph_flood(graph, player.zone, keys, TRUE);
    for (guint zone = 0; zone < graph->zone_count && !ns_audit_is_over(search->audit); zone++)
        if (ahead[zone] && !behind[zone] && !search->is_known[zone])
            add_if_trap(search, item, zone, keys);
}

/* Where a check demands that there is no way back, the trap is intended. */
static void mark_intended(Search *search, guint agent_type)
{
    ns_foreach_markup (check, search->audit->level, &ns_kind_check) {
        const NsCheckValues *values = ns_as_check(check);
        NavPoint from, to;
        if (values->agent.type == agent_type && values->expect == NS_EXPECT_UNREACHABLE &&
            ns_zones_snap(search->zones, values->from, &from) &&
            ns_zones_snap(search->zones, values->to, &to) &&
            nav_query_reachable(search->zones->parts->query, to, from))
            search->is_known[ns_zones_locate(search->zones, from.polygon)] = TRUE;
    }
}

static void show_way_in(const Search *search, NsProblem *problem, const NsPlayer *player, NavPoint inside,
                        const guint8 *keys)
{
    NsWalkthrough *way = ns_quest_solve(
        &(NsQuest){search->zones, player->agent, player->start, inside, player->held, NULL, EFFORT});
    if (!way)
        return;
    ns_problem_set_walkthrough(problem, way);
    for (guint i = 0; i < way->links->len; i++) {
        const NsTakenLink *taken = &g_array_index(way->links, NsTakenLink, i);
        if (ns_zones_find_path(search->zones, taken->ends[1], taken->ends[0], keys, search->audit->path))
            continue;
        ns_audit_offer_way_back(search->audit, problem, taken);
        problem->place = taken->ends[1];
    }
}

static void report_trap(const Search *search, const Trap *trap)
{
    NavAgent agent = get_agent(trap->item);
    NavPoint inside = search->zones->facts[trap->zone].point;
    g_auto(NsPlayer) player = {0};
    if (!ns_player_init(&player, search->audit, &agent, trap->item->position))
        return;
    NsProblem *problem = ns_audit_add(search->audit, NS_PROBLEM_TRAP, trap->item, agent.type, inside.position,
                                      _("It can get into %s m² that it can never leave"),
                                      ns_number_format_rounded(trap->area, trap->area < 10).text);
    g_autofree guint8 *keys = ns_player_list_obtainable(&player);
    g_autofree guint8 *is_in = ns_lock_graph_flood(&search->zones->graph, trap->zone, keys, FALSE);
    g_array_unref(problem->borders);
    problem->borders = ns_zones_list_borders(search->zones, is_in);
    ns_problem_frame(problem, problem->borders);
    show_way_in(search, problem, &player, inside, keys);
}

static int compare_areas(gconstpointer one, gconstpointer other)
{
    const Trap *a = one, *b = other;
    return (a->area < b->area) - (a->area > b->area);
}

static void report_traps(Search *search)
{
    g_array_sort(search->traps, compare_areas);
    guint count = search->traps->len, listed = count <= MOST_LISTED + 1 ? count : MOST_LISTED;
    for (guint i = 0; i < listed; i++)
        report_trap(search, &g_array_index(search->traps, Trap, i));
    if (listed == count)
        return;
    const Trap *next = &g_array_index(search->traps, Trap, listed);
    ns_audit_add(search->audit, NS_PROBLEM_TRAP, NULL, ns_as_agent(next->item)->type,
                 search->zones->facts[next->zone].point.position,
                 _("There are %u more traps, of up to %s m²"), count - listed,
                 ns_number_format_rounded(next->area, next->area < 10).text);
}

static void find_traps_for(NsAudit *audit, const GPtrArray *items)
{
    NavAgent agent = get_agent(items->pdata[0]);
    const NsGround *ground = ns_audit_get_ground(audit, agent.type);
    NsZones *zones =
        ground && ns_mesh_has_one_way_link(ground->carved) ? ns_audit_get_zones(audit, &agent) : NULL;
    if (!zones)
        return;
    g_autoptr(GArray) traps = g_array_new(FALSE, FALSE, sizeof(Trap));
    g_autofree guint8 *is_known = g_new0(guint8, zones->graph.zone_count),
                      *was_a_start = g_new0(guint8, zones->graph.zone_count);
    Search search = {audit, zones, traps, is_known, was_a_start};
    mark_intended(&search, agent.type);
    for (guint i = 0; i < items->len; i++)
        search_from(&search, items->pdata[i]);
    report_traps(&search);
}

/* The grid has no links, so every way on it leads back. */
void ns_find_traps(NsAudit *audit)
{
    g_autoptr(GPtrArray) agents = ns_audit_list_agents(audit);
    while (agents->len > 0) {
        NavAgent first = get_agent(agents->pdata[0]);
        g_autoptr(GPtrArray) all = g_steal_pointer(&agents);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        agents = g_ptr_array_new();
        for (guint i = 0; i < all->len; i++) {
            NavAgent other = get_agent(all->pdata[i]);
            g_ptr_array_add(ns_agents_walk_alike(&other, &first) ? alike : agents, all->pdata[i]);
        }
        if (first.graph == NAV_GRAPH_MESH)
            find_traps_for(audit, alike);
    }
}
