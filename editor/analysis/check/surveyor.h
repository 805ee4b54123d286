/* Surveys one version of a level after another. It bakes nothing: it sorts the level's triangles as a bake
 * does, and goes over only the tiles that it is asked about. Use it from one thread at a time. */
#ifndef NS_ANALYSIS_CHECK_SURVEYOR_H
#define NS_ANALYSIS_CHECK_SURVEYOR_H

#include "base/nav-autoptr.h"
#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsSurveyor NsSurveyor;

NsSurveyor *ns_surveyor_new(void);
void ns_surveyor_free(NsSurveyor *self);
/* `mesh` was baked from `level`, and may have been carved. The rest needs this to have succeeded. */
gboolean ns_surveyor_set(NsSurveyor *self, const NsLevel *level, NavMesh *mesh, GError **error);

/* These are good until the next ns_surveyor_set(). */
NavSurvey *ns_surveyor_get_survey(NsSurveyor *self);
const NsLevel *ns_surveyor_get_level(NsSurveyor *self);
NavSettings ns_surveyor_get_settings(NsSurveyor *self);
/* What an id in a finding stands for. */
const NsObject *ns_surveyor_find_object(NsSurveyor *self, uint64_t id, guint *instance);

/* Paints the rejected ground of blocks that have changed, for about that long. TRUE once none is left. */
gboolean ns_surveyor_paint(NsSurveyor *self, double seconds);
/* Of NsTint, with a NavReason for each kind. A block that is still to be painted has its earlier tints. */
GPtrArray *ns_surveyor_list_tints(NsSurveyor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSurveyor, ns_surveyor_free)

G_END_DECLS

#endif
