/* A mesh cut into triangles of a few shades, by island or by travel time. */
#ifndef NS_ANALYSIS_REACH_SHADING_H
#define NS_ANALYSIS_REACH_SHADING_H

#include <gio/gio.h>

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

enum {
    NS_SHADE_STEPS = 8, /* the shades below it are of islands, or are bands of time */
    NS_SHADE_UNREACHABLE = NS_SHADE_STEPS,
    NS_SHADE_AVOIDED,
    NS_SHADE_COUNT,
};

typedef struct NsShadedTriangle {
    NavVec3 corners[3];
    guint shade;
} NsShadedTriangle;

typedef struct NsShading {
    GArray *triangles;
    double areas[NS_SHADE_COUNT]; /* m² in plan, of each shade */
    double band_seconds;          /* 0 if it is by island */
    /* In m², largest first. The first take the shades in order, and the rest share them. */
    GArray *island_areas;
} NsShading;

/* An island is what can be walked within, so carving and avoided areas can part one. */
NsShading *ns_shade_by_island(NavMesh *mesh, const NavFilter *filter);
/* NULL if there is no mesh near `origin`, and incomplete after a cancel. */
NsShading *ns_shade_by_time(NavMesh *mesh, const NavFilter *filter, NavVec3 origin,
                            GCancellable *cancellable);
void ns_shading_free(NsShading *shading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsShading, ns_shading_free)

G_END_DECLS

#endif
