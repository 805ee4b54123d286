/* Each agent type's ground, baked when a validator first asks for it, and paths over it. */
#include "check/survey.h"

#include "base/error.h"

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

static NavMesh *bake(NsSurvey *survey, guint type)
{
    if (type == survey->agent_type && survey->given_mesh)
        return nav_mesh_ref(survey->given_mesh);
    if (!survey->cache)
        return ns_level_bake(survey->level, type, survey->options, &survey->error);
    KeptBake *kept = &survey->cache->bakes[type];
    if (!kept->baker)
        kept->baker = ns_level_baker_new();
    if (!kept->mesh || !ns_level_bakes_alike(kept->level, type, survey->level, type)) {
        nav_mesh_unref(kept->mesh);
        g_clear_pointer(&kept->level, ns_level_unref);
        kept->mesh = ns_level_baker_bake(kept->baker, survey->level, type, survey->options, &survey->error);
        kept->level = ns_level_ref(survey->level);
    }
    return nav_mesh_ref(kept->mesh);
}

static gboolean succeeds(NsSurvey *survey, NavStatus status, const NavError *cause)
{
    return status == NAV_OK || (!survey->error && ns_error_from_nav(&survey->error, cause));
}

static gboolean prepare(NsSurvey *survey, NsGround *ground, guint type)
{
    g_autoptr(NavCarver) carver = NULL;
    NavError cause;
    ground->baked = bake(survey, type);
    if (!ground->baked || !succeeds(survey, nav_carver_create(NULL, &carver, &cause), &cause))
        return FALSE;
    ground->carved = ns_level_carve(carver, NULL, survey->level, ground->baked, &survey->error);
    return ground->carved &&
           succeeds(survey, nav_query_create(ground->baked, NULL, &ground->baked_query, &cause), &cause) &&
           succeeds(survey, nav_query_create(ground->carved, NULL, &ground->query, &cause), &cause);
}

const NsGround *ns_survey_get_ground(NsSurvey *survey, guint agent_type)
{
    NsGround *ground = &survey->grounds[agent_type];
    if (ns_survey_is_over(survey))
        return NULL;
    if (!ground->baked && !prepare(survey, ground, agent_type)) {
        g_prefix_error(&survey->error, "%s: ", ns_level_get_agent_type_name(survey->level, agent_type));
        return NULL;
    }
    return nav_mesh_polygon_count(ground->baked) > 0 ? ground : NULL;
}

NavFilter ns_survey_get_filter(const NsSurvey *survey, const NavAgent *agent)
{
    NavFilter filter = ns_level_get_filter(survey->level);
    filter.avoided = agent->avoided;
    for (guint area = 0; area < NAV_MAX_AREAS; area++)
        if (agent->costs[area] > 0)
            filter.costs[area] = agent->costs[area];
    return filter;
}

NavQuery *ns_survey_get_query(NsSurvey *survey, const NavAgent *agent)
{
    const NsGround *ground = ns_survey_get_ground(survey, agent->type);
    if (!ground)
        return NULL;
    NavFilter filter = ns_survey_get_filter(survey, agent);
    NavError cause;
    return succeeds(survey, nav_query_set_filter(ground->query, &filter, &cause), &cause) ? ground->query
                                                                                          : NULL;
}

/* As in play, the grid is made from the first agent type's mesh. */
static const NavGridGraph *get_grid(NsSurvey *survey)
{
    const NsGround *ground = ns_level_has_grid(survey->level) ? ns_survey_get_ground(survey, 0) : NULL;
    if (ground && !survey->grid)
        survey->grid = ns_level_make_grid(survey->level, ground->baked, &survey->error);
    return survey->grid;
}

NavPathStatus ns_survey_find_path(NsSurvey *survey, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    const NavGridGraph *grid = agent->graph == NAV_GRAPH_GRID ? get_grid(survey) : NULL;
    NavQuery *query = ns_survey_get_query(survey, agent);
    if (!query)
        return NAV_PATH_INVALID;
    NavError cause;
    NavStatus status = grid ? nav_query_grid_path(query, grid, from, to, NS_SURVEY_SNAP, survey->path, &cause)
                            : nav_query_path(query, from, to, NS_SURVEY_SNAP, survey->path, &cause);
    return succeeds(survey, status, &cause) ? nav_path_status(survey->path) : NAV_PATH_INVALID;
}

NavPathStatus ns_survey_try_path(NsSurvey *survey, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    NavQuery *query = agent->graph == NAV_GRAPH_MESH ? ns_survey_get_query(survey, agent) : NULL;
    NavPoint start, goal;
    if (query && nav_query_nearest(query, from, NS_SURVEY_SNAP, &start) &&
        nav_query_nearest(query, to, NS_SURVEY_SNAP, &goal) && nav_query_reachable(query, start, goal))
        return NAV_PATH_COMPLETE;
    return ns_survey_find_path(survey, agent, from, to);
}

GPtrArray *ns_survey_list_walkers(const NsSurvey *survey)
{
    g_autoptr(GPtrArray) markup = ns_level_list_markup(survey->level, NS_ANY_KIND);
    GPtrArray *walkers = g_ptr_array_new();
    for (guint i = 0; i < markup->len; i++) {
        const NsObject *item = markup->pdata[i];
        if (ns_object_has_agent(item) && item->agent.graph != NAV_GRAPH_LANE)
            g_ptr_array_add(walkers, markup->pdata[i]);
    }
    return walkers;
}

gboolean ns_agents_walk_alike(gconstpointer one, gconstpointer other)
{
    const NavAgent *a = one, *b = other;
    return a->type == b->type && a->graph == b->graph && a->avoided == b->avoided;
}

gboolean ns_survey_is_over(NsSurvey *survey)
{
    return survey->error ||
           g_cancellable_set_error_if_cancelled(survey->options->cancellable, &survey->error);
}

void ns_survey_clear(NsSurvey *survey)
{
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        NsGround *ground = &survey->grounds[type];
        if (survey->cache && !survey->error && !ground->baked)
            forget_bake(&survey->cache->bakes[type]);
        nav_query_destroy(ground->query);
        nav_query_destroy(ground->baked_query);
        nav_mesh_unref(ground->carved);
        nav_mesh_unref(ground->baked);
    }
    nav_grid_graph_unref(survey->grid);
    nav_path_destroy(survey->path);
}
