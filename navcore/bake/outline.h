/* The loops round a region and its holes, with the region on their left. */
#ifndef NAVCORE_BAKE_OUTLINE_H
#define NAVCORE_BAKE_OUTLINE_H

#include "bake/region.h"

/* Outlines lie on a coarser lattice, so that their vertices stay apart when an engine welds them. */
enum {
    NAV_OUTLINE_STEPS = 64,
    NAV_OUTLINE_UNITS = NAV_CELL_UNITS / NAV_OUTLINE_STEPS
};

typedef enum NavEdgeKind {
    NAV_EDGE_WALL,   /* the mesh ends here */
    NAV_EDGE_PORTAL, /* another region of the tile goes on */
    NAV_EDGE_SEAM,   /* another tile goes on */
} NavEdgeKind;

typedef struct NavOutlinePoint {
    NavVertex at;
    NavEdgeKind kind; /* of the edge that starts here */
} NavOutlinePoint;

typedef struct NavOutlines {
    NAV_ARRAY(NavOutlinePoint) points;
    NavIndexArray ends; /* for each loop, the point after its last */
} NavOutlines;

typedef struct NavOutliner {
    NavPool *pool;
    const NavRegion *region;
    NavOutlines traced; /* a point on each cell edge crossed */
    NavOutlines simple;

    NavIndexArray successors, starts;
    NavIndexArray kept, pending; /* points of the traced loop in hand */
} NavOutliner;

/* One traced loop. Indices may run on past its end. */
typedef struct NavLoop {
    const NavOutlinePoint *points;
    uint32_t count;
} NavLoop;

/* How far an edge may stray from the traced line, in cell units. */
typedef struct NavLeeway {
    double outward, inward;
} NavLeeway;

/* Fills `traced`, whose loops never touch. */
bool nav_outliner_trace(NavOutliner *outliner);
/* Fills `simple`. `looseness` is 1 for the usual leeway; at 0 the shape stays exactly as traced. */
bool nav_outliner_simplify(NavOutliner *outliner, double looseness);
/* Adds the `kept` points of a loop to `simple`, with the corners that the cells cut off put back. */
bool nav_outliner_add_sharpened(NavOutliner *outliner, NavLoop loop, NavLeeway leeway);

/* Between two points of a loop, the one that strays farthest from their chord, as a multiple of the leeway.
 */
double nav_loop_worst_stray(NavLoop loop, uint32_t from, uint32_t to, NavLeeway leeway, uint32_t *worst);

static inline NavOutlinePoint nav_loop_point(NavLoop loop, uint32_t index)
{
    while (index >= loop.count)
        index -= loop.count;
    return loop.points[index];
}

/* The ends of portals and seams must stay where the other side has them. */
static inline bool nav_loop_is_pinned(NavLoop loop, uint32_t index)
{
    return nav_loop_point(loop, index).kind != NAV_EDGE_WALL ||
           nav_loop_point(loop, index + loop.count - 1).kind != NAV_EDGE_WALL;
}

#endif
