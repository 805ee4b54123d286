/* One run of the live bake: a snapshot goes to a worker thread, and a mesh comes back. */
#ifndef NS_LIVE_BAKE_JOB_H
#define NS_LIVE_BAKE_JOB_H

#include "live/tile-feed.h"
#include "nav/level-baker.h"
#include "nav/level-carver.h"

G_BEGIN_DECLS

typedef struct NsBakeJob {
    NsLevel *level;
    guint agent_type;
    char *asset_path;      /* or NULL */
    gint64 started;        /* monotonic time */
    int permille;          /* atomic */
    NsTileFeed *feed;      /* or NULL */
    NsLevelCarver *carver; /* that is readied for the new mesh; or NULL */

    /* The job owns the baker while it runs, so that its starter can go away meanwhile. */
    NsLevelBaker *baker;
    GMutex asset_lock;

    /* Results, for when it has finished. */
    NavMesh *mesh;
    NavGridGraph *grid; /* if the level has one */
    double bake_ms;
    GError *error; /* of the bake if there is no mesh, else of the asset */
} NsBakeJob;

/* Takes over `baker`. With a `view` the job has a feed. */
NsBakeJob *ns_bake_job_new(NsLevelBaker *baker, const NsLevel *level, guint agent_type,
                           const char *asset_path, const NsCamera *view);
/* For NsJobFuncs. */
void ns_bake_job_run(gpointer data, GCancellable *cancellable);
void ns_bake_job_free(gpointer data);
/* Waits for a write that a cancel came too late to stop. After that the job will not touch the asset. */
void ns_bake_job_wait_for_asset(NsBakeJob *job);

/* A job whose level has been edited since it began. Times are in seconds. */
typedef struct NsStaleJob {
    double elapsed;
    double progress; /* 0 to 1 */
    double since_edit;
    gboolean in_gesture;
    gboolean is_past_view; /* it has built tiles in view, and all that it has left are out of view */
} NsStaleJob;

/* An estimate, which runs high at first. */
double ns_bake_seconds_left(double elapsed, double progress);

/* Dropping every stale job would show nothing until a drag ends, and dropping none would keep the last
 * edit waiting behind a result that nobody wants. One with only tiles out of view left is dropped at once, so
 * that the view follows a dragged slider. */
gboolean ns_stale_job_should_drop(NsStaleJob job);

G_END_DECLS

#endif
