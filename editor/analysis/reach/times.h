/* How long the default agent takes to get from one point to every other, by the cheapest path. */
#ifndef NS_ANALYSIS_REACH_TIMES_H
#define NS_ANALYSIS_REACH_TIMES_H

#include <gio/gio.h>

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

#define NS_WALK_SPEED 3.5

typedef struct NsTimes NsTimes;

/* `parts` must outlive it. Edges are sampled `spacing` apart. After a cancel the times are incomplete. */
NsTimes *ns_times_new(const NsParts *parts, NavPoint origin, double spacing, GCancellable *cancellable);
void ns_times_free(NsTimes *times);
/* Seconds to a point of a polygon, or INFINITY. */
double ns_times_get(const NsTimes *times, guint polygon, NavVec3 point);

double ns_link_get_seconds(const NavLink *link, NavVec3 from, NavVec3 to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsTimes, ns_times_free)

G_END_DECLS

#endif
