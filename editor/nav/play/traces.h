/* Where agents have been: each one's recent trail, and a heat map of the whole run. Both are bounded. */
#ifndef NS_NAV_PLAY_TRACES_H
#define NS_NAV_PLAY_TRACES_H

#include "base/nav-autoptr.h"

G_BEGIN_DECLS

#define NS_HEAT_CELL 0.5 /* metres */

enum {
    NS_TRAIL_POINTS = 80
};

/* A point of the heat map's grid, and the square that runs from it toward +X and +Z. */
typedef struct NsHeatCell NsHeatCell;
struct NsHeatCell {
    gint64 key;
    NavVec3 position;
    double seconds, jammed_seconds; /* that agents have spent moving near it, and stuck near it */
    /* The square's, itself first, with 1 added for +X and 2 for +Z. NULL unless it is beside a visited one,
     * so that heat can fade to nothing across it. */
    NsHeatCell *corners[4];
    gboolean is_visited;
};

typedef struct NsTrail {
    uint64_t agent;
    guint64 seen; /* a tick */
    guint count;
    NavVec3 points[NS_TRAIL_POINTS]; /* the oldest first */
} NsTrail;

typedef struct NsTraces {
    GHashTable *heat, *trails; /* sets of those */
    double most_seconds;
} NsTraces;

void ns_traces_init(NsTraces *traces);
void ns_traces_clear(NsTraces *traces);
/* Call it after each tick. A tick that is replayed adds no heat. */
void ns_traces_record(NsTraces *traces, const NavSim *sim, gboolean is_replay);

G_END_DECLS

#endif
