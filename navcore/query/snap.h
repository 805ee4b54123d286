/* Moves a position onto the mesh, but never through a wall, a floor or an obstacle that carves.
 *
 * A point of the mesh may be snapped to if a straight line joins it to the position, with both raised to just
 * over the step height, so that kerbs, treads and the mesh's own error in height hide nothing. A mesh from an
 * asset has no source geometry, and there only obstacles do. */
#ifndef NAVCORE_QUERY_SNAP_H
#define NAVCORE_QUERY_SNAP_H

#include "query/rules.h"

#include <navcore/query.h>

/* What can be snapped to from one position. Set the first three fields, and zero the rest. */
typedef struct NavSnapView {
    const NavMesh *mesh;
    NavVec3 position;
    bool leaves_solids; /* for an agent that something has been built on */
    bool has_origin;    /* it is found on first use, as most positions are on the mesh and cast no ray */
    NavVec3 foot, origin;
} NavSnapView;

bool nav_snap_view_sees(NavSnapView *view, NavVec3 point);

/* As nav_query_snap(). */
bool nav_snap(const NavRules *rules, NavVec3 position, double max_distance, NavPoint *snapped);
/* The nearest point that a view sees. */
bool nav_find_nearest_seen(const NavRules *rules, NavSnapView *view, double max_distance, NavPoint *nearest);

#endif
