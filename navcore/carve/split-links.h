/* A link is barred by each door that stands across it. So a generated link is split where a door stands
 * across only part of its width, and the rest stays open. */
#ifndef NAVCORE_CARVE_SPLIT_LINKS_H
#define NAVCORE_CARVE_SPLIT_LINKS_H

#include "mesh/mesh.h"

typedef NAV_ARRAY(NavLink) NavSplitLinks;

/* Fills an empty array with all of a mesh's links, in their order. False when memory runs out. */
bool nav_split_links_at_doors(NavPool *pool, const NavMesh *mesh, const NavMeshDoor *doors, size_t count,
                              NavSplitLinks *links);

#endif
