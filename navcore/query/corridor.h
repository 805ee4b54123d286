/* A corridor is what a search finds: straight legs, and the polygons that each crosses. */
#ifndef NAVCORE_QUERY_CORRIDOR_H
#define NAVCORE_QUERY_CORRIDOR_H

#include "mesh/mesh.h"

typedef NAV_ARRAY(NavPolygonRef) NavPolygonArray;

typedef struct NavCorridorLeg {
    NavVec3 end;                 /* in lattice space */
    double area_cost;            /* the cost of its ground */
    const NavEntrance *entrance; /* if it is across a link instead */
    size_t polygon_end;          /* its polygons come after those of the leg before */
} NavCorridorLeg;

typedef struct NavCorridor {
    NavVec3 start;
    NAV_ARRAY(NavCorridorLeg) legs; /* none if there is no path */
    NavPolygonArray polygons;
} NavCorridor;

static inline void nav_corridor_reset(NavCorridor *corridor, NavVec3 start)
{
    corridor->start = start;
    corridor->legs.count = corridor->polygons.count = 0;
}

/* Ends a leg over the polygons added since the last, which may be in the opposite order. */
static inline bool nav_corridor_end_leg(NavPool *pool, NavCorridor *corridor, NavCorridorLeg leg,
                                        bool is_backward)
{
    NavPolygonRef *polygons = corridor->polygons.items;
    size_t first = corridor->legs.count ? corridor->legs.items[corridor->legs.count - 1].polygon_end : 0;
    leg.polygon_end = corridor->polygons.count;
    for (size_t end = leg.polygon_end; is_backward && first + 1 < end; first++) {
        NavPolygonRef last = polygons[--end];
        polygons[end] = polygons[first];
        polygons[first] = last;
    }
    return nav_push(pool, &corridor->legs, leg);
}

#endif
