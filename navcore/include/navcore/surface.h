/* Steering a character of your own over the mesh. A wall is a border of the mesh, or the edge of ground that
 * the query's filter leaves out. It already lies the agent's radius from the level's geometry. */
#ifndef NAVCORE_SURFACE_H
#define NAVCORE_SURFACE_H

#include "query.h"

NAV_BEGIN_DECLS

/* Moves straight in plan from `start` toward `target`, sliding along the walls that it meets, and gives the
 * point on the ground where that ends. It takes no link, and goes no farther than it was asked to. True if it
 * met a wall. */
NAV_API bool nav_query_move_along(NavQuery *query, NavPoint start, NavVec3 target, NavPoint *end);

typedef struct NavWall {
    NavPoint point;  /* its polygon is zero if there is no wall in reach */
    NavVec3 normal;  /* level, of unit length, and pointing back to where the search began */
    double distance; /* in plan; the reach itself if there is no wall in it */
} NavWall;

/* Finds the nearest wall within `max_distance`, which may be infinite. It spreads over the ground from
 * `from`, so the walls of other storeys do not count. */
NAV_API NavStatus nav_query_nearest_wall(NavQuery *query, NavPoint from, double max_distance, NavWall *wall,
                                         NavError *error);

NAV_END_DECLS

#endif
