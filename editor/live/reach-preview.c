#include "live/reach-preview.h"

#include "base/class.h"
#include "base/job-runner.h"

typedef enum Mode {
    BY_AREA,
    BY_ISLAND,
    BY_TIME,
    MODE_COUNT,
} Mode;

static const char *const mode_names[MODE_COUNT] = {"area", "island", "time"};

typedef struct Request {
    Mode mode;
    NavMesh *mesh;
    NavFilter filter;
    NavVec3 origin;
    gboolean has_origin;
} Request;

typedef struct Job {
    Request request;
    NsShading *shading;
} Job;

struct _NsReachPreview {
    GObject parent_instance;
    char *mode_name;
    Request request;
    NsShading *shading;
    NsJobRunner *runner;
};

G_DEFINE_FINAL_TYPE(NsReachPreview, ns_reach_preview, G_TYPE_OBJECT)

static guint changed_signal;

static gpointer prepare_job(gpointer owner)
{
    NsReachPreview *self = owner;
    Job *job = g_new0(Job, 1);
    job->request = self->request;
    nav_mesh_ref(job->request.mesh);
    return job;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    const Request *request = &job->request;
    job->shading = request->mode == BY_ISLAND
                       ? ns_shade_by_island(request->mesh, &request->filter)
                       : ns_shade_by_time(request->mesh, &request->filter, request->origin, cancellable);
}

static void set_shading(NsReachPreview *self, NsShading *shading)
{
    g_clear_pointer(&self->shading, ns_shading_free);
    self->shading = shading;
    g_signal_emit(self, changed_signal, 0);
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    Job *job = data;
    set_shading(owner, g_steal_pointer(&job->shading));
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    nav_mesh_unref(job->request.mesh);
    g_clear_pointer(&job->shading, ns_shading_free);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

/* A running job is left to finish, or a drag would show nothing until it ended. */
static void refresh(NsReachPreview *self)
{
    const Request *request = &self->request;
    if (request->mesh && (request->mode == BY_ISLAND || (request->mode == BY_TIME && request->has_origin))) {
        ns_job_runner_request(self->runner);
        return;
    }
    ns_job_runner_abandon(self->runner);
    if (self->shading)
        set_shading(self, NULL);
}

void ns_reach_preview_update(NsReachPreview *self, NavMesh *mesh, const NavFilter *filter,
                             const NavVec3 *origin)
{
    Request old = self->request;
    Request now = {old.mode, nav_mesh_ref(mesh), *filter, origin ? *origin : old.origin, origin != NULL};
    gboolean has_moved = now.has_origin != old.has_origin || !ns_vec3_equal(now.origin, old.origin);
    self->request = now;
    if (mesh != old.mesh || !ns_filters_equal(filter, &old.filter) || (now.mode == BY_TIME && has_moved))
        refresh(self);
    nav_mesh_unref(old.mesh);
}

static void change_mode(NsReachPreview *self)
{
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (g_strcmp0(self->mode_name, mode_names[mode]) == 0)
            self->request.mode = mode;
    ns_job_runner_abandon(self->runner);
    refresh(self);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_reach_preview_finalize(GObject *object)
{
    NsReachPreview *self = NS_REACH_PREVIEW(object);
    ns_job_runner_free(self->runner);
    g_free(self->mode_name);
    nav_mesh_unref(self->request.mesh);
    g_clear_pointer(&self->shading, ns_shading_free);
    G_OBJECT_CLASS(ns_reach_preview_parent_class)->finalize(object);
}

static void ns_reach_preview_class_init(NsReachPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_reach_preview_finalize;
    ns_class_add_field(class,
                       g_param_spec_string("colour-by", NULL, NULL, mode_names[BY_AREA],
                                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                       offsetof(NsReachPreview, mode_name), G_CALLBACK(change_mode));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_reach_preview_init(NsReachPreview *self)
{
    self->request.filter = nav_filter_defaults();
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsReachPreview *ns_reach_preview_new(void)
{
    return g_object_new(NS_TYPE_REACH_PREVIEW, NULL);
}

const NsShading *ns_reach_preview_get_shading(NsReachPreview *self)
{
    return self->shading;
}

gboolean ns_reach_preview_is_busy(NsReachPreview *self)
{
    return ns_job_runner_is_busy(self->runner);
}

gboolean ns_reach_preview_lacks_origin(NsReachPreview *self)
{
    return self->request.mode == BY_TIME && !self->shading && !ns_job_runner_is_busy(self->runner);
}
