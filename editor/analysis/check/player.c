#include "analysis/check/player.h"

#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/wireframe.h"

gboolean ns_player_init(NsPlayer *player, NsAudit *audit, const NavAgent *agent, NavVec3 from)
{
    *player = (NsPlayer){.zones = ns_audit_get_zones(audit, agent), .agent = agent};
    if (!player->zones)
        return FALSE;
    ns_lock_graph_renew_budget(&player->zones->graph);
    player->held = ns_zones_get_held(player->zones, agent);
    ns_zones_give_keys(player->zones, player->zones->query, player->held);
    if (!nav_query_snap(player->zones->query, from, NS_SNAP_DISTANCE, &player->start))
        return FALSE;
    player->zone = ns_zones_locate(player->zones, player->start.polygon);
    return TRUE;
}

void ns_player_clear(NsPlayer *player)
{
    g_clear_pointer(&player->held, g_free);
}

guint8 *ns_player_list_obtainable(const NsPlayer *player)
{
    NsLockGraph *graph = &player->zones->graph;
    g_autofree guint *key_rounds = ns_new_indices(graph->key_count);
    g_free(ns_lock_graph_count_rounds(graph, player->zone, player->held, NULL, key_rounds));
    guint8 *keys = ns_keys_copy(graph, NULL);
    for (guint key = 0; key < graph->key_count; key++)
        keys[key] = key_rounds[key] != NS_NO_INDEX;
    return keys;
}

NsLockout ns_player_find_lockout(const NsPlayer *player, NsAudit *audit, NavVec3 place)
{
    const NsZones *zones = player->zones;
    g_autofree guint8 *obtainable = ns_player_list_obtainable(player);
    if (ns_zones_find_path(zones, player->start.position, place, obtainable, audit->path) ||
        !ns_zones_find_path(zones, player->start.position, place, NULL, audit->path))
        return (NsLockout){0};
    for (size_t i = 0; i < nav_path_door_count(audit->path); i++) {
        const NavDoor *door = &nav_path_door(audit->path, i)->door;
        guint key = ns_zones_find_key(zones, door->key);
        if (door->state == NAV_DOOR_LOCKED && !obtainable[key])
            return (NsLockout){ns_doors_find(zones->doors, door->id), key};
    }
    return (NsLockout){0};
}

/* Gives the same key where there is no other to blame. */
static guint find_blocker(const NsPlayer *player, NsAudit *audit, guint key)
{
    const NsKeyPlace *place = ns_zones_find_place(player->zones, key);
    NsLockout lockout = place ? ns_player_find_lockout(player, audit, place->ground) : (NsLockout){0};
    return lockout.door ? lockout.key : key;
}

guint ns_player_find_root(const NsPlayer *player, NsAudit *audit, guint key, guint8 *chain)
{
    g_autofree guint *blockers = ns_new_indices(player->zones->graph.key_count);
    for (; blockers[key] == NS_NO_INDEX; key = blockers[key]) {
        blockers[key] = find_blocker(player, audit, key);
        if (chain)
            chain[key] = TRUE;
    }
    guint least = key;
    for (guint next = blockers[key]; next != key; next = blockers[next])
        least = MIN(least, next);
    return least;
}

static const char *name_key(const NsZones *zones, guint key)
{
    const NsLevelDoor *door = (const NsLevelDoor *)zones->doors->data;
    while (door->door.key != g_array_index(zones->key_ids, uint64_t, key))
        door++;
    return ns_door_get_key(door->object);
}

static void blame_key(const NsPlayer *player, NsProblem *problem, guint key)
{
    g_free(problem->cause);
    problem->cause =
        g_strdup_printf(ns_zones_find_place(player->zones, key) ? _("The key “%s” cannot be collected")
                                                                : _("There is no key “%s”"),
                        name_key(player->zones, key));
    problem->cause_place = ns_vec3(0, 0, 0);
}

NsProblem *ns_player_report_lockout(const NsPlayer *player, NsAudit *audit, NsProblemKind kind,
                                    const NsObject *item, NsLockout lockout, const char *detail)
{
    const NsObject *door = lockout.door->object;
    NavVec3 place = ns_vec3_with_axis(door->position, 1, door->bounds.min.y);
    NsProblem *problem = ns_audit_add(audit, kind, item, player->agent->type, place, "%s", detail);
    blame_key(player, problem, ns_player_find_root(player, audit, lockout.key, NULL));
    ns_zones_find_path(player->zones, player->start.position, place, NULL, audit->path);
    ns_path_get_line(audit->path, problem->line, NULL);
    const NsKeyPlace *key = ns_zones_find_place(player->zones, lockout.key);
    problem->has_gap = key != NULL;
    problem->beyond = key ? key->ground : place;
    problem->bounds = ns_bounds_add(problem->bounds, problem->beyond);
    return problem;
}

/* `keys` is NULL for all. An agent has room for only so many. */
static NavAgent give_keys(const NsPlayer *player, const guint8 *keys)
{
    NavAgent holder = *player->agent;
    memset(holder.keys, 0, sizeof holder.keys);
    for (guint key = 0, count = 0; key < player->zones->lock_count && count < NAV_MAX_AGENT_KEYS; key++)
        if ((!keys || keys[key]) && g_array_index(player->zones->key_ids, uint64_t, key))
            holder.keys[count++] = g_array_index(player->zones->key_ids, uint64_t, key);
    return holder;
}

void ns_player_report_break(const NsPlayer *player, NsAudit *audit, NsProblemKind kind, const NsObject *item,
                            NavVec3 place, const char *what)
{
    NavAgent holder = give_keys(player, NULL);
    if (ns_audit_find_path(audit, &holder, player->start.position, place) != NAV_PATH_INVALID)
        ns_audit_add_break(audit, kind, item, &holder, place, what);
    else
        ns_audit_add(audit, kind, item, holder.type, place, "%s", what);
}

/* As in play, it goes as near as it can, and looks again if it has picked up a key on the way. */
static gboolean walk(NsPlayer *player, NavVec3 from, NavVec3 to, NavPath *path)
{
    const NsZones *zones = player->zones;
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (;;) {
        gboolean is_complete = ns_zones_find_path(zones, from, to, player->held, path), has_gained = FALSE;
        ns_path_get_line(path, line, NULL);
        for (guint i = 0; i < zones->places->len; i++) {
            guint key = ns_zones_get_pickup(zones, i)->key;
            if (!player->held[key] && ns_zones_is_on_line(zones, i, line))
                player->held[key] = has_gained = TRUE;
        }
        if (is_complete || !has_gained)
            return is_complete;
    }
}

NavAgent ns_audit_equip(NsAudit *audit, const NsObject *item)
{
    NavAgent agent = ns_object_to_agent(item);
    const NsGround *ground = ns_audit_get_ground(audit, agent.type);
    g_auto(NsPlayer) player = {0};
    if (!ground || !ns_mesh_has_locked_door(ground->carved) ||
        !ns_player_init(&player, audit, &agent, item->position))
        return agent;
    const NsObject *route = ns_level_find_object(audit->level, ns_object_get_route(item));
    guint count = route ? route->points->len : agent.has_destination;
    NavVec3 at = item->position;
    for (guint i = 0; i < count; i++) {
        NavVec3 next = route ? ns_point_at(route->points, i) : agent.destination;
        if (!walk(&player, at, next, audit->path))
            break;
        at = next;
    }
    return give_keys(&player, player.held);
}
