/* The places where two parts of a mesh come near each other. */
#ifndef NS_ANALYSIS_REACH_GAPS_H
#define NS_ANALYSIS_REACH_GAPS_H

#include <gio/gio.h>

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

typedef struct NsGap {
    guint from, to; /* parts */
    NavVec3 start, end;
} NsGap;

/* An array of NsGap, with each in both directions: from points all along the borders to each other part
 * within `reach`. The points are `sparseness` radii apart, or more on a large mesh. */
GArray *ns_parts_list_gaps(const NsParts *parts, double reach, double sparseness, GCancellable *cancellable);
/* A narrow gap, of any width, between the ground that `start` leads to and the ground that leads to `goal`.
 * It takes the nearest point of each side in turn, so it may find only a local minimum. */
NsGap ns_parts_find_gap(const NsParts *parts, NavPoint start, NavPoint goal);

G_END_DECLS

#endif
