/* What a search finds: straight legs, and the polygons that each crosses. */
#ifndef NAVCORE_QUERY_TRAIL_H
#define NAVCORE_QUERY_TRAIL_H

#include "mesh/mesh.h"

typedef NAV_ARRAY(NavPolygonRef) NavPolygonArray;

typedef struct NavTrailLeg {
    NavVec3 end;         /* in lattice space */
    double rate;         /* the cost of its ground */
    const NavPort *port; /* if it is across a link instead */
    size_t polygon_end;  /* its polygons come after those of the leg before */
} NavTrailLeg;

typedef struct NavTrail {
    NavVec3 start;
    NAV_ARRAY(NavTrailLeg) legs; /* none if there is no path */
    NavPolygonArray polygons;
} NavTrail;

static inline void nav_trail_reset(NavTrail *trail, NavVec3 start)
{
    trail->start = start;
    trail->legs.count = trail->polygons.count = 0;
}

/* Ends a leg over the polygons added since the last, which may be in the opposite order. */
static inline bool nav_trail_end_leg(NavPool *pool, NavTrail *trail, NavTrailLeg leg, bool is_backward)
{
    NavPolygonRef *polygons = trail->polygons.items;
    size_t first = trail->legs.count ? trail->legs.items[trail->legs.count - 1].polygon_end : 0;
    leg.polygon_end = trail->polygons.count;
    for (size_t end = leg.polygon_end; is_backward && first + 1 < end; first++) {
        NavPolygonRef last = polygons[--end];
        polygons[end] = polygons[first];
        polygons[first] = last;
    }
    return nav_push(pool, &trail->legs, leg);
}

#endif
