/* Landmarks give the search a lower bound that knows about walls (ALT: Goldberg and Harrelson, SODA 2005).
 * Each gives every corner two potentials: minus the cost from the landmark, and the cost to it. No path costs
 * less than a potential falls along it.
 *
 * They belong to a baked mesh. Carving, switches, avoided areas and dearer ground only make paths cost more,
 * so the bound holds for those with nothing to repair. */
#ifndef NAVCORE_QUERY_LANDMARKS_H
#define NAVCORE_QUERY_LANDMARKS_H

#include "base/float4.h"
#include "geom/vec2.h"
#include "query/filter.h"

enum {
    NAV_POTENTIALS = 48,
    NAV_POTENTIAL_BATCH = 8
};

typedef struct NavLandmarks {
    NavMeshExtra extra;
    NavFilter filter;    /* that the costs are for, with every link on */
    int count;           /* of the potentials in use: a multiple of NAV_POTENTIAL_BATCH */
    float error;         /* the greatest of any root of the floods */
    size_t *first_edges; /* by tile */
    uint32_t *rows;      /* by edge, for the corner at its start; UINT32_MAX for none */
    float (*corners)[NAV_POTENTIALS];
    float (*links)[2][NAV_POTENTIALS]; /* the least on each link's end, and on its start */
} NavLandmarks;

typedef struct NavLandmarkBounds {
    float goal[NAV_POTENTIALS]; /* the most that each can be there */
    float scale;                /* the least ratio of the query's costs to the landmarks' */
    int count;
} NavLandmarkBounds;

/* Bounds the potentials of all the points of a line in one polygon of the baked mesh: from above if `sign` is
 * 1, and from below if it is -1. */
void nav_landmarks_bound_line(const NavLandmarks *landmarks, const NavMesh *mesh, NavPolygonRef polygon,
                              const NavVec2 line[2], float sign, float *bounds);
/* The best of those that the filter's mesh was prepared with, or NULL. */
const NavLandmarks *nav_choose_landmarks(const NavQueryFilter *filter);
void nav_landmarks_bound_goal(const NavLandmarks *landmarks, const NavQueryFilter *filter,
                              NavPolygonRef polygon, NavVec3 place, NavLandmarkBounds *bounds);

/* For the corner at the start of an edge. NULL if there are none, as in a tile that carving has cut. */
static inline const float *nav_landmark_potentials(const NavLandmarks *landmarks, const NavMesh *mesh,
                                                   NavEdgeRef edge)
{
    if (mesh->baked && mesh->tiles[edge.tile].tile != mesh->baked->tiles[edge.tile].tile)
        return NULL;
    uint32_t row = landmarks->rows[landmarks->first_edges[edge.tile] + (size_t)edge.edge];
    return row == UINT32_MAX ? NULL : landmarks->corners[row];
}

/* A lower bound on the cost to the goal, from a place whose potentials are at least these. */
static inline float nav_landmark_estimate(const NavLandmarkBounds *bounds, const float *potentials)
{
    NavFloat4 most = nav_splat4(0);
    for (int k = 0; k < bounds->count; k += NAV_POTENTIAL_BATCH)
        most = nav_max4(most,
                        nav_max4(nav_sub4(nav_load4(potentials + k), nav_load4(bounds->goal + k)),
                                 nav_sub4(nav_load4(potentials + k + 4), nav_load4(bounds->goal + k + 4))));
    return bounds->scale * nav_greatest4(most);
}

#endif
