/* Obstacles for tests, and a judge of carved meshes that shares no code with the carver. */
#ifndef TESTS_NAVCORE_CARVING_H
#define TESTS_NAVCORE_CARVING_H

#include "scene.h"

/* It carves, even as it moves. It rises toward its own +X by `tilt`, and is then turned by `yaw`. */
NavObstacle obstacle_at(NavObstacleShape shape, NavVec3 centre, NavVec3 size, double yaw, double tilt);

NavCarver *carver_new(void);
void set_or_fail(NavCarver *carver, uint64_t id, NavObstacle obstacle);
NavMesh *carve_or_fail(NavCarver *carver, NavMesh *mesh);

/* Asserts the invariants, that no agent on the mesh touches an obstacle, and that the rest is as baked. */
void check_carving(NavMesh *carved, NavMesh *baked, const NavObstacle *obstacles, size_t count);
void assert_same_mesh(const NavMesh *one, const NavMesh *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavCarver, nav_carver_destroy)

#endif
