/* Gives a mesh its doors, and finds the links that each stands across. */
#ifndef NAVCORE_CARVE_ATTACH_DOORS_H
#define NAVCORE_CARVE_ATTACH_DOORS_H

#include "mesh/mesh.h"

/* For a new mesh that has its links. The doors are by rising id. False when memory runs out. */
bool nav_mesh_attach_doors(NavMesh *mesh, const NavMeshDoor *doors, size_t count);

#endif
