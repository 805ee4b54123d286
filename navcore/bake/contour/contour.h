/* The contours of a tile's regions: the walls where the mesh ends, the portals and seams where another region
 * or tile goes on, and the borders between areas. They form a planar graph for each region. */
#ifndef NAVCORE_BAKE_CONTOUR_CONTOUR_H
#define NAVCORE_BAKE_CONTOUR_CONTOUR_H

#include "bake/heightfield/heightfield.h"
#include "geom/contours.h"

#define NAV_NO_VERTEX UINT32_MAX

/* In lattice space. */
typedef struct NavContourVertex {
    int32_t x, z, region;
    uint32_t arriving, leaving; /* one of its edges each way */
    uint32_t twin;              /* the same place in the region beyond a portal, or NAV_NO_VERTEX */
    float rough_y;              /* in tile space, of the cell that it was traced in */
    int32_t y;                  /* once `has_height` */
    uint8_t arrivals, departures;
    bool has_height;
} NavContourVertex;

/* The region is on its left. Of a border's two halves, only the one with the lower area there is listed. */
typedef struct NavContourEdge {
    uint32_t from, to;
    uint8_t kind; /* NavEdgeKind */
    uint8_t area, area_beyond;
    bool is_taken : 1, is_detached : 1;
} NavContourEdge;

/* A corner of a chain: a line of edges of one kind, between junctions or else closed. */
typedef struct NavChainNode {
    NavVec2 at;
    int32_t previous, next; /* -1 at a junction */
    float rough_y;
    uint32_t chain;
    uint32_t point;  /* which of its chain's traced points it stands for */
    uint32_t vertex; /* if it is still where one is, or else NAV_NO_VERTEX */
    float costs[2];  /* of removing it, and of collapsing the edge that leaves it; negative if unknown */
    uint32_t visit;  /* the latest search that has dealt with the edge that leaves it */
    bool is_removed;
} NavChainNode;

typedef struct NavChain {
    uint32_t first, count; /* its nodes */
    NavContourEdge edge;   /* the first */
    bool is_closed;
} NavChain;

typedef struct NavContourBuilder {
    NavPool *pool;
    const NavHeightfield *field;
    NAV_ARRAY(NavContourVertex) vertices;
    NAV_ARRAY(NavContourEdge) edges; /* region by region */
    NavIndexArray region_ends, table;
    NavIndexArray lines; /* of the pieces' edges, side by side */

    /* Of the current region. */
    int32_t seam_step;
    NAV_ARRAY(NavChain) chains;
    NAV_ARRAY(NavChainNode) nodes;
    NavIndexArray run;
    NAV_ARRAY(float) coordinates; /* the simplifier's */
} NavContourBuilder;

/* Fills `vertices` and `edges`, for all the regions. */
bool nav_trace_contours(NavContourBuilder *builder);
/* Fills `chains` and `nodes`, leaving out vertices within `tolerance` lattice units of a straight line. With
 * none, they are exactly as traced. */
bool nav_find_chains(NavContourBuilder *builder, size_t region, double tolerance);
/* `scale` is usually 1, and shrinks the tolerances. */
bool nav_simplify_chains(NavContourBuilder *builder, double scale);

#endif
