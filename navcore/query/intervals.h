/* Expands visibility intervals over the mesh, as Polyanya does, and lists the reflex vertices that they meet.
 *
 * An interval is the part of an edge that is visible from a root point. It is bounded by rays through the
 * mesh's own vertices, never through computed points, so no error builds up. */
#ifndef NAVCORE_QUERY_INTERVALS_H
#define NAVCORE_QUERY_INTERVALS_H

#include "query/search-view.h"

#define NAV_NO_STEP UINT32_MAX

/* A polygon that an interval crossed, named by any of its edges, and the step that led there. */
typedef struct NavIntervalStep {
    uint32_t tile, edge, before;
} NavIntervalStep;

/* An interval about to leave a polygon: its two rays, and the edge that it leaves by. */
typedef struct NavInterval {
    NavVec2 right, left;
    NavIntervalStep exit;
} NavInterval;

/* A reflex vertex that is visible from the root. */
typedef struct NavVertexHit {
    uint32_t tile, reflex, step;
} NavVertexHit;

/* A reflex vertex with all its polygons, which may be in several tiles, and the directions of its two
 * borders. */
typedef struct NavFan {
    NavEdgeRef leaving, arriving;
    NavVec2 onward, back;
} NavFan;

/* A point that the tracer tests for visibility. */
typedef struct NavIntervalTarget {
    NavVec2 place;
    uint32_t tile, first_edge, edge_count, dead_end; /* of its polygon */
} NavIntervalTarget;

/* The caller empties the lists. */
typedef struct NavIntervalTracer {
    NavPool *pool;
    const NavMesh *mesh;
    NavVec2 root; /* of every interval */
    NavIntervalTarget target;
    uint32_t target_step; /* in which the target was last seen */
    NAV_ARRAY(NavIntervalStep) steps;
    NAV_ARRAY(NavInterval) intervals;
    NAV_ARRAY(NavVertexHit) hits;
} NavIntervalTracer;

/* These go on until each interval splits or ends, and are false when memory runs out. */
bool nav_tracer_expand(NavIntervalTracer *tracer, const NavInterval *interval);
bool nav_tracer_start_in_polygon(NavIntervalTracer *tracer, NavPolygonRef polygon);
/* Expands from a fan at the root, in every direction that a taut path can take after turning round it. */
bool nav_tracer_start_at_vertex(NavIntervalTracer *tracer, const NavFan *fan, bool is_leftward);
/* Adds the polygons from a step back to the first. */
bool nav_tracer_list_polygons(const NavIntervalTracer *tracer, uint32_t step, NavPolygonArray *polygons);

/* False if the reflex vertex turns out to be inside the mesh, or where the border turns inward. */
bool nav_find_fan(const NavMesh *mesh, uint32_t tile, uint32_t reflex, NavFan *fan);

static inline const NavSearchEdge *nav_search_edges(const NavMesh *mesh, uint32_t tile)
{
    return mesh->tiles[tile].tile->search_edges;
}

static inline NavVec2 nav_offset_to_start(NavVec2 root, const NavSearchEdge *edge)
{
    return (NavVec2){edge->x - root.x, edge->z - root.z};
}

#endif
