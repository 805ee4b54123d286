/* Reachability on a mesh together with a patch: a bake of a small part of the level, with some change. The
 * two are joined wherever they have the same ground. That assumes that the change closes no way elsewhere. */
#ifndef NS_ANALYSIS_REACH_SPLICE_H
#define NS_ANALYSIS_REACH_SPLICE_H

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

typedef struct NsSpliceEnd {
    NavPoint point;
    gboolean is_on_patch;
} NsSpliceEnd;

/* Whether the first end leads to the second. If so, and `walks` is not NULL, that gets two NavVec3 for each
 * stretch of the way that is on the mesh: where it starts, and where it ends. */
gboolean ns_splice_connects(const NsParts *mesh, const NsParts *patch, const NsSpliceEnd ends[2],
                            GArray *walks);

G_END_DECLS

#endif
