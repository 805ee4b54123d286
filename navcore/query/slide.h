/* Moving over the mesh in plan, straight or sliding along its borders. */
#ifndef NAVCORE_QUERY_SLIDE_H
#define NAVCORE_QUERY_SLIDE_H

#include "geom/vec2.h"
#include "query/walkable.h"

/* Where a straight walk ends: at its target, or at the first border. */
typedef struct NavWalkHit {
    NavVec2 end;
    NavPolygonRef polygon;
    bool is_blocked;
    NavVec2 normal; /* of the border, into the mesh */
    double cost;
    NavPolygonRef barrier; /* the first polygon of a door that was in the way, or zero */
    NavVec2 barrier_at;
} NavWalkHit;

/* `filter`, for the cost, may be NULL. */
NavWalkHit nav_walkable_raycast(NavWalkable walkable, NavPoint from, NavVec2 to, const NavFilter *filter);
/* Moves toward `to`, sliding along borders, like Detour's moveAlongSurface(). */
NavWalkHit nav_walkable_slide(NavWalkable walkable, NavPoint from, NavVec2 to, int max_slides);

#endif
