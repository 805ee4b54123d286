/* Contours, the input of the triangulation: closed rings and open lines of lattice points, with the walkable
 * ground on their left. */
#ifndef NAVCORE_GEOM_CONTOURS_H
#define NAVCORE_GEOM_CONTOURS_H

#include "base/sort.h"
#include "geom/lattice.h"

typedef enum NavEdgeKind {
    NAV_EDGE_WALL,   /* the mesh ends here */
    NAV_EDGE_PORTAL, /* another region of the tile goes on */
    NAV_EDGE_SEAM,   /* another tile goes on */
    NAV_EDGE_AREA,   /* another area goes on */
} NavEdgeKind;

typedef struct NavContourPoint {
    NavVertex at;
    /* Of the edge that starts here. */
    uint8_t kind;              /* NavEdgeKind */
    uint8_t area, area_beyond; /* on its left and, for NAV_EDGE_AREA, on its right */
} NavContourPoint;

typedef struct NavContours {
    NAV_ARRAY(NavContourPoint) points;
    NavIndexArray ends; /* for each contour, the index after its last point */
} NavContours;

#endif
