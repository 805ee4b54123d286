/* The heights at which a navmesh has its main floors. */
#ifndef NS_NAV_STOREYS_H
#define NS_NAV_STOREYS_H

#include <glib.h>
#include <navcore/mesh.h>

G_BEGIN_DECLS

/* In agent heights: how far above its floor a storey is cut for a plan. That is under a door's lintel and
 * over a window's sill. Storeys are at least this far apart. */
#define NS_PLAN_CUT_SHARE 0.75

typedef struct NsStorey {
    double floor; /* the height of its largest level ground */
    double area;  /* m² of level ground within a step of that */
} NsStorey;

/* An array of NsStorey, from the lowest up. Ground that is nowhere level is one storey. It is empty only if
 * the mesh is empty or NULL. */
GArray *ns_find_storeys(const NavMesh *mesh);
/* The index of the storey whose floor is nearest to `height`, or -1 if none is within `reach`. */
int ns_storeys_find_nearest(const GArray *storeys, double height, double reach);
/* The index of the lowest storey that is no mere pit or cellar, or -1 if there are none. */
int ns_storeys_find_ground(const GArray *storeys);

static inline double ns_storeys_get_floor(const GArray *storeys, int index)
{
    return g_array_index(storeys, NsStorey, index).floor;
}

G_END_DECLS

#endif
