/* What live-bake.c, which runs the jobs, shares with live-view.c, which shows their tiles as they come. */
#ifndef NS_LIVE_LIVE_BAKE_PRIVATE_H
#define NS_LIVE_LIVE_BAKE_PRIVATE_H

#include "base/job-runner.h"
#include "live/bake-job.h"
#include "live/live-bake.h"

G_BEGIN_DECLS

#define NS_SLOW_BAKE_SECONDS 0.4

/* What the read-only properties show. */
typedef struct NsBakeStatus {
    gboolean busy, slow, stale;
    double progress;
} NsBakeStatus;

struct _NsLiveBake {
    GObject parent_instance;
    NsDocument *document;
    gboolean live;
    guint agent_type;

    NavMesh *mesh;
    NavGridGraph *grid;
    NsLevel *mesh_level; /* what it was baked from */
    guint mesh_agent_type;
    double bake_ms;
    char *error;

    NsLevelBaker *baker; /* NULL while the job has it */
    NsJobRunner *runner;
    NsBakeJob *job;        /* the running one, or NULL */
    gboolean job_unwanted; /* the user cancelled it, so even a finished mesh is dropped */
    gboolean bake_wanted;  /* another job must follow */
    gboolean asset_wanted;
    gint64 last_edit;
    gint64 waiting_since; /* for the next mesh, or 0 */
    guint watch;
    NsBakeStatus status;
    double earlier_progress; /* of the jobs that this one carries on from */

    NsCamera view;
    gboolean has_view;
    gint64 view_changed_at; /* when the view changed, or 0 if the job has this one */
    NsInterim *interim;
    double shown_at;        /* in seconds of the job, when its tiles were last added to that */
    gboolean is_view_shown; /* the job has added all those in view */
};

/* live-bake.c */
/* Whether a bake of these gives the mesh that is wanted now. `level` may be NULL. */
gboolean ns_live_bake_is_current(NsLiveBake *self, const NsLevel *level, guint agent_type);
/* Once this returns, the running job, if any, will not touch the asset. */
void ns_live_bake_cancel_job(NsLiveBake *self);
/* Takes over `interim`. */
void ns_live_bake_set_interim(NsLiveBake *self, NsInterim *interim);

/* live-view.c */
void ns_live_bake_show_new_tiles(NsLiveBake *self, NsBakeJob *job);
void ns_live_bake_show_tiles_if_due(NsLiveBake *self, NsTileCounts counts);
void ns_live_bake_restart_for_view(NsLiveBake *self, NsTileCounts counts, NsStaleJob stale);

static inline double ns_seconds_since(gint64 time)
{
    return (g_get_monotonic_time() - time) / 1e6;
}

static inline double ns_bake_job_get_progress(const NsBakeJob *job)
{
    return g_atomic_int_get(&job->permille) / 1000.0;
}

G_END_DECLS

#endif
