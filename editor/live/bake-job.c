#include "live/bake-job.h"

#include "base/chore.h"
#include "export/delivery.h"
#include "nav/markup.h"

/* In seconds. */
#define NEARLY_DONE 0.1
#define HOPELESS 2.0
#define PAUSE 0.15
#define PAUSE_IN_GESTURE 0.4

double ns_bake_seconds_left(double elapsed, double progress)
{
    return elapsed * (1 - progress) / MAX(progress, 0.01);
}

gboolean ns_stale_job_should_drop(NsStaleJob job)
{
    double remaining = ns_bake_seconds_left(job.elapsed, job.progress);
    if (job.is_past_view && remaining >= NEARLY_DONE)
        return TRUE;
    if (job.elapsed < NEARLY_DONE || remaining < NEARLY_DONE)
        return FALSE;
    /* Early estimates run high, so a job earns some time before it is called hopeless. */
    if (remaining > HOPELESS && job.elapsed > PAUSE_IN_GESTURE)
        return TRUE;
    return job.since_edit >= (job.in_gesture ? PAUSE_IN_GESTURE : PAUSE);
}

static void write_asset(NsBakeJob *job, const NsBakeOptions *options)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(job->level, options);
    ns_exporter_offer_mesh(exporter, job->agent_type, job->mesh);
    g_mutex_lock(&job->asset_lock);
    g_autoptr(GArray) outcomes =
        ns_deliver(exporter, &(NsTarget){.path = job->asset_path}, 1, NS_DELIVERY_WRITE, &job->error);
    g_mutex_unlock(&job->asset_lock);
}

static void run_job(gpointer data)
{
    NsBakeJob *job = data;
    NsBakeOptions options = {.cancellable = job->cancellable, .permille = &job->permille};
    gint64 start = g_get_monotonic_time();
    NsBakeOptions watched = options;
    if (job->feed)
        watched.preview = ns_tile_feed_get_preview(job->feed);
    job->mesh = ns_level_baker_bake(job->baker, job->level, job->agent_type, &watched, &job->error);
    job->bake_ms = (g_get_monotonic_time() - start) / 1e3;
    if (job->mesh && ns_level_has_grid(job->level)) {
        job->grid = ns_level_make_grid(job->level, job->mesh, &job->error);
        if (!job->grid)
            g_clear_pointer(&job->mesh, nav_mesh_unref);
    }
    if (job->mesh && job->asset_path)
        write_asset(job, &options);
}

static void finish_job(gpointer data)
{
    NsBakeJob *job = data;
    if (job->finished)
        job->finished(job, job->user);
    ns_free_in_background(job->baker, (GDestroyNotify)ns_level_baker_free);
    g_clear_pointer(&job->feed, ns_tile_feed_free);
    g_clear_error(&job->error);
    nav_mesh_unref(job->mesh);
    nav_grid_graph_unref(job->grid);
    ns_level_unref(job->level);
    g_object_unref(job->cancellable);
    g_mutex_clear(&job->asset_lock);
    g_free(job->asset_path);
    g_free(job);
}

NsBakeJob *ns_bake_job_start(NsLevelBaker *baker, const NsLevel *level, guint agent_type,
                             const char *asset_path, const NsCamera *view,
                             void (*finished)(NsBakeJob *job, gpointer user), gpointer user)
{
    NsBakeJob *job = g_new(NsBakeJob, 1);
    *job = (NsBakeJob){.level = ns_level_ref(level),
                       .agent_type = agent_type,
                       .asset_path = g_strdup(asset_path),
                       .cancellable = g_cancellable_new(),
                       .started = g_get_monotonic_time(),
                       .feed = view ? ns_tile_feed_new(view, ns_level_get_bounds(level)) : NULL,
                       .baker = baker,
                       .finished = finished,
                       .user = user};
    g_mutex_init(&job->asset_lock);
    ns_run_in_background(job, run_job, finish_job);
    return job;
}

void ns_bake_job_cancel(NsBakeJob *job)
{
    g_cancellable_cancel(job->cancellable);
    /* Waits for a write that is past its last look at the cancellable. */
    g_mutex_lock(&job->asset_lock);
    g_mutex_unlock(&job->asset_lock);
}

void ns_bake_job_abandon(NsBakeJob *job)
{
    ns_bake_job_cancel(job);
    job->finished = NULL;
}
