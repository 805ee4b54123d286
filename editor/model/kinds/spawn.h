/* A spawn point's values. */
#ifndef NS_MODEL_KINDS_SPAWN_H
#define NS_MODEL_KINDS_SPAWN_H

#include "model/kinds/agent.h"

G_BEGIN_DECLS

typedef struct NsSpawnValues {
    NsAgentValues agent; /* first, for ns_as_agent() */
    double interval;
    guint most_alive, total;
} NsSpawnValues;

NS_DEFINE_PAYLOAD(spawn, NsSpawnValues)

G_END_DECLS

#endif
