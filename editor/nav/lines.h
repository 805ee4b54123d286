/* Markup and paths as lines in the world, by which they are both drawn and picked. */
#ifndef NS_NAV_LINES_H
#define NS_NAV_LINES_H

#include <navcore/query.h>

#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_CURVE_POINTS = 13
};

#define NS_ANCHOR_HEIGHT 1.2

/* The way across a link at a share of its width. Gives the number of points. */
guint ns_link_get_curve(const NavLink *link, double share, NavVec3 points[NS_MAX_CURVE_POINTS]);
gboolean ns_link_is_wide(const NavLink *link);

typedef void (*NsLineFunc)(NavVec3 from, NavVec3 to, gpointer user);

/* Its curve or, if it is wide, the rim of its ribbon. */
void ns_trace_link(const NavLink *link, NsLineFunc line, gpointer user);
/* A solid's sharp edges, a link, an anchor's pole, or straight lines between a route's or a check's points.
 */
void ns_trace_markup(const NsObject *object, double agent_apex, NsLineFunc line, gpointer user);

/* Appends a path's ground points to an array of NavVec3, with the curves of its links. `leaps`, which may be
 * NULL, gets the index of each point that a teleport leads to. */
void ns_path_get_line(const NavPath *path, GArray *points, GArray *leaps);

G_END_DECLS

#endif
