/* Landmarks give the search a lower bound that knows about walls (ALT: Goldberg and Harrelson, SODA 2005).
 * With the cost from a landmark to every corner known, a path from a corner costs at least as much as its
 * goal's cost exceeds the corner's.
 *
 * They belong to a baked mesh. Carving, switches, avoided areas and dearer ground only make paths cost more,
 * so the bound holds for those with nothing to repair. */
#ifndef NAVCORE_QUERY_LANDMARKS_H
#define NAVCORE_QUERY_LANDMARKS_H

#include "base/float4.h"
#include "geom/vec2.h"
#include "query/filter.h"

enum {
    NAV_LANDMARKS = 32 /* those that are not placed have costs of 0 */
};

/* The costs from each landmark to some place lie in these ranges. */
typedef struct NavLandmarkRange {
    float low[NAV_LANDMARKS], high[NAV_LANDMARKS];
} NavLandmarkRange;

typedef struct NavLandmarks {
    NavMeshExtra extra;
    NavFilter filter; /* that the costs are for, with every link on */
    /* Some links are one-way, so the odd landmarks have the costs to them instead. Otherwise the two are the
     * same. */
    bool is_directed;
    float error;         /* the greatest of any root of the floods */
    size_t *first_edges; /* by tile */
    uint32_t *rows;      /* by edge, for the corner at its start; UINT32_MAX for none */
    float (*distances)[NAV_LANDMARKS];
    NavLandmarkRange (*links)[2]; /* of each link's end, and of its start */
} NavLandmarks;

typedef struct NavLandmarkBounds {
    NavLandmarkRange goal;
    float scale; /* the least ratio of the query's costs to the landmarks' */
} NavLandmarkBounds;

/* For all the points of a line in one polygon of the baked mesh. */
void nav_landmarks_find_range(const NavLandmarks *landmarks, const NavMesh *mesh, NavPolygonRef polygon,
                              const NavVec2 line[2], NavLandmarkRange *range);
/* The best of those that the filter's mesh was prepared with, or NULL. */
const NavLandmarks *nav_choose_landmarks(const NavQueryFilter *filter);
void nav_landmarks_bound_goal(const NavLandmarks *landmarks, const NavQueryFilter *filter,
                              NavPolygonRef polygon, NavVec3 place, NavLandmarkBounds *bounds);

/* For the corner at the start of an edge. NULL if there are none, as in a tile that carving has cut. */
static inline const float *nav_landmark_distances(const NavLandmarks *landmarks, const NavMesh *mesh,
                                                  NavEdgeRef edge)
{
    if (mesh->baked && mesh->tiles[edge.tile].tile != mesh->baked->tiles[edge.tile].tile)
        return NULL;
    uint32_t row = landmarks->rows[landmarks->first_edges[edge.tile] + (size_t)edge.edge];
    return row == UINT32_MAX ? NULL : landmarks->distances[row];
}

/* A lower bound on the cost to the goal, from a place whose costs from the landmarks are in those ranges. */
static inline float nav_landmark_estimate(const NavLandmarkBounds *bounds, const float *low,
                                          const float *high)
{
    NavFloat4 most = nav_splat4(0);
    for (int k = 0; k < NAV_LANDMARKS; k += 4)
        most = nav_max4(nav_max4(nav_sub4(nav_load4(bounds->goal.low + k), nav_load4(high + k)),
                                 nav_sub4(nav_load4(low + k), nav_load4(bounds->goal.high + k))),
                        most);
    return bounds->scale * nav_greatest4(most);
}

#endif
