/* A way from a start to a goal that collects keys as it goes. */
#ifndef NS_ANALYSIS_PROGRESSION_WALKTHROUGH_H
#define NS_ANALYSIS_PROGRESSION_WALKTHROUGH_H

#include "analysis/progression/zones.h"

G_BEGIN_DECLS

typedef struct NsWalkthrough {
    NavAgent agent;  /* with the keys that it starts with */
    GArray *stops;   /* of NavVec3: a route that takes an agent this way, from the start on */
    GPtrArray *keys; /* the items that it collects, in order */
    GArray *line;    /* of NavVec3, for drawing */
    GArray *links;   /* of NsTakenLink, in order */
    double length, seconds;
    gboolean may_be_beaten; /* there were too many orders of keys to try them all */
} NsWalkthrough;

typedef struct NsTakenLink {
    NavLink link;
    NavVec3 ends[2];
} NsTakenLink;

NsWalkthrough *ns_walkthrough_new(const NavAgent *agent);
void ns_walkthrough_free(NsWalkthrough *walkthrough);
/* Goes on along a path that `query` has just found. */
void ns_walkthrough_add_path(NsWalkthrough *walkthrough, const NavPath *path, const NavQuery *query);
/* New items: a route, and an agent that follows it. That starts with the keys of `holder`, an item of any
 * kind. */
GPtrArray *ns_walkthrough_make_items(const NsWalkthrough *walkthrough, const NsObject *holder);

/* key-order.c */

typedef struct NsQuest {
    NsZones *zones;
    const NavAgent *agent;
    NavPoint start, goal;
    const guint8 *held;
    const guint8 *allowed; /* the keys that it may collect, or NULL for any */
    guint effort;          /* how many more steps to spend on a cheaper order, once it has one */
} NsQuest;

/* NULL if there is no way, or the graph's budget ran out. */
NsWalkthrough *ns_quest_solve(const NsQuest *quest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsWalkthrough, ns_walkthrough_free)

G_END_DECLS

#endif
