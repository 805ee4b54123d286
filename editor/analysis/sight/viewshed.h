/* The ground on which an agent would be seen by one viewer. */
#ifndef NS_ANALYSIS_SIGHT_VIEWSHED_H
#define NS_ANALYSIS_SIGHT_VIEWSHED_H

#include "analysis/sight/fragments.h"
#include "analysis/sight/scene.h"

G_BEGIN_DECLS

/* Saves work on ground that is of no interest. Some of that may be in the result all the same. */
typedef struct NsViewFilter {
    const guint8 *wanted; /* a flag for each of the scene's triangles, or NULL for all */
    double beyond;        /* a distance from the feet */
} NsViewFilter;

/* `blockers` is an array of NsBlocker, and `filter` may be NULL. The fragments do not overlap. Their edges
 * are exact, but for that of the range, which is up to 0.2% out. */
NsFragments *ns_viewshed_new(const NsSightScene *scene, const GArray *blockers, const NsViewer *viewer,
                             const NsViewFilter *filter);

G_END_DECLS

#endif
