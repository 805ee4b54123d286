/* Snaps links to a mesh, and lists their entrances: the polygons from which a path can take each. */
#ifndef NAVCORE_QUERY_ATTACH_LINKS_H
#define NAVCORE_QUERY_ATTACH_LINKS_H

#include "mesh/mesh.h"

/* Where the manual links of a mesh were attached, as an asset stores it. */
typedef struct NavAttachments {
    NAV_ARRAY(NavLinkState) states;
    NAV_ARRAY(NavLinkSpan) spans;
} NavAttachments;

/* Gives a new mesh its links, once, before it is shared. They are copied, and are whole structs: the manual
 * ones by rising id, then the generated, whose ends are already on the mesh. The manual ones are snapped,
 * unless `known` says where they go. `before`, or NULL, is a baked mesh that may share tiles and links with
 * this one, which only saves time. It adds the links of the mesh's lifts. False when memory runs out. */
bool nav_mesh_attach_links(NavMesh *mesh, const NavLink *links, size_t count, const NavAttachments *known,
                           const NavMesh *before);
/* Adds the entrances of a link's spans to the lists of their tiles. */
bool nav_find_link_entrances(NavPool *pool, const NavMesh *mesh, uint32_t link, NavEntranceArray *by_tile);

#endif
