/* For engines that can neither carve nor open doors: the ground and the links that each door and standing
 * obstacle closes, so that a game can switch those itself.
 *
 * Blockers are numbered from 0 in the order in which they are added. A set of them has a number too, which is
 * the same for the same set. Use it from one thread at a time. After a call on it has run out of memory, it
 * is only fit to be destroyed. */
#ifndef NAVCORE_BLOCKERS_H
#define NAVCORE_BLOCKERS_H

#include "faces.h"
#include "obstacle.h"

NAV_BEGIN_DECLS

#define NAV_EMPTY_SET 0
#define NAV_NO_BLOCKER UINT32_MAX

typedef struct NavBlockers NavBlockers;

/* It has none at first, and holds a reference to the mesh, which is as baked. */
NAV_API NavStatus nav_blockers_create(NavMesh *mesh, const NavAllocator *allocator, NavBlockers **blockers,
                                      NavError *error);
NAV_API void nav_blockers_destroy(NavBlockers *blockers);

/* A door that the mesh lacks takes a number, and closes nothing. */
NAV_API NavStatus nav_blockers_add_door(NavBlockers *blockers, uint64_t id, NavError *error);
/* It closes what it would carve, whatever its flags are. */
NAV_API NavStatus nav_blockers_add_obstacle(NavBlockers *blockers, const NavObstacle *obstacle,
                                            NavError *error);
/* The members of a set in rising order, counted by `index`, and then NAV_NO_BLOCKER. */
NAV_API uint32_t nav_blockers_member(const NavBlockers *blockers, uint32_t set, uint32_t index);

/* The whole mesh, cut along the obstacles' outlines. A face's group is the set that closes it. */
NAV_API NavStatus nav_blockers_make_faces(NavBlockers *blockers, NavFaces **faces, NavError *error);

/* One place at which a link can be crossed, for engines whose links have no width. */
typedef struct NavPassage {
    NavPoint start, end;
    uint32_t blockers; /* the set that closes it */
} NavPassage;

/* Spreads passages over a link's width, with at least one in each stretch that the same set closes. They are
 * good until the next call. A link that is not attached has none. */
NAV_API NavStatus nav_blockers_list_passages(NavBlockers *blockers, size_t link, const NavPassage **passages,
                                             size_t *count, NavError *error);

NAV_END_DECLS

#endif
