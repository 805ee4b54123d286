/* Cuts obstacles out of a mesh at run time. It needs no source geometry. */
#ifndef NAVCORE_CARVE_H
#define NAVCORE_CARVE_H

#include "mesh.h"
#include "obstacle.h"

NAV_BEGIN_DECLS

/* Holds obstacles, and the tiles that they have cut. Use it from one thread at a time. */
typedef struct NavCarver NavCarver;

NAV_API NavStatus nav_carver_create(const NavAllocator *allocator, NavCarver **carver, NavError *error);
NAV_API void nav_carver_destroy(NavCarver *carver);

/* Adds the obstacle with this id, which starts stationary, or moves or changes it. Ids are the caller's own
 * and do not affect the result. On failure the carver is unchanged. */
NAV_API NavStatus nav_carver_set_obstacle(NavCarver *carver, uint64_t id, const NavObstacle *obstacle,
                                          NavError *error);
NAV_API void nav_carver_remove_obstacle(NavCarver *carver, uint64_t id); /* an unknown id is ignored */
/* Takes a patch of ground out of every later mesh: just that, with no radius round it. The corners lie on the
 * ground, in one plane, and are convex and counter-clockwise from above. There are 3 to
 * NAV_MAX_FOOTPRINT_CORNERS. Unlike an obstacle it hides nothing, and links pass over it. */
NAV_API NavStatus nav_carver_add_patch(NavCarver *carver, const NavVec3 *corners, size_t count,
                                       NavError *error);
/* Lets time pass, in which obstacles become stationary. */
NAV_API void nav_carver_advance(NavCarver *carver, double seconds);
/* Whether the next mesh will have the obstacle cut out of it. */
NAV_API bool nav_carver_is_carving(const NavCarver *carver, uint64_t id);

/* Gives a new reference to `mesh` as baked, less each carving obstacle and the agent's radius round it, and
 * less the parts of links along which a body would hit one. Only tiles that changed since the last call are
 * cut again. If no carving obstacle changed, it is the same mesh as then, and with nothing to take away it is
 * the baked mesh itself. */
NAV_API NavStatus nav_carver_carve(NavCarver *carver, NavMesh *mesh, NavMesh **carved, NavError *error);

NAV_END_DECLS

#endif
