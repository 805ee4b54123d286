/* Keys that nobody can collect, and those that keep a check from its goal. A guard does not count, or the one
 * that stands in the vault would excuse the vault's key. */
#include "analysis/check/player.h"

#include "model/kinds/agent.h"
#include "model/kinds/check.h"

typedef struct Verdict {
    gboolean is_collected, is_reported;
    const NsObject *first_seeker; /* a check or an agent that fails to collect it */
} Verdict;

/* `agent` is for the player to point to. */
static gboolean set_out(NsPlayer *player, NsAudit *audit, const NsObject *item, NavAgent *agent)
{
    const NsCheckValues *check = ns_as_check(item);
    if (check)
        return check->expect == NS_EXPECT_REACHABLE &&
               ns_player_init(player, audit, &check->agent, check->from);
    if (!ns_as_agent(item))
        return FALSE;
    *agent = ns_object_to_agent(item);
    return agent->behavior == NAV_BEHAVIOR_NONE && agent->graph != NAV_GRAPH_LANE &&
           ns_player_init(player, audit, agent, item->position);
}

static char *describe_lockout(const NsPlayer *player, NsLockout lockout, guint key)
{
    const NsObject *door = lockout.door->object;
    if (lockout.key == key)
        return g_strdup_printf(_("It lies behind its own door, “%s”"), door->name);
    return g_strdup_printf(ns_zones_find_place(player->zones, lockout.key)
                               ? _("It lies behind the door “%s”, whose key “%s” cannot be collected")
                               : _("It lies behind the door “%s”, whose key “%s” is not in the level"),
                           door->name, ns_door_get_key(door));
}

static void report(const NsPlayer *player, NsAudit *audit, guint index)
{
    const NsKeyPlace *place = ns_zones_get_place(player->zones, index);
    const NsPickup *pickup = ns_zones_get_pickup(player->zones, index);
    if (pickup->zone == NS_NO_INDEX) {
        NavQuery *query = player->zones->parts->query;
        NsProblem *problem = ns_audit_add(audit, NS_PROBLEM_KEY_UNREACHABLE, place->item, player->agent->type,
                                          place->ground, _("No navmesh within 2 m%s"),
                                          ns_describe_hidden_mesh(query, place->ground, NS_SNAP_DISTANCE));
        ns_audit_offer_move(audit, problem, query, NS_POSITION_ITSELF);
        return;
    }
    NsLockout lockout = ns_player_find_lockout(player, audit, place->ground);
    g_autofree char *detail = lockout.door ? describe_lockout(player, lockout, pickup->key) : NULL;
    if (lockout.door)
        ns_player_report_lockout(player, audit, NS_PROBLEM_KEY_UNREACHABLE, place->item, lockout, detail);
    else if (nav_path_status(audit->path) == NAV_PATH_COMPLETE)
        ns_audit_add(
            audit, NS_PROBLEM_KEY_UNREACHABLE, place->item, player->agent->type, place->ground, "%s",
            _("The keys on the way to it cannot all be collected: one is past a point of no return"));
    else
        ns_player_report_break(player, audit, NS_PROBLEM_KEY_UNREACHABLE, place->item, place->ground,
                               _("No path to it"));
}

static void report_chain(const NsPlayer *player, NsAudit *audit, NavVec3 goal, Verdict *verdicts)
{
    NsLockout lockout = ns_player_find_lockout(player, audit, goal);
    g_autofree guint8 *chain = ns_keys_copy(&player->zones->graph, NULL);
    if (lockout.door)
        ns_player_find_root(player, audit, lockout.key, chain);
    for (guint i = 0; i < player->zones->places->len; i++) {
        if (ns_zones_get_place(player->zones, i)->first == i &&
            chain[ns_zones_get_pickup(player->zones, i)->key] && !verdicts[i].is_reported) {
            report(player, audit, i);
            verdicts[i].is_reported = TRUE;
        }
    }
}

static void try_to_collect(NsAudit *audit, const NsObject *item, Verdict *verdicts)
{
    g_auto(NsPlayer) player = {0};
    NavAgent agent;
    if (!set_out(&player, audit, item, &agent))
        return;
    NsLockGraph *graph = &player.zones->graph;
    g_autofree guint *rounds = ns_lock_graph_count_rounds(graph, player.zone, player.held, NULL, NULL);
    for (guint i = 0; i < graph->pickups->len; i++) {
        Verdict *verdict = &verdicts[ns_zones_get_place(player.zones, i)->first];
        guint zone = ns_zones_get_pickup(player.zones, i)->zone;
        if (!verdict->is_collected && zone != NS_NO_INDEX && rounds[zone] != NS_NO_INDEX)
            verdict->is_collected = ns_lock_graph_solve(graph, player.zone, player.held, NULL, zone) ||
                                    ns_lock_graph_gave_up(graph);
        if (!verdict->first_seeker || (ns_as_check(item) && !ns_as_check(verdict->first_seeker)))
            verdict->first_seeker = item;
    }
    NavPoint goal;
    if (ns_as_check(item) && ns_zones_snap(player.zones, ns_as_check(item)->to, &goal) &&
        rounds[ns_zones_locate(player.zones, goal.polygon)] == NS_NO_INDEX)
        report_chain(&player, audit, goal.position, verdicts);
}

void ns_find_unreachable_keys(NsAudit *audit)
{
    g_autoptr(GPtrArray) keys = ns_level_list_markup(audit->level, &ns_kind_key);
    if (keys->len == 0)
        return;
    g_autofree Verdict *verdicts = g_new0(Verdict, keys->len);
    ns_foreach_markup (item, audit->level, NS_ANY_KIND)
        try_to_collect(audit, item, verdicts);
    NavAgent anyone = nav_agent_defaults();
    anyone.type = audit->agent_type;
    for (guint i = 0; i < keys->len && !ns_audit_is_over(audit); i++) {
        g_auto(NsPlayer) player = {.agent = &anyone};
        NavAgent agent;
        if (verdicts[i].is_collected || verdicts[i].is_reported)
            continue;
        /* With nobody to set out, only a key off the mesh is at fault. */
        if (!verdicts[i].first_seeker)
            player.zones = ns_audit_get_zones(audit, &anyone);
        if (verdicts[i].first_seeker
                ? set_out(&player, audit, verdicts[i].first_seeker, &agent)
                : player.zones && ns_zones_get_pickup(player.zones, i)->zone == NS_NO_INDEX)
            report(&player, audit, i);
    }
}
