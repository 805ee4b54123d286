/* How a grid lies on a mesh. */
#ifndef NAVCORE_QUERY_GRID_GROUND_H
#define NAVCORE_QUERY_GRID_GROUND_H

#include "geom/vec2.h"
#include "query/grid/graph.h"
#include "query/walkable.h"

/* In metres: how far off the mesh a node or a step may be. With walls on round numbers, whole rows of nodes
 * are exactly a radius from one, and the mesh keeps a little more than that: half a cell in some corners. */
static inline double nav_grid_slack(const NavGridGraph *grid, const NavMesh *mesh)
{
    return nav_min(0.6 * mesh->settings.cell_size, grid->settings.node_size / 4);
}

/* Whether a straight walk, or one `slack` to either side of it, leads from one point to the other. */
bool nav_can_step(NavWalkable walkable, NavPoint from, NavPoint to, double slack);
/* The ground under a position, or within `slack` of it. Its polygon is zero if there is none. */
NavPoint nav_find_foot(NavWalkable walkable, NavVec3 position, double slack);

#endif
