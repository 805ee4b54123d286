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
/* A narrow place, of any width, between two sets of parts, found by going to and fro from `goal`. */
NsGap ns_parts_find_gap(const NsParts *parts, const gboolean *is_near, const gboolean *is_far, NavVec3 goal);

G_END_DECLS

#endif
