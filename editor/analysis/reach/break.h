/* Where a path breaks. That is seldom where a partial path ends, which is only the spot nearest the goal. */
#ifndef NS_ANALYSIS_REACH_BREAK_H
#define NS_ANALYSIS_REACH_BREAK_H

#include <navcore/query.h>

#include "model/level.h"

G_BEGIN_DECLS

/* A gap in the mesh, on the way from a start to a goal. */
typedef struct NsBreak {
    NavVec3 start, end; /* on the mesh: on the start's side, and on the goal's */
    NsId wall;          /* an object that stands between them, or 0 */
} NsBreak;

/* An array of NsBreak: the fewest and shortest gaps that would have to be bridged, in order from the start,
 * and through walls only if there is no other way. It is empty if the path is complete, if an end is off the
 * mesh, or after a cancel. `mesh` is the level's, carved. This reads all of it, so call it on a worker. */
GArray *ns_find_breaks(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from, NavVec3 to,
                       GCancellable *cancellable);

G_END_DECLS

#endif
