/* A mesh's doors, and who may pass them. Tiles say which polygons each has: see NavDoorMark. */
#ifndef NAVCORE_MESH_DOORS_H
#define NAVCORE_MESH_DOORS_H

#include "geom/convex.h"
#include "geom/vec2.h"
#include "mesh/tile-data.h"

#include <navcore/door.h>

typedef struct NavMeshDoor {
    NavDoor door;
    NavConvex solid;
    NavVec2 along; /* the unit direction of its width */
    double half_width;
} NavMeshDoor;

/* A door that stands across a link. */
typedef struct NavLinkDoor {
    uint64_t link, door;
} NavLinkDoor;

typedef struct NavDoors {
    NAV_ARRAY(NavMeshDoor) all;   /* by rising id */
    NAV_ARRAY(NavLinkDoor) links; /* by rising link, and then door */
} NavDoors;

typedef struct NavDoorSwitch {
    uint64_t id;
    NavDoorState state;
    bool is_shut; /* in a simulation, until it is wide open */
} NavDoorSwitch;

typedef NAV_ARRAY(NavDoorSwitch) NavDoorSwitches; /* by rising id */

/* All that decides which doors admit somebody. */
typedef struct NavDoorAccess {
    NAV_ARRAY(uint64_t) keys; /* rising, and without 0 */
    const NavDoorSwitches *switches;
} NavDoorAccess;

/* With the defaults for the fields that the caller's struct lacks. */
NavDoor nav_door_resolve(const NavDoor *door);
NavMeshDoor nav_mesh_door_of(const NavDoor *resolved);
NavObstacle nav_door_as_obstacle(const NavDoor *resolved);
/* How far along a walk it crosses the middle of a door, from 0 to 1; or -1 if it does not come within
 * `radius` of doing so. Heights do not count. */
double nav_door_crossing(const NavMeshDoor *door, double radius, NavVec2 from, NavVec2 to);

const NavMeshDoor *nav_doors_find(const NavDoors *doors, uint64_t id); /* or NULL */
/* The first of the doors across a link, which follow one another. */
const NavLinkDoor *nav_doors_of_link(const NavDoors *doors, uint64_t link, size_t *count);

/* Where the switch with this id is, or would go. */
size_t nav_seek_door_switch(const NavDoorSwitches *switches, uint64_t id);
/* Puts keys in order, and gives how many are left without repeats and zeros. */
size_t nav_sort_door_keys(uint64_t *keys, size_t count);
bool nav_access_has_key(const NavDoorAccess *access, uint64_t key);
NavDoorState nav_access_door_state(const NavDoorAccess *access, const NavDoor *door);
bool nav_access_admits(const NavDoorAccess *access, const NavDoor *door);
/* The first of a polygon's doors that is in the way, or NULL. One that admits is so only while it is shut,
 * and only if `must_be_open`. */
const NavMeshDoor *nav_access_find_barrier(const NavDoorAccess *access, const NavMesh *mesh,
                                           NavPolygonRef polygon, bool must_be_open);
/* `access` may be NULL, which passes every door. */
bool nav_access_allows_link(const NavDoorAccess *access, const NavMesh *mesh, const NavLink *link);

#endif
