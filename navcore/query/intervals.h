/* Follows cones of sight over the mesh, and lists what they meet. */
#ifndef NAVCORE_QUERY_INTERVALS_H
#define NAVCORE_QUERY_INTERVALS_H

#include "query/view.h"

#define NAV_NO_STEP UINT32_MAX

/* A polygon that a beam looked across, by any of its edges, and the step that led there. */
typedef struct NavBeamStep {
    uint32_t tile, edge, before;
} NavBeamStep;

/* A cone about to leave a polygon. Its step has the edge that it leaves by. */
typedef struct NavBeam {
    NavVec2 right, left;
    NavBeamStep exit;
} NavBeam;

/* A pivot of a tile that a beam met. */
typedef struct NavGlimpse {
    uint32_t tile, pivot, step;
} NavGlimpse;

/* A pivot with all its polygons, which may be in several tiles, and the ways along its two borders. */
typedef struct NavFan {
    NavEdgeRef leaving, arriving;
    NavVec2 onward, back;
} NavFan;

/* A place for beams to look out for. */
typedef struct NavBeamTarget {
    NavVec2 place;
    uint32_t tile, first_edge, edge_count, pocket; /* of its polygon */
} NavBeamTarget;

/* Its user empties the lists. */
typedef struct NavBeams {
    NavPool *pool;
    const NavMesh *mesh;
    NavVec2 root; /* where the cones start */
    NavBeamTarget target;
    uint32_t target_step; /* in which the target was last seen */
    NAV_ARRAY(NavBeamStep) steps;
    NAV_ARRAY(NavBeam) parts;
    NAV_ARRAY(NavGlimpse) glimpses;
} NavBeams;

/* These go on until each cone splits or ends, and are false when memory runs out. */
bool nav_beams_follow(NavBeams *beams, const NavBeam *beam);
bool nav_beams_look_round(NavBeams *beams, NavPolygonRef polygon);
/* Looks from a fan, which is at the root, every way that a taut path can go on after bending round it. */
bool nav_beams_look_past(NavBeams *beams, const NavFan *fan, bool is_leftward);
/* Adds the polygons from a step back to the first. */
bool nav_beams_list_polygons(const NavBeams *beams, uint32_t step, NavPolygonArray *polygons);

/* False if the pivot turns out to be inside the mesh, or where the border turns inward. */
bool nav_find_fan(const NavMesh *mesh, uint32_t tile, uint32_t pivot, NavFan *fan);

static inline const NavSearchEdge *nav_stakes_of(const NavMesh *mesh, uint32_t tile)
{
    return mesh->tiles[tile].tile->search_edges;
}

static inline NavVec2 nav_offset_to_start(NavVec2 root, const NavSearchEdge *edge)
{
    return (NavVec2){edge->x - root.x, edge->z - root.z};
}

#endif
