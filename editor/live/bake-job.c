#include "live/bake-job.h"

#include "base/job-runner.h"
#include "export/delivery.h"
#include "nav/markup.h"

/* In seconds. */
#define NEARLY_DONE 0.1
#define LONG_WAIT 2.0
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
    /* Early estimates run high, so a job gets some time before a long one is believed. */
    if (remaining > LONG_WAIT && job.elapsed > PAUSE_IN_GESTURE)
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

void ns_bake_job_run(gpointer data, GCancellable *cancellable)
{
    NsBakeJob *job = data;
    NsBakeOptions options = {.cancellable = cancellable, .permille = &job->permille};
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
    if (job->mesh && job->carver)
        nav_mesh_unref(ns_level_carver_carve(job->carver, job->level, job->mesh));
}

void ns_bake_job_free(gpointer data)
{
    NsBakeJob *job = data;
    ns_free_in_background(job->baker, (GDestroyNotify)ns_level_baker_free);
    g_clear_pointer(&job->feed, ns_tile_feed_free);
    g_clear_pointer(&job->carver, ns_level_carver_unref);
    g_clear_error(&job->error);
    nav_mesh_unref(job->mesh);
    nav_grid_graph_unref(job->grid);
    ns_level_unref(job->level);
    g_mutex_clear(&job->asset_lock);
    g_free(job->asset_path);
    g_free(job);
}

NsBakeJob *ns_bake_job_new(NsLevelBaker *baker, const NsLevel *level, guint agent_type,
                           const char *asset_path, const NsCamera *view)
{
    NsBakeJob *job = g_new(NsBakeJob, 1);
    *job = (NsBakeJob){.level = ns_level_ref(level),
                       .agent_type = agent_type,
                       .asset_path = g_strdup(asset_path),
                       .started = g_get_monotonic_time(),
                       .feed = view ? ns_tile_feed_new(view, ns_level_get_bounds(level)) : NULL,
                       .baker = baker};
    g_mutex_init(&job->asset_lock);
    return job;
}

void ns_bake_job_wait_for_asset(NsBakeJob *job)
{
    g_mutex_lock(&job->asset_lock);
    g_mutex_unlock(&job->asset_lock);
}
