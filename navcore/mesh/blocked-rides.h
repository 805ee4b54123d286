/* Whether a solid, such as a door, is in the way of a lift's rider. */
#ifndef NAVCORE_MESH_BLOCKED_RIDES_H
#define NAVCORE_MESH_BLOCKED_RIDES_H

#include "mesh/mesh.h"

#include <navcore/lift.h>

/* Of the agent's radius and height. The rest lets a link start at the very edge of an obstacle's hole. */
#define NAV_BODY_FRACTION 0.95

/* Whether a standing body that goes straight between two points would hit an obstacle. */
bool nav_convex_blocks_walk(const NavConvex *obstacle, const NavSettings *agent, NavVec3 from, NavVec3 to);

/* A set of a lift's legs has a bit for each, by the stop before it. */
uint64_t nav_ride_legs(NavRide ride);
/* Those of `legs` on which one who stands in the middle of the platform would hit an obstacle. */
uint64_t nav_convex_blocks_legs(const NavConvex *obstacle, const NavMesh *mesh, uint64_t lift, uint64_t legs);
bool nav_convex_blocks_ride(const NavConvex *obstacle, const NavMesh *mesh, const NavLink *link);

#endif
