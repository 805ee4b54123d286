/* A constrained Delaunay triangulation (CDT) of lattice points. Triangle t has the half-edges 3t, 3t + 1 and
 * 3t + 2. */
#ifndef NAVCORE_GEOM_TRIANGULATION_H
#define NAVCORE_GEOM_TRIANGULATION_H

#include "geom/contours.h"

enum {
    NAV_NO_EDGE = -1,
    NAV_NO_TRIANGLE = -1,
    NAV_OUTSIDE = -1
};

typedef enum NavHalfEdgeFlags {
    NAV_HALF_CONSTRAINED = 1 << 0, /* an edge of a polygon */
    NAV_HALF_CONTOUR = 1 << 1,     /* the region is on its left only */
    NAV_HALF_PORTAL = 1 << 2,
    NAV_HALF_FITTED = 1 << 3,   /* its height detail has been added */
    NAV_HALF_HAS_AREA = 1 << 4, /* the bits above it are the area on its left */
    NAV_HALF_AREA_SHIFT = 5,
    NAV_HALF_BREAK = 1 << 13,                               /* a break line within a polygon */
    NAV_HALF_FIXED = NAV_HALF_CONSTRAINED | NAV_HALF_BREAK, /* no flip removes it */
} NavHalfEdgeFlags;

typedef struct NavHalfEdge {
    int32_t origin, twin;
    uint32_t flags;
} NavHalfEdge;

typedef struct NavTriangleState {
    int32_t polygon; /* or NAV_OUTSIDE */
    int32_t next_changed;
    bool is_changed;
    uint8_t area;
} NavTriangleState;

typedef struct NavTriangulation {
    NavPool *pool;
    NAV_ARRAY(NavVertex) vertices;
    NAV_ARRAY(int32_t) leaving; /* for each vertex, an edge that starts at it */
    NAV_ARRAY(NavHalfEdge) edges;
    NAV_ARRAY(NavTriangleState) triangles;
    size_t corner_count; /* the vertices below this are corners of polygons; later ones are height detail */
    uint32_t polygon_count;
    bool has_border; /* the inside has been cut free of the outside */
    int32_t first_changed, last_changed;

    NAV_ARRAY(int32_t) pending;
    NAV_ARRAY(int32_t) scratch;
    NavIndexArray sets;
    NavSortKeyArray order;
} NavTriangulation;

/* Triangulates what is inside contours, with edges along the borders between its areas. NAV_ERROR_INVALID if
 * lines touch or cross, or a contour is inside out. */
NavStatus nav_triangulate(NavTriangulation *cdt, const NavContours *contours, const NavContours *borders);
/* Forces an edge between two vertices of what is inside. NAV_ERROR_INVALID if it would leave that, or cross a
 * fixed edge or a vertex. One that all but touches a vertex is left free to flip. */
NavStatus nav_triangulation_add_break_line(NavTriangulation *cdt, int32_t from, int32_t to);
/* Merges the triangles into convex polygons, and constrains the edges between those. */
bool nav_triangulation_make_polygons(NavTriangulation *cdt);

/* Starts again with one triangle, far larger than a tile. */
bool nav_triangulation_reset(NavTriangulation *cdt);
/* Adds a vertex that lies in a triangle or on one of its edges, and flips edges to suit. */
bool nav_triangulation_insert(NavTriangulation *cdt, int32_t triangle, NavVertex vertex);
/* Adds a vertex on an edge, with no flips. Gives the half of the edge that leaves the vertex, or NAV_NO_EDGE
 * when memory runs out. */
int32_t nav_triangulation_split_edge(NavTriangulation *cdt, int32_t edge, NavVertex vertex);
/* Flips an edge. The four edges round it change their indices. */
void nav_triangulation_flip(NavTriangulation *cdt, int32_t edge);
/* Flips edges until all that are not constrained are Delaunay. */
bool nav_triangulation_relax(NavTriangulation *cdt);

/* A queue of the triangles that splits and flips have changed. */
void nav_triangulation_mark_changed(NavTriangulation *cdt, int32_t triangle);
int32_t nav_triangulation_take_changed(NavTriangulation *cdt);

static inline int32_t nav_half_next(int32_t edge)
{
    return edge + 1 - 3 * ((uint32_t)(edge + 1) % 3 == 0);
}

static inline int32_t nav_half_previous(int32_t edge)
{
    return edge - 1 + 3 * ((uint32_t)edge % 3 == 0);
}

static inline NavVertex nav_half_start(const NavTriangulation *cdt, int32_t edge)
{
    return cdt->vertices.items[cdt->edges.items[edge].origin];
}

static inline NavVertex nav_half_end(const NavTriangulation *cdt, int32_t edge)
{
    return nav_half_start(cdt, nav_half_next(edge));
}

/* The corner of the edge's triangle that is not on it. */
static inline NavVertex nav_half_apex(const NavTriangulation *cdt, int32_t edge)
{
    return nav_half_start(cdt, nav_half_previous(edge));
}

/* The next edge round a merged polygon, which is the next constrained one. */
static inline int32_t nav_half_next_in_polygon(const NavTriangulation *cdt, int32_t edge)
{
    edge = nav_half_next(edge);
    while (!(cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED))
        edge = nav_half_next(cdt->edges.items[edge].twin);
    return edge;
}

static inline bool nav_half_is_inside(const NavTriangulation *cdt, int32_t edge)
{
    return cdt->triangles.items[edge / 3].polygon != NAV_OUTSIDE;
}

static inline bool nav_half_split_keeps_area(const NavTriangulation *cdt, int32_t edge, NavVertex at)
{
    NavVertex apex = nav_half_apex(cdt, edge);
    return nav_turn(nav_half_start(cdt, edge), at, apex) > 0 &&
           nav_turn(at, nav_half_end(cdt, edge), apex) > 0;
}

/* Rounding moves a vertex off its edge, which could turn a very thin triangle over. */
static inline bool nav_half_can_split(const NavTriangulation *cdt, int32_t edge, NavVertex at)
{
    int32_t twin = cdt->edges.items[edge].twin;
    return nav_half_split_keeps_area(cdt, edge, at) &&
           (twin == NAV_NO_EDGE || nav_half_split_keeps_area(cdt, twin, at));
}

#endif
