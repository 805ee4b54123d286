/* Whether the surface at a point can be walked. */
#ifndef NS_CHECK_PROBE_H
#define NS_CHECK_PROBE_H

#include <navcore/query.h>

#include "level/level.h"

G_BEGIN_DECLS

#define NS_PROBE_REACH 1.0

typedef enum NsProbeVerdict {
    NS_PROBE_WALKABLE,
    NS_PROBE_NO_SURFACE,
    NS_PROBE_NOT_STATIC,
    NS_PROBE_LEFT_OUT, /* the bake left the surface out */
} NsProbeVerdict;

typedef struct NsProbe {
    NsProbeVerdict verdict;
    const NsObject *object; /* whose surface it is; NULL if there is none */
    double height;          /* of the mesh where it is walkable, and else of the surface */
    guint area;             /* of the mesh */
} NsProbe;

/* Looks at the upward surface nearest to `point` on its vertical line, within NS_PROBE_REACH. `query` is on
 * the level's mesh for `agent_type`. */
NsProbe ns_probe(const NsLevel *level, guint agent_type, NavQuery *query, NavVec3 point);

G_END_DECLS

#endif
