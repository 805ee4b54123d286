/* The loops round a region and its holes, with the region on their left. */
#ifndef NAVCORE_BAKE_OUTLINE_H
#define NAVCORE_BAKE_OUTLINE_H

#include "bake/region.h"
#include "geom/contours.h"

typedef struct NavOutliner {
    NavPool *pool;
    const NavRegion *region;
    NavContours traced; /* a point on each cell edge crossed */
    NavContours simple;
    NavContours traced_borders, simple_borders; /* lines with two ends, which may be one point */

    NavIndexArray successors, starts;
    NAV_ARRAY(struct NavBorderPiece) border_pieces;
    NavIndexArray meetings;
    NavIndexArray kept, pending; /* points of the traced loop in hand */
} NavOutliner;

/* One traced loop. Indices may run on past its end. */
typedef struct NavLoop {
    const NavContourPoint *points;
    uint32_t count;
} NavLoop;

/* How far an edge may stray from the traced line, in cell units. */
typedef struct NavLeeway {
    double outward, inward;
} NavLeeway;

/* Fills `traced`, whose loops never touch. */
bool nav_outliner_trace(NavOutliner *outliner);
/* Its part for `traced_borders`, while `successors` still marks the outline. */
bool nav_outliner_trace_borders(NavOutliner *outliner);
/* Fills `simple` and `simple_borders`. `looseness` is 1 for the usual leeway; at 0 the shape stays exactly as
 * traced. */
bool nav_outliner_simplify(NavOutliner *outliner, double looseness);
/* Adds the `kept` points of a loop to `simple`, with the corners that the cells cut off put back. */
bool nav_outliner_add_sharpened(NavOutliner *outliner, NavLoop loop, NavLeeway leeway);

/* Between two points of a loop, the one that strays farthest from their chord, as a multiple of the leeway.
 */
double nav_loop_worst_stray(NavLoop loop, uint32_t from, uint32_t to, NavLeeway leeway, uint32_t *worst);

static inline NavContourPoint nav_loop_point(NavLoop loop, uint32_t index)
{
    index -= index >= loop.count ? loop.count : 0;
    while (index >= loop.count)
        index -= loop.count;
    return loop.points[index];
}

/* The ends of portals, seams and borders must stay where the other side has them. */
static inline bool nav_loop_is_pinned(NavLoop loop, uint32_t index)
{
    NavContourPoint point = nav_loop_point(loop, index),
                    before = nav_loop_point(loop, index + loop.count - 1);
    return point.kind != NAV_EDGE_WALL || before.kind != NAV_EDGE_WALL || point.area != before.area;
}

#endif
