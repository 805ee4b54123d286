/* Keeps a document's navmesh up to date from a worker thread. Use it from the main thread only.
 *
 * Read-only properties, all notified: "live", "agent-type" (an index), "busy", "slow", "progress", "stale"
 * and "error".
 *
 * Signals:
 *   "level-changed" (before, after)     the document's "changed", once the bake has reacted to it
 *   "mesh-changed" ()                   a bake has finished, or the mesh was cleared; it comes before the
 *                                       notifications of the properties that changed with the mesh
 *   "interim-changed" ()                more tiles of a long bake can be drawn, or none any longer
 *   "asset-written" (const char *path)  Bake has written the level's asset
 *   "asset-failed" (const char *message) Bake could not write it
 */
#ifndef NS_LIVE_LIVE_BAKE_H
#define NS_LIVE_LIVE_BAKE_H

#include <navcore/mesh.h>

#include "base/camera.h"
#include "document/document.h"
#include "export/delivery.h"
#include "live/interim.h"
#include "nav/level-carver.h"

G_BEGIN_DECLS

#define NS_TYPE_LIVE_BAKE (ns_live_bake_get_type())
G_DECLARE_FINAL_TYPE(NsLiveBake, ns_live_bake, NS, LIVE_BAKE, GObject)

typedef struct NsBakeResult {
    NavMesh *mesh;
    NavGridGraph *grid; /* made from it; or NULL */
    NsLevel *level;     /* that it was baked from */
    guint agent_type;
    double bake_ms;
} NsBakeResult;

typedef struct NsBakeStatus {
    gboolean busy;
    gboolean slow;   /* busy with one bake for long enough that a progress bar will not flicker */
    gboolean stale;  /* the level has changed since the mesh was baked, and no bake is on its way */
    double progress; /* 0 to 1, while slow */
    char *error;     /* why the last bake failed, or NULL */
} NsBakeStatus;

/* With `live` the first bake starts at once. Dropping the last reference cancels without waiting. */
NsLiveBake *ns_live_bake_new(NsDocument *document, gboolean live);
/* Each job then carves its mesh with it before it comes back. Call it at most once. */
void ns_live_bake_set_carver(NsLiveBake *self, NsLevelCarver *carver);
NsDocument *ns_live_bake_get_document(NsLiveBake *self);

/* The latest result, which stays through later bakes, cancels and errors. Its mesh is NULL before the first
 * and after Clear. Good until "mesh-changed"; take a reference to keep it. */
const NsBakeResult *ns_live_bake_get_result(NsLiveBake *self);
NavMesh *ns_live_bake_get_mesh(NsLiveBake *self);
/* The same, but NULL unless it is the mesh of the level as it is now. */
NavMesh *ns_live_bake_get_current_mesh(NsLiveBake *self);

/* From now on, bakes start with what this camera sees and show their tiles as they go. */
void ns_live_bake_set_view(NsLiveBake *self, const NsCamera *camera);
/* What unfinished bakes have built since the mesh, or NULL. Good until "interim-changed". */
NsInterim *ns_live_bake_get_interim(NsLiveBake *self);
/* Whether those include all that the running bake has to build in view. */
gboolean ns_live_bake_has_shown_view(NsLiveBake *self);
/* Whether the mesh and the interim tiles together show all that is in view as the level is now. */
gboolean ns_live_bake_is_view_current(NsLiveBake *self);

void ns_live_bake_set_live(NsLiveBake *self, gboolean live);
guint ns_live_bake_get_agent_type(NsLiveBake *self);
void ns_live_bake_set_agent_type(NsLiveBake *self, guint agent_type);

const NsBakeStatus *ns_live_bake_get_status(NsLiveBake *self);
gboolean ns_live_bake_get_busy(NsLiveBake *self);

/* Bakes now, Live or not, and writes NAME.navmesh beside the level if that has been saved. */
void ns_live_bake_bake(NsLiveBake *self);
/* Stops baking until the next edit or Bake. */
void ns_live_bake_cancel(NsLiveBake *self);
/* Cancels, drops the mesh and removes the asset beside a saved level. Only the removal can fail. */
gboolean ns_live_bake_clear(NsLiveBake *self, GError **error);

G_END_DECLS

#endif
