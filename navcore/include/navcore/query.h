/* Questions about a mesh. A query object owns its scratch memory: give each thread its own. */
#ifndef NAVCORE_QUERY_H
#define NAVCORE_QUERY_H

#include "mesh.h"

NAV_BEGIN_DECLS

typedef struct NavQuery NavQuery;

/* A place on the mesh. It is good only for the mesh that it came from. */
typedef struct NavPoint {
    NavVec3 position;
    NavPolygonRef polygon;
} NavPoint;

/* The query holds a reference to the mesh. */
NAV_API NavStatus nav_query_create(NavMesh *mesh, const NavAllocator *allocator, NavQuery **query,
                                   NavError *error);
NAV_API void nav_query_destroy(NavQuery *query);
/* Moves to another mesh and keeps the scratch memory. */
NAV_API void nav_query_set_mesh(NavQuery *query, NavMesh *mesh);

/* The point of the mesh nearest to `position` in 3D. False if none is within `max_distance`. */
NAV_API bool nav_query_nearest(NavQuery *query, NavVec3 position, double max_distance, NavPoint *nearest);

/* The mesh straight above or below `position`, on the nearest storey. False if none is within
 * `max_distance`. */
NAV_API bool nav_query_height(NavQuery *query, NavVec3 position, double max_distance, NavPoint *ground);

/* Walks straight in plan from `start` toward `target` and gives the point where the walk ends. True if a
 * border stopped it; `normal`, which may be NULL, is then that border's level unit normal, pointing into the
 * mesh. */
NAV_API bool nav_query_raycast(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end,
                               NavVec3 *normal);

/* A point drawn evenly by plan area: from the whole mesh, or from the ground that can be reached from `from`
 * if that is not NULL. `seed` is the generator's state; any value will do. False on an empty mesh. */
NAV_API bool nav_query_random_point(NavQuery *query, const NavPoint *from, uint64_t *seed, NavPoint *point);

/* Whether a complete path exists. It does not search. */
NAV_API bool nav_query_reachable(NavQuery *query, NavPoint from, NavPoint to);

typedef enum NavPathStatus {
    NAV_PATH_INVALID = 0,  /* an end has no mesh near it; there are no corners */
    NAV_PATH_PARTIAL = 1,  /* it ends at the reachable point nearest the goal */
    NAV_PATH_COMPLETE = 2, /* it ends at the goal */
} NavPathStatus;

/* A search's result. It does not depend on the mesh afterwards, and can be reused for the next search. */
typedef struct NavPath NavPath;

NAV_API NavStatus nav_path_create(const NavAllocator *allocator, NavPath **path, NavError *error);
NAV_API void nav_path_destroy(NavPath *path);

/* Finds the shortest path in plan view, with each end snapped to the nearest mesh within `snap_distance`. The
 * search has no limit but memory. Partial and invalid paths are results, not errors. */
NAV_API NavStatus nav_query_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance,
                                 NavPath *path, NavError *error);

NAV_API NavPathStatus nav_path_status(const NavPath *path);
NAV_API double nav_path_length(const NavPath *path); /* along the ground, in 3D */
NAV_API double nav_path_cost(const NavPath *path);   /* what the search minimised: the length in plan */
/* The ends and the turns. */
NAV_API const NavVec3 *nav_path_corners(const NavPath *path, size_t *count);
/* The same line with a point wherever the ground bends under it, for drawing and walking. */
NAV_API const NavVec3 *nav_path_ground_points(const NavPath *path, size_t *count);

NAV_END_DECLS

#endif
