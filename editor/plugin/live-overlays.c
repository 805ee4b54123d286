#include "plugin/live-overlays.h"

#include "base/job-runner.h"

typedef struct Input {
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh;
} Input;

typedef struct Job {
    Input input;
    GPtrArray *overlays;
    NsDrawing *drawing;
    char *failure;
} Job;

struct _NsLiveOverlays {
    GObject parent_instance;
    GPtrArray *shown; /* of NsFeature */
    Input input;
    NsJobRunner *runner;
    NsDrawing *drawing;
    char *failure;
};

G_DEFINE_FINAL_TYPE(NsLiveOverlays, ns_live_overlays, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static Input ref_input(const NsLevel *level, guint agent_type, NavMesh *mesh)
{
    return (Input){level ? ns_level_ref(level) : NULL, agent_type, nav_mesh_ref(mesh)};
}

static void clear_input(Input *input)
{
    g_clear_pointer(&input->level, ns_level_unref);
    g_clear_pointer(&input->mesh, nav_mesh_unref);
}

static gpointer prepare_job(gpointer owner)
{
    NsLiveOverlays *self = owner;
    Job *job = g_new(Job, 1);
    *job = (Job){.input = ref_input(self->input.level, self->input.agent_type, self->input.mesh),
                 .overlays = g_ptr_array_copy(self->shown, NULL, NULL),
                 .drawing = ns_drawing_new()};
    return job;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_autoptr(NsLevel) level = ns_level_with_cuts(job->input.level, NULL);
    for (guint i = 0; i < job->overlays->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!ns_drawing_add_overlay(job->drawing, job->overlays->pdata[i], level, job->input.agent_type,
                                    job->input.mesh, cancellable, &error) &&
            !job->failure)
            job->failure = g_strdup(error->message);
    }
}

/* Takes over both. A failure that goes on is told once, not at each step of a drag. */
static void set_result(NsLiveOverlays *self, NsDrawing *drawing, char *failure)
{
    gboolean is_new_failure = failure && g_strcmp0(failure, self->failure) != 0;
    gboolean has_changed = drawing || self->drawing;
    g_clear_pointer(&self->drawing, ns_drawing_free);
    g_free(self->failure);
    self->drawing = drawing;
    self->failure = failure;
    if (has_changed)
        g_signal_emit(self, changed_signal, 0);
    if (is_new_failure)
        g_signal_emit(self, failed_signal, 0, failure);
}

static void finish_job(gpointer owner, gpointer data, gboolean is_cancelled)
{
    Job *job = data;
    if (!is_cancelled)
        set_result(owner, g_steal_pointer(&job->drawing), g_steal_pointer(&job->failure));
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_clear_pointer(&job->drawing, ns_drawing_free);
    g_free(job->failure);
    g_ptr_array_unref(job->overlays);
    clear_input(&job->input);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

/* A job for an older level is left to finish, or nothing would be drawn during a drag. */
static void follow_change(NsLiveOverlays *self)
{
    if (self->input.mesh && self->shown->len > 0) {
        ns_job_runner_request(self->runner);
    } else {
        ns_job_runner_cancel(self->runner);
        set_result(self, NULL, NULL);
    }
}

void ns_live_overlays_show(NsLiveOverlays *self, const NsFeature *overlay, gboolean is_shown)
{
    g_ptr_array_remove(self->shown, (gpointer)overlay);
    if (is_shown)
        g_ptr_array_add(self->shown, (gpointer)overlay);
    ns_job_runner_cancel(self->runner);
    follow_change(self);
}

void ns_live_overlays_update(NsLiveOverlays *self, const NsLevel *level, guint agent_type, NavMesh *mesh)
{
    if (level == self->input.level && agent_type == self->input.agent_type && mesh == self->input.mesh)
        return;
    Input old = self->input;
    self->input = ref_input(level, agent_type, mesh);
    clear_input(&old);
    follow_change(self);
}

const NsDrawing *ns_live_overlays_get_drawing(NsLiveOverlays *self)
{
    return self->drawing;
}

static void ns_live_overlays_finalize(GObject *object)
{
    NsLiveOverlays *self = NS_LIVE_OVERLAYS(object);
    ns_job_runner_free(self->runner);
    g_ptr_array_unref(self->shown);
    clear_input(&self->input);
    g_clear_pointer(&self->drawing, ns_drawing_free);
    g_free(self->failure);
    G_OBJECT_CLASS(ns_live_overlays_parent_class)->finalize(object);
}

static void ns_live_overlays_class_init(NsLiveOverlaysClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_live_overlays_finalize;
    changed_signal = g_signal_new("changed", NS_TYPE_LIVE_OVERLAYS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    failed_signal = g_signal_new("failed", NS_TYPE_LIVE_OVERLAYS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ns_live_overlays_init(NsLiveOverlays *self)
{
    self->shown = g_ptr_array_new();
    self->runner = ns_job_runner_new(&job_funcs, self);
    ns_job_runner_set_low_priority(self->runner, TRUE);
}

NsLiveOverlays *ns_live_overlays_new(void)
{
    return g_object_new(NS_TYPE_LIVE_OVERLAYS, NULL);
}
