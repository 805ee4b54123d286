/* Why an end of a path has no navmesh near it. */
#ifndef NS_ANALYSIS_CHECK_PATH_ENDS_H
#define NS_ANALYSIS_CHECK_PATH_ENDS_H

#include "model/level.h"

G_BEGIN_DECLS

/* Names the first such end, with what the probe says there. NULL if both have a navmesh. `mesh` is the
 * level's, carved. This may sort all the level's triangles, so call it on a worker. */
char *ns_explain_path_ends(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from,
                           NavVec3 to);

G_END_DECLS

#endif
