/* A simulation with its past. Everything that happens to it from outside is recorded with its tick, and
 * copies are kept now and then, so any earlier tick can be had again by replaying. The oldest past goes when
 * memory runs short. */
#ifndef NS_NAV_PLAY_RUN_H
#define NS_NAV_PLAY_RUN_H

#include "nav/play/world.h"

G_BEGIN_DECLS

typedef enum NsOrderKind {
    NS_ORDER_GO,
    NS_ORDER_WARP,
    NS_ORDER_STEER,
    NS_ORDER_STOP,
    NS_ORDER_RESUME,
    NS_ORDER_RESET_PATH,
    NS_ORDER_COMPLETE_LINK,
    NS_ORDER_STRIKE,
    NS_ORDER_HURT,
    NS_ORDER_SWITCH_DOOR,
} NsOrderKind;

typedef struct NsOrder {
    NsOrderKind kind;
    uint64_t agent;
    NavVec3 vector; /* a place, or a direction to steer */
    double damage;
    uint64_t door;
    NavDoorState state;
} NsOrder;

typedef struct NsRun NsRun;

/* `budget` is in bytes. */
NsRun *ns_run_new(NsWorld *world, guint64 seed, gsize budget, GError **error);
void ns_run_free(NsRun *run);

/* These are good until the next call that changes the run. */
NavSim *ns_run_get_sim(NsRun *run);
const NsWorld *ns_run_get_world(const NsRun *run);

/* The ticks that can be gone to. */
guint64 ns_run_get_first_tick(const NsRun *run);
guint64 ns_run_get_last_tick(const NsRun *run);
gsize ns_run_get_bytes(const NsRun *run);

/* In the past, it replays what happened. */
gboolean ns_run_step(NsRun *run, GError **error);
gboolean ns_run_seek(NsRun *run, guint64 tick, GError **error);

/* In the past, either of these drops the future and brings in the latest world. */
gboolean ns_run_order(NsRun *run, NsOrder order, GError **error);
gboolean ns_run_set_world(NsRun *run, NsWorld *world, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsRun, ns_run_free)

G_END_DECLS

#endif
