/* Carves one version of a level after another. Threads may share one, and take turns: a worker that carves a
 * new mesh first leaves next to nothing for the main thread to do. */
#ifndef NS_NAV_LEVEL_CARVER_H
#define NS_NAV_LEVEL_CARVER_H

#include <navcore/mesh.h>

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsLevelCarver NsLevelCarver;

NsLevelCarver *ns_level_carver_new(void);
NsLevelCarver *ns_level_carver_ref(NsLevelCarver *carver);
void ns_level_carver_unref(NsLevelCarver *carver);
/* Gives a reference: to `baked` itself if that cannot be carved. */
NavMesh *ns_level_carver_carve(NsLevelCarver *carver, const NsLevel *level, NavMesh *baked);

G_END_DECLS

#endif
