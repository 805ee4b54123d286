/* The path between two clicked points, and a figure that walks it. The search runs on a worker, and the last
 * path stays on show until it has ended.
 *
 * Signal "changed" (): the ends or the path have changed. Advancing the figure does not emit it. */
#ifndef NS_LIVE_PATH_PREVIEW_H
#define NS_LIVE_PATH_PREVIEW_H

#include <glib-object.h>
#include <navcore/query.h>
#include <navcore/sim.h>

#include "analysis/sight/unseen.h"
#include "model/keys.h"

G_BEGIN_DECLS

#define NS_TYPE_PATH_PREVIEW (ns_path_preview_get_type())
G_DECLARE_FINAL_TYPE(NsPathPreview, ns_path_preview, NS, PATH_PREVIEW, GObject)

typedef struct NsPathEnd {
    NavVec3 position; /* as it was given */
    gboolean is_set;
} NsPathEnd;

typedef struct NsPreviewedPath {
    NsPathEnd start, goal;
    NavPathStatus status; /* NAV_PATH_INVALID, with no line, also while an end or the mesh is missing */
    gboolean falls_short; /* there are both ends and a mesh, and yet no complete path, seen or not */
    gboolean is_pending;  /* the rest is for earlier ends, or an earlier mesh */
    gboolean is_unseen;   /* it keeps out of the guards' sight */
    NsWatchedEnd watched; /* which may be why there is none */
    double length, seconds;
    NsKeyring keys;       /* that it holds */
    GArray *line;         /* of NavVec3: along the ground and across links */
    NavAgentState figure; /* a default agent of no size, at the start until there is a path */
} NsPreviewedPath;

NsPathPreview *ns_path_preview_new(void);
const NsPreviewedPath *ns_path_preview_get(NsPathPreview *self);

/* Finds the path again, and the figure carries on from the nearest point of it. `mesh` may be NULL. */
void ns_path_preview_set_mesh(NsPathPreview *self, NavMesh *mesh, const NavFilter *filter);
/* Likewise, holding these keys. */
void ns_path_preview_set_keys(NsPathPreview *self, NsKeyring keys);
/* Likewise. With any `ground`, the path keeps to it. */
void ns_path_preview_set_unseen(NsPathPreview *self, NsUnseenGround *ground);

/* Either one sends the figure back to the start. */
void ns_path_preview_set_start(NsPathPreview *self, NavVec3 start);
void ns_path_preview_set_goal(NsPathPreview *self, NavVec3 goal);
void ns_path_preview_clear(NsPathPreview *self);

/* Whether advancing would change the figure, so that frames are needed. */
gboolean ns_path_preview_is_walking(NsPathPreview *self);
void ns_path_preview_advance(NsPathPreview *self, double seconds);
void ns_path_preview_restart(NsPathPreview *self);

G_END_DECLS

#endif
