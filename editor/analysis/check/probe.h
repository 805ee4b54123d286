/* Whether the surface at a point can be walked and, if not, why. */
#ifndef NS_ANALYSIS_CHECK_PROBE_H
#define NS_ANALYSIS_CHECK_PROBE_H

#include "analysis/check/surveyor.h"
#include "model/level.h"
#include "model/pick.h"

G_BEGIN_DECLS

#define NS_PROBE_REACH 1.0

enum {
    NS_REASON_COUNT = NAV_REASON_NOT_STATIC + 1
};

/* An object, and the node of its mesh if it has several. */
typedef struct NsProbePart {
    const NsObject *object; /* or NULL */
    uint32_t node;          /* or NS_MODEL_NONE */
} NsProbePart;

typedef struct NsProbe {
    NsLevel *level; /* that holds the objects */
    NavSettings settings;
    NavFinding finding;
    NsProbePart surface; /* with no upward surface, one that faces down if there is one */
    NsProbePart culprit;
} NsProbe;

/* Looks at the upward surface nearest to `point` on its vertical line, within NS_PROBE_REACH. */
NsProbe *ns_probe(NsSurveyor *surveyor, NavVec3 point, GError **error);
/* Looks at the very face that was picked in the surveyor's level, which may be a wall or an underside. */
NsProbe *ns_probe_face(NsSurveyor *surveyor, const NsHit *hit, GError **error);
void ns_probe_free(NsProbe *probe);

/* probe-words.c */
const char *ns_reason_get_key(guint reason); /* NULL for walkable */
const char *ns_reason_get_label(guint reason);
const char *ns_brink_get_key(NavBrink brink); /* NULL for none */
/* The setting that the finding's value breaks. FALSE if the reason has none. */
gboolean ns_probe_get_setting(const NsProbe *probe, NsSetting *setting);
/* Such as "52° slope on Ramp, the limit is 45°". */
char *ns_probe_describe(const NsProbe *probe);

/* Names the first end of a path that has no navmesh near it, or is on an island too small to keep, with what
 * the probe says there. NULL for neither. `mesh` is the level's, carved. This may sort all the level's
 * triangles, so call it on a worker. */
char *ns_explain_path_ends(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from,
                           NavVec3 to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsProbe, ns_probe_free)

G_END_DECLS

#endif
