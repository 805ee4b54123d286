/* navcore as the editor uses it, with g_autoptr() for its types. */
#ifndef NS_BASE_NAV_AUTOPTR_H
#define NS_BASE_NAV_AUTOPTR_H

#include <glib.h>
#include <navcore/navcore.h>

/* In metres: how far from the mesh the end of a path may be. */
#define NS_SNAP_DISTANCE 2.0

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavAsset, nav_asset_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavCarver, nav_carver_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavGridGraph, nav_grid_graph_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavMesh, nav_mesh_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavPath, nav_path_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavQuery, nav_query_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSim, nav_sim_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSurvey, nav_survey_destroy)

#endif
