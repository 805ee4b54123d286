/* The narrow places that most routes share. */
#ifndef NS_ANALYSIS_REACH_CHOKEPOINTS_H
#define NS_ANALYSIS_REACH_CHOKEPOINTS_H

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

enum {
    NS_MOST_CHOKEPOINTS = 12
};

typedef struct NsChokepoint {
    NavVec3 ends[2]; /* at the walls or ledges on either side; or a link's two ends */
    double width;    /* in metres, in plan. A link's is that of a body, and its own */
    double share;    /* of the routes, from 0 to 1 */
    gboolean is_link;
    NavLink link;
} NsChokepoint;

/* An array of NsChokepoint, from the most routes for each metre of width down. The routes are the paths
 * between places spread evenly over the ground: all that the level's agents, spawn points and objectives lead
 * to, or the whole mesh if it has none. Locked doors count as open. `mesh` is carved. It is incomplete after
 * a cancel. Call it on a worker. */
GArray *ns_find_chokepoints(const NsLevel *level, NavMesh *mesh, const NavFilter *filter,
                            GCancellable *cancellable);

static inline NavVec3 ns_chokepoint_get_middle(const NsChokepoint *chokepoint)
{
    return ns_vec3_lerp(chokepoint->ends[0], chokepoint->ends[1], 0.5);
}

/* "1.5 m", or for a link "ladder" and the like. */
char *ns_chokepoint_describe_width(const NsChokepoint *chokepoint);
/* "2: 1.5 m, 40%" for the one at index 1. */
char *ns_chokepoint_get_label(const NsChokepoint *chokepoint, guint index);

G_END_DECLS

#endif
