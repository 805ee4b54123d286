#include "live/chokepoint-preview.h"

#include "base/class.h"
#include "base/job-runner.h"

typedef struct Job {
    NsLevel *level;
    NavMesh *mesh;
    NavFilter filter;
    GArray *chokepoints;
} Job;

struct _NsChokepointPreview {
    GObject parent_instance;
    gboolean is_shown;
    Job latest; /* the last request, and the last result */
    NsJobRunner *runner;
};

G_DEFINE_FINAL_TYPE(NsChokepointPreview, ns_chokepoint_preview, G_TYPE_OBJECT)

static guint changed_signal;

static void clear_job(Job *job)
{
    g_clear_pointer(&job->level, ns_level_unref);
    g_clear_pointer(&job->mesh, nav_mesh_unref);
    g_clear_pointer(&job->chokepoints, g_array_unref);
}

static gpointer prepare_job(gpointer owner)
{
    const Job *latest = &NS_CHOKEPOINT_PREVIEW(owner)->latest;
    Job job = {ns_level_ref(latest->level), nav_mesh_ref(latest->mesh), latest->filter, NULL};
    return g_memdup2(&job, sizeof job);
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->chokepoints = ns_find_chokepoints(job->level, job->mesh, &job->filter, cancellable);
}

static void set_result(NsChokepointPreview *self, GArray *chokepoints)
{
    g_clear_pointer(&self->latest.chokepoints, g_array_unref);
    self->latest.chokepoints = chokepoints;
    g_signal_emit(self, changed_signal, 0);
}

static void finish_job(gpointer owner, gpointer job, G_GNUC_UNUSED gboolean is_cancelled)
{
    set_result(owner, g_steal_pointer(&((Job *)job)->chokepoints));
}

static void free_job(gpointer job)
{
    clear_job(job);
    g_free(job);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

/* A running job is left to finish, or a drag would show nothing until it ended. */
static void refresh(NsChokepointPreview *self)
{
    if (self->is_shown && self->latest.mesh) {
        ns_job_runner_request(self->runner);
        return;
    }
    ns_job_runner_abandon(self->runner);
    if (self->latest.chokepoints)
        set_result(self, NULL);
}

void ns_chokepoint_preview_update(NsChokepointPreview *self, const NsLevel *level, NavMesh *mesh,
                                  const NavFilter *filter)
{
    Job old = self->latest;
    if (level == old.level && mesh == old.mesh && ns_filters_equal(filter, &old.filter))
        return;
    self->latest = (Job){ns_level_ref(level), nav_mesh_ref(mesh), *filter, g_steal_pointer(&old.chokepoints)};
    clear_job(&old);
    refresh(self);
}

static void ns_chokepoint_preview_finalize(GObject *object)
{
    NsChokepointPreview *self = NS_CHOKEPOINT_PREVIEW(object);
    ns_job_runner_free(self->runner);
    clear_job(&self->latest);
    G_OBJECT_CLASS(ns_chokepoint_preview_parent_class)->finalize(object);
}

static void ns_chokepoint_preview_class_init(NsChokepointPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_chokepoint_preview_finalize;
    ns_class_add_switch(class, "show-chokepoints", offsetof(NsChokepointPreview, is_shown), FALSE,
                        G_CALLBACK(refresh));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_chokepoint_preview_init(NsChokepointPreview *self)
{
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsChokepointPreview *ns_chokepoint_preview_new(void)
{
    return g_object_new(NS_TYPE_CHOKEPOINT_PREVIEW, NULL);
}

const GArray *ns_chokepoint_preview_get(NsChokepointPreview *self)
{
    return self->latest.chokepoints;
}

gboolean ns_chokepoint_preview_is_busy(NsChokepointPreview *self)
{
    return ns_job_runner_is_busy(self->runner);
}
