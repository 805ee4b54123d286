/* The visibility graph of a mesh's reflex vertices, built lazily by each query object. It keeps the vertices
 * that each vertex sees along its tangents, so later searches go from vertex to vertex without reading
 * polygons.
 *
 * An entry depends on the mesh alone, so the order of searches changes only their speed. The graph starts
 * afresh with another mesh, or at 64 MB. */
#ifndef NAVCORE_QUERY_VISIBILITY_GRAPH_H
#define NAVCORE_QUERY_VISIBILITY_GRAPH_H

#include "query/intervals.h"

#define NAV_NO_VERTEX UINT32_MAX
#define NAV_UNKNOWN_VERTEX (NAV_NO_VERTEX - 1)

/* The first two say to which side a taut path that arrives by the edge sweeps from the vertex's wall. */
typedef enum NavGraphEdgeKind {
    NAV_GRAPH_SWEEP_RIGHT,
    NAV_GRAPH_SWEEP_LEFT,
    NAV_GRAPH_UNEXPANDED,
    NAV_GRAPH_NO_EDGE,
} NavGraphEdgeKind;

/* An adjacency list is a run of edges, ended by NAV_GRAPH_NO_EDGE. It is named by the index of the first, or
 * 0 until it is made. */
typedef struct NavGraphEdge {
    uint32_t index; /* of a vertex or an unexpanded interval */
    uint32_t kind : 2;
    uint32_t polygons : 30; /* on the way to a vertex, or 0 until a path has gone there */
} NavGraphEdge;

/* A reflex vertex, once for all its tiles. Cache misses on these dominate a search, so they are small. */
typedef struct NavGraphVertex {
    NavVec2 place;
    uint32_t adjacency[2]; /* by the kind of edge that led here */
    uint32_t turns[2];     /* for the searches from each end */
} NavGraphVertex;

/* The rest of a vertex: its two borders. */
typedef struct NavVertexWalls {
    float onward[2], back[2];
    NavEdgeRef leaving, arriving;
} NavVertexWalls;

/* A visibility interval not yet expanded, because it leads far or into a dead end. */
typedef struct NavUnexpandedInterval {
    uint32_t dead_end, adjacency;
    NavInterval interval;
    NavVec2 a, b; /* the ends of its edge, relative to the root */
} NavUnexpandedInterval;

typedef struct NavGraphTile {
    uint32_t generation, first_reflex;
} NavGraphTile;

typedef struct NavVisibilityGraph {
    NavIntervalTracer tracer; /* clear its mesh to have the graph start afresh */
    NAV_ARRAY(NavGraphTile) tiles;
    NavIndexArray vertices_by_reflex;
    NAV_ARRAY(NavGraphVertex) vertices;
    NAV_ARRAY(NavVertexWalls) walls;
    NAV_ARRAY(NavGraphEdge) edges;
    NAV_ARRAY(NavUnexpandedInterval) unexpanded;
    NavPolygonArray polygons; /* lists that run back to a vertex, each ended by a zero */
    uint32_t generation;
} NavVisibilityGraph;

/* These are false when memory runs out. The first starts a search. */
bool nav_graph_begin(NavVisibilityGraph *graph, NavPool *pool, const NavMesh *mesh);
bool nav_graph_add_vertex(NavVisibilityGraph *graph, NavVertexHit hit, uint32_t *vertex);
bool nav_graph_expand_vertex(NavVisibilityGraph *graph, uint32_t vertex, NavGraphEdgeKind kind);
bool nav_graph_expand_interval(NavVisibilityGraph *graph, uint32_t vertex, uint32_t unexpanded);
/* Lists the polygons along an edge that starts at a vertex, directly or through its unexpanded intervals. */
bool nav_graph_retrace(NavVisibilityGraph *graph, uint32_t vertex, NavGraphEdgeKind kind, NavGraphEdge *edge);

static inline uint32_t nav_graph_known_vertex(const NavVisibilityGraph *graph, NavVertexHit hit)
{
    NavGraphTile tile = graph->tiles.items[hit.tile];
    return tile.generation == graph->generation
               ? graph->vertices_by_reflex.items[tile.first_reflex + hit.reflex]
               : NAV_UNKNOWN_VERTEX;
}

/* Gives NAV_NO_VERTEX where no path turns. */
static inline bool nav_graph_find_vertex(NavVisibilityGraph *graph, NavVertexHit hit, uint32_t *vertex)
{
    *vertex = nav_graph_known_vertex(graph, hit);
    return *vertex != NAV_UNKNOWN_VERTEX || nav_graph_add_vertex(graph, hit, vertex);
}

/* NAV_GRAPH_NO_EDGE if a path that arrives in that direction cannot turn round the vertex. */
static inline NavGraphEdgeKind nav_graph_edge_kind(const NavVertexWalls *walls, NavVec2 ahead)
{
    NavVec2 onward = {walls->onward[0], walls->onward[1]}, back = {walls->back[0], walls->back[1]};
    return nav_is_left_or_along(onward, ahead) ? NAV_GRAPH_SWEEP_LEFT
           : nav_is_left_or_along(ahead, back) ? NAV_GRAPH_SWEEP_RIGHT
                                               : NAV_GRAPH_NO_EDGE;
}

#endif
