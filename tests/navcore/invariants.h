#ifndef TESTS_NAVCORE_INVARIANTS_H
#define TESTS_NAVCORE_INVARIANTS_H

#include <navcore/navcore.h>

/* Asserts, through the public interface alone, that polygons are convex, covered by their triangles, share
 * whole edges with their neighbours and overlap nothing, and that no island is too small. */
void check_invariants(NavMesh *mesh);
/* The same, but that carving may leave polygons and islands of any size. */
void check_carved_invariants(NavMesh *carved, NavMesh *baked);

#endif
