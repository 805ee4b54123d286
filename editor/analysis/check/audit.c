/* Each agent type's ground, baked when a validator first asks for it, and paths over it. */
#include "analysis/check/audit.h"

#include "base/error.h"
#include "model/kinds/agent.h"
#include "model/kinds/check.h"
#include "model/mesh-items.h"

typedef struct KeptBake {
    NsLevelBaker *baker;
    NsLevel *level;
    NavMesh *mesh;
} KeptBake;

struct NsBakeCache {
    KeptBake bakes[NAV_MAX_AGENT_TYPES];
};

NsBakeCache *ns_bake_cache_new(void)
{
    return g_new0(NsBakeCache, 1);
}

static void forget_bake(KeptBake *kept)
{
    g_clear_pointer(&kept->baker, ns_level_baker_free);
    g_clear_pointer(&kept->level, ns_level_unref);
    g_clear_pointer(&kept->mesh, nav_mesh_unref);
}

void ns_bake_cache_free(NsBakeCache *cache)
{
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++)
        forget_bake(&cache->bakes[type]);
    g_free(cache);
}

/* A check must get to a button before the door that it opens. */
static NsLevel *get_level_to_bake(const NsLevel *level)
{
    g_autoptr(GPtrArray) checks = ns_level_list_markup(level, &ns_kind_check);
    return checks->len > 0 ? ns_level_lock_button_doors(level) : ns_level_ref(level);
}

static NavMesh *bake(NsAudit *audit, guint type)
{
    g_autoptr(NsLevel) level = get_level_to_bake(audit->level);
    if (type == audit->agent_type && audit->given_mesh && level == audit->level)
        return nav_mesh_ref(audit->given_mesh);
    if (!audit->cache)
        return ns_level_bake(level, type, audit->options, &audit->error);
    KeptBake *kept = &audit->cache->bakes[type];
    if (!kept->baker)
        kept->baker = ns_level_baker_new();
    if (!kept->mesh || !ns_level_bakes_alike(kept->level, type, level, type)) {
        nav_mesh_unref(kept->mesh);
        g_clear_pointer(&kept->level, ns_level_unref);
        kept->mesh = ns_level_baker_bake(kept->baker, level, type, audit->options, &audit->error);
        kept->level = ns_level_ref(level);
    }
    return nav_mesh_ref(kept->mesh);
}

static gboolean succeeds(NsAudit *audit, NavStatus status, const NavError *cause)
{
    return status == NAV_OK || (!audit->error && ns_error_from_nav(&audit->error, cause));
}

static gboolean prepare(NsAudit *audit, NsGround *ground, guint type)
{
    g_autoptr(NavCarver) carver = ns_carver_new();
    ground->baked = bake(audit, type);
    ground->carved =
        ground->baked ? ns_level_carve(carver, NULL, audit->level, ground->baked, &audit->error) : NULL;
    if (!ground->carved)
        return FALSE;
    ground->baked_query = ns_query_new(ground->baked, NULL);
    ns_query_unlock_doors(ground->baked_query, ground->baked);
    return TRUE;
}

const NsGround *ns_audit_get_ground(NsAudit *audit, guint agent_type)
{
    NsGround *ground = &audit->grounds[agent_type];
    if (ns_audit_is_over(audit))
        return NULL;
    if (!ground->baked && !prepare(audit, ground, agent_type)) {
        g_prefix_error(&audit->error, "%s: ", ns_level_get_agent_type_name(audit->level, agent_type));
        return NULL;
    }
    return nav_mesh_polygon_count(ground->baked) > 0 ? ground : NULL;
}

NsProbe *ns_audit_probe(NsAudit *audit, guint agent_type, NavVec3 point)
{
    NsGround *ground = &audit->grounds[agent_type];
    if (!ground->surveyor && !ns_audit_is_over(audit)) {
        ground->surveyor = ns_surveyor_new();
        ns_surveyor_set(ground->surveyor, audit->level, ground->carved, &audit->error);
    }
    return ns_audit_is_over(audit) ? NULL : ns_probe(ground->surveyor, point, &audit->error);
}

NavFilter ns_audit_get_filter(const NsAudit *audit, const NavAgent *agent)
{
    NavFilter filter = ns_level_get_filter(audit->level);
    return ns_filter_for_agent(&filter, agent);
}

NavQuery *ns_audit_get_query(NsAudit *audit, const NavAgent *agent)
{
    if (!ns_audit_get_ground(audit, agent->type))
        return NULL;
    NsGround *ground = &audit->grounds[agent->type];
    NavFilter filter = ns_audit_get_filter(audit, agent);
    guint i = 0;
    while (i + 1 < NS_MOST_FILTERS && ground->queries[i] && !ns_filters_equal(&ground->filters[i], &filter))
        i++;
    if (!ground->queries[i])
        ground->queries[i] = ns_query_new(ground->carved, NULL);
    NavError cause;
    if (!ns_filters_equal(&ground->filters[i], &filter) &&
        !succeeds(audit, nav_query_set_filter(ground->queries[i], &filter, &cause), &cause))
        return NULL;
    ground->filters[i] = filter;
    size_t count = 0;
    while (count < NAV_MAX_AGENT_KEYS && agent->keys[count])
        count++;
    if (memcmp(ground->keys[i], agent->keys, sizeof agent->keys) != 0 &&
        !succeeds(audit, nav_query_set_keys(ground->queries[i], agent->keys, count, &cause), &cause))
        return NULL;
    memcpy(ground->keys[i], agent->keys, sizeof agent->keys);
    return ground->queries[i];
}

