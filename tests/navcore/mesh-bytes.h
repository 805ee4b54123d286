#ifndef TESTS_NAVCORE_MESH_BYTES_H
#define TESTS_NAVCORE_MESH_BYTES_H

#include <glib.h>
#include <navcore/navcore.h>

/* The mesh as an asset. */
GBytes *mesh_to_bytes(NavMesh *mesh);
void assert_same_bytes(NavMesh *mesh, NavMesh *expected);

#endif
