/* navcore as the editor uses it, with g_autoptr() for its types. */
#ifndef NS_BASE_NAV_AUTOPTR_H
#define NS_BASE_NAV_AUTOPTR_H

#include <glib.h>
#include <navcore/navcore.h>

/* In metres: how far from the mesh the end of a path may be. */
#define NS_SNAP_DISTANCE 2.0

/* The three constructors below make one small allocation each. If that fails they abort, as GLib's do. */
static inline gpointer ns_require_memory(gpointer allocated)
{
    if (!allocated)
        g_error("out of memory");
    return allocated;
}

static inline NavPath *ns_path_new(void)
{
    NavPath *path = NULL;
    nav_path_create(NULL, &path, NULL);
    return ns_require_memory(path);
}

static inline NavCarver *ns_carver_new(void)
{
    NavCarver *carver = NULL;
    nav_carver_create(NULL, &carver, NULL);
    return ns_require_memory(carver);
}

/* `filter` is a valid one, or NULL to avoid nothing. */
static inline NavQuery *ns_query_new(NavMesh *mesh, const NavFilter *filter)
{
    NavQuery *query = NULL;
    nav_query_create(mesh, NULL, &query, NULL);
    if (query && filter)
        nav_query_set_filter(query, filter, NULL);
    return ns_require_memory(query);
}

static inline gboolean ns_filters_equal(const NavFilter *a, const NavFilter *b)
{
    gboolean is_equal = a->avoided == b->avoided && a->speed == b->speed;
    for (guint area = 0; area < NAV_MAX_AREAS; area++)
        is_equal = is_equal && a->costs[area] == b->costs[area];
    return is_equal;
}

/* With the areas that an agent avoids as well, and its own costs. */
static inline NavFilter ns_filter_for_agent(const NavFilter *filter, const NavAgent *agent)
{
    NavFilter own = *filter;
    own.avoided |= agent->avoided;
    own.speed = agent->speed >= 0 ? agent->speed : own.speed;
    for (guint area = 0; area < NAV_MAX_AREAS; area++)
        if (agent->costs[area] > 0)
            own.costs[area] = agent->costs[area];
    return own;
}

static inline NavSettings ns_mesh_get_settings(const NavMesh *mesh)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    return settings;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavAsset, nav_asset_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavCarver, nav_carver_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavGridGraph, nav_grid_graph_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavMesh, nav_mesh_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavPath, nav_path_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavQuery, nav_query_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSim, nav_sim_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSurvey, nav_survey_destroy)

#endif
