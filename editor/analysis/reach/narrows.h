/* The places where a mesh is narrowest: the shortest lines across it, from border to border. */
#ifndef NS_ANALYSIS_REACH_NARROWS_H
#define NS_ANALYSIS_REACH_NARROWS_H

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

typedef struct NsNarrow {
    NavVec3 ends[2];  /* on the borders */
    NavPoint middle;  /* on the mesh */
    guint first, end; /* the range of `polygons` that it lies across */
    guint borders[2]; /* that its ends are on. Each is a closed line, with a number of its own */
} NsNarrow;

typedef struct NsNarrows {
    GArray *narrows;
    GArray *polygons; /* their indices */
} NsNarrows;

/* Those up to `longest` in plan. It leaves out the gap beside a small thing that has far more room on its
 * other sides. */
NsNarrows ns_find_narrows(const NsParts *parts, double longest, GCancellable *cancellable);
void ns_narrows_clear(NsNarrows *narrows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsNarrows, ns_narrows_clear)

G_END_DECLS

#endif
