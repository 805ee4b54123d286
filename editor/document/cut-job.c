/* Makes a document's pending cuts in the background, with all that picking and drawing need of them.
 * Meanwhile an object keeps its last cut shape, and the live bake waits. During a drag the job waits instead,
 * and the bake cuts its own copy. */
#include "document/document-private.h"

typedef struct Job {
    NsLevel *level, *cut;
} Job;

static gpointer prepare_job(gpointer document)
{
    if (!ns_document_is_cutting(document))
        return NULL;
    Job *job = g_new0(Job, 1);
    job->level = ns_level_ref(ns_document_get_level(document));
    return job;
}

static void prepare_object(G_GNUC_UNUSED const NsObject *before, const NsObject *after,
                           G_GNUC_UNUSED gpointer user)
{
    for (guint i = 0; i < after->instance_count; i++)
        ns_geometry_prepare(after->instances[i].geometry);
}

static void run_job(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    /* A pending object is often still cut as it was, and most of its instances can stay so. */
    job->cut = ns_level_with_cuts(job->level, job->level);
    ns_level_diff_objects(job->level, job->cut, prepare_object, NULL);
}

static void finish_job(gpointer document, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    const Job *job = data;
    ns_document_take_cuts(document, job->level, job->cut);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    ns_level_unref(job->level);
    ns_level_unref(job->cut);
}

const NsJobFuncs ns_cut_job_funcs = {prepare_job, run_job, finish_job, free_job};
