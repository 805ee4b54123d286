/* Someone who sets out from a place and collects keys, and what keeps them from one. */
#ifndef NS_ANALYSIS_CHECK_PLAYER_H
#define NS_ANALYSIS_CHECK_PLAYER_H

#include "analysis/check/audit.h"

G_BEGIN_DECLS

typedef struct NsPlayer {
    NsZones *zones;
    const NavAgent *agent;
    NavPoint start;
    guint zone;
    guint8 *held;
} NsPlayer;

/* FALSE if there is no mesh there, or the audit is over. */
gboolean ns_player_init(NsPlayer *player, NsAudit *audit, const NavAgent *agent, NavVec3 from);
void ns_player_clear(NsPlayer *player);
/* The keys that it has or can get to, if there is always a way back. */
guint8 *ns_player_list_obtainable(const NsPlayer *player);

/* The first door on the way to a place whose key cannot be had. */
typedef struct NsLockout {
    const NsLevelDoor *door; /* NULL if there is none, or no way even with every key */
    guint key;
} NsLockout;

/* Leaves that way in the audit's path. */
NsLockout ns_player_find_lockout(const NsPlayer *player, NsAudit *audit, NavVec3 place);
/* Follows each key to the door that it is behind, and gives the key that the chain ends or loops at. `chain`,
 * which may be NULL, gets them all. */
guint ns_player_find_root(const NsPlayer *player, NsAudit *audit, guint key, guint8 *chain);
/* A problem at that door, with the way to it. `detail` says what it blocks. */
NsProblem *ns_player_report_lockout(const NsPlayer *player, NsAudit *audit, NsProblemKind kind,
                                    const NsObject *item, NsLockout lockout, const char *detail);
/* A problem about a place that no key would open the way to. */
void ns_player_report_break(const NsPlayer *player, NsAudit *audit, NsProblemKind kind, const NsObject *item,
                            NavVec3 place, const char *what);

/* softlocks.c: for a Must Reach check that has a way to its goal. */
void ns_player_report_softlocks(const NsPlayer *player, NsAudit *audit, const NsObject *check, NavPoint goal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsPlayer, ns_player_clear)

G_END_DECLS

#endif