NsZones *ns_audit_get_zones(NsAudit *audit, const NavAgent *agent)
{
    if (!ns_audit_get_ground(audit, agent->type))
        return NULL;
    NsGround *ground = &audit->grounds[agent->type];
    NavFilter filter = ns_audit_get_filter(audit, agent);
    if (!ground->zones)
        ground->zones = g_ptr_array_new_with_free_func((GDestroyNotify)ns_zones_free);
    for (guint i = 0; i < ground->zones->len; i++)
        if (ns_filters_equal(&((NsZones *)ground->zones->pdata[i])->parts->filter, &filter))
            return ground->zones->pdata[i];
    g_ptr_array_set_size(ground->zones, (int)MIN(ground->zones->len, NS_MOST_FILTERS - 1));
    g_ptr_array_add(ground->zones, ns_zones_new(audit->level, ground->carved, &filter));
    return ground->zones->pdata[ground->zones->len - 1];
}

/* As in play, the grid is made from the first agent type's mesh. */
static const NavGridGraph *get_grid(NsAudit *audit)
{
    const NsGround *ground = ns_level_has_grid(audit->level) ? ns_audit_get_ground(audit, 0) : NULL;
    if (ground && !audit->grid)
        audit->grid = ns_level_make_grid(audit->level, ground->baked, &audit->error);
    return audit->grid;
}

NavPathStatus ns_audit_find_path(NsAudit *audit, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    const NavGridGraph *grid = agent->graph == NAV_GRAPH_GRID ? get_grid(audit) : NULL;
    NavQuery *query = ns_audit_get_query(audit, agent);
    if (!query)
        return NAV_PATH_INVALID;
    NavError cause;
    NavStatus status = grid
                           ? nav_query_grid_path(query, grid, from, to, NS_SNAP_DISTANCE, audit->path, &cause)
                           : nav_query_path(query, from, to, NS_SNAP_DISTANCE, audit->path, &cause);
    return succeeds(audit, status, &cause) ? nav_path_status(audit->path) : NAV_PATH_INVALID;
}

NavPathStatus ns_audit_try_path(NsAudit *audit, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    NavQuery *query = agent->graph == NAV_GRAPH_MESH ? ns_audit_get_query(audit, agent) : NULL;
    NavPoint start, goal;
    if (query && nav_query_snap(query, from, NS_SNAP_DISTANCE, &start) &&
        nav_query_snap(query, to, NS_SNAP_DISTANCE, &goal) && nav_query_reachable(query, start, goal))
        return NAV_PATH_COMPLETE;
    return ns_audit_find_path(audit, agent, from, to);
}

GPtrArray *ns_audit_list_agents(const NsAudit *audit)
{
    GPtrArray *agents = g_ptr_array_new();
    ns_foreach_markup (item, audit->level, NS_ANY_KIND)
        if (ns_as_agent(item) && ns_as_agent(item)->graph != NAV_GRAPH_LANE)
            g_ptr_array_add(agents, (gpointer)item);
    return agents;
}

gboolean ns_agents_walk_alike(gconstpointer one, gconstpointer other)
{
    const NavAgent *a = one, *b = other;
    return a->type == b->type && a->graph == b->graph && a->avoided == b->avoided &&
           memcmp(a->keys, b->keys, sizeof a->keys) == 0;
}

gboolean ns_mesh_has_locked_door(const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_door_count(mesh); i++)
        if (nav_mesh_door(mesh, i)->state == NAV_DOOR_LOCKED)
            return TRUE;
    return FALSE;
}

gboolean ns_mesh_has_one_way_link(const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++)
        if (nav_mesh_link(mesh, i)->flags & NAV_LINK_ONE_WAY)
            return TRUE;
    return FALSE;
}

gboolean ns_audit_is_over(NsAudit *audit)
{
    return audit->error || g_cancellable_set_error_if_cancelled(audit->options->cancellable, &audit->error);
}

void ns_audit_clear(NsAudit *audit)
{
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        NsGround *ground = &audit->grounds[type];
        if (audit->cache && !audit->error && !ground->baked)
            forget_bake(&audit->cache->bakes[type]);
        g_clear_pointer(&ground->zones, g_ptr_array_unref);
        g_clear_pointer(&ground->surveyor, ns_surveyor_free);
        for (guint i = 0; i < NS_MOST_FILTERS; i++)
            nav_query_destroy(ground->queries[i]);
        nav_query_destroy(ground->baked_query);
        nav_mesh_unref(ground->carved);
        nav_mesh_unref(ground->baked);
    }
    g_clear_pointer(&audit->known_breaks, g_array_unref);
    nav_grid_graph_unref(audit->grid);
    nav_path_destroy(audit->path);
}
