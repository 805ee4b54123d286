/* Closes links that a carving obstacle stands across, as a shut door does a jump through its doorway. A body
 * is swept along lanes half a radius apart, and a span keeps the runs of lanes that are clear. */
#ifndef NAVCORE_CARVE_BLOCKED_LINKS_H
#define NAVCORE_CARVE_BLOCKED_LINKS_H

#include "mesh/mesh.h"

/* One crossing of a baked mesh's span. */
typedef struct NavLinkLane {
    uint32_t link, span, lane;
} NavLinkLane;

typedef NAV_ARRAY(NavLinkLane) NavLaneArray;

/* Whether a body that crosses a link between two points would hit an obstacle, or any of a carved mesh. */
bool nav_convex_blocks_crossing(const NavConvex *obstacle, const NavSettings *agent, const NavLink *link,
                                NavVec3 from, NavVec3 to);
bool nav_mesh_blocks_crossing(const NavMesh *mesh, const NavLink *link, NavVec3 from, NavVec3 to);
uint32_t nav_span_last_lane(const NavMesh *baked, uint32_t span);
void nav_sort_lanes(NavLaneArray *lanes); /* by span, and then lane */
void nav_link_lane_get_ends(const NavMesh *baked, NavLinkLane lane, NavVec3 ends[2]);

/* These are false when memory runs out. The first fills an empty array. */
bool nav_find_blocked_lanes(NavPool *pool, const NavMesh *baked, const NavConvex *obstacle,
                            NavLaneArray *blocked);
/* For a new carved mesh, before it is shared. It sorts `blocked`. */
bool nav_mesh_close_lanes(NavMesh *mesh, NavLaneArray *blocked);

#endif
