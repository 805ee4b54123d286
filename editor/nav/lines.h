/* A path as a line in the world. */
#ifndef NS_NAV_LINES_H
#define NS_NAV_LINES_H

#include <navcore/query.h>

#include "model/wireframe.h"

G_BEGIN_DECLS

/* Appends a path's ground points to an array of NavVec3, with the curves of its links. `teleports`, which may
 * be NULL, gets the index of each point that a teleport leads to. */
void ns_path_get_line(const NavPath *path, GArray *points, GArray *teleports);

G_END_DECLS

#endif
