#include "base/trimmer.h"

#include "platform/platform.h"

/* The job has no data, but NULL would mean that there is nothing to do. */
static gpointer prepare(G_GNUC_UNUSED gpointer owner)
{
    return g_malloc(1);
}

static void trim(G_GNUC_UNUSED gpointer job, G_GNUC_UNUSED GCancellable *cancellable)
{
    ns_os_trim_memory();
}

static void finish(G_GNUC_UNUSED gpointer owner, G_GNUC_UNUSED gpointer job,
                   G_GNUC_UNUSED gboolean is_cancelled)
{
}

NsJobRunner *ns_trimmer_new(void)
{
    static const NsJobFuncs funcs = {prepare, trim, finish, g_free};
    return ns_job_runner_new(&funcs, NULL);
}
