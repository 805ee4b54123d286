/* Traces and simplifies the contours of a region and of its holes. The region is on their left. */
#ifndef NAVCORE_BAKE_CONTOUR_BUILDER_H
#define NAVCORE_BAKE_CONTOUR_BUILDER_H

#include "bake/contour/region.h"
#include "geom/contours.h"

typedef struct NavContourBuilder {
    NavPool *pool;
    const NavRegion *region;
    NavContours traced; /* a point on each cell edge crossed */
    NavContours simple;
    NavContours traced_borders, simple_borders; /* lines with two ends, which may be one point */

    NavIndexArray successors, starts;
    NAV_ARRAY(struct NavBorderPiece) border_pieces;
    NavIndexArray junctions;
    NavIndexArray kept, pending; /* indices into the current traced contour */
} NavContourBuilder;

/* One traced contour. Indices may run on past its end. */
typedef struct NavContour {
    const NavContourPoint *points;
    uint32_t count;
} NavContour;

/* How far a simplified edge may deviate from the traced contour, in cell units. */
typedef struct NavTolerance {
    double outward, inward;
} NavTolerance;

/* Fills `traced`, whose contours never touch. */
bool nav_trace_contours(NavContourBuilder *builder);
/* The part of that which fills `traced_borders`, while `successors` still marks the contours. */
bool nav_trace_area_borders(NavContourBuilder *builder);
/* Fills `simple` and `simple_borders`. `tolerance_scale` is usually 1; at 0 the shape stays exactly as
 * traced. */
bool nav_simplify_contours(NavContourBuilder *builder, double tolerance_scale);
/* Adds the `kept` points of a contour to `simple`, with the corners that the cells cut off put back. */
bool nav_add_sharpened_contour(NavContourBuilder *builder, NavContour contour, NavTolerance tolerance);

/* Finds the point between two others that deviates most from their chord. Returns that deviation as a
 * multiple of the tolerance. */
double nav_contour_max_deviation(NavContour contour, uint32_t from, uint32_t to, NavTolerance tolerance,
                                 uint32_t *worst);

static inline NavContourPoint nav_contour_point(NavContour contour, uint32_t index)
{
    index -= index >= contour.count ? contour.count : 0;
    while (index >= contour.count)
        index -= contour.count;
    return contour.points[index];
}

/* The ends of portals, seams and borders must stay where the other side has them. */
static inline bool nav_contour_is_fixed(NavContour contour, uint32_t index)
{
    NavContourPoint point = nav_contour_point(contour, index),
                    before = nav_contour_point(contour, index + contour.count - 1);
    return point.kind != NAV_EDGE_WALL || before.kind != NAV_EDGE_WALL || point.area != before.area;
}

#endif
