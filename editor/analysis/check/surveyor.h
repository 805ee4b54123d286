/* Surveys one version of a level after another. It bakes nothing: it sorts the level's triangles as a bake
 * does, and goes over only the tiles that it is asked about. Use it from one thread at a time. */
#ifndef NS_ANALYSIS_CHECK_SURVEYOR_H
#define NS_ANALYSIS_CHECK_SURVEYOR_H

#include "base/nav-autoptr.h"
#include "model/level.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

typedef struct NsSurveyor {
    /* For probes, and good until the next ns_surveyor_set(). */
    NavSurvey *survey;
    const NsLevel *level;
    NavSettings settings;

    NsLevelBaker *baker;
    NavMesh *mesh;
    GArray *blocks;   /* in the survey's order, which is that of their keys */
    guint next_block; /* painting goes round from where it stopped, so that edits starve no block */
} NsSurveyor;

NsSurveyor *ns_surveyor_new(void);
void ns_surveyor_free(NsSurveyor *self);
/* `mesh` was baked from `level`, and may have been carved. The rest needs this to have succeeded. */
gboolean ns_surveyor_set(NsSurveyor *self, const NsLevel *level, NavMesh *mesh, GError **error);

/* Paints the rejected ground of blocks that have changed, for about that long. TRUE once none is left. */
gboolean ns_surveyor_paint(NsSurveyor *self, double seconds);
/* Of NsTint, with a NavReason for each kind. A block that is still to be painted has its earlier tints. */
GPtrArray *ns_surveyor_list_tints(NsSurveyor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSurveyor, ns_surveyor_free)

G_END_DECLS

#endif
