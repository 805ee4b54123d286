/* Paths that no guard sees at any time in its patrol. */
#ifndef NS_ANALYSIS_SIGHT_UNSEEN_H
#define NS_ANALYSIS_SIGHT_UNSEEN_H

#include "analysis/sight/patrol.h"

G_BEGIN_DECLS

/* Immutable, and atomically reference-counted. */
typedef struct NsUnseenGround {
    NsPatrol *patrol;
    NavMesh *whole;     /* as the level's obstacles carve it */
    NavMesh *unwatched; /* the same, less what is ever watched */
} NsUnseenGround;

NsUnseenGround *ns_unseen_ground_new(const NsLevel *level, guint agent_type, NavMesh *baked,
                                     const NsBakeOptions *options, GError **error);
NsUnseenGround *ns_unseen_ground_ref(NsUnseenGround *ground);
void ns_unseen_ground_unref(NsUnseenGround *ground);

typedef enum NsWatchedEnd {
    NS_WATCHED_NEITHER,
    NS_WATCHED_START,
    NS_WATCHED_GOAL,
} NsWatchedEnd;

/* As nav_query_path(), with the query's filter and keys. If an end is watched, `watched`
 * says which, and the path is invalid. The query is left on the whole mesh. */
NavStatus ns_unseen_ground_find_path(const NsUnseenGround *ground, NavQuery *query, NavVec3 from, NavVec3 to,
                                     NavPath *path, NsWatchedEnd *watched, NavError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsUnseenGround, ns_unseen_ground_unref)

G_END_DECLS

#endif
