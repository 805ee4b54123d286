/* A query's state. Queries walk the mesh in lattice space, where tests against its vertices are exact. */
#ifndef NAVCORE_QUERY_QUERY_H
#define NAVCORE_QUERY_QUERY_H

#include "query/bidirectional.h"
#include "query/grid/search.h"
#include "query/snap.h"

#include <navcore/query.h>

struct NavQuery {
    NavPool pool;
    NavMesh *mesh;
    NavRules rules;
    NavSearch search;
    NavBidirectionalSearch bidirectional;
    NavGridSearch grid_search;
    NavCorridor corridor;
    NavIndexArray touched;
    NAV_ARRAY(NavVec3) crossings;
    NavSortKeyArray order;
};

/* As nav_query_nearest(), on the ground that nav_rules_flood() last reached or on any. */
bool nav_find_nearest(const NavRules *rules, NavVec3 position, double max_distance, bool is_reached,
                      NavPoint *nearest);

/* These are false when memory runs out. The first fills `corridor`, and the second a cleared path from
 * that. */
bool nav_find_corridor(NavQuery *query, const NavSearchEnd ends[2]);
bool nav_project_corridor(NavQuery *query, NavPath *path, NavVec3 start, NavVec3 goal);

/* Checks a caller's filter, which may be of an older size. */
NavStatus nav_filter_read(NavFilter *whole, const NavFilter *filter, NavError *error);

/* As nav_query_raycast(). */
bool nav_cast_ray(const NavRules *rules, NavPoint start, NavVec3 target, NavPoint *end, NavVec3 *normal);

/* In lattice space, and strictly inside its polygon. */
static inline NavVec3 nav_point_inside(const NavMesh *mesh, NavPoint point)
{
    return nav_place_inside(mesh, point.polygon,
                            nav_world_to_lattice(point.position, mesh->settings.cell_size));
}

#endif
