#ifndef NAVCORE_QUERY_REUSE_ENTRANCES_H
#define NAVCORE_QUERY_REUSE_ENTRANCES_H

#include "mesh/mesh.h"

/* Gives a mesh, whose links have their spans, the entrances of an earlier one in each tile where they are the
 * same, and marks those tiles in `is_reused`, which starts all false. `before` may be NULL. False when memory
 * runs out. */
bool nav_reuse_entrances(NavPool *scratch, NavMesh *mesh, const NavMesh *before, bool *is_reused);

#endif
