/* Exports a snapshot of a level, baking whatever is missing or stale for the purpose. */
#ifndef NS_LIVE_EXPORT_JOB_H
#define NS_LIVE_EXPORT_JOB_H

#include "live/live-bake.h"

G_BEGIN_DECLS

typedef struct NsExportJob {
    char *path, *level_path; /* either may be NULL */
    NsDeliveryMode mode;
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh; /* or NULL */

    /* The results of ns_deliver(). */
    GArray *outcomes;
    GError *error;
} NsExportJob;

/* Exports to `path` for the shown agent type, or to the level's targets if that is NULL. */
NsExportJob *ns_export_job_new(NsLiveBake *bake, const char *path, NsDeliveryMode mode);
/* For NsJobFuncs. */
void ns_export_job_run(gpointer data, GCancellable *cancellable);
void ns_export_job_free(gpointer data);

/* Runs one such job by itself. */
void ns_live_bake_export_async(NsLiveBake *self, const char *path, NsDeliveryMode mode,
                               GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user);
GArray *ns_live_bake_export_finish(GAsyncResult *result, GError **error);

G_END_DECLS

#endif
