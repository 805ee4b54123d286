/* The mesh as one query's searches see it: half-edges that point to one another across seams, with a wall
 * wherever the filter allows no ground, and the links of each polygon.
 *
 * It is loaded as searches come to need it, so a carving costs only the tiles that are searched afterwards.
 * What it holds depends on the mesh and the filter alone, never on the order of loading. */
#ifndef NAVCORE_QUERY_SEARCH_GRAPH_H
#define NAVCORE_QUERY_SEARCH_GRAPH_H

#include "base/arena.h"
#include "geom/vec2.h"
#include "query/filter.h"

#define NAV_NO_INDEX UINT32_MAX
/* More than the share of a number that keeping it as a float can lose. */
#define NAV_FLOAT_ROUNDING 3e-7

typedef struct NavSearchPolygon NavSearchPolygon;

/* Why a search may care about a corner. */
typedef enum NavCornerReason {
    NAV_CORNER_WALL = 1 << 0, /* the border is reflex or straight */
    NAV_CORNER_AREA = 1 << 1, /* areas meet */
    NAV_CORNER_ANY = 1 << 2,
} NavCornerReason;

/* A vertex, once for all the polygons that can be walked between round it; or one end of a link's landing. */
typedef struct NavCorner {
    /* These hold for the search that is numbered `search`. */
    double cost;
    float error, estimate; /* of the cost; and the landmarks' lower bound on the rest of the path */
    uint32_t search, root;

    const float *potentials;  /* by the landmarks, or NULL */
    float onward[2], back[2]; /* along its two walls, if only they make a path turn here; else zero */
    uint8_t reasons;          /* NavCornerReason */
} NavCorner;

/* The latest interval to come to a border or a link, in the search that is numbered `search`. */
typedef struct NavArrivals {
    uint32_t search, last;
} NavArrivals;

typedef struct NavSearchEdge {
    NavVec2 at;                   /* its start, in lattice space */
    struct NavSearchEdge *beyond; /* its twin, or NULL at a wall */
    struct NavSearchEdge *next, *previous;
    NavCorner *corner;
    NavSearchPolygon *polygon;
    float length; /* rounded up */
    uint8_t area_beyond;
    bool is_dead_end; /* no path that goes through it comes out again any the better */
    NavArrivals arrivals;
} NavSearchEdge;

/* A link, as far as it starts in one polygon. Arrays of two are for its two sides, and its own t runs from
 * the first to the second. Lengths are in cell units. */
typedef struct NavSearchLink {
    NavVec2 near[2], far[2];
    float rise[2], far_width;
    float nudge;             /* how far `near` was moved to be strictly inside */
    float least_length;      /* in 3D */
    float fixed_cost;        /* or negative */
    const float *potentials; /* the least on its far end, or NULL */
    const NavEntrance *entrance;
    struct NavLanding *landings;
    NavArrivals arrivals;
    uint8_t area;
    bool has_landings; /* they have been looked for */
} NavSearchLink;

typedef struct NavAnchor {
    NavVec2 at;
    NavCorner *corner;
} NavAnchor;

/* The part of a link that lands in one polygon. */
typedef struct NavLanding {
    const NavSearchLink *link;
    struct NavLanding *next;
    NavSearchPolygon *polygon;
    double t_range[2];
    NavVec2 inside[2];    /* its sides, moved strictly inside the polygon */
    NavAnchor anchors[2]; /* the polygon's corners nearest to those */
    NavCorner ends[2];
    bool is_end[2];     /* no other landing of the link goes on from that side */
    bool has_ground[2]; /* right and left of the link's far line */
    bool is_point;
} NavLanding;

struct NavSearchPolygon {
    NavPolygonRef ref;
    NavSearchEdge *edges;
    NavSearchPolygon *dead_end;       /* the first polygon of the dead end that it is in, or NULL */
    const struct NavSurface *surface; /* once a path has been laid on it */
    NavSearchLink *links;
    uint32_t link_count;
    bool has_links;
    uint8_t area;
    bool is_ready; /* its edges' twins and corners are known, and so are its links */
};

typedef struct NavGraphTile {
    uint64_t generation;
    NavSearchPolygon *polygons;
} NavGraphTile;

typedef struct NavSearchGraph {
    NavPool *pool;
    const NavQueryFilter *filter;
    const struct NavLandmarks *landmarks; /* or NULL */
    uint64_t generation;
    NAV_ARRAY(NavGraphTile) tiles;
    NavArena arena;
} NavSearchGraph;

/* Forgets all that was loaded. These are false or NULL when memory runs out; the graph must then be reset. */
bool nav_graph_reset(NavSearchGraph *graph, const NavQueryFilter *filter,
                     const struct NavLandmarks *landmarks);
NavSearchPolygon *nav_graph_find_polygon(NavSearchGraph *graph, NavPolygonRef ref);
bool nav_graph_make_ready(NavSearchGraph *graph, NavSearchPolygon *polygon);
/* Sets the corner at the start of an edge, and the twins of all the edges that meet there. */
bool nav_graph_find_corner(NavSearchGraph *graph, NavSearchEdge *edge);

/* search-landings.c */

bool nav_graph_load_links(NavSearchGraph *graph, NavSearchPolygon *polygon);
bool nav_graph_find_landings(NavSearchGraph *graph, const NavSearchPolygon *from, NavSearchLink *link);

static inline NavVec2 nav_point_at(const NavVec2 line[2], double t)
{
    return nav_vec2_add_scaled(line[0], nav_vec2_sub(line[1], line[0]), t);
}

/* The point of a landing at its link's `t`, strictly inside its polygon. */
static inline NavVec2 nav_landing_point(const NavLanding *landing, double t)
{
    double spread = landing->t_range[1] - landing->t_range[0];
    return nav_point_at(landing->inside, spread > 0 ? (t - landing->t_range[0]) / spread : 0);
}

/* The same edge in the mesh. */
static inline NavEdgeRef nav_graph_edge_ref(const NavSearchGraph *graph, const NavSearchEdge *edge)
{
    NavPolygonRef ref = edge->polygon->ref;
    uint32_t first = nav_tile_of(graph->filter->mesh, ref)->polygons[(uint32_t)ref].first_edge;
    return (NavEdgeRef){nav_tile_of_ref(ref), (int32_t)(first + (uint32_t)(edge - edge->polygon->edges))};
}

/* The next edge that leaves the same vertex, or NULL at a wall. */
static inline NavSearchEdge *nav_edge_rotate(const NavSearchEdge *edge, bool is_leftward)
{
    return is_leftward ? edge->previous->beyond : edge->beyond ? edge->beyond->next : NULL;
}

#endif
