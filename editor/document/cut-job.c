#include "document/cut-job.h"

#include "base/chore.h"

struct NsCutJob {
    NsLevel *level, *cut;
    NsCutsMadeFunc made;
    gpointer user;
};

static void prepare_object(G_GNUC_UNUSED const NsObject *before, const NsObject *after,
                           G_GNUC_UNUSED gpointer user)
{
    for (guint i = 0; i < after->instance_count; i++)
        ns_geometry_prepare(after->instances[i].geometry);
}

static void run_job(gpointer data)
{
    NsCutJob *job = data;
    /* A pending object is often still cut as it was, and most of its instances can stay so. */
    job->cut = ns_level_with_cuts(job->level, job->level);
    ns_level_diff_objects(job->level, job->cut, prepare_object, NULL);
}

static void finish_job(gpointer data)
{
    NsCutJob *job = data;
    if (job->made)
        job->made(job->level, job->cut, job->user);
    ns_level_unref(job->level);
    ns_level_unref(job->cut);
    g_free(job);
}

NsCutJob *ns_cut_job_start(const NsLevel *level, NsCutsMadeFunc made, gpointer user)
{
    NsCutJob *job = g_new(NsCutJob, 1);
    *job = (NsCutJob){ns_level_ref(level), NULL, made, user};
    ns_run_in_background(job, run_job, finish_job);
    return job;
}

void ns_cut_job_abandon(NsCutJob *job)
{
    job->made = NULL;
}
