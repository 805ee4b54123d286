/* The order in which a level opens from a start. Each stage is the ground that the keys found so far add. */
#ifndef NS_ANALYSIS_PROGRESSION_STAGES_H
#define NS_ANALYSIS_PROGRESSION_STAGES_H

#include "analysis/progression/zones.h"
#include "analysis/reach/shading.h"
#include "document/selection.h"

G_BEGIN_DECLS

typedef struct NsStage {
    guint8 *keys; /* those that open it */
    double area;  /* m² in plan */
} NsStage;

typedef struct NsStages {
    NsZones *zones;
    GArray *stages;
    guint *of_zone; /* NS_NO_INDEX for one that never opens */
} NsStages;

/* The check whose start a level's stages are counted from: the first Must Reach one that is selected, or else
 * the first of all. `selection` may be NULL, and so may the result. */
const NsObject *ns_level_choose_main_check(const NsLevel *level, const NsSelection *selection);

/* `mesh` is the level's, carved. NULL if the check's start has no mesh. */
NsStages *ns_stages_new(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, const NsObject *check);
void ns_stages_free(NsStages *stages);
/* Of more stages than there are shades, neighbours share one. */
NsShading *ns_shade_by_stage(const NsStages *stages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsStages, ns_stages_free)

G_END_DECLS

#endif
