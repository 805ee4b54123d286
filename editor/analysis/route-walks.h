/* The paths along a level's routes on one mesh. They never change, so threads may share them. */
#ifndef NS_ANALYSIS_ROUTE_WALKS_H
#define NS_ANALYSIS_ROUTE_WALKS_H

#include <navcore/mesh.h>

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsLeg {
    GArray *line;   /* of NavVec3: as far as it can be walked, which may be not at all */
    guint from, to; /* waypoints */
    gboolean is_walkable;
    guint at_fault; /* if not, the waypoint that is off the mesh or out of reach */
} NsLeg;

/* One round of a route. A random one is shown as a loop. */
typedef struct NsRouteWalk {
    GArray *legs;
    gboolean is_straight; /* as a lane is */
    double length, seconds;
    const NsLeg *first_broken; /* or NULL */
} NsRouteWalk;

NsRouteWalk *ns_route_walk_ref(const NsRouteWalk *walk);
void ns_route_walk_unref(NsRouteWalk *walk);

typedef struct NsRouteWalks NsRouteWalks;

/* It shares what still holds of `before`, which may be NULL. After a cancel it lacks some routes. */
NsRouteWalks *ns_route_walks_new(const NsLevel *level, NavMesh *mesh, const NsRouteWalks *before,
                                 GCancellable *cancellable);
NsRouteWalks *ns_route_walks_ref(NsRouteWalks *walks); /* accepts NULL */
void ns_route_walks_unref(NsRouteWalks *walks);
/* The route may have been edited since. NULL unless it was walked with as many waypoints. */
const NsRouteWalk *ns_route_walks_find(const NsRouteWalks *walks, const NsObject *route);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsRouteWalks, ns_route_walks_unref)

G_END_DECLS

#endif
