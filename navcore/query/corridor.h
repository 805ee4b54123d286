/* A corridor is what a search finds: straight legs, and the polygons that each crosses. */
#ifndef NAVCORE_QUERY_CORRIDOR_H
#define NAVCORE_QUERY_CORRIDOR_H

#include "mesh/mesh.h"

typedef NAV_ARRAY(NavPolygonRef) NavPolygonArray;

typedef struct NavCorridorLeg {
    NavVec3 end;      /* in lattice space */
    double area_cost; /* the cost of its ground */
    bool is_crouched;
    const NavEntrance *entrance; /* if it is across a link instead */
    size_t polygon_end;          /* its polygons come after those of the leg before */
} NavCorridorLeg;

typedef struct NavCorridor {
    NavVec3 start;
    NAV_ARRAY(NavCorridorLeg) legs;
    NAV_ARRAY(struct NavSearchPolygon *) polygons;
    NavPolygonArray passed; /* the same without repeats, and with those that a turn only touches */
} NavCorridor;

#endif
