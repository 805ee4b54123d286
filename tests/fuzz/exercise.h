#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include <navcore/navcore.h>

/* Asks all that a game could of an asset: its polygons, queries, carving, grids and a short simulation. Each
 * answer must be finite and in range, however odd the mesh. */
void exercise_asset(const NavAsset *asset);
/* The same for one mesh, with the asset's markup. */
void exercise_mesh(NavMesh *mesh, const NavAsset *asset);

#endif
