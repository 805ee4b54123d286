/* How long an agent takes to get from some starts to every other point, by the cheapest path. */
#ifndef NS_ANALYSIS_REACH_TIMES_H
#define NS_ANALYSIS_REACH_TIMES_H

#include <gio/gio.h>
#include <navcore/agent.h>

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

typedef struct NsTimes NsTimes;

/* `parts` must outlive it, and `starts` holds NavPoint. The agent must be able to move. Edges are sampled
 * `spacing` apart. After a cancel the times are incomplete. */
NsTimes *ns_times_new(const NsParts *parts, const GArray *starts, const NavAgent *agent, double spacing,
                      GCancellable *cancellable);
void ns_times_free(NsTimes *times);
/* Seconds from rest to rest at a point of a polygon, or INFINITY. `start`, which may be NULL, gets the index
 * of the one that the way comes from. */
double ns_times_get(const NsTimes *times, guint polygon, NavVec3 point, guint *start);
/* What a metre of a polygon takes at full speed. */
double ns_times_get_pace(const NsTimes *times, guint polygon);

/* The same for plain ground. INFINITY if the agent cannot move. */
double ns_agent_get_pace(const NavAgent *agent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsTimes, ns_times_free)

G_END_DECLS

#endif
