/* Questions about a mesh. A query object owns its scratch memory: give each thread its own. */
#ifndef NAVCORE_QUERY_H
#define NAVCORE_QUERY_H

#include "link.h"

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

/* Where a query may go, and at what cost. Start from nav_filter_defaults(), which allows all at a cost of 1.
 */
typedef struct NavFilter {
    size_t size;
    uint32_t avoided;            /* a bit for each area that every query treats as no ground, and no link */
    double costs[NAV_MAX_AREAS]; /* of a metre in plan; 1 to 1,000,000 */
    /* Of the walker; default 3.5 m/s. Crouch ground costs more by as much as the crouch speed is slower. */
    double speed;
} NavFilter;

NAV_API void nav_filter_init(NavFilter *filter, size_t size);

static inline NavFilter nav_filter_defaults(void)
{
    NavFilter filter;
    nav_filter_init(&filter, sizeof filter);
    return filter;
}

/* How many times its area's cost crouch ground has. It is 1 if the mesh has none. */
NAV_API double nav_mesh_crouch_factor(const NavMesh *mesh, const NavFilter *filter);

/* The filter is copied, and stays through nav_query_set_mesh(). On failure the query is unchanged. */
NAV_API NavStatus nav_query_set_filter(NavQuery *query, const NavFilter *filter, NavError *error);

/* Makes long searches quicker for every query on this mesh, or on any carving of it, and changes no path but
 * for a rare near tie. It helps most with the filter given, which may be NULL for the defaults, but serves
 * any that avoids at least the same areas. Other threads may use the mesh meanwhile. Preparing for the same
 * filter again does nothing.
 */
NAV_API NavStatus nav_mesh_prepare(NavMesh *mesh, const NavFilter *filter, NavError *error);

/* Turns a link on or off for this query, whatever its flags say. That stays through nav_query_set_mesh(). */
NAV_API NavStatus nav_query_switch_link(NavQuery *query, uint64_t id, bool is_on, NavError *error);
NAV_API void nav_query_reset_link(NavQuery *query, uint64_t id);

/* A polygon that is off is no ground for this query, as an avoided area is, but a grid graph still crosses
 * it. Moving the query to another mesh turns them all on again. */
NAV_API NavStatus nav_query_switch_polygon(NavQuery *query, NavPolygonRef polygon, bool is_on,
                                           NavError *error);

/* The point of the mesh nearest to `position` in 3D. False if none is within `max_distance`. */
NAV_API bool nav_query_nearest(NavQuery *query, NavVec3 position, double max_distance, NavPoint *nearest);

/* The nearest point that no wall, floor or carving obstacle hides from `position`, which is where a path's
 * end, a link's end or an agent goes. A position that is sunk in a floor by up to the step height rises out
 * of it; one in any other solid snaps to nothing. A mesh from an asset does not know its walls and floors. */
NAV_API bool nav_query_snap(NavQuery *query, NavVec3 position, double max_distance, NavPoint *snapped);

/* The mesh straight above or below `position`, on the nearest storey. False if none is within
 * `max_distance`. */
NAV_API bool nav_query_height(NavQuery *query, NavVec3 position, double max_distance, NavPoint *ground);

/* The id of the area that a point is on. */
NAV_API uint32_t nav_query_area(const NavQuery *query, NavPoint point);

/* Walks straight in plan from `start` toward `target` and gives the point where the walk ends. True if a
 * border stopped it; `normal`, which may be NULL, is then that border's level unit normal, pointing into the
 * mesh. */
NAV_API bool nav_query_raycast(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end,
                               NavVec3 *normal);

/* A point drawn evenly by plan area: from the whole mesh, or from the ground that can be reached from `from`
 * if that is not NULL. `seed` is the generator's state; any value will do. False on an empty mesh. */
NAV_API bool nav_query_random_point(NavQuery *query, const NavPoint *from, uint64_t *seed, NavPoint *point);

/* Whether a complete path exists. It does not search, but with avoided areas, links or carving the first call
 * on a mesh walks all of it, and is false if memory runs out. */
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
/* Saves laying later paths on the navmesh's ground, for a caller that steers by the corners. Their ground
 * points and their length then go straight from corner to corner. */
NAV_API void nav_path_set_corners_only(NavPath *path, bool is_corners_only);

/* Finds the shortest path in plan view or, where costs differ, one within 1% of the cheapest, with each end
 * moved by nav_query_snap() within `snap_distance`. The search has no limit but memory. Partial and invalid
 * paths are results, not errors. */
NAV_API NavStatus nav_query_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance,
                                 NavPath *path, NavError *error);

/* The same search, a slice at a time. Beginning only records the request, in place of any earlier one. */
NAV_API NavStatus nav_query_begin_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance,
                                       NavError *error);
/* Searches on for at most `budget` steps, each about one polygon. Once `is_done`, which an error also sets,
 * `path` is what nav_query_path() would give; until then it is invalid. If the query's mesh, filter or
 * switches have changed, or it has found another path meanwhile, the search starts again. */
NAV_API NavStatus nav_query_continue_path(NavQuery *query, size_t budget, NavPath *path, bool *is_done,
                                          NavError *error);

NAV_API NavPathStatus nav_path_status(const NavPath *path);
NAV_API double nav_path_length(const NavPath *path); /* in 3D: along the ground, and straight across links */
NAV_API double nav_path_cost(const NavPath *path);   /* length in plan times cost, plus the links' */
/* The ends, the turns and the ends of links. */
NAV_API const NavVec3 *nav_path_corners(const NavPath *path, size_t *count);
/* The same line with a point wherever the ground bends under it, for drawing and walking. */
NAV_API const NavVec3 *nav_path_ground_points(const NavPath *path, size_t *count);
/* The polygons that it passes, each beside the one before unless a link leads to it. They are good only for
 * the mesh that was searched. A path on a grid graph has none. */
NAV_API const NavPolygonRef *nav_path_polygons(const NavPath *path, size_t *count);

/* A link that a path takes, from one of its corners and ground points to the next. */
typedef struct NavPathLink {
    size_t corner, ground_point;
    bool is_reversed; /* it is taken from its end to its start */
    NavLink link;
} NavPathLink;

NAV_API size_t nav_path_link_count(const NavPath *path);
NAV_API const NavPathLink *nav_path_link(const NavPath *path, size_t index);

NAV_END_DECLS

#endif
